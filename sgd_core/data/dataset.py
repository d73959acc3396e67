"""Rows ready for training, split into a training part and a test part."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from sgd_core.data.encoding import Encoder
from sgd_core.fast.rows import Matrix
from sgd_core.limits import DataError

Task = Literal["regression", "classification"]

TEST_SHARE = 0.25


class Giveaway(NamedTuple):
    """Columns that give the target away, and a sentence that says how."""

    columns: list[str]
    text: str


@dataclass(frozen=True, eq=False)
class Dataset:
    X_train: Matrix
    y_train: np.ndarray
    X_test: Matrix
    y_test: np.ndarray
    feature_names: list[str]
    target_name: str
    task: Task
    notes: list[str] = field(default_factory=list)
    encoder: Encoder | None = None  # from a table's columns to these features
    positive: Any = None  # the class that is to count as +1: the one asked for, or the yes of a yes and a no
    source_rows: np.ndarray | None = None  # where each training row, then each test row, was in the table
    giveaways: list[Giveaway] = field(default_factory=list)

    @property
    def feature_columns(self) -> list[str]:
        """The table's columns that the features were made from."""
        return list(self.encoder.steps) if self.encoder else []

    @classmethod
    def split(
        cls,
        X: Matrix,
        y: np.ndarray,
        names: list[str],
        target: str,
        task: Task,
        test_share: float = TEST_SHARE,
    ) -> "Dataset":
        train, test = split_rows(y, task, test_share)
        return cls(X[train], y[train], X[test], y[test], names, target, task, source_rows=np.append(train, test))

    def select(self, features: Sequence[int]) -> "Dataset":
        """The same rows with only these features, by position."""
        chosen = list(features)
        names = [self.feature_names[j] for j in chosen]
        X_train, X_test = self.X_train[:, chosen], self.X_test[:, chosen]
        encoder = self.encoder and self.encoder.select(chosen)
        return replace(self, X_train=X_train, X_test=X_test, feature_names=names, encoder=encoder)


def split_rows(y: np.ndarray, task: Task, test_share: float) -> tuple[np.ndarray, np.ndarray]:
    """The row numbers to train and to test on: the same every time, and each class in proportion."""
    if not 0 <= test_share <= 0.9:
        raise DataError(f"test_share must be between 0 and 0.9; got {test_share!r}.")
    groups = [np.arange(len(y))]
    if task == "classification":
        codes = pd.factorize(y, sort=True)[0]
        groups = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    # Class by class, because scikit-learn's stratified split refuses a class of one row.
    held_out = np.zeros(len(y), bool)
    for rows in groups:
        count = min(round(test_share * len(rows)), len(rows) - 1)
        if count > 0:
            held_out[train_test_split(rows, test_size=count, random_state=0)[1]] = True
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)

"""Which columns to suggest as features. Where a column's kind leaves that open, the training rows decide."""

import contextlib
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import scale

from sgd_core.data.dataset import Task
from sgd_core.data.reading.table import Table
from sgd_core.data.steps import step_for
from sgd_core.limits import DataError

USABLE = ("number", "category", "date", "duration", "text")
ON_TRIAL = ("short text", "counter")  # headlines or people's names; a depth in metres or the rows' order
ROWS_TRIED, COLUMNS_TRIED, CLASSES_TRIED, MOST_TRIALS = 600, 100, 10, 10
WORTHWHILE = 0.05  # of the target's variance


def _blocks(table: Table, names: list[str], rows: np.ndarray) -> dict[str, sparse.csr_array]:
    blocks = {}
    for name in names:
        column = table.columns[name].iloc[rows]
        with contextlib.suppress(DataError):  # nothing in it recurs
            block = step_for(table.profiles[name], table.formats[name], column).apply(column)
            blocks[name] = block if sparse.issparse(block) else sparse.csr_array(scale(block - block[0]))
    return blocks


def _unexplained(blocks: Mapping[str, sparse.csr_array], Y: np.ndarray) -> float:
    """The share of the variance that ridge regression misses, in each row when fitted to the others."""
    if not blocks:
        return 1.0
    X = sparse.hstack(list(blocks.values()), format="csr")
    model = RidgeCV(alphas=(1e-3, 0.1, 1, 10, 100)).fit(X.toarray() if X.shape[1] < X.shape[0] else X, Y)
    return -model.best_score_ / Y.var(axis=0).mean()


def suggest_features(table: Table, target: str, task: Task, train: np.ndarray, y: np.ndarray) -> list[str]:
    """`train` are the training rows' positions in the table, and `y` their targets."""
    kinds = {name: profile.kind for name, profile in table.profiles.items() if name != target}
    for name in [name for name, kind in kinds.items() if kind == "category"]:
        if table.profiles[name].distinct + 1 >= len(train) and table.columns[name].iloc[train].is_unique:
            kinds[name] = "id"  # as far as training can tell
    usable = [name for name, kind in kinds.items() if kind in USABLE]
    on_trial = [name for name, kind in kinds.items() if kind in ON_TRIAL]
    if not usable and len(on_trial) <= 1:  # names are mostly unique, so they serve only if nothing else does
        return on_trial or [name for name, kind in kinds.items() if kind == "name"]

    tried = np.random.default_rng(0).permutation(len(train))[:ROWS_TRIED]
    if task == "regression":
        Y = y[tried, None] / (np.abs(y).max() or 1)
    else:
        Y = (y[tried, None] == pd.Series(y[tried]).value_counts().index[:CLASSES_TRIED].to_numpy()).astype(float)
    if not on_trial or len(tried) < 3 or not Y.var(axis=0).any():
        return usable or on_trial
    blocks = _blocks(table, usable[:COLUMNS_TRIED], train[tried])
    missed = _unexplained(blocks, Y)
    for name, block in _blocks(table, on_trial[:MOST_TRIALS], train[tried]).items():
        missed_with_it = _unexplained(blocks | {name: block}, Y)
        if missed - missed_with_it > min(WORTHWHILE, missed / 2):
            blocks[name], missed = block, missed_with_it
    return [name for name, kind in kinds.items() if kind in USABLE or name in blocks] or on_trial

"""A table's columns to X, by the formats and the steps that the training rows gave."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sgd_core.data.reading.cells import Column, column_of
from sgd_core.data.reading.options import listed, name_key
from sgd_core.data.reading.written import feature_names
from sgd_core.data.steps import Category, Step, Words
from sgd_core.fast.rows import Matrix
from sgd_core.limits import MAX_CELLS, DataError, require_table_fits

# Dense rows train better, since they can be centred and whitened. Past both of these they cost too much.
MOST_DENSE_LABELS, MOST_DENSE_CELLS = 300, 5_000_000


@dataclass(frozen=True)
class Encoder:
    steps: dict[str, Step]  # by column
    columns: list[str]  # all that the table had, in order
    target: str
    is_sparse: bool = False
    matrix_labels: list[str] | range = range(0)  # of the features that came sparse, which follow the steps'
    found: Mapping[str, Any] = field(default_factory=dict)  # the options that the file was read with
    target_step: Step | None = None  # which knows what the target's cells look like
    kept: tuple[int, ...] | None = None  # the features that `Dataset.select` left

    @property
    def feature_names(self) -> list[str]:
        """Before any `select`."""
        several_texts = sum(isinstance(step, Words) for step in self.steps.values()) > 1
        return [
            f"{column}: {name}" if several_texts and isinstance(step, Words) else name
            for column, step in self.steps.items()
            for name in step.names
        ] + feature_names(self.matrix_labels)

    @property
    def takes_libsvm(self) -> bool:
        return (
            bool(self.matrix_labels)
            and not self.steps
            and feature_names(self.matrix_labels[:1])[0].startswith("feature ")
        )

    def select(self, features: list[int]) -> "Encoder":
        """Only these features, and only the columns that they come from."""
        chosen = [self.kept[j] for j in features] if self.kept else features
        if self.matrix_labels:
            return replace(self, kept=tuple(chosen))
        owners = [(column, j) for column, step in self.steps.items() for j in range(len(step.names))]
        wanted = [owners[j] for j in chosen]
        needed = {column for column, _ in wanted}
        steps = {column: step for column, step in self.steps.items() if column in needed}
        starts = dict(zip(steps, np.cumsum([0, *(len(step.names) for step in steps.values())]), strict=False))
        return replace(self, steps=steps, kept=tuple(starts[column] + j for column, j in wanted))

    def layout_of(self, width: int) -> list[str]:
        """What so many columns with no header must be: all, all but the target, or only the features'."""
        layouts = self.columns, [name for name in self.columns if name != self.target], list(self.steps)
        return next((names for names in layouts if len(names) == width), [])

    def match(self, columns: Mapping[str, Column], has_header: bool) -> dict[str, Column]:
        """Each step's column: by name, in any order and letter case. With no header, by position, target and all."""
        if not has_header:
            columns = dict(zip(self.layout_of(len(columns)), columns.values(), strict=False))
        by_key = {name_key(name): column for name, column in columns.items()}
        found = {name: columns.get(name, by_key.get(name_key(name))) for name in self.steps}
        if missing := [name for name, column in found.items() if column is None]:
            raise DataError(f"The model needs {listed(missing)}, which these rows lack.")
        return found | ({self.target: columns[self.target]} if self.target in columns else {})

    def read(self, columns: Mapping[str, Column]) -> dict[str, pd.Series]:
        """Cells to values, exactly as the training rows' were."""
        return {name: pd.Series(step.format.read(columns[name]), copy=False) for name, step in self.steps.items()}

    def transform(self, frame: pd.DataFrame) -> Matrix:
        """X for a DataFrame of values, or of cells written as in the training file."""
        if self.matrix_labels:
            raise DataError("The model was trained on sparse rows; give `read_new_rows` a file of the same kind.")
        columns = {str(name): column_of(series) for name, series in frame.items()}
        is_numbered = list(columns) == [f"column {j + 1}" for j in range(len(columns))]
        return self.encode(self.read(self.match(columns, has_header=not is_numbered)))

    def encode(self, values: Mapping[str, pd.Series] | pd.DataFrame, matrix: Matrix | None = None) -> Matrix:
        blocks: list[Any] = [step.apply(values[name]) for name, step in self.steps.items()]
        blocks += [] if matrix is None else [matrix]
        if self.is_sparse:
            X = sparse.hstack([sparse.csr_array(block) for block in blocks], format="csr")
        else:
            require_table_fits(blocks[0].shape[0], sum(block.shape[1] for block in blocks), "Once encoded, the table")
            X = np.vstack([(block.toarray() if sparse.issparse(block) else block).T for block in blocks]).T
            X = np.ascontiguousarray(X)
        return X[:, list(self.kept)] if self.kept else X


def needs_sparse(steps: Mapping[str, Step], rows: int) -> bool:
    labels = sum(len(step.names) for step in steps.values() if isinstance(step, Category))
    many_labels = rows * labels > (MOST_DENSE_CELLS if labels > MOST_DENSE_LABELS else MAX_CELLS / 2)
    return many_labels or any(isinstance(step, Words) for step in steps.values())

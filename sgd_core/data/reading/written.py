"""A table's cells as its file has them, before any is interpreted."""

from dataclasses import dataclass, field

import pandas as pd

from sgd_core.data.reading.cells import Column, as_text
from sgd_core.data.reading.columns import Format
from sgd_core.fast.rows import Matrix


@dataclass(frozen=True)
class Written:
    columns: dict[str, Column]
    declared: dict[str, Format] = field(default_factory=dict)  # the formats that the file itself states
    matrix: Matrix | None = None  # features that are kept sparse
    matrix_labels: list[str] | range = range(0)  # their names, or only their numbers

    def as_frame(self) -> pd.DataFrame:
        return pd.DataFrame({name: pd.Series(as_text(column), dtype="str") for name, column in self.columns.items()})


def feature_names(labels: list[str] | range) -> list[str]:
    return [f"feature {j}" for j in labels] if isinstance(labels, range) else labels

"""Columns to features. Each step learns from the training rows alone, then applies to any rows."""

from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from sgd_core.data.limits import DataError, require_table_fits
from sgd_core.data.reading import dates
from sgd_core.data.reading.numbers import Numerals
from sgd_core.data.reading.options import counted, listed, quoted
from sgd_core.rows import Matrix

MOST_CATEGORIES = 50
MOST_WORDS = 50_000
EPOCH = np.datetime64("1970-01-01")


class Step(Protocol):
    names: list[str]  # of the features that it makes
    note: str

    def apply(self, column: pd.Series) -> Matrix: ...

    def unknown(self, column: pd.Series) -> np.ndarray:
        """Which cells tell the model nothing."""


def _text(column: pd.Series) -> pd.Series:
    """Cells as text, the same whether 3 was read as a number or a label."""
    if column.dtype.kind == "f":
        column = column.map("{:.15g}".format, na_action="ignore")
    return column.astype("str").fillna("").str.strip()


class Quantity:
    """A number, a duration, or a date as a number of days. A gap becomes the median."""

    def __init__(self, name: str, column: pd.Series) -> None:
        self.is_date = column.dtype.kind == "M"
        self.names = [f"{name} (days since 1970)" if self.is_date else name]
        values = self._values(column)
        known = values[~np.isnan(values)]
        self.median = float(np.median(known)) if len(known) else 0.0
        self.note = f"{quoted(name)} became a number of days." if self.is_date else ""
        if column.dtype.kind == "O":
            self.note = f"{quoted(name)} became a number: 1:30 is 90, and 1:00:00 is 3,600."

    def _values(self, column: pd.Series) -> np.ndarray:
        if column.dtype.kind == "M":
            return (column.to_numpy() - EPOCH) / np.timedelta64(1, "D")
        if column.dtype.kind in "iuf":
            return column.to_numpy(float)
        text = _text(column)  # typed by hand, or too untidy for the reader to call numbers
        if self.is_date:
            return self._values(pd.Series(dates.parse_dates(text, bool(dates.order_of(text)[0]))))
        numbers = Numerals(pa.array(text.tolist(), pa.string())).values(".")
        return np.where(np.isnan(numbers), dates.parse_durations(text), numbers)

    def unknown(self, column: pd.Series) -> np.ndarray:
        return np.isnan(self._values(column))

    def apply(self, column: pd.Series) -> np.ndarray:
        values = self._values(column)
        return np.where(np.isnan(values), self.median, values)[:, None]


class Category:
    """A 0-or-1 feature for each common label, and one for all the rest. A gap is a label too."""

    def __init__(self, name: str, column: pd.Series) -> None:
        counts = _text(column).value_counts()
        rare = max(len(column) / 500, 2 if len(column) < 200 else 5)
        self.labels = sorted(counts.index[counts >= rare][:MOST_CATEGORIES])
        self.keys = pd.Index([label.lower() for label in self.labels])
        pooled = len(counts) - len(self.labels)
        self.names = [f"{name} = {label or '(gap)'}" for label in self.labels] + [f"{name} = (other)"] * bool(pooled)
        self.first = int(len(self.names) == 2)  # of two, the second says it all
        # A label that training never saw joins the pool or, if there is none, stands for the average row.
        self.unseen = np.eye(len(self.names))[-1] if pooled else counts[self.labels].to_numpy() / len(column)
        self.names = self.names[self.first :]
        self.note = f"{quoted(name)} became {counted(len(self.names), 'one-hot feature')}"
        self.note += f", with {counted(pooled, 'rare label')} pooled." if pooled else "."

    def unknown(self, column: pd.Series) -> np.ndarray:
        return self._codes(column) < 0

    def _codes(self, column: pd.Series) -> np.ndarray:
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        return self.keys.get_indexer(_text(pd.Series(distinct)).str.lower())[codes]

    def apply(self, column: pd.Series) -> np.ndarray:
        rows = np.vstack([np.eye(len(self.labels), len(self.unseen)), self.unseen])
        return rows[:, self.first :][self._codes(column)]


class Words:
    """Sparse tf-idf weights of words and pairs of words. No stop words are dropped: "not" matters."""

    def __init__(self, name: str, column: pd.Series) -> None:
        self.vectorizer = TfidfVectorizer(
            ngram_range=(1, 2),
            min_df=1 + (len(column) >= 200),
            max_features=MOST_WORDS,
            sublinear_tf=True,
            token_pattern=r"\w[\w']*",
        )
        try:
            self.vectorizer.fit(_text(column))
        except ValueError:
            raise DataError(f"{quoted(name)} has no words that recur. Leave it out of the features.") from None
        self.names = [f"“{word}”" for word in self.vectorizer.get_feature_names_out()]
        self.note = f"{quoted(name)} became {counted(len(self.names), 'tf-idf feature')}, of words and pairs of words."

    def unknown(self, column: pd.Series) -> np.ndarray:
        return np.diff(self.apply(column).indptr) == 0

    def apply(self, column: pd.Series) -> Matrix:
        return self.vectorizer.transform(_text(column)) if len(column) else sparse.csr_array((0, len(self.names)))


@dataclass(frozen=True)
class Encoder:
    steps: dict[str, Step]  # by column
    columns: list[str]  # all that the table had but the target, in order
    target_position: int
    kept: tuple[int, ...] | None = None  # the features that `Dataset.select` left

    @property
    def feature_names(self) -> list[str]:
        several_texts = sum(isinstance(step, Words) for step in self.steps.values()) > 1
        return [
            f"{column}: {name}" if several_texts and isinstance(step, Words) else name
            for column, step in self.steps.items()
            for name in step.names
        ]

    def select(self, features: list[int]) -> "Encoder":
        """Only these features, and only the columns that they come from."""
        owners = [(column, j) for column, step in self.steps.items() for j in range(len(step.names))]
        wanted = [owners[self.kept[j] if self.kept else j] for j in features]
        steps = {column: self.steps[column] for column, _ in wanted}
        starts = dict(zip(steps, np.cumsum([0, *(len(step.names) for step in steps.values())]), strict=False))
        return replace(self, steps=steps, kept=tuple(starts[column] + j for column, j in wanted))

    def match(self, frame: pd.DataFrame) -> dict[str, pd.Series]:
        """The frame's column for each step: by name, in any order and letter case, or else by position."""
        if list(frame) == [f"column {j + 1}" for j in range(frame.shape[1])]:
            with_target = [*self.columns[: self.target_position], "", *self.columns[self.target_position :]]
            layouts = (names for names in (with_target, self.columns, list(self.steps)) if len(names) == frame.shape[1])
            frame = frame.set_axis(next(layouts, range(frame.shape[1])), axis=1)
        by_key = {_key(name): name for name in frame.columns}
        found = {name: name if name in frame else by_key.get(_key(name)) for name in self.steps}
        if missing := [name for name, match in found.items() if match is None]:
            raise DataError(f"The model needs the columns {listed(missing)}, which these rows lack.")
        return {name: frame[match] for name, match in found.items()}

    def transform(self, frame: pd.DataFrame) -> Matrix:
        self.require_fits(len(frame))
        return self.encode(self.match(frame))

    def require_fits(self, n_rows: int) -> None:
        dense_width = sum(len(step.names) for step in self.steps.values() if not isinstance(step, Words))
        require_table_fits(n_rows, dense_width, "Once encoded, the table")

    def encode(self, columns: dict[str, pd.Series] | pd.DataFrame) -> Matrix:
        blocks: list[Any] = [step.apply(columns[name]) for name, step in self.steps.items()]
        if any(map(sparse.issparse, blocks)):
            X = sparse.hstack([sparse.csr_array(block) for block in blocks], format="csr")
        else:
            X = np.ascontiguousarray(np.vstack([block.T for block in blocks]).T)
        return X[:, list(self.kept)] if self.kept else X


def _key(name: object) -> str:
    return "".join(str(name).replace("_", " ").split()).casefold()

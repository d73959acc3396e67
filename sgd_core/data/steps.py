"""One column to its features. Each step learns from the training rows alone, then applies to any rows."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from sgd_core.data.profiles import Profile
from sgd_core.data.reading.columns import Format
from sgd_core.data.reading.dates import Dates
from sgd_core.data.reading.durations import Durations
from sgd_core.data.reading.labels import Labels
from sgd_core.data.reading.numbers import Numbers
from sgd_core.data.reading.options import counted, quoted
from sgd_core.data.words import words_in
from sgd_core.limits import DataError

MOST_WORDS = 50_000
EPOCH = np.datetime64("1970-01-01", "s")
DAY = np.timedelta64(86_400, "s")


class Quantity:
    """A number, a duration, or a date as a number of days. A gap becomes the median."""

    def __init__(self, name: str, how: Numbers | Dates | Durations, column: pd.Series) -> None:
        self.format = how
        is_date = isinstance(how, Dates)
        self.names = [f"{name} (days since 1970)" if is_date else name]
        self.note = f"{quoted(name)} became a number of days." if is_date else ""
        values = self.numbers(column)
        known = values[~np.isnan(values)]
        self.low, self.high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        self.median = float(np.median(known)) if len(known) else 0.0

    def numbers(self, column: pd.Series) -> np.ndarray:
        return (column.to_numpy() - EPOCH) / DAY if column.dtype.kind == "M" else column.to_numpy(float)

    def write(self, number: float) -> str:
        """As the column's own cells could be written."""
        if isinstance(self.format, Dates):
            return self.format.write(EPOCH + np.timedelta64(round(number * 86_400), "s"))
        return self.format.write(number)

    @property
    def stand_in(self) -> str:
        return f"the training median, {self.write(self.median)}, stood in"

    def unknown(self, column: pd.Series) -> np.ndarray:
        return np.isnan(self.numbers(column))

    def apply(self, column: pd.Series) -> np.ndarray:
        values = self.numbers(column)
        return np.where(np.isnan(values), self.median, values)[:, None]


class Category:
    """A 0-or-1 feature for each label that recurs, and one for all the rest. A gap is a label too."""

    def __init__(self, name: str, how: Labels, column: pd.Series) -> None:
        self.format = how
        counts = column.fillna("").value_counts()
        # Where many rows bring a label of their own, one seen twice is luck, and its weight would be noise.
        has_long_tail = len(column) >= 200 and (counts == 1).sum() > len(column) / 50
        self.labels = sorted(counts.index[counts >= (min(5, max(counts.max(), 2)) if has_long_tail else 2)])
        if not self.labels:
            raise DataError(f"No label of {quoted(name)} recurs, so it says nothing about a new row. Leave it out.")
        self.pooled = len(counts) - len(self.labels)
        self.shares = counts[self.labels].to_numpy() / len(column)
        names = [f"{name} = {label or '(gap)'}" for label in self.labels]
        if self.pooled:
            names.append(f"{name} = (other)")
        self.first = int(len(names) == 2)  # of two, the second says it all
        self.names = names[self.first :]
        self.note = f"{quoted(name)} became {counted(len(self.names), 'one-hot feature')}"
        self.note += f", with {counted(self.pooled, 'rare label')} pooled." if self.pooled else "."

    @property
    def stand_in(self) -> str:
        return "the pool of rare labels stood in" if self.pooled else "the average of the training labels stood in"

    def _codes(self, column: pd.Series) -> np.ndarray:
        """A label is found as it is, or else in another case, or without the zeros that a spreadsheet drops."""
        exact = {label: code for code, label in enumerate(self.labels)}
        loose = {_loosely(label): code for label, code in exact.items()}
        codes, distinct = pd.factorize(column.fillna(""))
        return np.array([exact.get(label, loose.get(_loosely(label), -1)) for label in distinct], int)[codes]

    def unknown(self, column: pd.Series) -> np.ndarray:
        return self._codes(column) < 0

    def apply(self, column: pd.Series) -> sparse.csr_array:
        size = len(self.labels) + bool(self.pooled)
        unseen = np.eye(1, size, size - 1) if self.pooled else self.shares[None]
        rows = sparse.vstack([sparse.eye_array(len(self.labels), size), sparse.csr_array(unseen)], format="csr")
        return rows[:, self.first :][self._codes(column)]


def _loosely(label: str) -> str:
    return label.lstrip("0") or "0" if label.isdecimal() else label.lower()


class Words:
    """Sparse tf-idf weights of words and pairs of words. No stop words are dropped: "not" matters."""

    stand_in = "an empty text stood in"

    def __init__(self, name: str, how: Labels, column: pd.Series) -> None:
        self.format = how
        self.vectorizer = TfidfVectorizer(
            ngram_range=(1, 2),
            min_df=1 + (len(column) >= 200),
            max_features=MOST_WORDS,
            sublinear_tf=True,
            tokenizer=words_in,
            token_pattern=None,
        )
        try:
            self.vectorizer.fit(column.fillna(""))
        except ValueError:
            raise DataError(f"{quoted(name)} has no words that recur. Leave it out of the features.") from None
        self.names = [f"“{word}”" for word in self.vectorizer.get_feature_names_out()]
        self.note = f"{quoted(name)} became {counted(len(self.names), 'tf-idf feature')}, of words and pairs of words."

    def unknown(self, column: pd.Series) -> np.ndarray:
        return np.diff(self.apply(column).indptr) == 0

    def apply(self, column: pd.Series) -> sparse.csr_array:
        if not len(column):
            return sparse.csr_array((0, len(self.names)))
        return sparse.csr_array(self.vectorizer.transform(column.fillna("")))


Step: TypeAlias = Quantity | Category | Words


def step_for(profile: Profile, how: Format, column: pd.Series) -> Step:
    if not isinstance(how, Labels):
        return Quantity(profile.name, how, column)
    return (Words if profile.kind in ("text", "short text", "name") else Category)(profile.name, how, column)

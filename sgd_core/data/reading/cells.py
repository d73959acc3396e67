"""A column's cells as they were written, and which of them are gaps."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Column: TypeAlias = pa.ChunkedArray  # text, unless the file itself stores numbers

# What stands for a gap. In a column of labels, "none" and the like are labels.
GAPS = frozenset(["", "?", "na", "n/a", "n.a.", "nan", "null", "#n/a", "<na>", "nat", "-", ".", "\\n"])
NUMBER_GAPS = GAPS | {"none", "nil", "missing", "unknown", "--", "---", "..", "...", "–", "—", ":", "nd", "n.d.", "*"}
NUMBER_GAPS |= {"#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!", "inf", "-inf", "+inf", "infinity"}

AGREEMENT = 0.9  # the share of a column's filled cells that settles its kind
VARIED = 12  # distinct values


def is_gap(cell: str) -> bool:
    return cell.lower() in NUMBER_GAPS


def among(cells: pa.Array, words: frozenset[str]) -> np.ndarray:
    return np.asarray(pc.is_in(pc.utf8_lower(cells), pa.array(sorted(words), pa.string())))


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(cells, pattern))


def holds_numbers(column: Column) -> bool:
    return pa.types.is_integer(column.type) or pa.types.is_floating(column.type)


def as_text(column: Column) -> Column:
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), None, column)
    return column.cast(pa.large_string() if column.type == pa.large_string() else pa.string()).fill_null("")


def column_of(series: pd.Series) -> Column:
    """Numbers stay numbers. Anything else becomes its text."""
    if series.dtype.kind == "m":
        return pa.chunked_array([[clock_text(seconds) for seconds in series.dt.total_seconds()]], pa.string())
    cells = pa.array(series if series.dtype.kind in "iuf" else series.astype("str"))
    return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])


def clock_text(seconds: float) -> str:
    """A length of time, with as many hours as it takes.

    >>> clock_text(90_061.5), clock_text(-60)
    ('25:01:01.5', '-0:01:00')
    """
    if np.isnan(seconds):
        return ""
    minutes, rest = divmod(round(abs(seconds), 6), 60)
    sign = "-" if seconds < 0 else ""
    return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{rest:09.6f}".rstrip("0").removesuffix(".")


@dataclass(frozen=True)
class Cells:
    """A column of text, held as its distinct cells, so that each is read once."""

    distinct: pa.Array  # trimmed
    codes: np.ndarray  # which of them each row has
    counts: np.ndarray
    filled: np.ndarray

    @classmethod
    def of(cls, column: Column) -> "Cells":
        encoded = pc.dictionary_encode(as_text(column).combine_chunks())
        distinct, codes = pc.utf8_trim_whitespace(encoded.dictionary), np.asarray(encoded.indices)
        return cls(distinct, codes, np.bincount(codes, minlength=len(distinct)), ~among(distinct, NUMBER_GAPS))

    @property
    def opening(self) -> pa.Array:
        """A few filled cells: enough to rule a kind out without reading them all."""
        return self.distinct.take(np.flatnonzero(self.filled)[:100])

    def mostly(self, agrees: np.ndarray) -> bool:
        """Nearly every cell agrees, or the rest are a word or two, such as "absent", among many different values."""
        values, words = agrees.sum(), (self.filled & ~agrees).sum()
        agreeing, filled = self.counts[agrees].sum(), self.counts[self.filled].sum()
        too_varied_for_labels = values >= VARIED or (values > agreeing / 2 and agreeing > filled / 2)
        return bool(values and (agreeing >= AGREEMENT * filled or (too_varied_for_labels and values >= 4 * words)))

    def example(self, chosen: np.ndarray) -> str:
        return self.distinct[int(np.argmax(chosen))].as_py()


@dataclass(frozen=True, kw_only=True)
class Measure:
    """What the formats of numbers, dates and durations have in common."""

    strays: frozenset[str] = frozenset()  # words such as "absent", which the training rows had in place of a value

    def gaps_among(self, cells: Cells) -> np.ndarray:
        """Which cells say that there is no value, as opposed to being unreadable."""
        return ~cells.filled | among(cells.distinct, self.strays)

    def in_doubt(self, column: Column) -> np.ndarray:
        """Which cells may mean something else in the file that they come from."""
        return np.zeros(len(column), bool)

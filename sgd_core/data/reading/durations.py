"""Lengths of time as people write them: 4:42:39, 42:39, 2h 50m, or ISO's PT2H50M."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sgd_core.data.reading.cells import Cells, Column, Measure, clock_text, holds_numbers, matches

_AMOUNT = r"\d+(?:[.,]\d+)?"
_CLOCK = r"^-?(?:(?P<d>\d+) days?,? )?(?:(?P<h>\d+):)?(?P<m>\d+):(?P<s>[0-5]\d(?:[.,]\d+)?)$"
_WORDS = (
    rf"(?i)^-?P?(?:(?P<d>{_AMOUNT}) ?d(?:ays?)?,? ?)?T?(?:(?P<h>{_AMOUNT}) ?h(?:rs?|ours?)?,? ?)?"
    rf"(?:(?P<m>{_AMOUNT}) ?m(?:ins?|inutes?)?,? ?)?(?:(?P<s>{_AMOUNT}) ?s(?:ecs?|econds?)?)?$"
)
_TWO_PARTS = r"^-?\d+:\d\d(?:[.,]\d+)?$"
_TWO_AMOUNTS = r"\d[^\d.,].*\d"
MOST_TIMES_OF_DAY = 50


def _seconds(text: pa.Array, pattern: str) -> np.ndarray:
    parts = pc.extract_regex(text, pattern)
    total = np.zeros(len(text))
    for part, seconds in (("d", 86_400), ("h", 3600), ("m", 60), ("s", 1)):
        amount = pc.replace_substring(pc.struct_field(parts, part), ",", ".")
        total += seconds * np.asarray(pc.if_else(pc.equal(amount, ""), "0", amount).cast(pa.float64()))
    return np.where(matches(text, r"\d"), np.where(matches(text, "^-"), -total, total), np.nan)


@dataclass(frozen=True)
class Durations(Measure):
    """How a column's cells are read as lengths of time."""

    noun: ClassVar = "duration"
    seconds: int | None = 1  # in the unit counted. None if every cell is like 42:39, which may be hours or minutes

    def parse(self, text: pa.Array) -> np.ndarray:
        clock = _seconds(text, _CLOCK)
        stated = np.where(np.isnan(clock), _seconds(text, _WORDS), clock) / (self.seconds or np.nan)
        values = np.where(matches(text, _TWO_PARTS), clock, stated)
        values[matches(text, "^0$")] = 0  # any other bare number could be hours or minutes
        return np.where(np.isinf(values), np.nan, values)

    def read(self, column: Column) -> np.ndarray:
        if holds_numbers(column):  # counted already
            return column.cast(pa.float64()).to_numpy()
        cells = Cells.of(column)
        return self.parse(cells.distinct)[cells.codes]

    def write(self, value: float) -> str:
        if self.seconds is None:
            return f"{'-' if value < 0 else ''}{abs(round(value)) // 60}:{abs(round(value)) % 60:02}"
        return clock_text(value * self.seconds)

    @property
    def explanation(self) -> str:
        return {None: "so 1:30 is 90", 60: "counted in minutes", 1: "counted in seconds"}[self.seconds]


def guess_durations(cells: Cells) -> Durations | None:
    """Amounts of a single unit are left to the numbers. A few times of day that recur are labels."""
    opening = cells.opening
    if not (matches(opening, _TWO_AMOUNTS) & ~np.isnan(Durations().parse(opening))).any():
        return None
    text = cells.distinct
    understood = ~np.isnan(Durations().parse(text)) & matches(text, r"[^\d.,]")
    recur = understood.sum() <= min(MOST_TIMES_OF_DAY, cells.counts[understood].sum() / 2)
    text = text.filter(understood)
    if not cells.mostly(understood) or (recur and matches(text, r"^([01]?\d|2[0-3]):").all()):
        return None
    if matches(text, _TWO_PARTS).all():
        return Durations(None)
    return Durations(1 if matches(text, r"(?i):.*:|\d ?s").any() else 60)

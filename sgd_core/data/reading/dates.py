"""Dates as people write them."""

import datetime
import re
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sgd_core.data.reading.cells import Cells, Column, Measure, matches

_TIME = r"(?:[T ]+\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|GMT)?(?:[+-]\d{1,2}(?::?\d{2})?)?))?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_FIRST = r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{4}-(?:0[1-9]|1[0-2])|\d{8}T\d{6}|\d{4}[- ]?Q[1-4]|Q[1-4][- ]\d{4}"
_YEAR_LAST = r"\d{1,2}[-/.]\d{1,2}[-/.](?:\d{4}|\d{2})"
_IN_WORDS = rf"\d{{1,2}}[-/ ]{_MONTH}[-/, ]+(?:\d\d){{1,2}}|{_MONTH} \d{{1,2}},? \d{{4}}|{_MONTH}[- ](?:\d\d){{1,2}}"
_DATE = re.compile(f"(?i)^(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_IN_WORDS}){_TIME}$", re.ASCII)
_SHORT_YEAR = r"^(?P<before>\d{1,2}[-/. ]\w+\.?[-/., ]+|[A-Za-z]+\.?[- ])(?P<year>\d\d)(?P<after>[T ]+\d+:.*|)$"

# Spellings that pandas misreads or refuses: quarters, and a zone such as GMT+1.
_RESPELLINGS = (
    (r"^(Q\d)[- ](\d{4})", r"\2\1"),
    *((rf"^(\d{{4}})[- ]?Q{quarter + 1}", rf"\1-{3 * quarter + 1:02}") for quarter in range(4)),
    (r"(?:GMT|UTC)([+-])", r"\1"),
)
YEARS_AHEAD = 10  # how far a column of recent years may plan ahead


def is_date(cell: str) -> bool:
    return bool(_DATE.match(cell))


def shown_order(text: pa.Array) -> bool | None:
    """Whether the day comes before the month, if more cells show that than the opposite."""
    past_twelve = r"(?:1[3-9]|[23]\d)"
    day_first = matches(text, rf"^{past_twelve}[-/.]\d\d?[-/.]").sum()
    month_first = matches(text, rf"^\d\d?[-/.]{past_twelve}[-/.]").sum()
    return None if day_first == month_first else bool(day_first > month_first)


def open_to_both_orders(text: pa.Array) -> np.ndarray:
    """Which cells are like 01/02/2024."""
    twins = "|".join(f"0?{month}[-/.]0?{month}" for month in range(1, 13))
    return matches(text, r"^(?:(?:0?\d|1[0-2])[-/.]){2}\d\d") & ~matches(text, f"^({twins})[-/.]")


def short_year_span(cells: Cells, century: int | None) -> tuple[int, int] | None:
    """The first and last of a column's two-digit years, placed close together, and as late as is plausible."""
    short = cells.distinct.filter(matches(cells.distinct, _SHORT_YEAR))
    if not len(short):
        return None
    years = np.unique(pc.struct_field(pc.extract_regex(short, _SHORT_YEAR), "year").cast(pa.int64()))
    steps_before = (years - np.roll(years, 1) - 1) % 100 + 1
    start, length = int(years[steps_before.argmax()]), 100 - int(steps_before.max())
    now = datetime.date.today().year
    if century is None:
        latest = now + YEARS_AHEAD * (length <= 3 * YEARS_AHEAD)
        century = 2000 if 2000 + start <= now and 2000 + start + length <= latest else 1900
        if century + start + length > latest:  # the widest step misleads, so every year is taken to be past
            past = now - (now - years) % 100
            return int(past.min()), int(past.max())
    return century + start, century + start + length


@dataclass(frozen=True)
class Dates(Measure):
    """How a column's cells are read as dates. A time zone, where there is one, becomes UTC."""

    noun: ClassVar = "date"
    day_first: bool | None = None  # None if training never showed it; 01/02/2024 alone is then unreadable
    first_year: int = 1950  # of the hundred that a two-digit year can be
    pattern: str | None = None  # for `strptime`, where the file declares one

    def _with_full_years(self, text: pa.Array) -> pa.Array:
        if not matches(text, _SHORT_YEAR).any():
            return text
        before, short, after = pc.extract_regex(text, _SHORT_YEAR).flatten()
        year = self.first_year + (np.asarray(short.fill_null("0").cast(pa.int64())) - self.first_year) % 100
        nothing = pa.scalar("", text.type)
        return pc.coalesce(pc.binary_join_element_wise(before, pa.array(year).cast(text.type), after, nothing), text)

    def parse(self, text: pa.Array) -> np.ndarray:
        """NaT where a cell is not a date."""
        result = _timestamps(text, self.pattern) if self.pattern else np.full(len(text), "NaT", "datetime64[s]")
        left = np.isnat(result) & matches(text, _DATE.pattern)
        day_first = shown_order(text) if self.day_first is None else self.day_first
        if day_first is None:
            left &= ~open_to_both_orders(text)
        year_first = r"\3-\2-\1" if day_first else r"\3-\1-\2"
        text = self._with_full_years(text.filter(left))
        text = pc.replace_substring_regex(text, r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})", year_first)
        if matches(text, "[QG]|UTC").any():
            for pattern, replacement in _RESPELLINGS:
                text = pc.replace_substring_regex(text, pattern, replacement)
        dates = _timestamps(text, "ISO8601")
        # Guessing cell by cell is fifty times slower, and would swap the day and month of 2024-25-12.
        irregular = np.isnat(dates) & ~matches(text, r"^\d{4}[-/.](?:1[3-9]|[2-9]\d)")
        dates[irregular] = _timestamps(text.filter(irregular), "mixed")
        result[left] = dates
        return result

    def read(self, column: Column) -> np.ndarray:
        cells = Cells.of(column)
        return self.parse(cells.distinct)[cells.codes]

    def write(self, value: np.datetime64) -> str:
        return f"{pd.Timestamp(value):%d %b %Y %H:%M:%S}".removesuffix(" 00:00:00").lstrip("0")

    def in_doubt(self, column: Column) -> np.ndarray:
        """Cells such as 01/02/2024, in a column whose others have the day and month the other way round."""
        cells = Cells.of(column)
        differs = {shown_order(cells.distinct), self.day_first} == {True, False}
        return open_to_both_orders(cells.distinct)[cells.codes] & differs


def _timestamps(text: pa.Array, pattern: str) -> np.ndarray:
    dates = pd.to_datetime(pd.Series(text, dtype="str"), format=pattern, errors="coerce", utc=True, cache=False)
    return np.array(dates.dt.tz_localize(None), "datetime64[s]")


def holds_dates(cells: Cells) -> bool:
    return bool(matches(cells.opening, _DATE.pattern).any()) and cells.mostly(matches(cells.distinct, _DATE.pattern))

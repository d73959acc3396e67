"""Dates as people write them."""

import re

import numpy as np
import pandas as pd

_TIME = r"(?:[T ]+\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|GMT)?(?:[+-]\d{1,2}(?::?\d{2})?)?))?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_FIRST = r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{4}-(?:0[1-9]|1[0-2])|\d{8}T\d{6}|\d{4}[- ]?Q[1-4]|Q[1-4][- ]\d{4}"
_YEAR_LAST = r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d{2})"
_IN_WORDS = rf"\d{{1,2}}[-/ ]{_MONTH}[-/, ]+\d{{2,4}}|{_MONTH} \d{{1,2}},? \d{{4}}|{_MONTH}[- ](?:\d\d){{1,2}}"
_DATE = re.compile(f"(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_IN_WORDS}){_TIME}", re.IGNORECASE | re.ASCII)

# Spellings that pandas misreads or refuses: Excel's Jan-15, quarters, and a zone such as GMT+1.
_RESPELLINGS = (
    (r"^([A-Za-z]+)[- ](\d\d)$", r"1 \1 \2"),
    (r"^(Q\d)[- ](\d{4})", r"\2\1"),
    *((rf"^(\d{{4}})[- ]?Q{quarter + 1}", rf"\1-{3 * quarter + 1:02}") for quarter in range(4)),
    (r"(?:GMT|UTC)([+-])", r"\1"),
)
DURATION = r"(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)"


def parse_durations(cells: pd.Series) -> np.ndarray:
    """4:42:39 or 42:39, counted in its last unit. NaN for any other cell."""
    parts = cells.str.extract(f"^{DURATION}$").astype(float)
    return (3600 * parts[0].fillna(0) + 60 * parts[1] + parts[2]).to_numpy()


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def order_of(cells: pd.Series) -> tuple[bool | None, str | None]:
    """Whether the day comes before the month, if any cell shows it; and one that could be read both ways."""
    parts = cells.str.extract(f"^{_YEAR_LAST}").dropna().astype(int)
    first, second = (parts[0] > 12).sum(), (parts[1] > 12).sum()
    open_to_both = parts.index[(parts[0] != parts[1]) & (parts[0] <= 12) & (parts[1] <= 12)]
    return (None if first == second else bool(first > second)), (cells[open_to_both[0]] if len(open_to_both) else None)


def parse_dates(cells: pd.Series, day_first: bool) -> np.ndarray:
    """NaT where a cell is not a date. A time zone, where there is one, becomes UTC."""
    cells = cells.where(cells.str.fullmatch(_DATE.pattern, case=False))
    month_first = cells.str.replace(f"^{_YEAR_LAST}", r"\2/\1/\3" if day_first else r"\1/\2/\3", regex=True)
    for pattern, replacement in _RESPELLINGS:
        month_first = month_first.str.replace(pattern, replacement, regex=True)
    dates = pd.to_datetime(month_first, format="mixed", errors="coerce", utc=True)
    return dates.dt.tz_localize(None).to_numpy("datetime64[s]")

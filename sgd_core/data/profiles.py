"""What kind each column is: a measurement, a category, text, or something that only names its rows."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sgd_core.data.reading.columns import Format
from sgd_core.data.reading.durations import Durations
from sgd_core.data.words import mean_words
from sgd_core.limits import MAX_CLASSES

Kind = Literal[
    "number", "category", "date", "duration", "text", "short text", "counter", "name", "id", "constant", "nearly empty"
]

NEARLY_EMPTY = 0.1  # the share of cells filled
UNNAMED = re.compile(r"column \d+")
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|^(index|idx|#|n[or]\.?|rank|order|obs|row ?(names?|number|no)?)$)"
    r"|[a-z]I[dD]$|^[A-Z]ID$|^Unnamed: "
)
_SERIAL_NAME = re.compile(r"(?i:[ _.](no\.?|nr\.?|number|code)$|^(phone|ssn|bib|serial))|[a-z]No$")
_PERIOD_NAME = re.compile(r"(?i)year|quarter|month|week|day|hour")
_PERSON_NAME = re.compile(r"(?i)name|address")


@dataclass(frozen=True)
class Profile:
    name: str
    kind: Kind
    gaps: int
    distinct: int
    is_numeric: bool


def _kind_of_whole(name: str, values: np.ndarray, distinct: int, names: list[str]) -> Kind:
    """For whole numbers that mostly differ."""
    if _ID_NAME.search(name):
        return "id"
    if distinct < 0.99 * len(values) or _PERIOD_NAME.search(name):
        return "number"
    is_years = values.min() >= 1700 and values.max() <= 2100
    counts_rows = (np.diff(values) > 0).all() and np.ptp(values) < 1.5 * len(values) and not is_years
    if name == names[0] and UNNAMED.fullmatch(name) and len(names) >= 3:
        is_index = not UNNAMED.fullmatch(names[-1])  # the one column that the header leaves blank
        if is_index or (counts_rows and values[0] <= 1) or (len(names) > 8 and np.median(values) > 100_000):
            return "id"
    if _SERIAL_NAME.search(name):
        return "id"
    return "counter" if counts_rows else "number"


def _kind_of_words(name: str, values: pd.Series, distinct: int) -> Kind:
    words, varied = mean_words(values.iloc[:: max(len(values) // 200, 1)]), distinct > len(values) / 2
    if words >= 5 and (varied or distinct > MAX_CLASSES):
        return "text"
    if not varied or (distinct <= 20 and distinct < len(values)):
        return "category"
    if words < 1.5:
        return "id"
    return "name" if _PERSON_NAME.search(name) else "short text"


def _profile(name: str, column: pd.Series, how: Format, names: list[str]) -> Profile:
    is_numeric, rows = column.dtype.kind in "iuf", len(column)
    if is_numeric:
        values = column.to_numpy()
        values = values[~np.isnan(values)]
        # Counting a million distinct measurements would take longer than reading them.
        measured = len(values) > 2000 and values.dtype.kind == "f" and len(pd.unique(values[:2000])) > 1000
        distinct = len(values) if measured else len(pd.unique(values))
    else:
        values = column.dropna()
        distinct = values.nunique()
    is_words = not is_numeric and column.dtype.kind != "M"
    kind: Kind
    if len(values) < NEARLY_EMPTY * rows:
        kind = "nearly empty"
    elif distinct <= 1:  # though a mark in some rows and a gap in the others is a yes or a no
        kind = "category" if is_words and len(values) <= (1 - NEARLY_EMPTY) * rows else "constant"
    elif is_words:
        kind = _kind_of_words(name, values, distinct)
    elif not is_numeric:
        kind = "date"
    elif isinstance(how, Durations):
        kind = "duration"
    elif distinct <= len(values) / 2 or (values % 1).any():
        kind = "number"
    else:
        kind = _kind_of_whole(name, values, distinct, names)
    return Profile(name, kind, rows - len(values), distinct, is_numeric)


def profile_columns(frame: pd.DataFrame, formats: dict[str, Format]) -> dict[str, Profile]:
    names = list(formats)
    return {name: _profile(name, column, formats[name], names) for name, column in frame.items()}

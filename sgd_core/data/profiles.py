"""What kind each column is, and which to suggest as the target and the features."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sgd_core.data.dataset import Task
from sgd_core.data.limits import MAX_CLASSES, DataError
from sgd_core.data.reading.dates import DURATION

Kind = Literal["number", "category", "date", "duration", "text", "name", "id", "constant", "nearly empty"]

USABLE = ("number", "category", "date", "duration", "text")
NEARLY_EMPTY = 0.1  # the share of cells filled
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|^(index|idx|#|n[or]\.?|rank|row ?(names?|number|no)?)$)|[a-z]I[dD]$|^Unnamed: "
)
_SERIAL_NAME = re.compile(r"(?i:[ _](no\.?|nr\.?|number|code)$|^(phone|ssn|bib|serial))|[a-z]No$")
_UNNAMED = re.compile(r"column \d+")
_CLASS_NAME = re.compile(r"class|classes|label|species|category|type|digit|diagnosis|outcome|cultivar", re.IGNORECASE)
_TARGET_NAMES = (
    re.compile(r"target|label|class|y|response|outcome", re.IGNORECASE),
    re.compile(
        r"diagnosis|species|survived|churn|attrition|sentiment|(sale|selling)?[ _]?price|mpg|medv", re.IGNORECASE
    ),
)


@dataclass(frozen=True)
class Profile:
    name: str
    kind: Kind
    gaps: int
    distinct: int
    is_numeric: bool


def _is_id(name: str, values: pd.Series, distinct: int, names: list[str]) -> bool:
    """For whole numbers that mostly differ."""
    if _ID_NAME.search(name):
        return True
    if distinct < 0.99 * len(values):
        return False
    if _SERIAL_NAME.search(name):
        return True
    if name != names[0] or not _UNNAMED.fullmatch(name) or len(names) < 3:
        return False
    counts_rows = values.is_monotonic_increasing and values.iloc[0] in (0, 1)
    is_index = not _UNNAMED.fullmatch(names[-1])  # the one column that the header leaves blank
    return counts_rows or is_index or (len(names) > 8 and values.median() > 100_000)


def _kind(name: str, values: pd.Series, rows: int, distinct: int, names: list[str]) -> Kind:
    if len(values) < NEARLY_EMPTY * rows:
        return "nearly empty"
    if distinct <= 1:
        return "constant"
    if values.dtype.kind == "M":
        return "date"
    varied = distinct > len(values) / 2
    if values.dtype.kind in "iuf":
        if not varied or (values % 1).any():
            return "number"
        return "id" if _is_id(name, values, distinct, names) else "number"
    sample = values.iloc[:: max(len(values) // 500, 1)]
    if (varied or distinct > 50) and sample.str.fullmatch(DURATION).mean() >= 0.9:
        return "duration"
    words = sample.str.count(" ").mean() + 1
    if words >= 5 and (varied or distinct > MAX_CLASSES):
        return "text"
    if varied and (distinct > 20 or distinct == rows):
        return "name" if words >= 1.5 else "id"
    return "category"


def profile_columns(frame: pd.DataFrame) -> dict[str, Profile]:
    profiles, names = {}, list(frame.columns)
    for name, column in frame.items():
        values = column.dropna()
        # Counting a million distinct measurements would take longer than reading them.
        measured = values.dtype.kind == "f" and values.iloc[:2000].nunique() > 1000
        distinct = len(values) if measured else values.nunique()
        kind = _kind(str(name), values, len(column), distinct, names)
        profiles[str(name)] = Profile(str(name), kind, len(column) - len(values), distinct, column.dtype.kind in "iuf")
    return profiles


def suits(profile: Profile, task: Task | None) -> bool:
    """Whether a column could be the target of this task, or of either."""
    as_quantity, as_class = profile.is_numeric, profile.distinct <= MAX_CLASSES and profile.kind != "date"
    return {"regression": as_quantity, "classification": as_class, None: as_quantity or as_class}[task]


def suggest_target(profiles: dict[str, Profile], task: Task | None = None) -> str:
    """A column whose name says so, else the last one that could serve."""
    fitting = [name for name, p in profiles.items() if p.kind in ("number", "category", "constant") and suits(p, task)]
    for pattern in _TARGET_NAMES:
        if named := list(filter(pattern.fullmatch, fitting)):
            return named[-1]
    if not fitting:
        wanted = "numbers" if task == "regression" else f"up to {MAX_CLASSES} classes" if task else "numbers or classes"
        raise DataError(f"No column holds {wanted} to predict.")
    labels = [name for name in fitting if not profiles[name].is_numeric]
    only_label = len(labels) == 1 and profiles[labels[0]].distinct == 2 and len(profiles) > 8
    if only_label and all(map(_UNNAMED.fullmatch, profiles)):  # one yes or no among unnamed measurements
        return labels[0]
    return next((name for name in reversed(fitting) if profiles[name].kind != "constant"), fitting[-1])


def suggest_task(profile: Profile, values: pd.Series) -> Task:
    if not profile.is_numeric or profile.distinct <= 2:
        return "classification"
    repeats = profile.distinct <= len(values) / 3 and not np.any(values.dropna() % 1)
    few = profile.distinct <= (30 if _CLASS_NAME.fullmatch(profile.name) else 3)
    return "classification" if repeats and few else "regression"


def suggest_features(profiles: dict[str, Profile], target: str) -> list[str]:
    """Names are mostly unique, so they serve only if nothing else does."""
    others = [p for p in profiles.values() if p.name != target]
    return [p.name for p in others if p.kind in USABLE] or [p.name for p in others if p.kind == "name"]

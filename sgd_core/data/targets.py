"""Which column to suggest as the target, as what, and its values as y."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from sgd_core.data.dataset import Task
from sgd_core.data.profiles import UNNAMED, Profile
from sgd_core.data.reading.labels import NO, YES
from sgd_core.data.reading.numbers import whole_if_possible
from sgd_core.data.reading.options import quoted
from sgd_core.data.reading.table import Table
from sgd_core.limits import MAX_CLASSES, MIN_ROWS, DataError

# What a word in a column's name adds to its claim. The last column starts with 2, and the first with 1.
_CLAIMS = {
    6.0: "target label labels outcome response",
    4.0: "class survived churn churned attrition diagnosis species sentiment stroke died exited fraud spam medv mpg",
    3.0: "price saleprice sales charges salary wage strength quality expectancy cnt purchase purchased approved",
    2.5: "value cost rent profit revenue yield satisfaction choice close default status result passed disease death",
    1.5: "score grade rating mark",
    1.0: "income fare total count amount rate type category",
    -2.0: "age sex gender year month week day hour region country state city latitude longitude lat long lon",
}
_CLAIM_OF = {word: claim for claim, words in _CLAIMS.items() for word in words.split()}
_CLASS_NAME = re.compile(r"class|classes|label|species|category|type|digit|diagnosis|outcome|cultivar", re.IGNORECASE)
FEW = 30  # distinct values


def suits(profile: Profile, task: Task | None) -> bool:
    """Whether a column could be the target of this task, or of either."""
    as_quantity, as_class = profile.is_numeric, profile.distinct <= MAX_CLASSES and profile.kind != "date"
    return {"regression": as_quantity, "classification": as_class, None: as_quantity or as_class}[task]


def _is_class_code(profile: Profile, values: pd.Series) -> bool:
    """Whole numbers that recur, and count up from 0 or 1."""
    if not profile.is_numeric or profile.distinct > min(FEW, len(values) / 3):
        return False
    return values.min() in (0, 1) and values.max() - values.min() == profile.distinct - 1


def _claim_by_name(name: str, names: set[str]) -> float:
    if name.lower() == "y":
        return 0 if "z" in names else 6  # unless it is a coordinate
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    claims = [_CLAIM_OF[word] for word in words if word in _CLAIM_OF]
    # In a longer name the word may only qualify another, as in "price range" or "response time".
    is_main_word = len(words) == 1 or (bool(words) and words[-1] in _CLAIM_OF)
    return max(claims, default=0) if is_main_word else min(max(claims, default=0), 1.5)


def suggest_target(table: Table, task: Task | None = None) -> str:
    """The column with the best claim by its name, its place, and how it differs from the others."""
    known = table.profiles
    usable = ("number", "category", "duration", "counter", "constant")
    fitting = [profile for profile in known.values() if profile.kind in usable and suits(profile, task)]
    if not fitting:
        wanted = "numbers" if task == "regression" else f"up to {MAX_CLASSES} classes" if task else "numbers or classes"
        raise DataError(f"No column holds {wanted} to predict.")
    fitting = [profile for profile in fitting if profile.kind != "constant"] or fitting
    names = {name.lower() for name in known}
    stems = Counter(name.rstrip("0123456789") for name in known)
    labels = [profile for profile in fitting if not profile.is_numeric]
    ends = fitting[0], fitting[-1]
    codes = [profile for profile in fitting if _is_class_code(profile, table.columns[profile.name])]
    is_anonymous = all(map(UNNAMED.fullmatch, known))

    def claim(profile: Profile) -> float:
        points = _claim_by_name(profile.name, names) + (2 if profile is ends[1] else 1 if profile is ends[0] else 0)
        # The one class among many measurements.
        if len(fitting) > 8 and labels + codes == [profile] and (profile in ends or (is_anonymous and labels)):
            points += 2.5
        if not is_anonymous and stems[profile.name.rstrip("0123456789")] > 3:  # pixel1, pixel2 and so on
            points -= 1.5
        if not profile.is_numeric and profile.distinct > FEW:
            points -= 2
        if task == "classification" and profile.is_numeric and profile.distinct > FEW / 2:  # more like a quantity
            points -= 6
        return points - (profile.kind == "counter") - 4 * max(profile.gaps / len(table.columns) - 0.2, 0)

    return max(reversed(fitting), key=claim).name


def suggest_task(profile: Profile, values: pd.Series) -> Task:
    if not profile.is_numeric or profile.distinct <= 2:
        return "classification"
    if UNNAMED.fullmatch(profile.name) and _is_class_code(profile, values):
        return "classification"
    repeats = profile.distinct <= len(values) / 3 and not np.any(values.dropna() % 1)
    few = profile.distinct <= (FEW if _CLASS_NAME.fullmatch(profile.name) else 3)
    return "classification" if repeats and few else "regression"


def _as_classes(column: pd.Series) -> np.ndarray:
    y = (
        whole_if_possible(column.to_numpy(float))
        if column.dtype.kind in "iuf"
        else column.astype("str").to_numpy(object)
    )
    return y.astype(str).astype(object) if y.dtype.kind == "f" else y  # scikit-learn takes fractions for a quantity


def classes_of(column: pd.Series) -> list[Any]:
    return sorted(_as_classes(column.dropna().drop_duplicates()).tolist())


def _the_yes(classes: list[Any]) -> Any:
    """Of a yes and a no, the yes, whichever sorts last."""
    for yes, no in (classes, classes[::-1]):
        if str(yes).lower() in YES and str(no).lower() in NO:
            return yes
    return None


def target_values(column: pd.Series, task: Task, positive: Any) -> tuple[np.ndarray, Any]:
    """y, and the label in it that counts as positive."""
    name = quoted(column.name)
    if len(column) < MIN_ROWS:
        raise DataError(f"Too few rows: {len(column)} with a value for {name}, where training needs {MIN_ROWS}.")
    if column.dtype.kind == "M":
        raise DataError(f"{name} holds dates, which cannot be predicted. Choose another column.")
    if task == "regression":
        if column.dtype.kind not in "iuf":
            raise DataError(f"Regression needs numbers, but {name} holds values such as {quoted(column.iloc[0])}.")
        if column.min() == column.max():
            raise DataError(f"{name} is {column.iloc[0]} in every row, so there is nothing to predict.")
        return column.to_numpy(float), None
    y = _as_classes(column)
    classes = pd.unique(y).tolist()
    if len(classes) == 1:
        raise DataError(f"{name} has only one class, {quoted(y[0])}; a classifier needs at least two.")
    if len(classes) > MAX_CLASSES:
        raise DataError(f"{name} has {len(classes):,} classes; the limit is {MAX_CLASSES}. Is it a quantity, or an id?")
    if len(classes) == len(y):
        raise DataError(f"{name} is different in every row, so there are no classes to learn. Is it an id?")
    if positive is None:
        return y, _the_yes(classes) if len(classes) == 2 else None
    spellings = {str(label).lower(): label for label in classes} | {str(label): label for label in classes}
    label = spellings.get(str(positive), spellings.get(str(positive).lower()))
    if label is None:
        raise DataError(f"{name} has no class {quoted(positive)}.")
    if len(classes) == 2:
        return y, label
    return np.where(y == label, str(label), f"not {label}").astype(object), str(label)

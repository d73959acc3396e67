"""`load_dataset`: from a file to rows that are ready for training."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sgd_core.data import profiles
from sgd_core.data.dataset import TEST_SHARE, Dataset, Task, split_rows
from sgd_core.data.encoding import Category, Encoder, Quantity, Step, Words
from sgd_core.data.limits import MAX_CLASSES, MIN_ROWS, DataError
from sgd_core.data.profiles import Profile
from sgd_core.data.reading.columns import whole_if_possible
from sgd_core.data.reading.options import counted, listed, quoted
from sgd_core.data.reading.table import Table, read_table
from sgd_core.data.reading.unpacking import Source


def _column_name(frame: pd.DataFrame, wanted: str | int) -> str:
    names = list(frame.columns)
    if isinstance(wanted, str):
        spaced = " ".join(wanted.split())
        matches = [name for name in names if name == spaced] or [n for n in names if n.lower() == spaced.lower()]
    else:
        matches = [names[wanted]] if -len(names) <= wanted < len(names) else [n for n in names if n == str(wanted)]
    if not matches:
        raise DataError(f"There is no column {quoted(wanted)}; the table has {listed(names)}.")
    return matches[0]


def _targets(column: pd.Series, task: Task, positive: Any) -> tuple[np.ndarray, Any]:
    """y, and the label in it that counts as positive."""
    name = quoted(column.name)
    if len(column) < MIN_ROWS:
        raise DataError(f"Too few rows: {len(column)} with a value for {name}, where training needs {MIN_ROWS}.")
    is_numeric = column.dtype.kind in "iuf"
    if task == "regression":
        if not is_numeric:
            raise DataError(f"Regression needs numbers, but {name} holds values such as {quoted(column.iloc[0])}.")
        if column.min() == column.max():
            raise DataError(f"{name} is {column.iloc[0]} in every row, so there is nothing to predict.")
        return column.to_numpy(float), None
    y = whole_if_possible(column.to_numpy(float)) if is_numeric else column.astype("str").to_numpy(object)
    classes = pd.unique(y)
    if len(classes) == 1:
        raise DataError(f"{name} has only one class, {quoted(y[0])}; a classifier needs at least two.")
    if len(classes) > MAX_CLASSES:
        raise DataError(f"{name} has {len(classes):,} classes; the limit is {MAX_CLASSES}. Is it a quantity, or an id?")
    if y.dtype.kind == "f":  # scikit-learn takes fractions for a quantity
        y = y.astype(str).astype(object)
    if positive is None:
        return y, None
    label = next((label for label in pd.unique(y).tolist() if str(label).lower() == str(positive).lower()), None)
    if label is None:
        raise DataError(f"{name} has no class {quoted(positive)}.")
    return (
        (y, label)
        if len(classes) == 2
        else (np.where(y == label, str(label), f"not {label}").astype(object), str(label))
    )


def _step(profile: Profile, column: pd.Series) -> Step:
    if column.dtype.kind in "iufM" or profile.kind == "duration":
        return Quantity(profile.name, column)
    return (Words if profile.kind in ("text", "name") else Category)(profile.name, column)


def _notes(known: dict[str, Profile], target: str, encoder: Encoder, rows: pd.DataFrame) -> list[str]:
    unused = [p for p in known.values() if p.name != target and p.name not in encoder.steps]
    reasons = {p.name: "not chosen" if p.kind in profiles.USABLE else p.kind for p in unused}
    notes = []
    for reason in dict.fromkeys(reasons.values()):
        names = [name for name in reasons if reasons[name] == reason]
        notes.append(f"Left out {counted(len(names), 'column')} ({reason}): {listed(names)}.")
    gaps = {name: rows[name].isna().sum() for name, step in encoder.steps.items() if isinstance(step, Quantity)}
    if gappy := [name for name in gaps if gaps[name]]:
        notes.append(f"Filled {counted(sum(gaps.values()), 'gap')} with the training median, in {listed(gappy)}.")
    return notes + [step.note for step in encoder.steps.values() if step.note]


def prepare(
    table: Table,
    target: str | int | None = None,
    task: Task | None = None,
    features: Sequence[str | int] | None = None,
    positive: Any = None,
    test_share: float = TEST_SHARE,
) -> Dataset:
    """Split and encode a table. Whatever is None is suggested from the columns."""
    if task not in (None, "regression", "classification"):
        raise DataError(f"The task must be 'regression' or 'classification'; got {task!r}.")
    frame, known = table.columns, table.profiles
    if len(frame) < MIN_ROWS:
        raise DataError(f"Too few rows: the table has {len(frame)}, and training needs at least {MIN_ROWS}.")
    if target is None:
        target = 0 if table.matrix is not None else profiles.suggest_target(known, task)
    target = _column_name(frame, target)
    task = task or profiles.suggest_task(known[target], frame[target])
    labelled = np.flatnonzero(frame[target].notna())
    y, positive = _targets(frame[target].iloc[labelled], task, positive)
    parts = split_rows(y, task, test_share)
    train, test = (labelled[part] for part in parts)

    notes = list(table.notes)
    if dropped := len(frame) - len(labelled):
        notes.append(f"Dropped {counted(dropped, 'row')} with no value for {quoted(target)}.")
    if table.matrix is not None:
        encoder, names, X_train, X_test = None, table.matrix_names, table.matrix[train], table.matrix[test]
    else:
        chosen = (
            profiles.suggest_features(known, target) if features is None else [_column_name(frame, f) for f in features]
        )
        chosen = [name for name in dict.fromkeys(chosen) if name != target]
        if not chosen:
            raise DataError(f"No column is left to predict {quoted(target)} from. Is the separator right?")
        training = frame[chosen].iloc[train]
        steps = {name: _step(known[name], training[name]) for name in chosen}
        encoder = Encoder(steps, [name for name in known if name != target], list(known).index(target))
        encoder.require_fits(len(labelled))
        names, X_train = encoder.feature_names, encoder.encode(training)
        X_test = encoder.encode(frame[chosen].iloc[test])
        notes += _notes(known, target, encoder, frame.iloc[labelled] if dropped else frame)
    notes.append(f"Kept {counted(len(train), 'row')} for training and held out {len(test):,} for testing.")
    data = Dataset(X_train, y[parts[0]], X_test, y[parts[1]], names, target, task, notes)
    return replace(data, encoder=encoder, positive=positive, source_rows=np.append(train, test))


def load_dataset(
    source: Source,
    target: str | int | None = None,
    task: Task | None = None,
    *,
    features: Sequence[str | int] | None = None,
    positive: Any = None,
    test_share: float = TEST_SHARE,
    **reading: Any,
) -> Dataset:
    """Read a path or bytes, and prepare it for training.

    target, features: columns, by name or position (from 0).
    positive: the class that counts as +1. Of more than two classes, it stands against all the others.
    reading: any options of `read_table`.
    """
    return prepare(read_table(source, **reading), target, task, features, positive, test_share)

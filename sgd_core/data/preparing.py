"""`load_dataset`: from a file to rows that are ready for training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from sgd_core.data.dataset import TEST_SHARE, Dataset, Task, split_rows
from sgd_core.data.encoding import Encoder, needs_sparse
from sgd_core.data.features import ON_TRIAL, USABLE, suggest_features
from sgd_core.data.giveaways import find_giveaways
from sgd_core.data.reading.labels import Labels
from sgd_core.data.reading.options import counted, listed, quoted
from sgd_core.data.reading.sources import Source
from sgd_core.data.reading.table import Table, read_table
from sgd_core.data.steps import Category, Quantity, Step, step_for
from sgd_core.data.targets import suggest_target, suggest_task, target_values
from sgd_core.limits import MIN_ROWS, DataError


def _column_name(table: Table, wanted: str | int) -> str:
    if wanted in table.formats:
        return str(wanted)
    names = list(table.formats)
    if isinstance(wanted, str):
        matches = [name for name in names if " ".join(name.split()).lower() == " ".join(wanted.split()).lower()]
    else:
        matches = [names[wanted]] if -len(names) <= wanted < len(names) else [n for n in names if n == str(wanted)]
    if not matches:
        raise DataError(f"There is no column {quoted(wanted)}; the table has {listed(names)}.")
    return matches[0]


def _encoder(table: Table, target: str, training: pd.DataFrame) -> Encoder:
    if training.empty and table.matrix is None:
        others = [profile for profile in table.profiles.values() if profile.name != target]
        hint = "Choose at least one feature." if others else "Is the separator right?"
        if others and all(profile.kind not in (*USABLE, *ON_TRIAL) for profile in others):
            why = "different in every row" if others[0].kind == "id" else others[0].kind
            hint = f"{quoted(others[0].name)} is {why}. Add a column of numbers, or of labels that recur."
        raise DataError(f"No column is left to predict {quoted(target)} from. {hint}")
    steps = {name: step_for(table.profiles[name], table.formats[name], column) for name, column in training.items()}
    is_sparse = table.matrix is not None or needs_sparse(steps, len(table.columns))
    how, targets = table.formats[target], table.columns[target][training.index]
    target_step: Step | None = None
    if not isinstance(how, Labels):
        target_step = Quantity(target, how, targets)
    elif targets.duplicated().any():
        target_step = Category(target, how, targets)
    return Encoder(steps, list(table.formats), target, is_sparse, table.matrix_labels, table.reading.found, target_step)


def _notes(table: Table, encoder: Encoder, labelled: np.ndarray, were_suggested: bool) -> list[str]:
    unused: dict[str, list[str]] = {}
    for name, profile in table.profiles.items():
        if name != encoder.target and name not in encoder.steps:
            reason: str = "not chosen" if profile.kind in USABLE else profile.kind
            if were_suggested and profile.kind in ON_TRIAL:
                reason += ", and of little help in the training rows"
            unused.setdefault(reason, []).append(name)
    notes = [f"Left out {counted(len(names), 'column')} ({why}): {listed(names)}." for why, names in unused.items()]
    gappy = [name for name, step in encoder.steps.items() if isinstance(step, Quantity) and table.profiles[name].gaps]
    gaps = table.columns[gappy].iloc[labelled].isna().sum()
    if gaps.any():
        names = list(gaps.index[gaps > 0])
        notes.append(f"Filled {counted(gaps.sum(), 'gap')} with the training median, in {listed(names)}.")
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
    frame = table.columns
    if len(frame) < MIN_ROWS:
        raise DataError(f"Too few rows: the table has {len(frame)}, and training needs at least {MIN_ROWS}.")
    if target is None:
        target = next(iter(frame)) if frame.shape[1] == 1 else suggest_target(table, task)
    target = _column_name(table, target)
    task = task or suggest_task(table.profiles[target], frame[target])
    labelled = np.flatnonzero(frame[target].notna())
    y, positive = target_values(frame[target].iloc[labelled], task, positive)
    parts = split_rows(y, task, test_share)
    (train, test), (y_train, y_test) = (labelled[part] for part in parts), (y[part] for part in parts)

    if features is None:
        chosen = suggest_features(table, target, task, train, y_train)
    else:
        chosen = [name for name in dict.fromkeys(_column_name(table, f) for f in features) if name != target]
    training, testing = frame[chosen].iloc[train], frame[chosen].iloc[test]
    encoder = _encoder(table, target, training)
    X_train = encoder.encode(training, None if table.matrix is None else table.matrix[train])
    X_test = encoder.encode(testing, None if table.matrix is None else table.matrix[test])
    giveaways = find_giveaways(training, y_train, target, task)

    notes = [*table.notes, *(giveaway.text for giveaway in giveaways)]
    if dropped := len(frame) - len(labelled):
        notes.append(f"Dropped {counted(dropped, 'row')} with no value for {quoted(target)}.")
    notes += _notes(table, encoder, labelled, features is None)
    if len(test):
        notes.append(f"Kept {counted(len(train), 'row')} for training and held out {len(test):,} for testing.")
    else:
        notes.append(f"Kept all {len(train):,} rows for training, and none for testing.")
    about = encoder.feature_names, target, task, notes
    return Dataset(X_train, y_train, X_test, y_test, *about, encoder, positive, np.append(train, test), giveaways)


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
    """Read a path, bytes or a DataFrame, and prepare it for training.

    target, features: columns, by name or position (from 0).
    positive: the class that counts as +1. Of more than two classes, it stands against all the others.
    reading: any options of `read_table`.
    """
    return prepare(read_table(source, **reading), target, task, features, positive, test_share)

"""A run's results as files."""

import codecs
import io

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from sgd_lab.models import call_text
from sgd_lab.workspace import Trial, Workspace

_FORMULA = r"^([=@\t\r]|[+-][\d.]*[^\d.])"  # what a spreadsheet would run, if it opened the cell


def to_csv(frame: pd.DataFrame) -> bytes:
    """CSV that a spreadsheet opens rightly: accents intact, and text that looks like a formula kept as text."""

    def defused(cells: pd.Series) -> pd.Series:
        return cells if cells.dtype.kind in "iufbM" else cells.astype("str").str.replace(_FORMULA, r"'\1", regex=True)

    names = defused(pd.Series(map(str, frame.columns))).tolist()
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    csv.write_csv(pa.table([pa.array(defused(column)) for _, column in frame.items()], names), file)
    return file.getvalue()


def predictions(trial: Trial) -> pd.DataFrame:
    """One row for each row of the data, in its order there."""
    data = trial.data
    parts = [
        pd.DataFrame({"used for": name, "actual": y, "predicted": trial.model.predict(X)})
        for name, X, y in (("training", data.X_train, data.y_train), ("test", data.X_test, data.y_test))
        if len(y)
    ]
    frame = pd.concat(parts, ignore_index=True)
    frame.insert(0, "row", 1 + (frame.index if data.source_rows is None else data.source_rows))
    return frame.sort_values("row")


def coefficients(trial: Trial) -> pd.DataFrame:
    """In the data's own units."""
    model = trial.model
    weights = np.column_stack([np.atleast_2d(model.coef_), np.atleast_1d(model.intercept_)])
    names = ["coefficient"]
    if trial.data.task == "classification":
        names = [f"coefficient for {label}" for label in model.classes_[-len(weights) :]]
    return pd.DataFrame(
        {"feature": [*trial.data.feature_names, "(intercept)"], **dict(zip(names, weights, strict=True))}
    )


def history(trial: Trial) -> pd.DataFrame:
    parts = {"training": trial.train, "test": trial.test or {}}
    curves = {f"{part} {name}": values for part, named in parts.items() for name, values in named.items()}
    return pd.DataFrame({"iteration": trial.iterations, **curves})


def script(workspace: Workspace, trial: Trial) -> str:
    model = trial.model
    kind, loader = type(model).__name__, workspace.source.split("(")[0]
    defaults = type(model)().get_params()
    # Beyond the settings that shape every run, only those that were changed.
    stated = {key: value for key, value in model.get_params().items() if value != defaults[key] or key == "schedule"}
    score = "R squared" if trial.data.task == "regression" else "Accuracy"
    lines = [
        '"""Repeats a run from SGD Lab.'
        + (" Keep the data file in the folder that you run this from." if loader == "load_dataset" else "")
        + '"""',
        "",
        f"from sgd_core import {kind}, {loader}",
        "",
        f"data = {workspace.source}",
        f"model = {call_text(kind, **stated)}",
        "model.fit(data.X_train, data.y_train)",
        "",
        "print(model.history(data.X_train, data.y_train).tail())",
        f'print("{score} on the training rows:", model.score(data.X_train, data.y_train))',
        *([f'print("{score} on the test rows:", model.score(data.X_test, data.y_test))'] if trial.test else []),
    ]
    return "\n".join(lines) + "\n"

"""A run's predictions, as tables that join back to the visitor's own rows."""

import numpy as np
import pandas as pd

from sgd_core import DataError
from sgd_core.data.new_rows import NewRows
from sgd_core.fast.rows import Matrix
from sgd_lab.runs.run import Run
from sgd_lab.runs.workspace import Workspace

RUNAWAY = 2  # times the loss at the start, or that of always answering the mean if that is more


def require_sound(run: Run) -> None:
    """A run that is cut short while it is blowing up has diverged too, though it has set off no alarm yet."""
    losses = run.train.get("mse")
    ran_away = losses is not None and not losses[-1] <= RUNAWAY * max(losses[0], run.rows.train.variance)
    if run.estimator.status_ == "diverged" or ran_away:
        raise DataError("This run's loss grew instead of falling, so it has no predictions.")


def predict(run: Run, X: Matrix) -> pd.Series:
    """Blank for a row whose values are so large that its score overflows."""
    model = run.estimator
    with np.errstate(all="ignore"):
        answers = pd.Series(model.predict(X))
        scores = answers.to_numpy() if run.data.task == "regression" else model.decision_function(X)
    is_finite = np.isfinite(scores).reshape(len(answers), -1).all(axis=1)
    return answers if is_finite.all() else answers.convert_dtypes().mask(~is_finite)


def _beside(cells: pd.DataFrame, results: dict[str, pd.Series | np.ndarray]) -> pd.DataFrame:
    """The results, then the visitor's own columns, whose names are never changed."""
    renamed = {}
    for name, values in results.items():
        while name in cells:
            name += " (new)"
        renamed[name] = values
    return pd.concat([pd.DataFrame(renamed), cells], axis=1)


def for_the_data(workspace: Workspace, run: Run) -> pd.DataFrame:
    """One row for each row of the data, in its order there. An upload's rows with no target are predicted too."""
    data, origin = run.data, workspace.origin
    parts = [("training", data.X_train, data.y_train), ("test", data.X_test, data.y_test)]
    frame = pd.concat(
        [pd.DataFrame({"used for": name, "actual": y, "predicted": predict(run, X)}) for name, X, y in parts if len(y)],
        ignore_index=True,
    )
    frame = frame.set_axis(frame.index if data.source_rows is None else data.source_rows)
    if origin and data.encoder and len(rest := origin.table.columns.index.difference(frame.index)):
        table = origin.table
        X = data.encoder.encode(table.columns.iloc[rest], None if table.matrix is None else table.matrix[rest])
        unlabelled = pd.DataFrame({"used for": "neither", "predicted": predict(run, X)}).set_axis(rest)
        frame = pd.concat([frame.convert_dtypes(), unlabelled])
    frame = frame.sort_index()
    results = {"row": frame.index.to_numpy() + 1, **{name: frame[name].reset_index(drop=True) for name in frame}}
    return _beside(origin.cells() if origin else pd.DataFrame(), results)


def for_new_rows(rows: NewRows, run: Run) -> pd.DataFrame:
    results = {f"predicted {run.data.target_name}": predict(run, rows.X)}
    if rows.caveats:
        remarks = np.full(len(rows.cells), "", object)
        for caveat in rows.caveats:
            remarks[caveat.rows] += f"{caveat.column}: {caveat.cause}; "
        results["caveats"] = pd.Series(remarks, dtype="str").str.removesuffix("; ")
    return _beside(rows.cells, results)

"""Settings that converge on a dataset, for its page to open on."""

from typing import Any

import numpy as np

from sgd_core import GradientDescentRegressor, PegasosClassifier, tuning
from sgd_core.outlook import Outlook
from sgd_lab.settings.sliders import log_stops
from sgd_lab.settings.table import MAX_ITERATIONS
from sgd_lab.workspace import Workspace

LIVE_WORK = tuning.WORK_PER_SECOND / 20  # a run that keeps up with a drag


def _round_down(value: float) -> float:
    return log_stops(value / 2, value)[-1]


def _regression(workspace: Workspace) -> dict[str, Any]:
    for word, standardize in (("on", True), ("whiten", "whiten")):
        problem = workspace.prepare(GradientDescentRegressor(standardize=standardize)).train
        size = tuning.regression_batch_size(problem)
        if workspace.n_features == 1 and problem.safe_rate(32) > 0.06:  # the textbook algorithm
            return {"k": min(32, problem.n_rows)}
        rate = _round_down(problem.safe_rate(size))
        outlook = Outlook(problem, np.zeros(workspace.n_features + 1), rate, size, "linear")
        if problem.is_narrow:
            iterations = outlook.iterations_needed(gap=3e-3, slack=1e-6)
        else:
            iterations = tuning.regression_iterations(outlook)[0]
        opening = {"rate": rate, "k": size, "schedule": "linear", "init": "zeros", "standardize": word}
        if not problem.is_narrow or iterations <= min(LIVE_WORK / tuning.step_work(problem, size), MAX_ITERATIONS):
            break
    affordable = int(5 * tuning.WORK_PER_SECOND / tuning.step_work(problem, size))
    return opening | {"iterations": min(iterations, affordable, MAX_ITERATIONS)}


def _classification(workspace: Workspace) -> dict[str, Any]:
    problem = workspace.prepare(PegasosClassifier(positive=workspace.data.positive)).train
    lam, size = _round_down(tuning.pegasos_lambda(problem)), tuning.pegasos_batch_size(problem)
    iterations = min(_round_down(tuning.pegasos_iterations(problem, lam, size)), MAX_ITERATIONS)
    return {"lam": lam, "k": min(size, problem.n_rows), "iterations": int(iterations)}


def opening_settings(workspace: Workspace) -> dict[str, Any]:
    choose = _regression if workspace.data.task == "regression" else _classification
    return workspace.facts.get("opening", lambda: choose(workspace))

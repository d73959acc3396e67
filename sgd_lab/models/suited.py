"""Settings that converge on a dataset, for its page to open on."""

from typing import Any

import numpy as np

from sgd_core import GradientDescentRegressor, PegasosClassifier
from sgd_core.theory import tuning
from sgd_core.theory.forecast import Forecast
from sgd_core.theory.stability import least_squares_rate
from sgd_core.theory.work import WORK_PER_SECOND, step_work
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings.stops import round_down
from sgd_lab.settings.table import MAX_ITERATIONS

LIVE_WORK = WORK_PER_SECOND / 20  # a run that keeps up with a drag


def for_regression(workspace: Workspace) -> dict[str, Any]:
    for word, standardize in (("on", True), ("whiten", "whiten")):
        problem = workspace.prepare(GradientDescentRegressor(standardize=standardize)).train
        size = tuning.descent_batch_size(problem)
        if workspace.n_features == 1 and least_squares_rate(problem, 32) > 0.06:  # the textbook algorithm
            return {"k": min(32, problem.n_rows)}
        rate, work = round_down(least_squares_rate(problem, size)), step_work(problem, size)
        if problem.is_narrow:
            forecast = Forecast(problem, np.zeros(workspace.n_features + 1), rate, size, "linear")
            iterations = forecast.iterations_needed(gap=3e-3, slack=1e-6)
        else:  # no theory to go on
            iterations = max(min(max(10_000, 10 * problem.n_rows // size), int(WORK_PER_SECOND / work)), 100)
        suited = {"rate": rate, "k": size, "schedule": "linear", "init": "zeros", "standardize": word}
        if not problem.is_narrow or iterations <= min(LIVE_WORK / work, MAX_ITERATIONS):
            break
    return suited | {"iterations": min(iterations, int(5 * WORK_PER_SECOND / work), MAX_ITERATIONS)}


def for_pegasos(workspace: Workspace) -> dict[str, Any]:
    problem = workspace.prepare(PegasosClassifier(positive=workspace.data.positive)).train
    lam, size = round_down(tuning.classifier_lambda(problem)), tuning.pegasos_batch_size(problem)
    iterations = min(round_down(tuning.pegasos_iterations(problem, lam, size)), MAX_ITERATIONS)
    return {"lam": lam, "k": min(size, problem.n_rows), "iterations": int(iterations)}

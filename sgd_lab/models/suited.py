"""Settings that converge on a dataset, for its page to open on."""

import copy
from typing import Any

import numpy as np

from sgd_core import GradientDescentRegressor, PegasosClassifier
from sgd_core.theory import tuning
from sgd_core.theory.forecast import Forecast
from sgd_core.theory.stability import least_squares_rate
from sgd_core.theory.work import WORK_PER_SECOND, step_work
from sgd_lab.runs.run import curve
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings.specs import MAX_ITERATIONS
from sgd_lab.settings.stops import round_down, spread

LIVE_WORK = WORK_PER_SECOND / 20  # a run that keeps up with a drag
RIDGE = 0.01  # the λ that a penalised run is given time for
RATES_TRIED = 11
STANDARDISINGS: dict[str, bool | str] = {"on": True, "off": False, "whiten": "whiten"}  # the regressor's, by link


def for_regression(workspace: Workspace, degree: int, penalty: str) -> dict[str, Any]:
    """A penalty rules out whitening. Without one, a polynomial needs it: its powers are nearly alike."""
    words = ["on"] if penalty != "none" else ["whiten"] if degree > 1 else ["on", "whiten"]
    for word in words:
        problem = workspace.prepare(GradientDescentRegressor(standardize=STANDARDISINGS[word], degree=degree)).train
        width, size = problem.X.shape[1], tuning.descent_batch_size(problem)
        if width == 1 and least_squares_rate(problem, 32) > 0.06:  # the textbook algorithm
            return {"k": min(32, problem.n_rows)}
        if penalty == "l1" and 1000 * step_work(problem, problem.n_rows) < LIVE_WORK:
            size = problem.n_rows  # a batch's noise would keep knocking weights off 0
        rate, work = round_down(least_squares_rate(problem, size)), step_work(problem, size)
        if problem.is_narrow:
            forecast = Forecast(problem, np.zeros(width + 1), rate, size, "linear", 0.0, RIDGE * (penalty != "none"))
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


def rate_by_trial(workspace: Workspace, estimator: Any) -> float:
    """Of rates around the library's own choice, the one whose run is lowest late on. On large data, that choice."""

    def changed(**parameters: Any) -> Any:
        return copy.copy(estimator).set_params(**parameters)

    def late_level(rate: float) -> float:
        run = workspace.run(changed(learning_rate=rate, checkpoints=24))
        return np.inf if run.status == "diverged" else curve(run.train)[-5:].mean()

    usual = changed(learning_rate="auto", iterations=1).fit_problem(workspace.prepare(estimator).train, warn=False)
    rate = float(np.clip(usual.learning_rate_, 1e-20, 1e4))
    if RATES_TRIED * workspace.cost(changed(checkpoints=24)) > WORK_PER_SECOND / 2:
        return round_down(rate)
    return min(spread(rate / 100, 30 * rate, RATES_TRIED), key=late_level)

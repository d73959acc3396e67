"""What a regression's penalty adds to its page: the range of λ that matters, and the weights across it."""

from dataclasses import replace

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.losses import LOSSES, SQUARED
from sgd_core.problems.regression import RegressionProblem
from sgd_core.progress import Progress
from sgd_core.theory.lambda_path import lambda_path
from sgd_lab.charts import lambda_path as chart_of
from sgd_lab.charts.scene import Chart
from sgd_lab.runs.run import Prepared, Run
from sgd_lab.runs.work import Work
from sgd_lab.settings import method
from sgd_lab.settings.stops import log_stops, round_down
from sgd_lab.settings.values import Settings

MOST_VALUES = 100_000  # of X, for a loss whose optimum must be searched for at each λ


def _strong(problem: RegressionProblem, settings: Settings) -> float:
    """The λ at which lasso has made every weight 0, or at which ridge has about halved the largest."""
    loss = LOSSES[settings["loss"]]
    centre, spread = problem.bulk(loss)
    if settings["penalty"] == "l2":
        return float(np.clip(problem.widest_spread * loss.slope(spread, 0.0) / spread, 1e-9, 1e9))
    flat = np.append(np.zeros(problem.X.shape[1]), centre)
    return float(np.clip(np.abs(problem.gradient(flat, loss)[:BIAS]).max(), 1e-9, 1e9))


def _known_strong(rows: Prepared, settings: Settings) -> float:
    """Lasso's reads every row, and each move of a slider asks for it several times."""
    return rows.facts.get((settings["loss"], settings["penalty"]), lambda: _strong(rows.train, settings))


def stops(rows: Prepared, settings: Settings) -> tuple[float, ...]:
    strong, weakest = _known_strong(rows, settings), 1e-6 if method.degree(settings) > 1 else 1e-3
    return log_stops(weakest * strong, (100 if settings["penalty"] == "l2" else 2) * strong)


def usual_lambda(rows: Prepared, settings: Settings) -> float:
    return round_down((0.01 if method.degree(settings) > 1 else 0.1) * _known_strong(rows, settings))


def charts(run: Run, settings: Settings, work: Work) -> list[Chart]:
    """None without a penalty, or on too much data. Until the optima are found, the chart is empty."""
    problem, kind = run.rows.train, replace(run.objective, lam=0.0)
    if not (run.objective.lam and problem.is_narrow and (kind.loss == SQUARED or problem.X.size <= MOST_VALUES)):
        return []
    lams = np.array(stops(run.rows, settings)[:: 1 if kind.loss == SQUARED else 4])

    def find(progress: Progress) -> np.ndarray:
        return run.rows.pictures.get(kind, lambda: lambda_path(problem, kind, lams.tolist(), progress))

    optima = work.result("lambda path", (run.rows, kind), find, 0.1, "Finding the optimum at each λ…")
    return [chart_of.chart(run, lams, optima)]

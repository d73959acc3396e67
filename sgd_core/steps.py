"""Any one iteration of a fitted run, taken apart so that it can be checked by hand.

`before` and `after` are the run's own weights, in the optimiser's units: one for each feature, then the bias.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sgd_core.classification_problem import ClassificationProblem
from sgd_core.regression_problem import RegressionProblem
from sgd_core.regressor import GradientDescentRegressor
from sgd_core.training import Progress


@dataclass(frozen=True)
class RegressionStep:
    t: int
    batch: np.ndarray
    residuals: np.ndarray
    gradient: np.ndarray  # of the batch's loss
    rate: float
    last_move: np.ndarray  # which momentum repeats in part
    before: np.ndarray
    after: np.ndarray


@dataclass(frozen=True)
class PegasosStep:
    t: int
    batch: np.ndarray
    margins: np.ndarray  # y·w·x
    eta: float
    pull: np.ndarray  # Σ yᵢxᵢ over the violators
    before: np.ndarray
    after: np.ndarray

    @property
    def violators(self) -> np.ndarray:
        return self.batch[self.margins < 1]

    @property
    def shrunk(self) -> np.ndarray:
        return (1 - 1 / self.t) * self.before

    @property
    def added(self) -> np.ndarray:
        return self.shrunk + self.eta / len(self.batch) * self.pull


def regression_step(
    model: GradientDescentRegressor, problem: RegressionProblem, t: int, progress: Progress | None = None
) -> RegressionStep:
    batch = model.batch(t)
    earlier, before, after = model.weights_at(problem, [max(t - 2, 0), t - 1, t], progress)[:, 0]
    residuals = problem.y[batch] - problem.scores(before, batch)
    gradient = -2 / len(batch) * np.append(problem.X[batch].T @ residuals, residuals.sum())
    rate = float(model.optimiser(problem).rates(np.array([t]))[0])
    return RegressionStep(t, batch, residuals, gradient, rate, before - earlier, before, after)


def pegasos_step(
    model: Any, problem: ClassificationProblem, t: int, which: int = 0, progress: Progress | None = None
) -> PegasosStep:
    """`which` picks one of the models of several classes. For a kernel, only `pull` and `added` do not apply."""
    batch = model.batch(t)
    before, after = model.weights_at(problem, [t - 1, t], progress)[:, which]
    y, costs = problem.signs[which, batch], problem.costs[which]
    margins = y * problem.scores(before, batch)
    amounts = y * (margins < 1) * (costs[batch] if len(costs) else 1.0)
    pull = np.append(problem.X[batch].T @ amounts, problem.constant * amounts.sum())
    return PegasosStep(t, batch, margins, 1 / (model.lam_ * t), pull, before, after)


def batch_gradients(problem: RegressionProblem, rows: Any, weights: np.ndarray) -> np.ndarray:
    """The gradient of these rows' loss at each of a stack of weights, from one pass over the rows."""
    X, y = problem.X[rows], problem.y[rows]
    X = np.column_stack([X.toarray() if problem.is_sparse else X, np.ones(len(y))])
    return 2 / len(y) * (weights @ (X.T @ X) - y @ X)

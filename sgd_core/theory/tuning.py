"""What "auto" means for the rate, the batch size and a classifier's λ."""

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.losses import HINGE, Loss
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Problem
from sgd_core.problems.regression import RegressionProblem
from sgd_core.rules import Rule
from sgd_core.theory.forecast import Forecast
from sgd_core.theory.stability import cautious_rate, least_squares_rate
from sgd_core.theory.work import WEIGHT_WORK, WORK_PER_SECOND, row_work, step_work

USUAL_BATCH = 32
FEWEST_ITERATIONS = 200
WORTH_WHITENING = 20  # epochs


def _apparent_curvature(problem: Problem, loss: Loss) -> float:
    """The loss's own, unless its slope stops growing before a typical error. It then acts like a flatter parabola."""
    if isinstance(problem, RegressionProblem):
        error = problem.bulk(loss).spread
        secant = float(loss.slope(error, 0.0)) / error
    else:
        secant = -float(loss.slope(0.0, 1.0))
    return loss.curvature if loss.curvature and loss.curvature < 1.001 * secant else secant


def learning_rate(
    problem: Problem, start: np.ndarray, batch_size: int, momentum: float, rule: Rule, objective: Objective
) -> float:
    """The safe rate. Where there is none, or it would be too slow, one whose first steps are of a useful length."""
    if not rule.is_adaptive:
        return cautious_rate(problem, batch_size, momentum, objective, _apparent_curvature(problem, objective.loss))
    weight = 1 / np.sqrt(problem.mean_squared_norm)  # of a size that moves a score by 1
    if not isinstance(problem, RegressionProblem):
        return rule.usual_rate * weight
    centre, spread = problem.bulk(objective.loss)
    return rule.usual_rate * (spread * weight + abs(centre - start[BIAS]))  # the bias may have further to go


def descent_batch_size(problem: Problem, least: int = USUAL_BATCH, touches_every_weight: bool = False) -> int:
    """Large enough that the longest row does not hold the safe rate far below the full batch's."""
    size = max(least, int(problem.longest_row / problem.widest_spread))
    if touches_every_weight:  # which should cost no more than the batch does
        size = max(size, int(WEIGHT_WORK * problem.X.shape[1] / row_work(problem)))
    return problem.n_rows if max(size, USUAL_BATCH) > problem.n_rows / 2 else size


def affords_full_batch(problem: Problem) -> bool:
    return 5 * FEWEST_ITERATIONS * step_work(problem, problem.n_rows) <= WORK_PER_SECOND


def needs_whitening(problem: RegressionProblem) -> bool:
    """Whether the features are so correlated that removing that is quicker than descending through it."""
    if problem.is_sparse and not problem.scaling.centre.any():  # no column could be mixed
        return False
    size = descent_batch_size(problem)
    start = np.append(np.zeros(problem.X.shape[1]), problem.mean)
    forecast = Forecast(problem, start, least_squares_rate(problem, size), size, "linear")
    T = max(WORTH_WHITENING * problem.n_rows // size, FEWEST_ITERATIONS if size < problem.n_rows else 0)
    return sum(forecast.leftover(T, T)) > forecast.allowance(1e-3, 1e-12)


def classifier_lambda(problem: Problem, loss: Loss = HINGE) -> float:
    """A gentler loss gets a gentler penalty."""
    return 1e-4 * (problem.mean_squared_norm or 1.0) * (loss.curvature or 1)


def pegasos_batch_size(problem: Problem) -> int:
    """For a run of a given length: the usual size, or less if a second would leave too few steps for η to fall."""
    return int(np.clip(WORK_PER_SECOND / step_work(problem, 1) / 50_000, 1, USUAL_BATCH))


def pegasos_iterations(problem: Problem, lam: float, batch_size: int, steadiness: float = 100) -> int:
    """Until a row moves its own score by 1/`steadiness` of the margin, and a whole step by at most 20 times that."""
    needed = (
        problem.mean_squared_norm / lam * steadiness / (20 if batch_size >= problem.n_rows else min(batch_size, 20))
    )
    return round(max(min(needed, WORK_PER_SECOND / step_work(problem, batch_size)), FEWEST_ITERATIONS))

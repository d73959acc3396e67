"""The reference for any loss and penalty: the optimum where that can be certified, and otherwise the best known."""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog, minimize

from sgd_core.fast.rows import BIAS
from sgd_core.penalties import L1, L2
from sgd_core.problems.kernel import KernelProblem
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Problem
from sgd_core.problems.regression import RegressionProblem
from sgd_core.progress import Progress
from sgd_core.theory.exact_regression import least_squares
from sgd_core.theory.exact_svm import hinges_optimum, svm_optimum
from sgd_core.theory.hinges import Hinges
from sgd_core.theory.optimum import CERTIFIED_GAP, Optimum

LINEAR_PROGRAM_VALUES = 2_000_000
SEARCH_WORK = 5e9  # values that the search may read

Answer = tuple[np.ndarray, bool]  # one model's weights, and whether they are certified


def _linear_program(problem: Problem, objective: Objective, model: int, start: np.ndarray) -> Answer:
    """Hinges with L1 or no penalty. The dual has a constraint for each feature, whose price is that weight."""
    hinges = Hinges.of(problem, Objective(objective.loss), model)
    prices = objective.prices(len(start))
    constraints = sparse.hstack([sparse.csr_array(hinges.signed_rows()).T, sparse.eye_array(len(prices))])
    bounds = np.vstack([np.column_stack([0 * hinges.caps, hinges.caps]), np.column_stack([-prices, prices])])
    unit = np.abs(hinges.offsets).mean() or 1.0  # the solver's tolerances are absolute
    costs = np.pad(-hinges.offsets / unit, (0, len(prices)))
    result = linprog(costs, A_eq=constraints, b_eq=0 * prices, bounds=problem.n_rows * bounds, method="highs-ipm")
    return (-unit * result.eqlin.marginals, True) if result.success else (start, False)


def _search(problem: Problem, objective: Objective, model: int, start: np.ndarray) -> Answer:
    """L-BFGS. For L1, w is split into p − q with p, q ≥ 0, which turns the penalty's corner into a bound."""
    loss, prices, is_split = objective.loss, objective.prices(len(start)), objective.penalty == L1
    y, costs = problem.targets[model], problem.costs[model] if problem.costs.size else 1.0

    def joined(z: np.ndarray) -> np.ndarray:
        return z[: len(start)] - z[len(start) :] if is_split else z

    def value_and_gradient(z: np.ndarray) -> tuple[float, np.ndarray]:
        w = joined(z)
        mean_loss, gradient = np.mean(costs * loss.value(problem.scores(w), y)), problem.gradient(w, loss, model=model)
        if is_split:
            return mean_loss + np.tile(prices, 2) @ z, np.append(prices + gradient, prices - gradient)
        return mean_loss + prices @ objective.penalty.value(w), gradient + prices * objective.penalty.slope(w)

    z = np.maximum(np.append(start, -start), 0) if is_split else start
    steps = int(np.clip(SEARCH_WORK / (problem.n_models * (3 * problem.X.size + 50 * len(z))), 50, 5000))
    flat = 1e-12 * np.abs(problem.gradient(0 * start, loss, model=model)).max()
    options = {"maxiter": steps, "maxfun": 2 * steps, "ftol": 0, "gtol": flat}
    bounds = [(0, None)] * len(z) if is_split else None
    result = minimize(value_and_gradient, z, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    w = joined(result.x)
    # A convex function cannot fall by more than its slope times the distance, and a penalty bounds the distance.
    steepness = np.linalg.norm(objective.steepest_slope(w, problem.gradient(w, loss, model=model)))
    reach = result.fun / objective.lam if objective.lam else 0.0
    distance = 2 * max(np.linalg.norm(w), np.sqrt(2 * reach) if objective.penalty == L2 else reach, 1e-9)
    # With no penalty, classes that a line separates have no minimum: the loss only tends to 0.
    is_endless = not objective.lam and loss.is_log_loss and (y * problem.scores(w) > 0).all()
    return w, bool(steepness * distance <= CERTIFIED_GAP * result.fun and not is_endless)


def optimum(
    problem: Problem, objective: Objective, progress: Progress | None = None, start: np.ndarray | None = None
) -> Optimum:
    """`start` is any good weights in hand, such as a run's."""
    if isinstance(problem, KernelProblem):
        return svm_optimum(problem, objective.lam, progress)
    if objective.is_quadratic and isinstance(problem, RegressionProblem):
        return least_squares(problem, objective.lam)
    if objective.loss.hinges and objective.lam and objective.penalty == L2:
        return hinges_optimum(problem, objective, progress, start)
    is_linear = objective.loss.hinges and problem.X.size * problem.n_models <= LINEAR_PROGRAM_VALUES
    if start is None:
        start = np.zeros((problem.n_models, problem.X.shape[1] + 1))
        start[:, BIAS] = problem.bulk(objective.loss).centre if isinstance(problem, RegressionProblem) else 0
    answers = []
    for model, w in enumerate(start):
        answers.append((_linear_program if is_linear else _search)(problem, objective, model, w))
        if progress:
            progress(len(answers) / len(start))
    weights = np.array([w for w, _ in answers])
    value = float(problem.objective_values(weights[None], objective)[0])
    return Optimum(weights, value, all(certified for _, certified in answers))

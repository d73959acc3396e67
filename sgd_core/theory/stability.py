"""Which learning rates are stable. Each answer is None where theory has none."""

from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Problem
from sgd_core.problems.regression import RegressionProblem
from sgd_core.rules import Rule
from sgd_core.rules.sgd import stable_below


def stability_limit(problem: Problem, momentum: float, rule: Rule, objective: Objective) -> float | None:
    """Full-batch descent at a constant rate converges below this rate, and diverges above it. That needs a bowl."""
    if not (rule.stable_below and objective.is_quadratic and isinstance(problem, RegressionProblem)):
        return None
    curvature = problem.curvature(objective.lam) if objective.lam else 2 * problem.widest_spread
    return rule.stable_below(momentum) / curvature


def safe_rate(problem: Problem, batch_size: int, momentum: float, rule: Rule, objective: Objective) -> float | None:
    """A rate that is stable even for a batch that holds the longest row. That needs a smooth loss."""
    if rule.is_adaptive or not objective.loss.curvature:
        return None
    return cautious_rate(problem, batch_size, momentum, objective, objective.loss.curvature)


def cautious_rate(problem: Problem, batch_size: int, momentum: float, objective: Objective, curvature: float) -> float:
    """The safe rate for a loss of this curvature."""
    noise = 0.0 if batch_size >= problem.n_rows else problem.longest_row / batch_size
    stiffness = objective.lam * objective.penalty.curvature
    return 1 / (curvature * (problem.widest_spread + noise / (1 - momentum)) + stiffness)


def least_squares_limit(problem: RegressionProblem) -> float:
    """The stability limit of the textbook case, with no momentum, where there always is one."""
    return stable_below(0.0) / (2 * problem.widest_spread)


def least_squares_rate(problem: RegressionProblem, batch_size: int) -> float:
    """And its safe rate."""
    return cautious_rate(problem, batch_size, 0.0, Objective(), 2)

"""The optimal weights of a regression, at each of many values of λ."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.linear_model import lars_path_gram

from sgd_core.fast.rows import BIAS
from sgd_core.losses import SQUARED
from sgd_core.penalties import L1
from sgd_core.problems.objective import Objective
from sgd_core.problems.regression import RegressionProblem
from sgd_core.progress import Progress
from sgd_core.theory import exact


def _lasso(problem: RegressionProblem, lams: Sequence[float]) -> np.ndarray:
    """The path is straight between the values of λ at which a weight leaves 0 or returns to it."""
    covariance = problem.surface.covariance
    pulls = covariance @ problem.surface.bottom[:BIAS]
    unit = np.abs(pulls).max() or 1.0  # the solver's tolerances are absolute
    alphas, _, corners = lars_path_gram(pulls / unit, covariance, n_samples=1, method="lasso", alpha_min=0)
    return unit * np.column_stack([np.interp(lams, 2 * unit * alphas[::-1], w[::-1]) for w in corners])


def lambda_path(
    problem: RegressionProblem, objective: Objective, lams: Sequence[float], progress: Progress | None = None
) -> np.ndarray:
    """A row of weights, without the bias, for each of `lams`, which rise. Only for a narrow problem."""
    if (objective.loss, objective.penalty) == (SQUARED, L1):
        return _lasso(problem, lams)
    path, weights = [], None
    for lam in reversed(lams):  # each answer is a good start for the next
        weights = exact.optimum(problem, replace(objective, lam=lam), start=weights).weights
        path.append(weights[0, :BIAS])
        if progress:
            progress(len(path) / len(lams))
    return np.array(path[::-1])

"""The least-squares optimum that gradient descent is judged against, and ridge regression's."""

import numpy as np
from scipy.sparse.linalg import LinearOperator, lsmr

from sgd_core.fast.rows import BIAS
from sgd_core.problems.objective import Objective
from sgd_core.problems.regression import RegressionProblem
from sgd_core.problems.scaling import column_moments
from sgd_core.theory.optimum import Optimum


def least_squares(problem: RegressionProblem, lam: float = 0.0) -> Optimum:
    """With λ/2·‖w‖² added. Solved directly for a narrow dense problem, and by LSMR for the rest, which stays sparse."""
    X, (n, d) = problem.X, problem.X.shape
    roots = np.ones(n) if problem.row_weights is None else np.sqrt(problem.row_weights)
    y, (mean, spread) = roots * (problem.y - problem.mean), column_moments(X, problem.row_weights)
    # Columns of one size lose no feature to rounding, but a penalty is on the weights as they are.
    unit = np.ones(d) if lam else np.where(spread > 0, spread, np.inf)
    damping = np.sqrt(lam * n / 2)
    if problem.is_narrow and not problem.is_sparse:
        system = np.vstack([roots[:, None] * (X - mean) / unit, damping * np.eye(d)])
        w, certified = np.linalg.lstsq(system, np.pad(y, (0, d)))[0], True
    else:
        centred = LinearOperator(
            X.shape,
            matvec=lambda v: roots * (X @ (v / unit) - mean @ (v / unit)),
            rmatvec=lambda e: (X.T @ (roots * e) - mean * (roots @ e)) / unit,
            dtype=float,
        )
        steps = int(np.clip(2e9 / max(X.size, 1), 50, 5000))
        w, outcome = lsmr(centred, y, damping, atol=1e-12, btol=1e-12, conlim=1e12, maxiter=steps)[:2]
        certified = outcome != 7  # LSMR's code for running out of steps
    weights = np.append(w / unit, problem.mean)
    weights[BIAS] -= mean @ weights[:BIAS]
    return Optimum(
        weights[None], float(problem.objective_values(weights[None, None], Objective(lam=lam))[0]), certified
    )

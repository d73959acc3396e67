"""What "auto" means for the regressor's λ: none, unless cross-validation shows that a penalty predicts better."""

import warnings
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LassoCV
from sklearn.model_selection import KFold

from sgd_core.fast.rows import Matrix
from sgd_core.losses import Loss
from sgd_core.penalties import L2, Penalty
from sgd_core.problems.regression import RegressionProblem

TALL = 20  # rows a column, from which least squares overfits by under 5%
CLEARLY = 0.01  # of the error without a penalty
STRENGTHS = np.logspace(-4, 4, 17)  # scikit-learn's alpha, for rows of length 1
SMALL_CELLS, SMALL_SIDE = 500_000, 500
DIRECTIONS = 12

_chosen: WeakKeyDictionary[RegressionProblem, dict[Penalty, float]] = WeakKeyDictionary()


def _distinct_rows(problem: RegressionProblem) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """X, y and row weights. Copies of a row become one, or each would vouch for the others when left out."""
    table = np.column_stack([problem.X.toarray() if problem.is_sparse else problem.X, problem.y])
    _, first, copy_of = np.unique(table.view(f"V{table.strides[0]}").ravel(), return_index=True, return_inverse=True)
    weights = np.bincount(copy_of, problem.row_weights)
    table, weights = table[first[weights > 0]], weights[weights > 0]
    return table[:, :-1], table[:, -1], weights / weights.mean()


def _leave_one_out(X: np.ndarray, y: np.ndarray, weights: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """A row's error when it is left out is its error in the whole fit, divided by 1 − its leverage."""
    roots = np.sqrt(weights)
    X, y = roots[:, None] * (X - weights @ X / len(y)), roots * (y - weights @ y / len(y))
    axes, lengths, _ = np.linalg.svd(X, full_matrices=False)
    kept = lengths[:, None] ** 2 / (lengths[:, None] ** 2 + alphas)
    residuals = y[:, None] - axes @ (kept * (y @ axes)[:, None])
    leverages = weights[:, None] / len(y) + axes**2 @ kept
    return np.mean((residuals / np.maximum(1 - leverages, 1e-15)) ** 2, axis=0)


def _one_fold(X: Matrix, y: np.ndarray, weights: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """The error on a fifth of the rows. Every ridge fit lies near the few directions that conjugate gradients take."""
    is_held = np.random.default_rng(0).random(len(y)) < 0.2
    fitted = np.where(is_held, 0.0, weights)
    centred = y - np.average(y, weights=fitted)
    directions, scores = np.zeros((DIRECTIONS, X.shape[1])), np.zeros((DIRECTIONS, len(y)))
    for k in range(DIRECTIONS):
        direction = X.T @ (fitted * (scores[k - 1] if k else centred))
        for _ in range(2):  # once leaves too much rounding
            direction -= directions[:k] @ direction @ directions[:k]
        directions[k] = direction / (np.linalg.norm(direction) or 1)
        scores[k] = X @ directions[k]
        scores[k] -= np.average(scores[k], weights=fitted)
    gram, pulls = scores * fitted @ scores.T, scores @ (fitted * centred)
    fits = np.array([np.linalg.solve(gram + alpha * np.eye(DIRECTIONS), pulls) for alpha in alphas])
    return (fits @ scores[:, is_held] - centred[is_held]) ** 2 @ weights[is_held]


def _ridge_lambda(problem: RegressionProblem) -> float:
    n, d = problem.X.shape
    if n >= TALL * d:
        return 0.0
    alphas = np.append(1e-7, STRENGTHS) * problem.mean_squared_norm  # the first stands for none
    if (n * d <= SMALL_CELLS and min(n, d) <= SMALL_SIDE) or n < 100:
        X, y, weights = _distinct_rows(problem)
        if (n := len(y)) < 3:
            return 0.0
        errors = _leave_one_out(X, y, weights, alphas)
    else:
        errors = _one_fold(
            problem.X, problem.y, np.ones(n) if problem.row_weights is None else problem.row_weights, alphas
        )
    best = int(np.nanargmin(errors))
    return 0.0 if errors[best] > (1 - CLEARLY) * errors[0] or not best else 2 * float(alphas[best]) / n


def _lasso_lambda(problem: RegressionProblem) -> float:
    if problem.n_rows < 5:
        return 0.0
    X = problem.X
    if problem.is_sparse:  # scikit-learn's solver wants columns, with small indices
        X = sparse.csc_array(X)
        X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # rough fits rank the λs well enough
        model = LassoCV(alphas=20, cv=KFold(5, shuffle=True, random_state=0), tol=1e-3, max_iter=200)
        return 2 * float(model.fit(X, problem.y, problem.row_weights).alpha_)


def regression_lambda(problem: RegressionProblem, loss: Loss, penalty: Penalty) -> float:
    """Whoever asks for L1 wants some, so that gets its best λ however little it helps."""
    if not problem.variance:
        return 0.0
    known = _chosen.setdefault(problem, {})
    if penalty not in known:
        known[penalty] = _ridge_lambda(problem) if penalty == L2 else _lasso_lambda(problem)
    # Those are for the squared error. Another loss pulls less hard at a typical error, and so must its penalty.
    spread = np.sqrt(problem.variance)
    return known[penalty] * float(loss.slope(spread, 0.0) / (2 * spread))

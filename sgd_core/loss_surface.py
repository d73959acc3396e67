"""The mean squared error as a quadratic bowl. Once it is known, no loss needs the rows again."""

from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import safe_sparse_dot

from sgd_core.rows import BIAS, Matrix
from sgd_core.scaling import ROUNDING, column_moments

CELLS_PER_CHUNK = 2**18


def _covariance(X: Matrix, mean: np.ndarray) -> np.ndarray:
    n, d = X.shape
    if sparse.issparse(X):
        return safe_sparse_dot(X.T, X, dense_output=True) / n - np.outer(mean, mean)
    total, size = np.zeros((d, d)), max(CELLS_PER_CHUNK // d, 1024)
    for start in range(0, n, size):
        centred = X[start : start + size] - mean
        total += centred.T @ centred
    return total / n


class LossSurface:
    """L near its lowest point, `bottom`. Expanding there avoids subtracting one large sum from another."""

    def __init__(self, X: Matrix, y: np.ndarray) -> None:
        n = len(y)
        self.mean, spread = column_moments(X)
        self.covariance = _covariance(X, self.mean) * np.outer(spread > 0, spread > 0)
        unit = np.where(spread > 0, spread, 1)
        inverse = np.linalg.pinv(self.covariance / np.outer(unit, unit), ROUNDING * len(unit), hermitian=True)
        w = inverse @ (X.T @ (y - y.mean()) / n / unit) / unit
        self.bottom = np.append(w, y.mean() - self.mean @ w)
        residuals = y - X @ w - self.bottom[BIAS]
        self.lowest = float(residuals @ residuals / n)
        self._tilt = -2 / n * np.append(X.T @ residuals, residuals.sum())  # zero, but for rounding

    @property
    def hessian(self) -> np.ndarray:
        with_bias = np.append(self.mean, 1)
        return 2 * (np.pad(self.covariance, (0, 1)) + np.outer(with_bias, with_bias))

    @cached_property
    def axes(self) -> tuple[np.ndarray, np.ndarray]:
        """The bowl's curvatures, from flattest to steepest, and (as columns) the direction of each."""
        curvatures, directions = np.linalg.eigh(self.hessian)
        return np.maximum(curvatures, 0), directions

    def mse(self, weights: np.ndarray) -> np.ndarray:
        """The loss at one weight vector, or at each of a stack of them."""
        away = weights - self.bottom
        turn, shift = away[..., :BIAS], away[..., BIAS] + away[..., :BIAS] @ self.mean
        rise = away @ self._tilt + ((turn @ self.covariance) * turn).sum(axis=-1) + shift**2
        return np.maximum(self.lowest + rise, 0)

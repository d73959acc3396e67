"""The mean squared error as a quadratic bowl. Once it is known, no loss needs the rows again."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sgd_core.fast.rows import BIAS, Matrix
from sgd_core.problems.scaling import ROUNDING, covariance_of


@dataclass(frozen=True)
class Bowl:
    """A quadratic objective."""

    bottom: np.ndarray
    lowest: float
    curvatures: np.ndarray  # from flattest to steepest
    directions: np.ndarray  # of each, as columns


class LossSurface:
    """L near its lowest point, `bottom`. Expanding there avoids subtracting one large sum from another."""

    def __init__(self, X: Matrix, y: np.ndarray, row_weights: np.ndarray | None) -> None:
        shares = (np.ones(len(y)) if row_weights is None else row_weights) / len(y)
        self.mean, self.covariance = covariance_of(X, row_weights)
        unit, mean_y = np.sqrt(np.maximum(self.covariance.diagonal(), 0)), np.average(y, weights=row_weights)
        unit[unit == 0] = 1
        inverse = np.linalg.pinv(self.covariance / np.outer(unit, unit), ROUNDING * len(unit), hermitian=True)
        w = inverse @ (X.T @ (shares * (y - mean_y)) / unit) / unit
        self.bottom = np.append(w, mean_y - self.mean @ w)
        residuals = y - X @ w - self.bottom[BIAS]
        self.lowest = float(shares * residuals @ residuals)
        self._tilt = -2 * np.append(X.T @ (shares * residuals), shares @ residuals)  # zero, but for rounding

    @property
    def hessian(self) -> np.ndarray:
        with_bias = np.append(self.mean, 1)
        return 2 * (np.pad(self.covariance, (0, 1)) + np.outer(with_bias, with_bias))

    @cached_property
    def axes(self) -> tuple[np.ndarray, np.ndarray]:
        """The bowl's curvatures, from flattest to steepest, and (as columns) the direction of each."""
        curvatures, directions = np.linalg.eigh(self.hessian)
        return np.maximum(curvatures, 0), directions

    def bowl(self, lam: float) -> Bowl:
        """The shape of this loss plus λ/2·‖w‖²."""
        if not lam:
            return Bowl(self.bottom, self.lowest, *self.axes)
        ridge = self.covariance + lam / 2 * np.eye(len(self.mean))
        w = np.linalg.lstsq(ridge, self.covariance @ self.bottom[:BIAS])[0]
        bottom = np.append(w, self.bottom[BIAS] + self.mean @ (self.bottom[:BIAS] - w))
        curvatures, directions = np.linalg.eigh(self.hessian + np.diag([lam] * len(w) + [0]))
        return Bowl(bottom, float(self.mse(bottom) + lam / 2 * w @ w), np.maximum(curvatures, 0), directions)

    def mse(self, weights: np.ndarray) -> np.ndarray:
        """The loss at one weight vector, or at each of a stack of them."""
        away = weights - self.bottom
        turn, shift = away[..., :BIAS], away[..., BIAS] + away[..., :BIAS] @ self.mean
        rise = away @ self._tilt + ((turn @ self.covariance) * turn).sum(axis=-1) + shift**2
        return np.maximum(self.lowest + rise, 0)

"""A regression's rows and targets, and what they say about the loss: its value, slope and curvature."""

from functools import cached_property

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from sgd_core.loss_surface import LossSurface
from sgd_core.problem import Problem
from sgd_core.rows import BIAS, Matrix, read_only
from sgd_core.scaling import Scaling, column_moments

NARROW = 300  # up to this many features, the whole loss surface is cheap to hold


class RegressionProblem(Problem):
    def __init__(self, X: Matrix, y: np.ndarray, scaling: Scaling) -> None:
        super().__init__(X, scaling)
        self.y = read_only(y)
        self.variance = float(self.y.var())
        self.is_narrow = X.shape[1] <= NARROW

    @cached_property
    def surface(self) -> LossSurface:
        """Only for a narrow problem: it takes memory of features²."""
        return LossSurface(self.X, self.y)

    @property
    def _has_surface(self) -> bool:
        return "surface" in vars(self)

    @property
    def curve_work(self) -> float:
        return self.X.shape[1] ** 2 if self._has_surface else super().curve_work

    def expect_many_runs(self) -> None:
        if self.is_narrow:
            _ = self.surface

    def twin(self) -> "RegressionProblem":
        """Two rows a feature with the same full gradient everywhere: the same mean, covariance and optimum."""
        variances, axes = np.linalg.eigh(self.surface.covariance)
        spokes = (axes * np.sqrt(len(axes) * np.maximum(variances, 0))).T
        X, bottom = self.surface.mean + np.vstack([spokes, -spokes]), self.surface.bottom
        return RegressionProblem(X, X @ bottom[:BIAS] + bottom[BIAS], Scaling.identity(len(axes)))

    def loss(self, weights: np.ndarray) -> float:
        """The mean squared error of one weight vector."""
        with np.errstate(over="ignore", invalid="ignore"):
            if self._has_surface:  # already paid for
                return float(self.surface.mse(weights))
            residuals = self.y - self.scores(weights) if weights.any() else self.y
            return float(np.einsum("i,i", residuals, residuals) / self.n_rows)

    def loss_is_within(self, weights: np.ndarray, limit: float) -> bool:
        if not self._has_surface:  # a ceiling on the loss is far cheaper than the loss
            values = self.X.data if self.is_sparse else self.rows.ravel()
            with np.errstate(over="ignore", invalid="ignore"):
                reach = weights @ weights * (values @ values / self.n_rows + 1)
                if 2 * (self.loss(0 * weights) + reach) <= limit:
                    return True
        return self.loss(weights) <= limit

    def losses(self, weights: np.ndarray) -> np.ndarray:
        """The mean squared error of each of a stack of weight vectors."""
        surface_is_cheaper = self.is_narrow and self.row_length <= len(weights) and not self.is_sparse
        if surface_is_cheaper or self._has_surface:
            return self.surface.mse(weights)

        def squared_errors(scores: np.ndarray, rows: slice) -> np.ndarray:
            residuals = self.y[rows, None] - scores
            return np.einsum("ic,ic->c", residuals, residuals)

        return self.sum_over_rows(weights, squared_errors) / self.n_rows

    def gradient(self, weights: np.ndarray) -> np.ndarray:
        return -2 * self._row_mean(self.y - self.scores(weights))

    def _row_mean(self, amounts: np.ndarray) -> np.ndarray:
        """The mean of amountᵢ·(xᵢ, 1)."""
        return np.append(self.X.T @ amounts, amounts.sum()) / self.n_rows

    @cached_property
    def curvature(self) -> float:
        """The largest eigenvalue of the loss's Hessian."""
        if self.is_narrow:
            return float(self.surface.axes[0][-1])
        size = self.X.shape[1] + 1
        hessian = LinearOperator((size, size), lambda v: 2 * self._row_mean(self.scores(v)), dtype=float)
        start = np.random.default_rng(0).random(size)
        return float(eigsh(hessian, 1, v0=start, ncv=6, tol=1e-3, return_eigenvectors=False)[0])

    @cached_property
    def longest_row(self) -> float:
        """The largest ‖x‖², with the bias's 1."""
        return float(self.squared_norms.max()) + 1

    def stability_limit(self, momentum: float = 0.0) -> float:
        """Full-batch descent at a constant rate converges below this rate, and diverges above it."""
        return 2 * (1 + momentum) / self.curvature

    def safe_rate(self, batch_size: int, momentum: float = 0.0) -> float:
        """A rate that is stable with batches of this size, even one that holds the longest row."""
        noise = 0.0 if batch_size >= self.n_rows else 2 * self.longest_row / batch_size
        return 1 / (self.curvature + noise / (1 - momentum))

    def random_start(self, seed: int) -> np.ndarray:
        """Weights whose predictions miss by about the target's spread, whatever the features' units."""
        mean, spread = self._moments
        start = np.random.default_rng([seed, 10]).normal(size=len(mean) + 1) * np.sqrt(self.variance)
        start[:BIAS] /= np.where(spread > 0, spread, np.inf) * np.sqrt(len(mean))
        start[BIAS] += self.y.mean() - mean @ start[:BIAS]
        return start

    @cached_property
    def _moments(self) -> tuple[np.ndarray, np.ndarray]:
        return column_moments(self.X)

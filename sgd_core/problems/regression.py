"""A regression's rows and targets, and what they say about the squared error."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from sgd_core.fast.rows import BIAS, Matrix, frozen_view, read_only
from sgd_core.fast.scores import sum_over_rows
from sgd_core.losses import SQUARED, Loss
from sgd_core.problems.loss_surface import LossSurface
from sgd_core.problems.objective import Objective
from sgd_core.problems.powers import Powers
from sgd_core.problems.problem import Curves, Preparation, Problem
from sgd_core.problems.scaling import NARROW, Scaling, column_moments

DIVERGENCE_FACTOR = 1e6


class Bulk(NamedTuple):
    centre: float
    spread: float


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionPreparation(Preparation):
    unwhitened: "RegressionPreparation | None" = None  # if the whitening was not asked for
    powers: Powers | None = None

    @property
    def n_features(self) -> int:
        return len((self.powers.to_unit if self.powers else self.scaling).scale)

    def terms(self, X: Matrix) -> Matrix:
        """What the coefficients multiply."""
        return self.powers.of(X) if self.powers else X

    def problem(self, X: Matrix, y: np.ndarray, row_weights: np.ndarray | None = None) -> "RegressionProblem":
        rows = frozen_view(self.scaling.apply(self.terms(X)))
        return RegressionProblem(rows, read_only(np.array(y)[None]), row_weights, self)


@dataclass(frozen=True, eq=False)
class RegressionProblem(Problem):
    preparation: RegressionPreparation

    @property
    def y(self) -> np.ndarray:
        return self.targets[0]

    @cached_property
    def mean(self) -> float:
        return float(np.average(self.y, weights=self.row_weights))

    @cached_property
    def variance(self) -> float:
        deviations = self.y - self.mean
        weighted = deviations if self.row_weights is None else self.row_weights * deviations
        return float(np.einsum("i,i", weighted, deviations)) / self.n_rows

    @cached_property
    def _robust_bulk(self) -> tuple[float, float]:
        def median(values: np.ndarray) -> float:
            return float(np.quantile(values, 0.5, method="inverted_cdf", weights=self.row_weights))

        centre = median(self.y)
        distances = np.abs(self.y - centre)
        return centre, 1.5 * median(distances) or float(np.average(distances, weights=self.row_weights))

    def bulk(self, loss: Loss) -> Bulk:
        """Where the targets lie, as this loss sees them: only the squared error heeds a few wild ones."""
        centre, spread = (self.mean, float(np.sqrt(self.variance))) if loss == SQUARED else self._robust_bulk
        return Bulk(centre, spread or 1e-12 * abs(centre) or 1.0)

    @cached_property
    def unwhitened(self) -> "RegressionProblem":
        """The same rows, only standardised, if they were whitened unasked."""
        if not (preparation := self.preparation.unwhitened):
            return self
        return RegressionProblem(frozen_view(self.scaling.unmixed(self.X)), self.targets, self.row_weights, preparation)

    @property
    def is_narrow(self) -> bool:
        return self.X.shape[1] <= NARROW

    @cached_property
    def surface(self) -> LossSurface:
        """Only for a narrow problem: it takes memory of features²."""
        return LossSurface(self.X, self.y, self.row_weights)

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
        """Two rows a feature with the same mean, covariance and optimum, and so the same bowl."""
        variances, axes = np.linalg.eigh(self.surface.covariance)
        spokes = (axes * np.sqrt(len(axes) * np.maximum(variances, 0))).T
        X, bottom = self.surface.mean + np.vstack([spokes, -spokes]), self.surface.bottom
        return RegressionPreparation(scaling=Scaling.identity(len(axes))).problem(X, X @ bottom[:BIAS] + bottom[BIAS])

    def mse(self, weights: np.ndarray) -> float:
        """The mean squared error of one weight vector."""
        if not weights.any():
            return self.variance + self.mean**2
        with np.errstate(over="ignore", invalid="ignore"):
            return float(self.mean_losses(weights[None], SQUARED)[0])

    def error_limit(self, start: np.ndarray) -> float:
        return DIVERGENCE_FACTOR * max(self.mse(start[0]), self.variance, 1e-20 * self.mean**2)

    def error_is_within(self, weights: np.ndarray, limit: float) -> bool:
        [w] = weights
        if not self._has_surface and self.row_weights is None:  # a ceiling on the error is far cheaper than the error
            values = self.X.data if self.is_sparse else self.rows.ravel()
            with np.errstate(over="ignore", invalid="ignore"):
                if 2 * (self.mse(0 * w) + w @ w * (values @ values / self.n_rows + 1)) <= limit:
                    return True
        return self.mse(w) <= limit

    def mean_losses(self, weights: np.ndarray, loss: Loss) -> np.ndarray:
        """For each of a stack of weight vectors."""
        surface_is_cheaper = self.is_narrow and self.row_length < len(weights) and not self.is_sparse
        if loss == SQUARED and (surface_is_cheaper or self._has_surface):
            return self.surface.mse(weights)

        def summed(scores: np.ndarray, rows: slice) -> np.ndarray:
            losses = loss.value(scores, self.y[rows, None])
            return losses.sum(axis=0) if self.row_weights is None else self.row_weights[rows] @ losses

        return sum_over_rows(self.X, weights, summed) / self.n_rows

    def objective_values(self, weights: np.ndarray, objective: Objective) -> np.ndarray:
        return self.mean_losses(weights[:, 0], objective.loss) + objective.penalties(weights)

    def curves(self, weights: np.ndarray, objective: Objective) -> Curves:
        mse = self.mean_losses(weights[:, 0], SQUARED)
        if objective.loss != SQUARED:
            return {"mse": mse, "objective": self.objective_values(weights, objective)}
        return {"mse": mse, "objective": mse + objective.penalties(weights)} if objective.lam else {"mse": mse}

    def curvature(self, lam: float = 0.0) -> float:
        """The largest eigenvalue of the Hessian of the mean squared error plus λ/2·‖w‖²."""
        if self.is_narrow:
            return float(self.surface.bowl(lam).curvatures[-1])
        size = self.X.shape[1] + 1
        prices, at_zero = Objective(lam=lam).prices(size), self.gradient(np.zeros(size), SQUARED)
        unit = np.sqrt(self.mse(np.zeros(size))) or 1.0  # weights of the targets' size lose nothing to rounding

        def hessian_times(v: np.ndarray) -> np.ndarray:
            return (self.gradient(unit * v, SQUARED) - at_zero) / unit + prices * v

        hessian, start = LinearOperator((size, size), hessian_times, dtype=float), np.random.default_rng(0).random(size)
        return float(eigsh(hessian, 1, v0=start, ncv=6, tol=1e-3, return_eigenvectors=False)[0])

    @cached_property
    def widest_spread(self) -> float:
        return self.curvature() / 2

    def random_start(self, seed: int) -> np.ndarray:
        """Weights whose predictions miss by about the target's spread, whatever the features' units."""
        mean, spread = self._moments
        start = np.random.default_rng([seed, 10]).normal(size=len(mean) + 1) * np.sqrt(self.variance)
        start[:BIAS] /= np.where(spread > 0, spread, np.inf) * np.sqrt(len(mean))
        start[BIAS] += self.mean - mean @ start[:BIAS]
        return start

    @cached_property
    def _moments(self) -> tuple[np.ndarray, np.ndarray]:
        return column_moments(self.X, self.row_weights)

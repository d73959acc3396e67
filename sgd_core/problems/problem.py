"""Rows made ready for an optimiser once, so that many runs can share them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import row_norms

from sgd_core.fast.bookkeeping import Examples
from sgd_core.fast.rows import BIAS, Matrix, Rows, as_rows, read_only
from sgd_core.losses import Loss
from sgd_core.problems.objective import Objective
from sgd_core.problems.scaling import Scaling

Curves = dict[str, np.ndarray]


def _scores(X: Matrix, weights: np.ndarray) -> np.ndarray:
    return X @ weights[..., :BIAS].T + weights[..., BIAS]


@dataclass(frozen=True, eq=False, kw_only=True)
class Preparation:
    """What was learnt from the training rows in order to prepare them. It can prepare any others alike."""

    scaling: Scaling
    feature_names: np.ndarray | None = None  # of a DataFrame
    constant: float = 1.0  # the feature whose weight is the bias

    @property
    def n_features(self) -> int:
        return len(self.scaling.scale)

    def problem(self, X: Matrix, y: np.ndarray, row_weights: np.ndarray | None = None) -> "Problem":
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Problem:
    """X in the optimiser's units, with a row of targets for each linear model to be trained."""

    X: Matrix
    targets: np.ndarray
    row_weights: np.ndarray | None  # with a mean of 1
    preparation: Preparation

    @property
    def scaling(self) -> Scaling:
        return self.preparation.scaling

    @property
    def constant(self) -> float:
        return self.preparation.constant

    @property
    def n_rows(self) -> int:
        return self.X.shape[0]

    @property
    def n_models(self) -> int:
        return len(self.targets)

    @property
    def is_sparse(self) -> bool:
        return sparse.issparse(self.X)

    @property
    def row_length(self) -> float:
        """The stored values a row."""
        return self.X.size / self.n_rows

    @cached_property
    def rows(self) -> Rows:
        return as_rows(self.X)

    @cached_property
    def costs(self) -> np.ndarray:
        """What each row's loss counts for in each model. It has no columns if all count as 1."""
        return read_only(np.empty((self.n_models, 0)) if self.row_weights is None else self.row_weights[None])

    def examples(self, model: int) -> Examples:
        return Examples(self.rows, self.targets[model], self.costs[model], self.constant)

    @cached_property
    def squared_norms(self) -> np.ndarray:
        return read_only(row_norms(self.X, squared=True))

    @cached_property
    def mean_squared_norm(self) -> float:
        return float(np.average(self.squared_norms, weights=self.row_weights)) + self.constant

    @cached_property
    def longest_row(self) -> float:
        """The largest ‖x‖², with the bias's feature, times what its row counts for."""
        return float(((self.squared_norms + self.constant) * (self.costs.max(axis=0) if self.costs.size else 1)).max())

    @property
    def widest_spread(self) -> float:
        """The largest mean of score² that weights of length 1 can give. Curvature is this times the loss's."""
        raise NotImplementedError

    @property
    def curve_work(self) -> float:
        """What one checkpoint of a curve costs, in the units of `theory/work.py`. Matrix products are quick."""
        return self.n_models * self.n_rows * (2 + self.row_length / 4)

    def expect_many_runs(self) -> None:
        """Do now whatever makes each later run cheaper."""

    def curves(self, weights: np.ndarray, objective: Objective) -> Curves:
        """The columns of `history`, for checkpoint × model × weight `weights`."""
        raise NotImplementedError

    def objective_values(self, weights: np.ndarray, objective: Objective) -> np.ndarray:
        return self.curves(weights, objective)["objective"]

    def error_limit(self, start: np.ndarray) -> float:
        """The mean squared error past which a run from `start` has diverged. For classes, any score may be right."""
        return np.inf

    def error_is_within(self, weights: np.ndarray, limit: float) -> bool:
        return True

    def scores(self, weights: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        """w·x + b for one weight vector, or one column for each of a stack of them."""
        return _scores(self.X if rows is None else self.X[rows], weights)

    def stack_scores(self, weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """`scores` of a few rows for a large stack of weights, reading only the weights that they use."""
        if not self.is_sparse:
            return self.scores(weights, rows)
        X = self.X[rows]
        used = np.flatnonzero(np.bincount(X.indices))
        return X[:, used] @ weights[:, used].T + weights[:, BIAS]

    def gradient(self, weights: np.ndarray, loss: Loss, rows: np.ndarray | None = None, model: int = 0) -> np.ndarray:
        """Of the mean loss of all the rows or these, at one weight vector or at each of a stack of them."""
        X, chosen = (self.X, slice(None)) if rows is None else (self.X[rows], rows)
        slopes = loss.slope(_scores(X, weights).T, self.targets[model, chosen])
        slopes = slopes * (self.costs[model, chosen] if self.costs.size else 1.0) / X.shape[0]
        return np.concatenate([(X.T @ slopes.T).T, self.constant * slopes.sum(axis=-1, keepdims=True)], axis=-1)

"""A classification's rows and labels as ±1 problems, and the three curves that judge a set of weights."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

from sgd_core.fast.compiled import compiled
from sgd_core.fast.rows import BIAS, Matrix, frozen_view, read_only
from sgd_core.fast.scores import sum_over_rows
from sgd_core.losses import Loss
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Curves, Preparation, Problem

ROWS_SAMPLED = 1000


def predicted_codes(scores: np.ndarray) -> np.ndarray:
    """The class that each row of scores votes for. A single score is for the second class."""
    return (scores[..., 0] > 0).astype(int) if scores.shape[-1] == 1 else scores.argmax(axis=-1)


def _positive_codes(n_classes: int) -> np.ndarray:
    """The class that is +1 in each model: the second of two, or else each against the rest."""
    return np.array([1]) if n_classes == 2 else np.arange(n_classes)


def balancing_costs(codes: np.ndarray, n_classes: int, row_weights: np.ndarray | None) -> np.ndarray:
    """For each model, what a −1 row and a +1 row must count for, so that each side counts for half."""
    share = np.bincount(codes, row_weights, n_classes)[_positive_codes(n_classes)] / len(codes)
    sides = np.column_stack([1 - share, share])
    return 0.5 / np.where(sides > 0, sides, 1)


@cache
def _tally_for(loss: Loss) -> Callable[..., np.ndarray]:
    value = loss.value

    @compiled
    def tally(scores: np.ndarray, codes: np.ndarray, costs: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """Loss, mistakes and margin violations for each checkpoint, from row × model × checkpoint scores."""
        _, models, count = scores.shape
        sums = np.zeros((3, count))
        losses, mistakes, violations = sums[0], sums[1], sums[2]
        best, winner = np.empty(count), np.empty(count, np.int64)
        for i, code in enumerate(codes):
            for m in range(models):
                y = 1.0 if code == (m if models > 1 else 1) else -1.0
                cost = costs[m, i] if costs.size else 1.0
                for c in range(count):
                    losses[c] += cost * value(scores[i, m, c], y)
                    violations[c] += counts[i] * (y * scores[i, m, c] < 1)
            if models == 1:
                for c in range(count):
                    mistakes[c] += counts[i] * ((scores[i, 0, c] > 0) != code)
                continue
            best[:] = -np.inf
            for m in range(models):
                for c in range(count):
                    winner[c] = m if scores[i, m, c] > best[c] else winner[c]
                    best[c] = max(best[c], scores[i, m, c])
            for c in range(count):
                mistakes[c] += counts[i] * (winner[c] != code)
        return sums

    return tally


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassPreparation(Preparation):
    classes: np.ndarray  # of two, the positive one is second
    class_costs: np.ndarray | None = None  # from `balancing_costs`

    def coded(self, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each label's place among the classes, or −1 for one that training never saw; and y = ±1 for each model."""
        codes = pd.Index(self.classes).get_indexer(y)
        is_positive = codes == _positive_codes(len(self.classes))[:, None]
        return read_only(codes, np.int64), read_only(2 * is_positive.view(np.int8) - 1, np.int8)

    def problem(self, X: Matrix, y: np.ndarray, row_weights: np.ndarray | None = None) -> "ClassificationProblem":
        codes, signs = self.coded(y)
        return ClassificationProblem(frozen_view(self.scaling.apply(X)), signs, row_weights, self, codes)


@dataclass(frozen=True, eq=False)
class ClassificationProblem(Problem):
    preparation: ClassPreparation
    codes: np.ndarray

    @property
    def classes(self) -> np.ndarray:
        return self.preparation.classes

    @property
    def _influence(self) -> np.ndarray | float:
        """1, except that an extreme row pulls no harder than one at ten times the usual distance."""
        if not self.scaling.ignores_extremes:
            return 1.0
        reach = 100 * self.X.shape[1]
        return np.sqrt(reach / np.maximum(self.squared_norms, reach))

    @cached_property
    def costs(self) -> np.ndarray:
        sides = self.preparation.class_costs
        if sides is None and self.row_weights is None and not self.scaling.ignores_extremes:
            return read_only(np.empty((self.n_models, 0)))
        costs = np.ones(self.targets.shape) if sides is None else np.where(self.targets > 0, sides[:, 1:], sides[:, :1])
        return read_only(costs * self._influence * (1.0 if self.row_weights is None else self.row_weights))

    @cached_property
    def mean_squared_norm(self) -> float:
        return float(np.average(self.squared_norms * self._influence**2, weights=self.row_weights)) + self.constant

    @cached_property
    def widest_spread(self) -> float:
        """Estimated, by power iteration on a sample of the rows."""
        rows = slice(None, None, max(self.n_rows // ROWS_SAMPLED, 1))
        X, v = self.X[rows], np.random.default_rng(0).random(self.X.shape[1] + 1)
        costs = self.costs[:, rows].max(axis=0) if self.costs.size else 1.0
        for _ in range(8):
            v /= np.linalg.norm(v) or 1
            pulls = costs * (X @ v[:BIAS] + self.constant * v[BIAS]) / X.shape[0]
            v = np.append(X.T @ pulls, self.constant * pulls.sum())
        return float(np.linalg.norm(v)) or 1.0

    def penalties(self, weights: np.ndarray, objective: Objective) -> np.ndarray:
        return objective.penalties(weights)

    def curves(self, weights: np.ndarray, objective: Objective) -> Curves:
        (count, models, width), tally = weights.shape, _tally_for(objective.loss)
        counts = read_only(np.ones(self.n_rows)) if self.row_weights is None else self.row_weights

        def tallied(scores: np.ndarray, rows: slice) -> np.ndarray:
            return tally(scores.reshape(-1, models, count), self.codes[rows], self.costs[:, rows].copy(), counts[rows])

        stack = np.ascontiguousarray(weights.transpose(1, 0, 2)).reshape(-1, width)
        loss, error, violations = sum_over_rows(self.X, stack, tallied) / self.n_rows
        objectives = self.penalties(weights, objective) + loss / models
        return {"objective": objectives, "error": error, "margin_violations": violations / models}

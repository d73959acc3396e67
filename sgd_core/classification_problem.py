"""A classification's rows and labels as ±1 problems, and the three curves that judge a set of weights."""

from functools import cached_property

import numpy as np

from sgd_core.compiled import kernel
from sgd_core.problem import Problem
from sgd_core.rows import Matrix, read_only
from sgd_core.scaling import Scaling


def predicted_codes(scores: np.ndarray) -> np.ndarray:
    """The class that each row of scores votes for. A single score is for the second class."""
    return (scores[..., 0] > 0).astype(int) if scores.shape[-1] == 1 else scores.argmax(axis=-1)


@kernel
def _tally(scores: np.ndarray, codes: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Hinge loss, mistakes and margin violations for each checkpoint, from row × model × checkpoint scores."""
    _, models, count = scores.shape
    hinge, mistakes, violations = np.zeros(count), np.zeros(count), np.zeros(count)
    best, winner = np.empty(count), np.empty(count, np.int64)
    for i, code in enumerate(codes):
        for m in range(models):
            positive = code == (m if models > 1 else 1)
            y, cost = (1.0 if positive else -1.0), (costs[m, i] if costs.size else 1.0)
            for c in range(count):
                shortfall = 1 - y * scores[i, m, c]
                hinge[c] += cost * max(shortfall, 0.0)
                violations[c] += shortfall > 0
        if models == 1:
            for c in range(count):
                mistakes[c] += (scores[i, 0, c] > 0) != code
            continue
        best[:] = -np.inf
        for m in range(models):
            for c in range(count):
                winner[c] = m if scores[i, m, c] > best[c] else winner[c]
                best[c] = max(best[c], scores[i, m, c])
        for c in range(count):
            mistakes[c] += winner[c] != code
    return np.stack((hinge / models, mistakes, violations / models))


def class_costs(codes: np.ndarray, n_classes: int, balanced: bool) -> np.ndarray:
    """For each ±1 problem, what a −1 row and a +1 row count for. Balanced, each side counts for half."""
    share = np.bincount(codes, minlength=n_classes)[n_classes == 2 :] / len(codes)
    return 0.5 / np.column_stack([1 - share, share]) if balanced else np.ones((len(share), 2))


class ClassificationProblem(Problem):
    """`codes` index `classes`; −1 is a label that training never saw. `constant` is the bias's feature."""

    def __init__(
        self,
        X: Matrix,
        codes: np.ndarray,
        classes: np.ndarray,
        scaling: Scaling,
        class_costs: np.ndarray,
        constant: float,
    ) -> None:
        super().__init__(X, scaling)
        self.codes, self.classes = read_only(codes, np.int64), classes
        self.class_costs, self.constant = class_costs, constant

    @cached_property
    def signs(self) -> np.ndarray:
        """y = ±1 for each model: the second class against the first, or each class against the rest."""
        positives = np.arange(len(self.classes))[len(self.classes) == 2 :]
        return read_only(2 * (self.codes == positives[:, None]).view(np.int8) - 1, np.int8)

    @property
    def n_models(self) -> int:
        return len(self.class_costs)

    @property
    def _influence(self) -> np.ndarray | float:
        """1, except that an extreme row pulls no harder than one at ten times the usual distance."""
        if not self.scaling.ignores_extremes:
            return 1.0
        reach = 100 * self.X.shape[1]
        return np.sqrt(reach / np.maximum(self.squared_norms, reach))

    @cached_property
    def costs(self) -> np.ndarray:
        """What each row's hinge loss counts for in each model. It has no columns if all count as 1."""
        if (self.class_costs == 1).all() and not self.scaling.ignores_extremes:
            return np.empty((len(self.class_costs), 0))
        return np.where(self.signs > 0, self.class_costs[:, 1:], self.class_costs[:, :1]) * self._influence

    @cached_property
    def mean_squared_norm(self) -> float:
        return float(np.mean(self.squared_norms * self._influence**2)) + self.constant

    def curves(self, weights: np.ndarray, lam: float, squared_norms: np.ndarray | None = None) -> dict[str, np.ndarray]:
        """Objective, error and margin violations for checkpoint × model × weight `weights`."""
        count, models, width = weights.shape
        if squared_norms is None:
            squared_norms = np.einsum("cmj,cmj->c", weights, weights) / models

        def tally(scores: np.ndarray, rows: slice) -> np.ndarray:
            return _tally(scores.reshape(-1, models, count), self.codes[rows], self.costs[:, rows].copy())

        stack = np.ascontiguousarray(weights.transpose(1, 0, 2)).reshape(-1, width)
        hinge, error, violations = self.sum_over_rows(stack, tally) / self.n_rows
        return {"objective": lam / 2 * squared_norms + hinge, "error": error, "margin_violations": violations}

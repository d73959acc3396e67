"""An objective that is a sum of hinges plus L2, with the lower bound that proves how close an answer is.

Divided by λ, it is ‖w‖²/2 + Σ capᵢ · max(0, offsetᵢ − signᵢ·w·xᵢ). Any amounts 0 ≤ aᵢ ≤ capᵢ give weights
w = Σ aᵢ signᵢ xᵢ and the lower bound Σ aᵢ offsetᵢ − ‖w‖²/2. A free bias also needs Σ aᵢ signᵢ = 0.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from sgd_core.fast.rows import BIAS, Matrix
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Problem


@dataclass(frozen=True)
class Hinges:
    X: Matrix
    signs: np.ndarray
    offsets: np.ndarray
    caps: np.ndarray
    constant: float
    has_free_bias: bool

    @classmethod
    def of(cls, problem: Problem, objective: Objective, model: int) -> "Hinges":
        """Without a penalty, the caps are the rows' shares."""
        assert objective.loss.hinges
        y = problem.targets[model].astype(float)
        pieces = objective.loss.hinges(y)
        signs, offsets = (np.concatenate([np.broadcast_to(piece[k], y.shape) for piece in pieces]) for k in (0, 1))
        costs = problem.costs[model] if problem.costs.size else np.ones(len(y))
        X = problem.X if len(pieces) == 1 else problem.X[np.tile(np.arange(len(y)), len(pieces))]
        caps = np.tile(costs, len(pieces)) / (len(y) * (objective.lam or 1))
        is_free = bool(problem.constant) and not objective.penalises_bias
        hinges = cls(X, signs.astype(float), offsets.astype(float), caps, problem.constant, is_free)
        return hinges if caps.all() else hinges.only(np.flatnonzero(caps))

    def only(self, rows: np.ndarray) -> "Hinges":
        return replace(self, X=self.X[rows], signs=self.signs[rows], offsets=self.offsets[rows], caps=self.caps[rows])

    def signed_rows(self) -> Matrix:
        """Each signᵢ·xᵢ, with the bias's feature."""
        constant = np.full((len(self.signs), 1), self.constant)
        if sparse.issparse(self.X):
            return sparse.diags_array(self.signs) @ sparse.hstack([self.X, sparse.csr_array(constant)], format="csr")
        return self.signs[:, None] * np.hstack([self.X, constant])

    def shortfalls(self, w: np.ndarray) -> np.ndarray:
        return self.offsets - self.signs * (self.X @ w[:BIAS] + self.constant * w[BIAS])

    def combined(self, amounts: np.ndarray) -> np.ndarray:
        signed = amounts * self.signs
        return np.append(self.X.T @ signed, self.constant * signed.sum())

    def value(self, w: np.ndarray, shortfalls: np.ndarray) -> float:
        priced = w[:BIAS] if self.has_free_bias else w
        return float(np.sum(priced**2) / 2 + np.sum(self.caps * np.maximum(shortfalls, 0)))

    def bound(self, amounts: np.ndarray) -> float:
        if self.has_free_bias:  # scale the heavier side down, until the two balance
            sides = np.array([amounts[self.signs < 0].sum(), amounts[self.signs > 0].sum()])
            amounts = amounts * (sides.min() / np.maximum(sides, 1e-300))[(self.signs > 0).astype(int)]
        return float(np.sum(amounts * self.offsets) - np.sum(self.combined(amounts) ** 2) / 2)

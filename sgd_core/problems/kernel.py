"""A classification in which a row's features are its similarities to the training rows, so a boundary can curve."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel

from sgd_core.fast.rows import BIAS, Matrix, read_only
from sgd_core.limits import MAX_CELLS
from sgd_core.problems.classification import ClassificationProblem, ClassPreparation
from sgd_core.problems.objective import Objective
from sgd_core.problems.scaling import Scaling


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelPreparation(ClassPreparation):
    input_scaling: Scaling
    training_rows: Matrix  # scaled
    width: float

    @property
    def n_features(self) -> int:
        return self.training_rows.shape[1]

    def _to_training_rows(self, scaled: Matrix) -> np.ndarray:
        result = rbf_kernel(scaled, self.training_rows, gamma=0.5 / self.width**2)
        result += 1
        return read_only(result)

    def similarities(self, X: Matrix) -> np.ndarray:
        """k + 1 between each row of X and each training row."""
        return self._to_training_rows(self.input_scaling.apply(X))

    @cached_property
    def gram(self) -> np.ndarray:
        """The training rows' own similarities."""
        return self._to_training_rows(self.training_rows.copy())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "gram"}

    def problem(self, X: Matrix, y: np.ndarray, row_weights: np.ndarray | None = None) -> "KernelProblem":
        n = self.training_rows.shape[0]
        if n * len(y) > MAX_CELLS:
            raise ValueError(f"With {n:,} training rows, a kernel's history takes at most {MAX_CELLS // n:,} rows.")
        codes, signs = self.coded(y)
        return KernelProblem(self.similarities(X), signs, row_weights, self, codes)

    def training_problem(self, y: np.ndarray, row_weights: np.ndarray | None) -> "KernelProblem":
        codes, signs = self.coded(y)
        return KernelProblem(self.gram, signs, row_weights, self, codes)


@dataclass(frozen=True, eq=False)
class KernelProblem(ClassificationProblem):
    preparation: KernelPreparation

    @cached_property
    def mean_squared_norm(self) -> float:
        return 2.0  # k(x, x) + 1

    def penalties(self, weights: np.ndarray, objective: Objective) -> np.ndarray:
        gram = self.preparation.gram
        shares = weights[..., :BIAS].reshape(-1, len(gram))
        squared_norms = ((shares @ gram) * shares).sum(axis=1).reshape(len(weights), -1).mean(axis=1)
        return objective.lam / 2 * squared_norms

    @cached_property
    def plain_form(self) -> tuple[ClassificationProblem, np.ndarray]:
        """Ordinary features with these dot products, and the matrix that brings weights on them back here."""
        spreads, axes = np.linalg.eigh(self.X)
        real = spreads > 1e-11 * spreads[-1]
        roots, axes = np.sqrt(spreads[real]), axes[:, real]
        preparation = replace(self.preparation, scaling=Scaling.identity(len(roots)))
        plain = ClassificationProblem(axes * roots, self.targets, self.row_weights, preparation, self.codes)
        return plain, np.pad((axes / roots).T, (0, 1))

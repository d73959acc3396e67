"""The SVM with a curved boundary, as a scikit-learn estimator. The update is in `kernel_pegasos.py`."""

from functools import cached_property
from typing import Any

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.utils import gen_batches

from sgd_core.classification_problem import ClassificationProblem
from sgd_core.classifier import MarginClassifier
from sgd_core.data.limits import MAX_CELLS, MAX_KERNEL_ROWS
from sgd_core.estimator import is_auto
from sgd_core.kernel_pegasos import KernelPegasos
from sgd_core.rows import BIAS, Matrix
from sgd_core.scaling import Scaling, column_moments


class KernelProblem(ClassificationProblem):
    """Here a row's features are its similarities k + 1 to the training rows, so a score is linear in them."""

    @cached_property
    def mean_squared_norm(self) -> float:
        return 2.0  # k(x, x) + 1

    @cached_property
    def plain_form(self) -> tuple[ClassificationProblem, np.ndarray]:
        """Ordinary features with these dot products, and the matrix that brings weights on them back here."""
        spreads, axes = np.linalg.eigh(self.X)
        real = spreads > 1e-11 * spreads[-1]
        roots, axes = np.sqrt(spreads[real]), axes[:, real]
        plain = ClassificationProblem(
            axes * roots, self.codes, self.classes, Scaling.identity(len(roots)), self.class_costs, 0.0
        )
        return plain, np.pad((axes / roots).T, (0, 1))


class KernelPegasosClassifier(MarginClassifier):
    """An SVM with the kernel k(x, x′) = exp(−‖x − x′‖² / (2·width²)), for up to 3,000 training rows.

    width: how far a row's influence reaches, in standardised units. "auto" matches scikit-learn's gamma="scale".
    The other parameters are those of `PegasosClassifier`. There is always a bias, and never a projection.
    After a fit, `dual_coef_` holds each training row's αⱼyⱼ/(λtK).

    >>> corners, labels = [[0, 0], [1, 1], [0, 1], [1, 0]], ["same", "same", "differ", "differ"]
    >>> KernelPegasosClassifier().fit(corners, labels).score(corners, labels)
    1.0
    """

    fit_intercept = True

    def __init__(
        self,
        lam: float | str = "auto",
        batch_size: int | str | None = "auto",
        iterations: int | str = "auto",
        width: float | str = "auto",
        standardize: bool | str = "auto",
        checkpoints: int = 200,
        random_state: Any = None,
        balanced: bool = False,
        average: bool = False,
        positive: Any = None,
    ) -> None:
        self.lam = lam
        self.batch_size = batch_size
        self.iterations = iterations
        self.width = width
        self.standardize = standardize
        self.checkpoints = checkpoints
        self.random_state = random_state
        self.balanced = balanced
        self.average = average
        self.positive = positive

    def similarities(self, X: Matrix) -> np.ndarray:
        """k + 1 between each row of X and each training row."""
        result = rbf_kernel(self.input_scaling_.apply(X), self.training_rows_, gamma=0.5 / self.width_**2)
        result += 1
        return result

    def _training_problem(self, X: Matrix, codes: np.ndarray) -> KernelProblem:
        self._require_positive("width", "auto")
        if len(codes) > MAX_KERNEL_ROWS:
            raise ValueError(f"Kernel PEGASOS takes at most {MAX_KERNEL_ROWS:,} training rows, not {len(codes):,}.")
        self.input_scaling_, self.training_rows_ = self.scaling_, self.scaling_.apply(X)
        variance = np.square(column_moments(self.training_rows_)[1]).sum()
        self.width_ = float(np.sqrt(variance / 2) or 1 if is_auto(self.width) else self.width)
        problem = self._problem(X, codes)
        self.gram_ = problem.X
        return problem

    def _problem(self, X: Matrix, codes: np.ndarray) -> KernelProblem:
        n = self.training_rows_.shape[0]
        if n * len(codes) > MAX_CELLS:
            raise ValueError(f"With {n:,} training rows, a kernel's history takes at most {MAX_CELLS // n:,} rows.")
        return KernelProblem(self.similarities(X), codes, self.classes_, Scaling.identity(n), self.class_costs_, 0.0)

    def optimiser(self, problem: KernelProblem) -> KernelPegasos:
        return KernelPegasos(problem, self.lam_, self.average)

    def curves(self, problem: KernelProblem, weights: np.ndarray) -> dict[str, np.ndarray]:
        shares = weights[..., :BIAS].reshape(-1, len(self.gram_))
        squared_norms = ((shares @ self.gram_) * shares).sum(axis=1).reshape(len(weights), -1).mean(axis=1)
        return problem.curves(weights, self.lam_, squared_norms)

    def _adopt(self, weights: np.ndarray) -> None:
        self.dual_coef_ = weights[:, :BIAS]

    def _scores(self, X: Matrix) -> np.ndarray:
        return np.vstack([self.similarities(X[rows]) @ self.dual_coef_.T for rows in gen_batches(X.shape[0], 1000)])

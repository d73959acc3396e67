"""The SVM with a curved boundary, as a scikit-learn estimator. The update is in `rules/kernel_pegasos.py`."""

from typing import Any

import numpy as np
from sklearn.utils import gen_batches

from sgd_core.estimators import checks
from sgd_core.estimators.checks import is_auto
from sgd_core.estimators.pegasos import PegasosSettings
from sgd_core.fast.rows import BIAS, Matrix, freeze
from sgd_core.limits import MAX_KERNEL_ROWS
from sgd_core.problems.classification import ClassificationProblem
from sgd_core.problems.kernel import KernelPreparation, KernelProblem
from sgd_core.problems.scaling import Scaling, column_moments
from sgd_core.training.pegasos import KernelPegasos


def _usual_width(X: Matrix, weights: np.ndarray | None) -> float:
    """scikit-learn's gamma="scale" is 1/(features × the variance of all of X's values taken together)."""
    means, spreads = column_moments(X, weights)
    return float(np.sqrt(X.shape[1] * (np.mean(spreads**2) + means.var()) / 2)) or np.sqrt(0.5)


class KernelPegasosClassifier(PegasosSettings):
    """An SVM with the kernel k(x, x′) = exp(−‖x − x′‖² / (2·width²)), for up to 3,000 training rows.

    width: how far a row's influence reaches, in standardised units. "auto" matches scikit-learn's gamma="scale".
    The other parameters are those of `PegasosClassifier`. There is always a bias, and never a projection.
    After a fit, `dual_coef_` holds each training row's αⱼyⱼ/(λtK).

    >>> corners, labels = [[0, 0], [1, 1], [0, 1], [1, 0]], ["same", "same", "differ", "differ"]
    >>> KernelPegasosClassifier().fit(corners, labels).score(corners, labels)
    1.0
    """

    problem_type = KernelProblem
    preparation_: KernelPreparation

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
        average: bool | float = False,
        positive: Any = None,
        sampling: str = "auto",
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
        self.sampling = sampling

    def similarities(self, X: Matrix) -> np.ndarray:
        """k + 1 between each row of X and each training row."""
        return self.preparation_.similarities(X)

    def _prepared(
        self, X: Matrix, y: np.ndarray, weights: np.ndarray | None, names: np.ndarray | None
    ) -> KernelProblem:
        checks.require_positive(self, "width", "auto")
        if len(y) > MAX_KERNEL_ROWS:
            raise ValueError(f"Kernel PEGASOS takes at most {MAX_KERNEL_ROWS:,} training rows, not {len(y):,}.")
        linear = self._preparation(X, y, weights, names)
        rows = freeze(linear.scaling.apply(X).copy())
        return KernelPreparation(
            scaling=Scaling.identity(len(y)),
            feature_names=names,
            constant=0.0,
            classes=linear.classes,
            class_costs=linear.class_costs,
            input_scaling=linear.scaling,
            training_rows=rows,
            width=_usual_width(rows, weights) if is_auto(self.width) else float(self.width),
        ).training_problem(y, weights)

    def _optimiser(self, problem: ClassificationProblem) -> KernelPegasos:
        return KernelPegasos(problem, self.lam_)

    def _adopt(self, weights: np.ndarray) -> None:
        self.dual_coef_, self.width_ = self.orientation_ * weights[:, :BIAS], self.preparation_.width

    def _scores(self, X: Matrix) -> np.ndarray:
        return np.vstack([self.similarities(X[rows]) @ self.dual_coef_.T for rows in gen_batches(X.shape[0], 1000)])

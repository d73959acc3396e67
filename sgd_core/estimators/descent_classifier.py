"""Logistic regression, the perceptron or an SVM by gradient descent, as a scikit-learn estimator."""

from typing import Any

import numpy as np

from sgd_core.estimators import checks
from sgd_core.estimators.classifier import LinearClassifier
from sgd_core.estimators.descent import DescentEstimator
from sgd_core.losses import Loss
from sgd_core.penalties import Penalty
from sgd_core.problems.classification import ClassificationProblem
from sgd_core.theory import tuning


class GradientDescentClassifier(LinearClassifier, DescentEstimator[ClassificationProblem]):
    """A linear classifier with the regressor's engine. More than two classes train one against the rest.

    loss: "logistic", which also gives `predict_proba`; "hinge"; or "perceptron".
    lam: "auto" is as for `PegasosClassifier`, with either penalty. The bias is not penalised.
    balanced, positive: as for `PegasosClassifier`.
    The other parameters are those of `GradientDescentRegressor`.

    >>> model = GradientDescentClassifier().fit([[0], [1], [4], [5]], ["low", "low", "high", "high"])
    >>> model.classes_.tolist(), model.predict_proba([[2.5], [9]]).round(2).tolist()
    (['high', 'low'], [[0.5, 0.5], [1.0, 0.0]])
    """

    standardisings = ("auto", True, False, "whiten")

    def __init__(
        self,
        learning_rate: float | str = "auto",
        batch_size: int | str | None = "auto",
        iterations: int | str = "auto",
        schedule: str = "linear",
        init: Any = "zeros",
        tolerance: float | None = None,
        standardize: bool | str = "auto",
        checkpoints: int = 200,
        random_state: Any = None,
        momentum: float = 0.0,
        average: bool | float = False,
        loss: str = "logistic",
        rule: str = "sgd",
        lam: float | str = "auto",
        penalty: str = "l2",
        sampling: str = "auto",
        balanced: bool = False,
        positive: Any = None,
    ) -> None:
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.iterations = iterations
        self.schedule = schedule
        self.init = init
        self.tolerance = tolerance
        self.standardize = standardize
        self.checkpoints = checkpoints
        self.random_state = random_state
        self.momentum = momentum
        self.average = average
        self.loss = loss
        self.rule = rule
        self.lam = lam
        self.penalty = penalty
        self.sampling = sampling
        self.balanced = balanced
        self.positive = positive

    def _checked_loss(self) -> Loss:
        return checks.chosen_loss(self, "classification")

    def _automatic_lambda(self, problem: ClassificationProblem, loss: Loss, penalty: Penalty, is_stream: bool) -> float:
        return tuning.classifier_lambda(problem, loss)

    def _named_start(self, problem: ClassificationProblem) -> np.ndarray:
        shape = problem.n_models, problem.X.shape[1] + 1
        if self.init == "zeros":
            return np.zeros(shape)
        return np.random.default_rng([self.seed_, 10]).normal(size=shape) / np.sqrt(problem.mean_squared_norm)

    def _chosen_start(self, problem: ClassificationProblem) -> np.ndarray:
        start = super()._chosen_start(problem)
        return start if isinstance(self.init, str) else self.orientation_ * start  # given like `coef_`

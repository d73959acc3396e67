"""What the classifiers share: labels, votes and probabilities."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.base import ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from sgd_core.estimators import checks
from sgd_core.estimators.base import Estimator
from sgd_core.estimators.checks import is_auto
from sgd_core.estimators.streaming import Streaming
from sgd_core.fast.rows import BIAS, Matrix
from sgd_core.limits import MAX_CLASSES
from sgd_core.losses import LOSSES
from sgd_core.problems.classification import ClassificationProblem, ClassPreparation, balancing_costs, predicted_codes
from sgd_core.problems.problem import Preparation, Problem
from sgd_core.problems.scaling import Scaling


def _classes_among(y: np.ndarray, positive: Any) -> np.ndarray:
    """Sorted, except that the positive one of two comes second."""
    if pd.isna(classes := pd.unique(y)).any():
        raise ValueError("y has missing labels. Drop those rows, or give them a class.")
    classes = pd.factorize(classes, sort=True)[1].astype(y.dtype)
    if len(classes) < 2:
        raise ValueError(f"y has only one class ({classes[0]}); a classifier needs at least two.")
    if len(classes) > 2 and classes.dtype.kind == "f" and type_of_target(classes[:20]) == "continuous":
        raise ValueError("Unknown label type: y looks continuous. Use the regressor to predict a quantity.")
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes):,} classes; the limit is {MAX_CLASSES}.")
    if positive is not None and (len(classes) != 2 or positive not in classes.tolist()):
        raise ValueError(f"positive must be one of exactly two classes; got {positive!r}.")
    return classes[::-1] if positive is not None and positive == classes[0] else classes


class Classifier(ClassifierMixin, Estimator[ClassificationProblem]):
    """As in scikit-learn, `classes_` is sorted, and of two classes a positive score is for the second."""

    problem_type: ClassVar[type[Problem]] = ClassificationProblem
    standardisings: tuple[object, ...] = ("auto", True, False)
    fit_intercept = True

    standardize: bool | str
    balanced: bool
    positive: Any

    def _scores(self, X: Matrix) -> np.ndarray:
        """One column for each ±1 problem."""
        raise NotImplementedError

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        scores = self._scores(self._checked(X))
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> np.ndarray:
        scores = self.decision_function(X)
        return self.classes_[predicted_codes(scores.reshape(len(scores), -1))]

    def _preparation(
        self, X: Matrix, y: np.ndarray, weights: np.ndarray | None, names: np.ndarray | None
    ) -> ClassPreparation:
        checks.require_choice(self, "standardize", self.standardisings)
        checks.require_choice(self, "fit_intercept", (True, False))
        checks.require_choice(self, "balanced", (True, False))
        classes = _classes_among(y, self.positive)
        costs = balancing_costs(pd.Index(classes).get_indexer(y), len(classes), weights) if self.balanced else None
        scaling = Scaling.standard(X, self.fit_intercept, weights) if self.standardize else Scaling.identity(X.shape[1])
        if is_auto(self.standardize):
            scaling = scaling.resistant(X if weights is None else X[weights > 0])
        elif self.standardize == "whiten":
            scaling = scaling.whitened(scaling.apply(X), weights)
        constant = float(self.fit_intercept)
        return ClassPreparation(
            scaling=scaling, feature_names=names, constant=constant, classes=classes, class_costs=costs
        )

    def _prepared(
        self, X: Matrix, y: np.ndarray, weights: np.ndarray | None, names: np.ndarray | None
    ) -> ClassificationProblem:
        return self._preparation(X, y, weights, names).problem(X, y, weights)

    def _knowing(self, preparation: Preparation) -> Self:
        assert isinstance(preparation, ClassPreparation)
        first, second = preparation.classes[:2]
        is_turned = first > second
        self.classes_ = preparation.classes[::-1] if is_turned else preparation.classes
        # The run's weights are for `positive`, which may be the class that sorts first.
        self.orientation_ = -1.0 if is_turned else 1.0
        return super()._knowing(preparation)


def _gives_probabilities(model: "LinearClassifier") -> bool:
    return isinstance(model.loss, str) and model.loss in LOSSES and LOSSES[model.loss].is_log_loss


class LinearClassifier(Classifier, Streaming[ClassificationProblem]):
    loss: str

    @available_if(_gives_probabilities)
    def predict_proba(self, X: Any) -> np.ndarray:
        """A column for each of `classes_`. Of several classes, each one's against the rest, scaled to add up to 1."""
        scores = self.decision_function(X)
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        return softmax(-self.objective_.loss.value(scores, 1.0), axis=1)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """One pass over these rows, from where the last call or `fit` left off. The first call needs `classes`."""
        if self.balanced:
            raise ValueError("balanced needs all the rows at once. Give partial_fit a sample_weight instead.")
        if hasattr(self, "run_"):
            if classes is not None and set(classes) != set(self.classes_.tolist()):
                raise ValueError(f"classes={classes!r} is not the same as on the first call, {self.classes_!r}.")
            problem = self.prepare_held_out(X, y)
        elif classes is None:
            raise ValueError("classes must be passed on the first call to partial_fit.")
        else:
            X, y, weights, names = self._checked_for_training(X, y, sample_weight)
            problem = self._preparation(X, np.array(list(classes)), weights, names).problem(X, y, weights)
        if problem.codes.min() < 0:
            raise ValueError("y has a label that is not among the classes given on the first call.")
        return self._one_pass(problem, sample_weight)

    def _adopt(self, weights: np.ndarray) -> None:
        fitted = self.orientation_ * self.scaling_.to_caller(weights)
        self.coef_, self.intercept_ = fitted[:, :BIAS], fitted[:, BIAS]

    def _scores(self, X: Matrix) -> np.ndarray:
        return X @ self.coef_.T + self.intercept_

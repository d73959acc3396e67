"""The linear support vector machine, as a scikit-learn estimator. The update is in `pegasos.py`."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from sgd_core import tuning
from sgd_core.classification_problem import ClassificationProblem, class_costs, predicted_codes
from sgd_core.data.limits import MAX_CLASSES
from sgd_core.estimator import Estimator, is_auto
from sgd_core.pegasos import Pegasos
from sgd_core.rows import BIAS, Matrix
from sgd_core.scaling import Scaling


class MarginClassifier(ClassifierMixin, Estimator):
    """Labels, votes and automatic settings, for any classifier that minimises the hinge loss."""

    lam: float | str
    standardize: bool | str
    balanced: bool
    positive: Any
    fit_intercept: bool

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

    def prepare(self, X: Any, y: Any) -> ClassificationProblem:
        self._require_choice("standardize", ("auto", True, False))
        self._require_choice("fit_intercept", (True, False))
        self._require_choice("balanced", (True, False))
        X, y = self._checked(X, y, reset=True)
        codes, self.classes_ = _encode_labels(y, self.positive)
        self.class_costs_ = class_costs(codes, len(self.classes_), self.balanced)
        identity = Scaling.identity(X.shape[1])
        self.scaling_ = Scaling.standard(X, centred=self.fit_intercept) if self.standardize else identity
        if is_auto(self.standardize):
            self.scaling_ = self.scaling_.resistant(X)
        return self._training_problem(X, codes)

    def prepare_held_out(self, X: Any, y: Any) -> ClassificationProblem:
        X, y = self._checked(X, y)
        return self._problem(X, pd.Index(self.classes_).get_indexer(y))

    def _training_problem(self, X: Matrix, codes: np.ndarray) -> ClassificationProblem:
        return self._problem(X, codes)

    def _problem(self, X: Matrix, codes: np.ndarray) -> ClassificationProblem:
        constant = float(self.fit_intercept)
        return ClassificationProblem(X, codes, self.classes_, self.scaling_, self.class_costs_, constant)

    def choose_settings(self, problem: ClassificationProblem) -> None:
        self._require_positive("lam", "auto")
        self.lam_ = tuning.pegasos_lambda(problem) if is_auto(self.lam) else float(self.lam)
        self.batch_size_ = self._chosen_batch_size(problem.n_rows, lambda: tuning.pegasos_batch_size(problem))
        if is_auto(self.iterations):
            self.iterations_ = tuning.pegasos_iterations(problem, self.lam_, self.batch_size_)
        else:
            self.iterations_ = int(self.iterations)


def _encode_labels(y: np.ndarray, positive: Any) -> tuple[np.ndarray, np.ndarray]:
    codes, classes = pd.factorize(y, sort=True)
    if codes.min() < 0:
        raise ValueError("y has missing labels. Drop those rows, or give them a class.")
    if len(classes) < 2:
        raise ValueError(f"y has only one class ({classes[0]}); a classifier needs at least two.")
    if len(classes) > 2 and classes.dtype.kind == "f" and type_of_target(classes[:20]) == "continuous":
        raise ValueError("Unknown label type: y looks continuous. Use the regressor to predict a quantity.")
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"y has {len(classes):,} classes; the limit is {MAX_CLASSES}.")
    if positive is not None and (len(classes) != 2 or positive not in classes.tolist()):
        raise ValueError(f"positive must be one of exactly two classes; got {positive!r}.")
    if positive is not None and positive == classes[0]:
        codes, classes = 1 - codes, classes[::-1]
    return codes, classes.astype(y.dtype)


class PegasosClassifier(MarginClassifier):
    """A linear SVM trained by mini-batch PEGASOS. More than two classes train one against the rest.

    lam: λ, the weight of ‖w‖²/2 in the objective. "auto" is 1e-4 times the mean of ‖x‖².
    batch_size: K, the rows drawn for each step. None, or K ≥ n, is the full batch.
    iterations: the number of steps.
    projection: keep w inside the ball of radius 1/√λ, where the optimum lies.
    fit_intercept: add a constant feature, whose (regularised) weight is the bias.
    standardize: centre and scale the features. Nothing is centred without an intercept.
        "auto" also keeps a few extreme rows from setting a column's scale or outvoting the rest.
    checkpoints: how many iterations `history` can report, besides the start.
    balanced: weigh rows so that a class and the rest count equally.
    average: fit the mean of all iterates instead of the last one.
    positive: which of two classes has y = +1. By default it is the one that sorts last.

    The values chosen for "auto" are in `lam_`, `batch_size_` and `iterations_`.

    >>> model = PegasosClassifier().fit([[0], [1], [4], [5]], ["low", "low", "high", "high"])
    >>> model.predict([[2], [3]]).tolist()
    ['low', 'high']
    """

    def __init__(
        self,
        lam: float | str = "auto",
        batch_size: int | str | None = "auto",
        iterations: int | str = "auto",
        projection: bool = True,
        fit_intercept: bool = True,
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
        self.projection = projection
        self.fit_intercept = fit_intercept
        self.standardize = standardize
        self.checkpoints = checkpoints
        self.random_state = random_state
        self.balanced = balanced
        self.average = average
        self.positive = positive

    def optimiser(self, problem: ClassificationProblem) -> Pegasos:
        self._require_choice("projection", (True, False))
        return Pegasos(problem, self.lam_, bool(self.projection), self.average)

    def curves(self, problem: ClassificationProblem, weights: np.ndarray) -> dict[str, np.ndarray]:
        return problem.curves(weights, self.lam_)

    def _adopt(self, weights: np.ndarray) -> None:
        fitted = self.scaling_.to_caller(weights)
        self.coef_, self.intercept_ = fitted[:, :BIAS], fitted[:, BIAS]

    def _scores(self, X: Matrix) -> np.ndarray:
        return X @ self.coef_.T + self.intercept_

"""Linear regression by gradient descent, as a scikit-learn estimator."""

from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_is_fitted

from sgd_core.estimators import checks
from sgd_core.estimators.checks import is_auto
from sgd_core.estimators.descent import DescentEstimator
from sgd_core.fast.rows import BIAS, Matrix
from sgd_core.losses import Loss
from sgd_core.penalties import Penalty
from sgd_core.problems.powers import Powers
from sgd_core.problems.regression import RegressionPreparation, RegressionProblem
from sgd_core.problems.scaling import Scaling
from sgd_core.rules import RULES, SGD
from sgd_core.sampling import InOrder
from sgd_core.theory import run_length, tuning
from sgd_core.theory.forecast import Forecast
from sgd_core.theory.regularising import regression_lambda
from sgd_core.theory.run_length import Length
from sgd_core.training.loop import train


class GradientDescentRegressor(RegressorMixin, DescentEstimator[RegressionProblem]):
    """Fits y ≈ w·x + b by full-batch, mini-batch or single-row gradient descent.

    learning_rate: r, in the optimiser's units. "auto" suits the loss, the rule and the batch size.
    batch_size: K, the rows drawn for each step. None, or K ≥ n, is the full batch.
    iterations: the number of steps. "auto" takes as many as a good result needs, within about a second.
    schedule: how r falls: "constant", "linear" (to zero), "inverse" (1/t), "inverse_sqrt", "step" or "cosine".
    init: "zeros", "random", or the starting coefficients and then the intercept, in the units of X.
    tolerance: stop once the full gradient's norm is this share of what it was at the start.
    standardize: True centres and scales the features, and "whiten" also removes their correlation.
        "auto" is True, or "whiten" if that is quicker, the rate and iterations are "auto", and there is no penalty.
    checkpoints: how many iterations `history` can report, besides the start.
    momentum: β, for the rules "sgd" and "nesterov".
    average: True fits the mean of all iterates instead of the last one, and 0.5 the mean of the last half.
    loss: "squared", "huber" or "absolute".
    rule: "sgd", "nesterov", "adagrad", "rmsprop" or "adam".
    lam, penalty: λ, and what it weighs: "l2" is ‖w‖²/2 and "l1" is ‖w‖₁. "auto" is 0 if you set the iterations,
        and otherwise is chosen by cross-validation.
    sampling: "random", "shuffled" (each row once an epoch) or "in_order". "auto" is "random" if you set the
        iterations, and otherwise "shuffled".
    degree: above 1, fit a polynomial in each feature, mapped onto −1 to 1. `coef_` is then for u, then u², and so on.

    The values chosen for "auto" are in `learning_rate_`, `batch_size_`, `iterations_`, `lam_` and `sampling_`.

    >>> model = GradientDescentRegressor().fit([[0], [1], [2]], [1, 3, 5])
    >>> model.coef_.round(6), round(model.intercept_, 6), model.status_
    (array([2.]), 1.0, 'finished')
    """

    problem_type = RegressionProblem
    preparation_: RegressionPreparation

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
        loss: str = "squared",
        rule: str = "sgd",
        lam: float | str = "auto",
        penalty: str = "l2",
        sampling: str = "auto",
        degree: int = 1,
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
        self.degree = degree

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.preparation_.terms(self._checked(X)) @ self.coef_ + self.intercept_

    def partial_fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """One pass over these rows, from where the last call or `fit` left off."""
        if hasattr(self, "run_"):
            return self._one_pass(self.prepare_held_out(X, y), sample_weight)
        return self._one_pass(self._standardised(*self._checked_for_training(X, y, sample_weight)), sample_weight)

    def _standardised(
        self, X: Matrix, y: np.ndarray, weights: np.ndarray | None, names: np.ndarray | None
    ) -> RegressionProblem:
        checks.require_choice(self, "standardize", ("auto", True, False, "whiten"))
        checks.require_number(self, "degree", Integral, lambda v: v > 0, "a whole number above 0")
        powers = Powers.spanning(X, self.degree) if self.degree > 1 else None
        terms = powers.of(X) if powers else X
        scaling = Scaling.standard(terms, row_weights=weights) if self.standardize else Scaling.identity(terms.shape[1])
        if self.standardize == "whiten":
            scaling = scaling.whitened(scaling.apply(terms), weights)
        return RegressionPreparation(scaling=scaling, feature_names=names, powers=powers).problem(X, y, weights)

    def _prepared(
        self, X: Matrix, y: np.ndarray, weights: np.ndarray | None, names: np.ndarray | None
    ) -> RegressionProblem:
        problem = self._standardised(X, y, weights, names)
        is_open = problem.is_narrow and all(map(is_auto, (self.standardize, self.learning_rate, self.iterations)))
        if not (is_open and tuning.needs_whitening(problem)) or self._objective(problem).lam:
            return problem
        scaling = problem.scaling.whitened(problem.X, weights)
        return replace(problem.preparation, scaling=scaling, unwhitened=problem.preparation).problem(X, y, weights)

    def in_own_units(self, problem: RegressionProblem) -> RegressionProblem:
        """A penalty on whitened weights would be another penalty, so any whitening that was not asked for is undone."""
        is_penalised = self.penalty != "l2" if is_auto(self.lam) else bool(self.lam)
        return problem.unwhitened if is_penalised else problem

    def _checked_loss(self) -> Loss:
        return checks.chosen_loss(self, "regression")

    def _automatic_lambda(self, problem: RegressionProblem, loss: Loss, penalty: Penalty, is_stream: bool) -> float:
        was_found_needless = problem.preparation.unwhitened is not None
        if is_stream or was_found_needless or not is_auto(self.iterations):
            return 0.0
        return regression_lambda(problem, loss, penalty)

    def _smallest_batch(self, problem: RegressionProblem) -> int:
        if not problem.is_narrow:
            return 1
        return 4 if problem.is_sparse else tuning.USUAL_BATCH  # uncentred columns need more steps, not quieter ones

    def _named_start(self, problem: RegressionProblem) -> np.ndarray:
        if self.init == "random":
            return problem.random_start(self.seed_)
        # A loss whose pull is bounded could take all of its steps just to reach a target that is far from 0.
        intercept = problem.bulk(self.objective_.loss).centre if is_auto(self.iterations) else 0.0
        return np.append(np.zeros(problem.X.shape[1]), intercept)

    def _length(self, problem: RegressionProblem) -> Length:
        if not (problem.is_narrow and self.objective_.is_quadratic and RULES[self.rule] is SGD):
            return super()._length(problem)
        return run_length.for_a_bowl(self.forecast(problem), is_auto(self.lam), self._step_work(problem))

    def forecast(self, problem: RegressionProblem) -> Forecast:
        """What theory expects of the chosen settings, for the squared loss and the rule "sgd"."""
        settings = self.start_, self.learning_rate_, self.batch_size_, self.schedule, self.momentum, self.lam_
        return Forecast(self.in_own_units(problem), *settings)

    def full_batch_path(self, problem: RegressionProblem) -> np.ndarray:
        """Where full-batch descent with the same settings would be, at each checkpoint that it reaches."""
        problem = self.in_own_units(problem)
        rows = problem.twin() if problem.is_narrow and self.loss == "squared" else problem
        everything, state = InOrder(rows.n_rows, rows.n_rows, 0), self._fresh_state(rows)
        return train(self._optimiser(rows), state, everything, self.n_iter_, 0, self.run_.iterations).weights[:, 0]

    def _adopt(self, weights: np.ndarray) -> None:
        fitted = self.scaling_.to_caller(weights[0])
        self.coef_, self.intercept_ = fitted[:BIAS], float(fitted[BIAS])

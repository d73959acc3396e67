"""Linear regression by gradient descent, as a scikit-learn estimator. The update is in `descent.py`."""

from numbers import Real
from typing import Any

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_is_fitted

from sgd_core import tuning
from sgd_core.batches import Batches
from sgd_core.descent import Descent
from sgd_core.estimator import Estimator, is_auto
from sgd_core.outlook import Outlook
from sgd_core.regression_problem import NARROW, RegressionProblem
from sgd_core.rows import BIAS
from sgd_core.scaling import Scaling
from sgd_core.schedules import SCHEDULES
from sgd_core.training import train


class GradientDescentRegressor(RegressorMixin, Estimator):
    """Fits y ≈ w·x + b by full-batch, mini-batch or single-row gradient descent.

    learning_rate: r, in the optimiser's units. "auto" is a rate that is safe for the batch size.
    batch_size: K, the rows drawn for each step. None, or K ≥ n, is the full batch.
    iterations: the number of steps.
    schedule: how r falls: "constant", "linear" (to zero), "inverse" (1/t) or "inverse_sqrt".
    init: "zeros", "random", or the starting coefficients and then the intercept, in the units of X.
    tolerance: stop once the full gradient's norm is this share of what it was at the start.
    standardize: True centres and scales the features, and "whiten" also removes their correlation.
        "auto" is True, or "whiten" if the rate and iterations are "auto" and could not converge otherwise.
    checkpoints: how many iterations `history` can report, besides the start.
    momentum: β, the share of the last step that is added to the next.
    average: fit the mean of all iterates instead of the last one.

    The values chosen for "auto" are in `learning_rate_`, `batch_size_` and `iterations_`.

    >>> model = GradientDescentRegressor().fit([[0], [1], [2]], [1, 3, 5])
    >>> model.coef_.round(6), round(model.intercept_, 6), model.status_
    (array([2.]), 1.0, 'finished')
    """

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
        average: bool = False,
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

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self._checked(X) @ self.coef_ + self.intercept_

    def prepare(self, X: Any, y: Any) -> RegressionProblem:
        self._require_choice("standardize", ("auto", True, False, "whiten"))
        X, y = self._checked(X, y, reset=True, y_numeric=True)
        scaling = Scaling.standard(X) if self.standardize else Scaling.identity(X.shape[1])
        problem = RegressionProblem(X, y, scaling)
        if self.standardize == "whiten" or self._needs_whitening(problem):
            if not problem.is_narrow:
                raise ValueError(f"Whitening takes at most {NARROW} features; X has {X.shape[1]:,}.")
            # Only centred columns can be mixed without filling a sparse matrix.
            mixed = np.flatnonzero((scaling.centre != 0) | (not problem.is_sparse))
            problem = RegressionProblem(X, y, scaling.whitened(problem.surface.covariance, mixed))
        self.scaling_ = problem.scaling
        return problem

    def _needs_whitening(self, problem: RegressionProblem) -> bool:
        if not (problem.is_narrow and all(map(is_auto, (self.standardize, self.learning_rate, self.iterations)))):
            return False
        size = tuning.regression_batch_size(problem)
        outlook = Outlook(problem, np.zeros(problem.X.shape[1] + 1), problem.safe_rate(size), size, "linear")
        return not tuning.regression_iterations(outlook)[1]

    def prepare_held_out(self, X: Any, y: Any) -> RegressionProblem:
        X, y = self._checked(X, y, y_numeric=True)
        return RegressionProblem(X, y, self.scaling_)

    def choose_settings(self, problem: RegressionProblem) -> None:
        self._require_positive("learning_rate", "auto")
        self._require_positive("tolerance", None)
        self._require_number("momentum", Real, lambda v: 0 <= v < 1, "at least 0 and below 1")
        self._require_choice("schedule", SCHEDULES)
        self.start_ = self._start(problem)
        size = self._chosen_batch_size(problem.n_rows, lambda: tuning.regression_batch_size(problem))
        rate = problem.safe_rate(size, self.momentum) if is_auto(self.learning_rate) else self.learning_rate
        self.batch_size_, self.learning_rate_ = size, float(rate)
        if is_auto(self.iterations):
            self.iterations_ = tuning.regression_iterations(self.outlook(problem))[0]
        else:
            self.iterations_ = int(self.iterations)

    def outlook(self, problem: RegressionProblem) -> Outlook:
        """What theory expects of the chosen settings."""
        return Outlook(problem, self.start_, self.learning_rate_, self.batch_size_, self.schedule, self.momentum)

    def full_batch_path(self, problem: RegressionProblem) -> np.ndarray:
        """Where full-batch descent with the same settings would be, at each checkpoint that it reaches."""
        twin = problem.twin()
        everything = Batches(twin.n_rows, twin.n_rows, 0)
        return train(self.optimiser(twin), everything, self.n_iter_, 0, self.run_.iterations).weights[:, 0]

    def _start(self, problem: RegressionProblem) -> np.ndarray:
        size = problem.X.shape[1] + 1
        if isinstance(self.init, str) or not np.iterable(self.init):
            self._require_choice("init", ("zeros", "random"))
            return problem.random_start(self.seed_) if self.init == "random" else np.zeros(size)
        point = np.hstack(list(self.init)).astype(float)
        if point.shape != (size,) or not np.abs(point).max() < 1e50:
            raise ValueError(f"init needs {size} finite numbers: one for each feature, then the intercept.")
        return problem.scaling.to_optimiser(point)

    def optimiser(self, problem: RegressionProblem) -> Descent:
        plan = self.start_, self.learning_rate_, self.schedule, self.iterations_
        return Descent(problem, *plan, float(self.momentum), self.average, self.tolerance)

    def curves(self, problem: RegressionProblem, weights: np.ndarray) -> dict[str, np.ndarray]:
        return {"mse": problem.losses(weights[:, 0])}

    def _adopt(self, weights: np.ndarray) -> None:
        fitted = self.scaling_.to_caller(weights[0])
        self.coef_, self.intercept_ = fitted[:BIAS], float(fitted[BIAS])

"""What the regressor and the classifier that train by gradient descent share: every setting of the engine."""

from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from sgd_core.estimators import checks
from sgd_core.estimators.base import P
from sgd_core.estimators.checks import is_auto
from sgd_core.estimators.streaming import Streaming
from sgd_core.losses import SQUARED, Loss
from sgd_core.penalties import L1, PENALTIES, Penalty
from sgd_core.problems.objective import Objective
from sgd_core.rules import RULES
from sgd_core.schedules import SCHEDULES, shares
from sgd_core.theory import run_length, stability, tuning
from sgd_core.theory.run_length import Length
from sgd_core.training.descent import Descent, Recipe, is_plain


class DescentEstimator(Streaming[P]):
    learning_rate: float | str
    schedule: str
    init: Any
    tolerance: float | None
    momentum: float
    loss: str
    rule: str
    lam: float | str
    penalty: str

    def _checked_loss(self) -> Loss:
        raise NotImplementedError

    def _automatic_lambda(self, problem: P, loss: Loss, penalty: Penalty, is_stream: bool) -> float:
        raise NotImplementedError

    def _named_start(self, problem: P) -> np.ndarray:
        """For init="zeros" or "random"."""
        raise NotImplementedError

    def _check_engine(self) -> None:
        checks.require_positive(self, "learning_rate", "auto")
        checks.require_positive(self, "tolerance", None)
        checks.require_number(self, "momentum", Real, lambda v: 0 <= v < 1, "at least 0 and below 1")
        checks.require_number(self, "lam", Real, lambda v: 0 <= v < np.inf, "a number, 0 or more", "auto")
        checks.require_choice(self, "schedule", SCHEDULES)
        checks.require_choice(self, "rule", RULES)
        checks.require_choice(self, "penalty", PENALTIES)

    def _objective(self, problem: P, is_stream: bool = False) -> Objective:
        self._check_engine()
        loss, penalty = self._checked_loss(), PENALTIES[self.penalty]
        lam = self._automatic_lambda(problem, loss, penalty, is_stream) if is_auto(self.lam) else float(self.lam)
        return Objective(loss, penalty, lam)

    @property
    def touches_every_weight(self) -> bool:
        return not is_plain(RULES[self.rule], self.momentum, PENALTIES[self.penalty] if self.lam else None)

    def _automatic_batch_size(self, problem: P) -> int:
        if not is_auto(self.iterations):
            return tuning.descent_batch_size(problem)
        if self.lam and PENALTIES[self.penalty] == L1 and tuning.affords_full_batch(problem):
            return problem.n_rows  # a batch's noise would keep knocking weights off 0
        return tuning.descent_batch_size(problem, self._smallest_batch(problem), self.touches_every_weight)

    def _smallest_batch(self, problem: P) -> int:
        return 1

    def _streaming_batch_size(self, problem: P) -> int:
        self._check_engine()
        return tuning.USUAL_BATCH if self.touches_every_weight else 1

    def _automatic_rate(self, problem: P) -> float:
        settings = self.start_, self.batch_size_, self.momentum, RULES[self.rule], self.objective_
        return float(tuning.learning_rate(problem, *settings))

    def _choose_settings(self, problem: P, is_stream: bool) -> None:
        self.objective_ = self._objective(problem, is_stream)
        self.start_ = self._chosen_start(problem)
        automatic = self._streaming_batch_size if is_stream else self._automatic_batch_size
        self.batch_size_ = self._chosen_batch_size(problem.n_rows, lambda: automatic(problem))
        self.learning_rate_ = (
            self._automatic_rate(problem) if is_auto(self.learning_rate) else float(self.learning_rate)
        )
        self.first_rate_ = self.learning_rate_

    def _adapt(self, problem: P) -> None:
        self._check_engine()
        lam = self.lam_ if is_auto(self.lam) else float(self.lam)
        self.objective_ = Objective(self._checked_loss(), PENALTIES[self.penalty], lam)
        if not is_auto(self.learning_rate):
            self.learning_rate_ = float(self.learning_rate)
        elif self.objective_.loss == SQUARED and not RULES[self.rule].is_adaptive:  # nothing else can blow up
            self.learning_rate_ = min(self.first_rate_, self._automatic_rate(problem))

    def _chosen_start(self, problem: P) -> np.ndarray:
        size = problem.X.shape[1] + 1
        if isinstance(self.init, str) or not np.iterable(self.init):
            checks.require_choice(self, "init", ("zeros", "random"))
            return self._named_start(problem)
        point = np.hstack([np.ravel(part) for part in self.init]).astype(float)
        if point.shape != (size,) or not np.abs(point).max() < 1e50:
            raise ValueError(f"init needs {size} finite numbers: one for each feature, then the intercept.")
        return problem.scaling.to_optimiser(point)

    def _start(self, problem: P) -> np.ndarray:
        return np.broadcast_to(self.start_, (problem.n_models, problem.X.shape[1] + 1))

    def _length(self, problem: P) -> Length:
        work = self._step_work(problem)
        return run_length.by_progress(problem, self.objective_, self.batch_size_, work, is_auto(self.lam))

    def _optimiser(self, problem: P) -> Descent:
        recipe = Recipe(self.objective_, RULES[self.rule], self.learning_rate_, self.schedule, float(self.momentum))
        return Descent(problem, recipe, self._start(problem), self.iterations_, self.tolerance)

    def rate_at(self, iteration: int) -> float:
        """The learning rate that this iteration (from 1) used."""
        check_is_fitted(self, "run_")
        return self.learning_rate_ * float(shares(self.schedule, np.array([iteration]), self.iterations_)[0])

    def stability_limit(self, problem: P) -> float | None:
        """The rate above which full-batch descent diverges on these rows. None where theory gives no such rate."""
        problem = self.in_own_units(problem)
        return stability.stability_limit(problem, self.momentum, RULES[self.rule], self._objective(problem))

    def safe_rate(self, problem: P) -> float | None:
        """A rate that is stable at this batch size. None where theory gives no such rate."""
        problem = self.in_own_units(problem)
        size = self._chosen_batch_size(problem.n_rows, lambda: self._automatic_batch_size(problem))
        return stability.safe_rate(problem, size, self.momentum, RULES[self.rule], self._objective(problem))

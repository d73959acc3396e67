"""What the estimators share: checking, fitting, and looking back at a run."""

import copy
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from sgd_core.estimators import checks
from sgd_core.estimators.checks import is_auto
from sgd_core.fast.rows import Matrix, could_change, freeze, without_duplicates
from sgd_core.limits import MAX_SPARSE_FEATURES
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Curves, Preparation, Problem
from sgd_core.progress import Progress
from sgd_core.sampling import SAMPLINGS, Batches
from sgd_core.theory import exact
from sgd_core.theory.optimum import Optimum
from sgd_core.theory.run_length import Length, good_enough_run
from sgd_core.theory.work import step_work
from sgd_core.training.loop import Optimiser, train
from sgd_core.training.state import Run, State, first_averaged

P = TypeVar("P", bound=Problem)

AUTOMATIC_CHECKPOINT_BYTES = 8 * 2**20  # writing more would take longer than a short run does
HISTORY_MODELS = 2000  # weight vectors that `history` scores


class Estimator(BaseEstimator, Generic[P]):
    """`fit` is `prepare`, then `fit_problem`. To fit many times on the same rows, prepare them once."""

    problem_type: ClassVar[type[Problem]]

    batch_size: int | str | None
    iterations: int | str
    checkpoints: int
    average: bool | float
    sampling: str
    random_state: Any

    batch_size_: int
    objective_: Objective

    # What each estimator supplies.

    def _prepared(self, X: Matrix, y: np.ndarray, weights: np.ndarray | None, names: np.ndarray | None) -> P:
        """Standardise checked training rows."""
        raise NotImplementedError

    def _choose_settings(self, problem: P, is_stream: bool) -> None:
        """Check the parameters. Set `objective_`, and a `name_` attribute for each other one that can be "auto"."""
        raise NotImplementedError

    def _length(self, problem: P) -> Length:
        """For automatic iterations: how many to try first, and how to judge the result."""
        raise NotImplementedError

    def _optimiser(self, problem: P) -> Optimiser:
        raise NotImplementedError

    def _start(self, problem: P) -> np.ndarray:
        return np.zeros((problem.n_models, problem.X.shape[1] + 1))

    def _adopt(self, weights: np.ndarray) -> None:
        """Make these the fitted weights."""
        raise NotImplementedError

    def in_own_units(self, problem: P) -> P:
        """Prepared rows as this estimator trains on them."""
        return problem

    @property
    def touches_every_weight(self) -> bool:
        """Whether a step costs more than its rows' non-zeros."""
        return False

    # Fitting.

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self.fit_problem(self._prepared(*self._checked_for_training(X, y, sample_weight)))
        self.mean_weight_ = 1.0 if sample_weight is None else float(np.mean(np.asarray(sample_weight)))
        return self

    def prepare(self, X: Any, y: Any, sample_weight: Any = None) -> P:
        """Check and standardise training rows. This estimator stays as it is, and any of its kind can fit them."""
        X, y, weights, names = self._checked_for_training(X, y, sample_weight)
        problem = self._prepared(X, y, weights, names)
        return replace(problem, X=freeze(problem.X.copy())) if could_change(problem.X, X) else problem

    def prepare_held_out(self, X: Any, y: Any, like: P | None = None, sample_weight: Any = None) -> P:
        """Check any rows, and put them in the units of the fitted rows, or of the problem that they are `like`."""
        model = self if like is None else copy.copy(self)._knowing(like.preparation)
        check_is_fitted(model, "preparation_")
        X, y = model._checked(X, y)
        return cast(P, model.preparation_.problem(without_duplicates(X), y, checks.row_weights(sample_weight, len(y))))

    def fit_problem(
        self, problem: P, keep: Iterable[int] = (), progress: Progress | None = None, warn: bool = True
    ) -> Self:
        """Train on the result of `prepare`, with extra checkpoints at the iterations in `keep`."""
        problem = self._begin(problem)
        if is_auto(self.iterations):
            room = AUTOMATIC_CHECKPOINT_BYTES // (8 * problem.n_models * (problem.X.shape[1] + 1))
            checkpoints, keep = min(self.checkpoints, max(room, 8)), tuple(keep)
            run = good_enough_run(
                lambda T: self._train(problem, T, max(checkpoints, 8), keep, progress), self._length(problem)
            )
            run = run if checkpoints >= 8 or keep else run.thinned(checkpoints + 1)
        else:
            run = self._train(problem, int(self.iterations), self.checkpoints, keep, progress)
        self.can_replay_, self.mean_weight_ = True, 1.0
        return self._finish(run, warn)

    def _step_work(self, problem: P) -> float:
        return step_work(problem, self.batch_size_, self.touches_every_weight)

    def _begin(self, problem: P, is_stream: bool = False) -> P:
        """Choose every setting, and return the rows to train on."""
        self.__dict__.pop("run_", None)  # should this fail, the old weights must not go with the new rows' classes
        if type(problem) is not self.problem_type:
            raise ValueError(f"{type(self).__name__} needs the result of its own kind of estimator's `prepare`.")
        checks.require_number(self, "checkpoints", Integral, lambda v: v >= 0, "a whole number, 0 or more")
        checks.require_number(self, "iterations", Integral, lambda v: v > 0, "a whole number above 0", "auto")
        checks.require_number(self, "batch_size", Integral, lambda v: v > 0, "a whole number above 0", "auto", None)
        checks.require_choice(self, "sampling", ["auto", *SAMPLINGS])
        if not isinstance(self.average, bool | np.bool_):
            checks.require_number(self, "average", Real, lambda v: 0 <= v <= 1, "True, False, or a share from 0 to 1")
        seeded = isinstance(self.random_state, Integral) and 0 <= int(self.random_state) < 2**32
        self.seed_ = int(self.random_state if seeded else check_random_state(self.random_state).randint(2**31))
        automatic = "shuffled" if is_auto(self.iterations) else "random"
        self.sampling_, self.n_rows_ = automatic if is_auto(self.sampling) else self.sampling, problem.n_rows
        problem = self.in_own_units(problem)
        self._knowing(problem.preparation)._choose_settings(problem, is_stream)
        return problem

    @property
    def lam_(self) -> float:
        return self.objective_.lam

    def _knowing(self, preparation: Preparation) -> Self:
        self.preparation_, self.scaling_, self.n_features_in_ = preparation, preparation.scaling, preparation.n_features
        self.__dict__.pop("feature_names_in_", None)
        if preparation.feature_names is not None:
            self.feature_names_in_ = preparation.feature_names
        return self

    def _fresh_state(self, problem: P) -> State:
        return State.at(self._start(problem), first_averaged(float(self.average), self.iterations_))

    def _train(
        self, problem: P, iterations: int, checkpoints: int, keep: Iterable[int], progress: Progress | None
    ) -> Run:
        self.iterations_ = iterations
        self.state_ = self._fresh_state(problem)
        return train(self._optimiser(problem), self.state_, self._batches(), iterations, checkpoints, keep, progress)

    def _finish(self, run: Run, warn: bool = True) -> Self:
        self.run_, self.n_iter_, self.status_ = run, int(run.iterations[-1]), run.status
        self._adopt(run.result[-1])
        if warn and run.status == "diverged":
            cure = "Lower the learning rate" if hasattr(self, "learning_rate") else "Raise lam"
            message = f"The run diverged by iteration {self.n_iter_ or 1:,}, so the model is of no use."
            warnings.warn(f"{message} {cure}, or standardise the features.", ConvergenceWarning, stacklevel=3)
        return self

    # Looking back.

    def history(self, X: Any, y: Any, last_iterate: bool = False, sample_weight: Any = None) -> pd.DataFrame:
        """The run's curves on any rows, by iteration. `last_iterate` looks past the average."""
        check_is_fitted(self, "run_")
        run, models = self.run_, self.run_.weights.shape[1]
        run = run.thinned(HISTORY_MODELS // models + 1) if models > 10 else run
        problem = self.prepare_held_out(X, y, sample_weight=sample_weight)
        curves = self.curves(problem, run.weights if last_iterate else run.result)
        return pd.DataFrame(curves, index=pd.Index(run.iterations, name="iteration"))

    def curves(self, problem: P, weights: np.ndarray) -> Curves:
        """The columns of `history`, for prepared rows and any checkpoints."""
        return self.in_own_units(problem).curves(weights, self.objective_)

    def optimum(self, problem: P, progress: Progress | None = None) -> Optimum:
        """The minimum of the fitted objective on these prepared rows, or the best known."""
        check_is_fitted(self, "run_")
        start = None if self.status_ == "diverged" else self.run_.result[-1]
        return exact.optimum(self.in_own_units(problem), self.objective_, progress, start)

    def batch(self, iteration: int) -> np.ndarray:
        """The numbers of the training rows that this iteration (from 1) drew."""
        self._require_replay()
        if not 1 <= iteration <= self.n_iter_:
            raise ValueError(f"The run has iterations 1 to {self.n_iter_}, not {iteration}.")
        return self._batches().draw([iteration])[0].astype(np.intp)

    def batch_starts(self, most: int) -> np.ndarray:
        """Up to `most` rows of the batch that led to each checkpoint after the start."""
        return self._batches().draw(self.run_.iterations[1:], most)

    def weights_at(self, problem: P, iterations: Sequence[int], progress: Progress | None = None) -> np.ndarray:
        """The optimiser's weights after any iterations of the fitted run. It is replayed if need be."""
        run = self.run_
        if not np.isin(iterations, run.iterations).all():
            run, _ = self.replay(problem, iterations, progress)
        return run.weights[np.searchsorted(run.iterations, iterations)]

    def replay(self, problem: P, iterations: Sequence[int], progress: Progress | None = None) -> tuple[Run, State]:
        """The fitted run again, with a checkpoint at each of these iterations, and its state after the last."""
        self._require_replay()
        problem = self.in_own_units(problem)
        state = self._fresh_state(problem)
        return train(self._optimiser(problem), state, self._batches(), max(iterations), 0, iterations, progress), state

    def _require_replay(self) -> None:
        check_is_fitted(self, "run_")
        if not self.can_replay_:
            raise ValueError("After partial_fit, the earlier rows are gone, so no step can be replayed.")

    def _batches(self) -> Batches:
        return SAMPLINGS[self.sampling_](self.n_rows_, self.batch_size_, self.seed_)

    # Input.

    def _checked(self, X: Any, y: Any = "no_validation", reset: bool = False) -> Any:
        is_numeric = {} if isinstance(y, str) else {"y_numeric": isinstance(self, RegressorMixin)}
        checked = validate_data(self, X, y, reset=reset, accept_sparse="csr", dtype=np.float64, **is_numeric)
        if self.n_features_in_ > MAX_SPARSE_FEATURES:
            raise ValueError(f"X has {self.n_features_in_:,} features; the limit is {MAX_SPARSE_FEATURES:,}.")
        return checked

    def _checked_for_training(
        self, X: Any, y: Any, sample_weight: Any
    ) -> tuple[Matrix, np.ndarray, np.ndarray | None, np.ndarray | None]:
        scratch = copy.copy(self)  # scikit-learn records what it saw on the estimator that it is given
        X, y = scratch._checked(X, y, reset=True)
        names = getattr(scratch, "feature_names_in_", None)
        return without_duplicates(X), y, checks.row_weights(sample_weight, len(y)), names

    def _chosen_batch_size(self, n_rows: int, automatic: Callable[[], int]) -> int:
        size = automatic() if is_auto(self.batch_size) else self.batch_size
        return n_rows if size is None else min(int(size), n_rows)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "run_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

"""What the estimators share: checking their input, and the scikit-learn protocol around a run."""

from collections.abc import Collection, Iterable, Sequence
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from sgd_core.batches import Batches
from sgd_core.data.limits import MAX_SPARSE_FEATURES
from sgd_core.rows import Matrix
from sgd_core.training import Optimiser, Progress, Run, train


def is_auto(value: object) -> bool:
    return isinstance(value, str) and value == "auto"


class Estimator(BaseEstimator):
    """`fit` is `prepare`, then `fit_problem`. To fit many times on the same rows, prepare them once."""

    batch_size: int | str | None
    iterations: int | str
    checkpoints: int
    average: bool
    random_state: Any
    batch_size_: int
    iterations_: int

    def prepare(self, X: Any, y: Any) -> Any:
        """Check and standardise the training rows."""
        raise NotImplementedError

    def prepare_held_out(self, X: Any, y: Any) -> Any:
        """Check any rows, and put them in the units of those that `prepare` was given."""
        raise NotImplementedError

    def optimiser(self, problem: Any) -> Optimiser:
        """The update rule at iteration 0, with the settings that the fit chose."""
        raise NotImplementedError

    def curves(self, problem: Any, weights: np.ndarray) -> dict[str, np.ndarray]:
        """The columns of `history`, for prepared rows and any checkpoints."""
        raise NotImplementedError

    def choose_settings(self, problem: Any) -> None:
        """Check the parameters, and set a `name_` attribute for each one that can be "auto"."""
        raise NotImplementedError

    def _adopt(self, weights: np.ndarray) -> None:
        """Make these the fitted weights."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        return self.fit_problem(self.prepare(X, y))

    def fit_problem(self, problem: Any, keep: Iterable[int] = (), progress: Progress | None = None) -> Self:
        """Train on the result of `prepare`, with extra checkpoints at the iterations in `keep`."""
        self._require_number("checkpoints", Integral, lambda v: v >= 0, "a whole number, 0 or more")
        self._require_number("iterations", Integral, lambda v: v > 0, "a whole number above 0", "auto")
        self._require_number("batch_size", Integral, lambda v: v > 0, "a whole number above 0", "auto", None)
        self._require_choice("average", (True, False))
        seeded = isinstance(self.random_state, Integral) and 0 <= int(self.random_state) < 2**32
        self.seed_ = int(self.random_state if seeded else check_random_state(self.random_state).randint(2**31))
        self.n_rows_, self.scaling_ = problem.n_rows, problem.scaling
        self.choose_settings(problem)
        self.run_: Run = train(
            self.optimiser(problem), self._batches(), self.iterations_, self.checkpoints, keep, progress
        )
        self.n_iter_, self.status_ = int(self.run_.iterations[-1]), self.run_.status
        self._adopt(self.run_.result[-1])
        return self

    def history(self, X: Any, y: Any, last_iterate: bool = False) -> pd.DataFrame:
        """The run's curves on any rows, by iteration. `last_iterate` looks past `average=True`."""
        check_is_fitted(self, "run_")
        weights = self.run_.weights if last_iterate else self.run_.result
        curves = self.curves(self.prepare_held_out(X, y), weights)
        return pd.DataFrame(curves, index=pd.Index(self.run_.iterations, name="iteration"))

    def batch(self, iteration: int) -> np.ndarray:
        """The numbers of the training rows that this iteration (from 1) drew."""
        check_is_fitted(self, "run_")
        if not 1 <= iteration <= self.n_iter_:
            raise ValueError(f"The run has iterations 1 to {self.n_iter_}, not {iteration}.")
        return self._batches().draw([iteration])[0].astype(np.intp)

    def batch_starts(self, most: int) -> np.ndarray:
        """Up to `most` rows of the batch that led to each checkpoint after the start."""
        return Batches(self.n_rows_, min(self.batch_size_, most), self.seed_).draw(self.run_.iterations[1:])

    def weights_at(self, problem: Any, iterations: Sequence[int], progress: Progress | None = None) -> np.ndarray:
        """The optimiser's weights after any iterations of the fitted run. It is replayed if need be."""
        run = self.run_
        if not np.isin(iterations, run.iterations).all():
            run = train(self.optimiser(problem), self._batches(), max(iterations), 0, iterations, progress)
        return run.weights[np.searchsorted(run.iterations, iterations)]

    def _batches(self) -> Batches:
        return Batches(self.n_rows_, self.batch_size_, self.seed_)

    def _chosen_batch_size(self, n_rows: int, automatic: Any) -> int:
        size = automatic() if is_auto(self.batch_size) else self.batch_size
        return n_rows if size is None else min(int(size), n_rows)

    def _checked(self, X: Any, y: Any = "no_validation", reset: bool = False, **options: Any) -> Matrix:
        checked = validate_data(self, X, y, reset=reset, accept_sparse="csr", dtype=np.float64, **options)
        if self.n_features_in_ > MAX_SPARSE_FEATURES:
            raise ValueError(f"X has {self.n_features_in_:,} features; the limit is {MAX_SPARSE_FEATURES:,}.")
        return checked

    def _require_number(self, name: str, kind: type, holds: Any, wanted: str, *special: object) -> None:
        value: Any = getattr(self, name)
        if isinstance(value, str | None) and value in special:
            return
        if isinstance(value, bool) or not isinstance(value, kind) or not holds(value):
            others = "".join(f", or {option!r}" for option in special)
            raise ValueError(f"{name} must be {wanted}{others}; got {value!r}.")

    def _require_positive(self, name: str, *special: object) -> None:
        self._require_number(name, Real, lambda v: 0 < v < np.inf, "a number above 0", *special)

    def _require_choice(self, name: str, options: Collection[object]) -> None:
        value = getattr(self, name)
        if not isinstance(value, str | bool | np.bool_) or value not in options:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}; got {value!r}.")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "run_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

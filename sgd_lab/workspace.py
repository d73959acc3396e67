"""A dataset with everything about it that a slider cannot change, worked out once."""

import copy
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sgd_core import Dataset, KernelPegasosClassifier, least_squares, svm_optimum
from sgd_core.estimators.base import Estimator
from sgd_core.fast.rows import freeze
from sgd_core.progress import Progress
from sgd_core.theory.optimum import Optimum
from sgd_core.theory.work import WORK_PER_SECOND, step_work
from sgd_lab.memo import Memo
from sgd_lab.text import number
from sgd_lab.uploads.source import Origin

MAX_WORK = 30 * WORK_PER_SECOND  # for one run, or one sweep

Curves = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Prepared:
    """The rows in the optimiser's units."""

    train: Any
    test: Any  # None if no rows are held out
    optima: Memo  # by λ
    facts: Memo = field(default_factory=lambda: Memo(4))

    def optimum(
        self, lam: float | None = None, progress: Progress | None = None, start: np.ndarray | None = None
    ) -> Optimum:
        """The exact SVM for this λ or, without one, least squares. `start` is a run's weights, if one is in hand."""
        if lam is None:
            return self.optima.get(None, lambda: least_squares(self.train))
        return self.optima.get(lam, lambda: svm_optimum(self.train, lam, progress, start))


@dataclass(frozen=True, eq=False)
class Trial:
    """One finished run, with its curves on the training and the test rows."""

    data: Dataset
    rows: Prepared
    model: Any
    train: Curves
    test: Curves | None
    seconds: float
    before: np.ndarray | None  # the weights one step before each checkpoint after the start
    last_iterate: tuple[Curves, Curves | None]  # its training and test curves, even if the model is the average
    facts: Memo = field(default_factory=lambda: Memo(4))

    @property
    def is_kernel(self) -> bool:
        return isinstance(self.model, KernelPegasosClassifier)

    @property
    def iterations(self) -> np.ndarray:
        return self.model.run_.iterations


class Workspace:
    """`source` is the call to `sgd_core` that gives this data, for the exported script. An upload has an `origin`."""

    def __init__(self, data: Dataset, source: str = "", origin: Origin | None = None) -> None:
        self.data, self.source, self.origin = data, source, origin
        self.n_rows, self.n_features = data.X_train.shape
        self.facts = Memo(8)
        self._prepared, self._subsets = Memo(3 if data.X_train.size > 100_000 else 10), Memo(3)

    @property
    def n_classes(self) -> int:
        return self.facts.get("classes", lambda: len(set(self.data.y_train.tolist())))

    def with_features(self, positions: tuple[int, ...]) -> "Workspace":
        def work() -> Workspace:
            return Workspace(self.data.select(positions), f"{self.source}.select({list(positions)})", self.origin)

        return self._subsets.get(positions, work) if positions else self

    def prepare(self, model: Estimator[Any]) -> Prepared:
        def work() -> Prepared:
            data = self.data
            train = model.prepare(freeze(data.X_train), data.y_train)  # frozen, it need not be copied
            test = model.prepare_held_out(data.X_test, data.y_test, like=train) if len(data.y_test) else None
            for problem in filter(None, (train, test)):
                problem.expect_many_runs()
            return Prepared(train, test, Memo(8 if self.n_features > 1000 else 256))

        shaping = (getattr(model, name, None) for name in ("standardize", "fit_intercept", "balanced", "width"))
        return self._prepared.get((type(model).__name__, *shaping), work)

    def work(self, model: Any) -> float:
        """An estimate of what a run and its curves cost, in the units of `sgd_core.tuning`."""
        rows = self.prepare(model)
        problem = rows.train
        training = model.iterations * step_work(problem, model.batch_size, model.touches_every_weight)
        curves = sum(part.curve_work for part in (rows.train, rows.test) if part)
        return training + curves * (2 + min(model.checkpoints, model.iterations))

    def run(
        self,
        model: Estimator[Any],
        keep: Iterable[int] = (),
        progress: Progress | None = None,
        look_back: bool = False,
    ) -> Trial:
        require_affordable(self.work(model))
        rows, started = self.prepare(model), time.perf_counter()
        fitted = copy.copy(model).fit_problem(rows.train, keep, progress, warn=False)
        run = fitted.run_

        def curves(weights: np.ndarray) -> tuple[Curves, Curves | None]:
            return fitted.curves(rows.train, weights), fitted.curves(rows.test, weights) if rows.test else None

        result = curves(run.result)
        last_iterate = curves(run.weights) if fitted.average else result
        before = fitted.weights_at(rows.train, fitted.run_.iterations[1:] - 1, progress) if look_back else None
        return Trial(self.data, rows, fitted, *result, time.perf_counter() - started, before, last_iterate)


def require_affordable(work: float) -> None:
    if work > MAX_WORK:
        raise ValueError(
            f"This is {number(work / MAX_WORK, 2)} times the limit on work, which is about "
            f"{MAX_WORK / WORK_PER_SECOND:.0f} seconds of training. Lower K or the iterations."
        )

"""A dataset with everything about it that a slider cannot change, worked out once."""

import copy
import time
from collections.abc import Iterable
from typing import Any

import numpy as np

from sgd_core import Dataset
from sgd_core.fast.rows import freeze
from sgd_core.limits import MAX_KERNEL_ROWS
from sgd_core.problems.problem import Curves
from sgd_core.progress import Progress
from sgd_core.theory.work import WORK_PER_SECOND, step_work
from sgd_lab.memo import Memo
from sgd_lab.runs.run import Prepared, Run, doubles_back
from sgd_lab.runs.source import Origin
from sgd_lab.text import number

MAX_WORK = 30 * WORK_PER_SECOND  # for one run, or one comparison
MAX_POLYNOMIAL_ROWS = 100_000
FEW_WEIGHTS = 500
_SHAPING = ("standardize", "fit_intercept", "balanced", "width", "degree")  # the parameters that change the rows


class Refusal(Exception):
    """These settings cannot be run on this data. The message says why."""


class Workspace:
    """`source` is the call to `sgd_core` that gives this data, for the exported script. An upload has an `origin`."""

    def __init__(self, data: Dataset, source: str = "", origin: Origin | None = None) -> None:
        self.data, self.source, self.origin = data, source, origin
        self.n_rows, self.n_features = data.X_train.shape
        self.facts, self.histories = Memo(64), Memo(400)
        # A comparison of kernel widths needs the rows prepared for all of them at once.
        is_large = data.X_train.size > 100_000 and self.n_rows > MAX_KERNEL_ROWS
        self._prepared, self._subsets = Memo(3 if is_large else 12), Memo(3)

    def with_features(self, positions: tuple[int, ...]) -> "Workspace":
        def work() -> Workspace:
            return Workspace(self.data.select(positions), f"{self.source}.select({list(positions)})", self.origin)

        return self._subsets.get(positions, work) if positions else self

    def prepare(self, estimator: Any) -> Prepared:
        def work() -> Prepared:
            data = self.data
            if getattr(estimator, "degree", 1) > 1 and self.n_rows > MAX_POLYNOMIAL_ROWS:
                raise Refusal(f"A polynomial takes at most {MAX_POLYNOMIAL_ROWS:,} training rows.")
            try:
                train = estimator.prepare(freeze(data.X_train), data.y_train)  # frozen, it need not be copied
                test = estimator.prepare_held_out(data.X_test, data.y_test, like=train) if len(data.y_test) else None
            except ValueError as error:
                raise Refusal(error) from error
            for problem in filter(None, (train, test)):
                problem.expect_many_runs()
            return Prepared(train, test, Memo(8 if self.n_features > 1000 else 256))

        shaping = (getattr(estimator, name, None) for name in _SHAPING)
        return self._prepared.get((type(estimator).__name__, *shaping), work)

    def cost(self, estimator: Any) -> float:
        """An estimate of what a run and its curves take, in the units of `sgd_core.theory.work`."""
        rows = self.prepare(estimator)
        training = estimator.iterations * step_work(rows.train, estimator.batch_size, estimator.touches_every_weight)
        curves = sum(part.curve_work for part in (rows.train, rows.test) if part)
        return training + curves * (2 + min(estimator.checkpoints, estimator.iterations))

    def run(
        self, estimator: Any, keep: Iterable[int] = (), progress: Progress | None = None, look_back: bool = False
    ) -> Run:
        require_affordable(self.cost(estimator))
        rows, started = self.prepare(estimator), time.perf_counter()
        fitted = copy.copy(estimator).fit_problem(rows.train, keep, progress, warn=False)
        path = fitted.run_

        def curves(weights: np.ndarray) -> tuple[Curves, Curves | None]:
            return fitted.curves(rows.train, weights), fitted.curves(rows.test, weights) if rows.test else None

        train, test = curves(path.result)
        return Run(
            path.iterations,
            train,
            test,
            fitted.objective_,
            fitted.batch_size_,
            self.n_rows,
            fitted.status_,
            is_average=bool(fitted.average),
            doubles_back=fitted.batch_size_ == self.n_rows and doubles_back(path.result),
            final_weights=path.result[-1].copy() if path.result[-1].size <= FEW_WEIGHTS else None,
            data=self.data,
            rows=rows,
            estimator=fitted,
            before=fitted.weights_at(rows.train, path.iterations[1:] - 1, progress) if look_back else None,
            last_iterate=curves(path.weights) if fitted.average else (train, test),
            seconds=time.perf_counter() - started,
        )


def identity(estimator: Any) -> tuple[Any, ...]:
    """Equal for two unfitted estimators that would give the same run."""
    return type(estimator), *vars(estimator).values()


def require_affordable(cost: float) -> None:
    if cost > MAX_WORK:
        raise Refusal(
            f"This is {number(cost / MAX_WORK, 2)} times the limit on work, which is about "
            f"{MAX_WORK / WORK_PER_SECOND:.0f} seconds of training. Work grows with K and the iterations."
        )

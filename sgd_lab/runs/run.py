"""One finished run."""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from sgd_core import Dataset
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Curves
from sgd_core.progress import Progress
from sgd_core.theory import exact
from sgd_core.theory.optimum import Optimum
from sgd_lab.memo import Memo


@dataclass(frozen=True, eq=False)
class Prepared:
    """The rows in the optimiser's units."""

    train: Any
    test: Any  # None if no rows are held out
    optima: Memo  # by objective
    facts: Memo = field(default_factory=lambda: Memo(8))

    def optimum(self, objective: Objective, progress: Progress | None = None, start: Any = None) -> Optimum:
        """`start` is a run's weights, if one is in hand."""
        return self.optima.get(objective, lambda: exact.optimum(self.train, objective, progress, start))


def curve(curves: Curves, name: str = "objective") -> np.ndarray:
    """Least squares has no curve for its objective, as that is its mean squared error."""
    return curves[name] if name in curves else curves["mse"]


@dataclass(frozen=True, eq=False)
class History:
    """A run without its checkpoints' weights, which are too large to keep for many."""

    iterations: np.ndarray
    train: Curves  # of the average, if the run has one
    test: Curves | None
    objective: Objective
    batch_size: int
    status: str
    is_average: bool
    doubles_back: bool
    final_weights: np.ndarray | None  # if they are few
    seconds: float

    def named_curves(self) -> Curves:
        parts, whose = {"training": self.train, "test": self.test or {}}, " of the average" if self.is_average else ""
        return {f"{part} {name}{whose}": values for part, curves in parts.items() for name, values in curves.items()}


@dataclass(frozen=True, eq=False)
class Run(History):
    data: Dataset
    rows: Prepared
    estimator: Any
    before: np.ndarray | None  # the weights one step before each checkpoint after the start
    last_iterate: tuple[Curves, Curves | None]  # its training and test curves, even if the run has an average
    facts: Memo = field(default_factory=lambda: Memo(4))

    def history(self) -> History:
        return History(*(getattr(self, part.name) for part in fields(History)))


def doubles_back(path: np.ndarray) -> bool:
    """Whether a path's second half visibly goes to and fro: it travels over three times as far as it gets."""
    points = path.reshape(len(path), -1)
    late = points[(len(points) - 1) // 2 :]
    travelled = np.linalg.norm(np.diff(late, axis=0), axis=1).sum()
    return bool(travelled > max(3 * np.linalg.norm(late[-1] - late[0]), 0.1 * np.linalg.norm(np.ptp(points, axis=0))))

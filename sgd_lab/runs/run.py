"""One finished run."""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from sgd_core import Dataset
from sgd_core.losses import SQUARED
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Curves
from sgd_core.progress import Progress
from sgd_core.theory import exact
from sgd_core.theory.optimum import Optimum
from sgd_lab.memo import Memo

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Prepared:
    """The rows in the optimiser's units."""

    train: Any
    test: Any  # None if no rows are held out
    optima: Memo  # by objective
    facts: Memo = field(default_factory=lambda: Memo(8))
    pictures: Memo = field(default_factory=lambda: Memo(12))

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
    n_rows: int
    status: str
    is_average: bool
    doubles_back: bool
    final_weights: np.ndarray | None  # if they are few
    seconds: float

    @property
    def epochs(self) -> np.ndarray:
        return self.iterations * self.batch_size / self.n_rows

    @property
    def is_least_squares(self) -> bool:
        return self.objective.loss == SQUARED and not self.objective.lam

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

    @property
    def term_names(self) -> list[str]:
        """What each weight multiplies. A polynomial is in u, which `meaning_of_u` explains."""
        degree = getattr(self.estimator, "degree", 1)
        powers = ["u", *(f"u{power}".translate(_RAISED) for power in range(2, degree + 1))]
        return powers if degree > 1 else self.data.feature_names

    def meaning_of_u(self, digits: int) -> str:
        """The end of a sentence. It is empty but for a polynomial."""
        if not (powers := getattr(self.estimator.preparation_, "powers", None)):
            return ""
        middle, reach = powers.to_unit.centre[0], powers.to_unit.scale[0]
        shift = f"{'+' if middle < 0 else '−'} {abs(middle):.{digits}g}"
        return f", where u = ({self.data.feature_names[0]} {shift}) / {reach:.{digits}g}"

    def history(self) -> History:
        return History(*(getattr(self, part.name) for part in fields(History)))


def doubles_back(path: np.ndarray) -> bool:
    """Whether a path's second half visibly goes to and fro: it travels over three times as far as it gets."""
    points = path.reshape(len(path), -1)
    late = points[(len(points) - 1) // 2 :]
    travelled = np.linalg.norm(np.diff(late, axis=0), axis=1).sum()
    return bool(travelled > max(3 * np.linalg.norm(late[-1] - late[0]), 0.1 * np.linalg.norm(np.ptp(points, axis=0))))

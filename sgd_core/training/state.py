"""All that a run carries from one step to the next, and what it leaves behind."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

Status = Literal["finished", "settled", "diverged"]

PICKLED_BYTES = 4 * 2**20


@dataclass
class State:
    """With this, training can carry on. Each array has a row for each linear model: the features, then the bias."""

    weights: np.ndarray
    m: np.ndarray  # the rule's two memories
    s: np.ndarray
    total: np.ndarray  # the sum of the iterates that are averaged; it has no columns when none are
    averaged_from: int | None  # the first of them
    t: int = 0  # the iterations done

    @classmethod
    def at(cls, start: np.ndarray, averaged_from: int | None) -> "State":
        total = np.zeros((len(start), start.shape[1] if averaged_from else 0))
        return cls(start.copy(), np.zeros(start.shape), np.zeros(start.shape), total, averaged_from)


def first_averaged(average: bool | float, iterations: int) -> int | None:
    """The iteration from which the last `average` of a run is averaged.

    >>> first_averaged(True, 100), first_averaged(0.25, 100), first_averaged(False, 100)
    (1, 76, None)
    """
    return max(iterations + 1 - max(round(average * iterations), 1), 1) if average else None


@dataclass(frozen=True)
class Run:
    """What training left behind, in the optimiser's own (standardised) units."""

    iterations: np.ndarray  # the checkpoints
    weights: np.ndarray  # checkpoint × model × (features, then bias)
    averages: np.ndarray | None  # shaped like the weights, and equal to them until averaging starts
    status: Status

    @property
    def result(self) -> np.ndarray:
        """The path that the fitted model reports: the averages, if they were asked for."""
        return self.weights if self.averages is None else self.averages

    def only(self, kept: np.ndarray | slice) -> "Run":
        averages = None if self.averages is None else self.averages[kept]
        return replace(self, iterations=self.iterations[kept], weights=self.weights[kept], averages=averages)

    def thinned(self, most: int) -> "Run":
        """At most so many checkpoints, but always the first and the last."""
        count = len(self.iterations)
        return self if count <= max(most, 2) else self.only(np.linspace(0, count - 1, max(most, 2)).round().astype(int))

    def __getstate__(self) -> dict[str, Any]:
        """A saved model is for predicting, so a wide one does not take every checkpoint along."""
        each = self.weights[0].nbytes * (1 if self.averages is None else 2)
        return vars(self.thinned(PICKLED_BYTES // each))

    def __deepcopy__(self, _: dict[int, Any]) -> "Run":
        return self

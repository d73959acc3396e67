"""The one training loop: draw batches, let an optimiser step through them, keep checkpoints."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from sgd_core.batches import Batches

Status = Literal["finished", "settled", "diverged"]
Progress = Callable[[float], object]  # told the share done; it may raise to abandon the run

DRAWS_PER_BLOCK = 32_768  # enough to make Python's share of the time small, few enough to stay in the cache
CHECKPOINT_BYTES = 128 * 2**20
HUGE = 1e100  # a weight whose loss could overflow; the history of a diverged run ends before it


class Optimiser(Protocol):
    """An update rule with its state. Weights have one row for each linear model being trained."""

    shape: tuple[int, int]
    total: np.ndarray  # the sum of all iterates so far; it has no columns when no average is wanted

    def advance(self, batches: np.ndarray, t: np.ndarray) -> tuple[int, Status | None]:
        """Do iterations t, one batch each. Returns how many were done, and why the run must end, if so."""

    def write_weights(self, out: np.ndarray) -> None: ...


@dataclass(frozen=True)
class Run:
    """What training left behind, in the optimiser's own (standardised) units."""

    iterations: np.ndarray  # the checkpoints, from 0
    weights: np.ndarray  # checkpoint × model × (features, then bias)
    averages: np.ndarray | None  # the mean of iterates 1 … t, shaped like the weights
    status: Status

    @property
    def result(self) -> np.ndarray:
        """The path that the fitted model reports: the averages, if they were asked for."""
        return self.weights if self.averages is None else self.averages


def checkpoint_iterations(iterations: int, count: int) -> np.ndarray:
    """0, then `count` iterations that end on the last, denser at the start.

    >>> checkpoint_iterations(1000, 4).tolist()
    [0, 17, 126, 423, 1000]
    """
    count = min(max(count, 1), iterations)
    steps = np.arange(count + 1)
    return steps + np.round((iterations - count) * (steps / max(count, 1)) ** 3).astype(np.int64)


def train(
    optimiser: Optimiser,
    batches: Batches,
    iterations: int,
    checkpoints: int,
    keep: Iterable[int] = (),
    progress: Progress | None = None,
) -> Run:
    """Run `iterations` steps, with a checkpoint at each iteration in `keep` besides the regular ones."""
    room = CHECKPOINT_BYTES // (8 * (optimiser.shape[0] * optimiser.shape[1] + optimiser.total.size))
    regular = checkpoint_iterations(iterations, min(checkpoints, room)).tolist()
    stops = sorted({*regular, *(t for t in keep if 0 <= t <= iterations)})
    weights = np.empty((len(stops), *optimiser.shape))
    averages = np.empty_like(weights) if optimiser.total.size else None
    block = max(DRAWS_PER_BLOCK // batches.size, 1)

    reached: list[int] = []
    done, status = 0, None
    for slot, stop in enumerate(stops):
        while done < stop and status is None:
            t = np.arange(done + 1, min(done + block, stop) + 1)
            steps, status = optimiser.advance(batches.draw(t), t)
            done += steps
            if progress:
                progress(done / iterations)
        optimiser.write_weights(weights[slot])
        if averages is not None:
            averages[slot] = optimiser.total / done if done else weights[slot]
        if reached[-1:] != [done]:
            reached.append(done)
        if status:
            break
    while status == "diverged" and len(reached) > 1 and not np.abs(weights[len(reached) - 1]).max() < HUGE:
        reached.pop()
    kept = slice(len(reached))
    return Run(np.array(reached), weights[kept], None if averages is None else averages[kept], status or "finished")

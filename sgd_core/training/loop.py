"""The one training loop: draw batches, let an optimiser step through them, keep checkpoints."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from sgd_core.fast.bookkeeping import Log
from sgd_core.progress import Progress
from sgd_core.sampling import Batches
from sgd_core.training.state import Run, State, Status

DRAWS_PER_BLOCK = 32_768  # enough to make Python's share of the time small, few enough to stay in the cache
CHECKPOINT_BYTES = 128 * 2**20
HUGE = 1e100  # a weight whose loss could overflow; the history of a diverged run ends before it


class Optimiser(Protocol):
    """An update rule, applied to a problem."""

    pause_at: float  # the next iteration after which it must look at the whole problem

    def advance(self, state: State, batches: np.ndarray, t: np.ndarray, log: Log) -> tuple[int, Status | None]:
        """Do iterations t, one batch each. Returns how many were done, and why the run must end, if so."""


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
    state: State,
    batches: Batches,
    iterations: int,
    checkpoints: int = 0,
    keep: Iterable[int] = (),
    progress: Progress | None = None,
) -> Run:
    """Take `iterations` more steps, with a checkpoint after each number of them in `keep` besides the regular ones."""
    room = CHECKPOINT_BYTES // (state.weights.nbytes + state.total.nbytes)
    regular = checkpoint_iterations(iterations, min(checkpoints, room))
    stops = np.union1d(regular, np.array([t for t in keep if 0 <= t <= iterations], np.int64))
    weights, totals = np.empty((len(stops), *state.weights.shape)), np.empty((len(stops), *state.total.shape))
    weights[0], totals[0] = state.weights, state.total
    # Each block ends with a pass over the weights, so wide data takes longer ones.
    block = max(max(DRAWS_PER_BLOCK, state.weights.shape[1] // 2) // batches.size, 1)

    start, done, status = state.t, 0, None
    while done < iterations and status is None:
        end = int(min(done + block, iterations, optimiser.pause_at - start))
        due = slice(*np.searchsorted(stops, [done + 1, end + 1]))
        averaged_from = state.averaged_from - state.t - 1 if state.averaged_from else block
        log = Log(np.append(stops[due] - done - 1, -1), weights[due], totals[due], averaged_from)
        t = np.arange(state.t + 1, start + end + 1)
        steps, status = optimiser.advance(state, batches.draw(t - start if start else t), t, log)
        done, state.t = done + steps, state.t + steps
        if progress:
            progress(done / iterations)

    last = int(np.searchsorted(stops, done))
    stops[last], weights[last], totals[last] = done, state.weights, state.total
    while status == "diverged" and last and not np.abs(weights[last]).max() < HUGE:
        last -= 1
    stops, weights, totals = start + stops[: last + 1], weights[: last + 1], totals[: last + 1]
    return Run(stops, weights, _averages(stops, weights, totals, state.averaged_from), status or "finished")


def _averages(stops: np.ndarray, weights: np.ndarray, totals: np.ndarray, first: int | None) -> np.ndarray | None:
    if first is None:
        return None
    before = np.count_nonzero(stops < first)
    totals[:before] = weights[:before]
    totals[before:] /= (stops[before:] - first + 1)[:, None, None]
    return totals

"""`partial_fit`: training on rows that arrive a few at a time."""

import copy
from typing import Self

import numpy as np

from sgd_core.estimators.base import Estimator, P
from sgd_core.estimators.checks import is_auto
from sgd_core.sampling import SAMPLINGS, Batches
from sgd_core.training.loop import train
from sgd_core.training.state import Run


class _LastRows(Batches):
    """What is left of an epoch after its last full batch."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows, self.size = rows, len(rows)

    def draw(self, iterations: np.ndarray | list[int], most: int | None = None) -> np.ndarray:
        return self.rows[None]


class Streaming(Estimator[P]):
    """The first rows settle the scaling and λ. The weights, the rule's memory and the count of iterations carry on."""

    def _adapt(self, problem: P) -> None:
        """Revise any automatic setting that these rows show to be unsafe."""

    def _begin_stream(self, problem: P) -> None:
        if 0 < self.average < 1 and is_auto(self.iterations):
            raise ValueError("To average the last share of a stream, set iterations to its length.")
        # A stream's λ is that of a run of a given length, since its first rows say little about the rest.
        iterations, self.iterations = self.iterations, 1 if is_auto(self.iterations) else self.iterations
        try:
            self._begin(problem)
        finally:
            self.iterations = iterations
        self.iterations_ = 1 if is_auto(iterations) else int(iterations)
        self.state_ = self._fresh_state(problem)

    def _one_pass(self, problem: P) -> Self:
        if not hasattr(self, "run_"):
            self._begin_stream(problem)
        elif self.status_ == "diverged":
            return self._finish(self.run_)
        n, state = problem.n_rows, copy.deepcopy(self.state_)  # a copy of this estimator may share the old one
        self.batch_size_ = self._chosen_batch_size(n, lambda: self._streaming_batch_size(problem))
        self.sampling_ = "shuffled" if is_auto(self.sampling) else self.sampling
        self._adapt(problem)
        sampling, seed = SAMPLINGS[self.sampling_], self.seed_ + state.t
        optimiser, (full, left) = self._optimiser(problem), divmod(n, self.batch_size_)
        optimiser.pause_at = np.inf  # a few rows cannot show that the whole loss is flat
        run: Run = train(optimiser, state, sampling(n, self.batch_size_, seed), full)
        if left and run.status == "finished":
            rows = sampling(n, self.batch_size_, seed).draw([full + 1], left)[0]
            run = train(optimiser, state, _LastRows(rows), 1)
        self.state_, self.can_replay_ = state, False
        return self._finish(run.only(slice(-1, None)))

    def _streaming_batch_size(self, problem: P) -> int:
        return 1

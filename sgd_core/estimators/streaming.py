"""`partial_fit`: training on rows that arrive a few at a time."""

import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np

from sgd_core.estimators import checks
from sgd_core.estimators.base import Estimator, P
from sgd_core.estimators.checks import is_auto
from sgd_core.fast.rows import read_only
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
        """Take up any parameter that was changed, and revise an automatic one that these rows show to be unsafe."""
        raise NotImplementedError

    def _begin_stream(self, problem: P) -> None:
        self._begin(problem, is_stream=True)
        if 0 < self.average < 1 and is_auto(self.iterations):
            raise ValueError("To average the last share of a stream, set iterations to its length.")
        self.iterations_ = 0 if is_auto(self.iterations) else int(self.iterations)
        self.state_, self.n_rows_, self.mean_weight_ = self._fresh_state(problem), 0, 0.0

    def _weighed(self, problem: P, sample_weight: Any) -> P:
        """Weights count against the mean of all so far, or a piece of the stream could not matter less than another."""
        weights = checks.given_weights(sample_weight, problem.n_rows)
        self.n_rows_ += len(weights)
        self.mean_weight_ += (weights - self.mean_weight_).sum() / self.n_rows_
        is_even = (weights == self.mean_weight_).all()
        return replace(problem, row_weights=None if is_even else read_only(weights / self.mean_weight_))

    def _one_pass(self, problem: P, sample_weight: Any) -> Self:
        if not hasattr(self, "run_"):
            self._begin_stream(problem)
        elif self.status_ == "diverged":
            return self._finish(self.run_)
        elif not checks.given_weights(sample_weight, problem.n_rows).any():
            return self
        problem = self._weighed(problem, sample_weight)
        n, state = problem.n_rows, copy.deepcopy(self.state_)  # a copy of this estimator may share the old one
        self.batch_size_ = self._chosen_batch_size(n, lambda: self._streaming_batch_size(problem))
        checks.require_choice(self, "sampling", ["auto", *SAMPLINGS])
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

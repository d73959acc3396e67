"""PEGASOS and its kernel form as optimisers. Each class against the rest sees the same batches."""

from dataclasses import dataclass

import numpy as np

from sgd_core.fast.bookkeeping import Log
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Problem
from sgd_core.rules.kernel_pegasos import kernel_pegasos
from sgd_core.rules.pegasos import pegasos_for
from sgd_core.training.state import State, Status


@dataclass
class Pegasos:
    problem: Problem
    objective: Objective
    projection: bool
    pause_at: float = np.inf

    def advance(self, state: State, batches: np.ndarray, t: np.ndarray, log: Log) -> tuple[int, Status | None]:
        pegasos, settings = pegasos_for(self.objective.loss), (int(t[0]), self.objective.lam, self.projection)
        for model, (w, total) in enumerate(zip(state.weights, state.total, strict=True)):
            pegasos(self.problem.examples(model), batches, *settings, w, total, log._replace(model=model))
        return len(batches), None if np.isfinite(state.weights).all() else "diverged"


@dataclass
class KernelPegasos:
    """Its weights are the αⱼyⱼ/(λtK), and a bias that stays 0."""

    problem: Problem
    lam: float
    pause_at: float = np.inf

    def advance(self, state: State, batches: np.ndarray, t: np.ndarray, log: Log) -> tuple[int, Status | None]:
        votes, sums = state.m, state.s
        for model in range(self.problem.n_models):
            memory = votes[model], sums[model], state.total[model]
            examples = self.problem.examples(model)
            kernel_pegasos(examples, batches, int(t[0]), self.lam, *memory, log._replace(model=model))
        state.weights[:] = votes / (self.lam * t[-1] * batches.shape[1])
        return len(batches), None

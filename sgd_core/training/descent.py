"""Gradient descent as an optimiser: its settings, and the two reasons to end a run early."""

from dataclasses import dataclass

import numpy as np

from sgd_core.fast.bookkeeping import Log
from sgd_core.penalties import L2, Penalty
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Problem
from sgd_core.rules import SGD, Rule
from sgd_core.schedules import shares
from sgd_core.training.descent_loops import descent_for, plain_descent_for
from sgd_core.training.loop import HUGE
from sgd_core.training.state import State, Status


@dataclass(frozen=True)
class Recipe:
    """How gradient descent steps."""

    objective: Objective
    rule: Rule
    rate: float
    schedule: str
    momentum: float


def is_plain(rule: Rule, momentum: float, penalty: Penalty | None) -> bool:
    """Whether a step need touch only the weights of its rows' non-zeros."""
    return rule == SGD and not momentum and penalty in (None, L2)


class Descent:
    """`planned` is the run's length, for the schedule. With a `tolerance`, it stops where the slope is that flat."""

    def __init__(
        self, problem: Problem, recipe: Recipe, start: np.ndarray, planned: int, tolerance: float | None = None
    ) -> None:
        self.problem, self.recipe, self.planned = problem, recipe, planned
        self.limit = self.alarm = problem.error_limit(start)
        self.flat_enough = None if tolerance is None else tolerance * self._steepness(start)
        self.pause_at: float = np.inf if tolerance is None else 1

    def _steps(self, state: State, batches: np.ndarray, rates: np.ndarray, log: Log) -> int:
        recipe, objective, model = self.recipe, self.recipe.objective, log.model
        examples, w, total = self.problem.examples(model), state.weights[model], state.total[model]
        if is_plain(recipe.rule, recipe.momentum, objective.penalty if objective.lam else None):
            descend = plain_descent_for(objective.loss, batches.shape[1] == 1, bool(objective.lam or len(total)))
            return descend(examples, batches, rates, objective.lam, self.alarm, w, total, log)
        descend = descent_for(objective.loss, objective.penalty, recipe.rule)
        settings = state.t + 1, objective.lam, recipe.momentum, self.alarm
        return descend(examples, batches, rates, *settings, w, state.m[model], state.s[model], total, log)

    def advance(self, state: State, batches: np.ndarray, t: np.ndarray, log: Log) -> tuple[int, Status | None]:
        rates = self.recipe.rate * shares(self.recipe.schedule, t, self.planned)
        models = range(self.problem.n_models)
        steps = min(self._steps(state, batches, rates, log._replace(model=model)) for model in models)
        done = state.t + steps
        if steps < len(batches) or done >= self.planned:
            # One bad batch proves nothing: the error over all rows decides.
            is_hopeless = not np.abs(state.weights).max() < HUGE or (steps < len(batches) and self.alarm == np.inf)
            if is_hopeless or not self.problem.error_is_within(state.weights, self.limit):
                return steps, "diverged"
            self.alarm = 2 * self.alarm + np.finfo(float).tiny
        if done == self.pause_at and self.flat_enough is not None:
            if self._steepness(state.weights) <= self.flat_enough:
                return steps, "settled"
            # A check costs a pass over the data, so they come a pass apart, and rarer as the run goes on.
            self.pause_at += max(self.problem.n_rows // batches.shape[1], done // 20)
        return steps, None

    def _steepness(self, weights: np.ndarray) -> float:
        objective = self.recipe.objective
        slopes = [self.problem.gradient(w, objective.loss, model=model) for model, w in enumerate(weights)]
        return float(np.linalg.norm(objective.steepest_slope(weights, np.array(slopes))))

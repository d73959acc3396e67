"""Any one iteration of a fitted run, taken apart so that it can be checked by hand.

`before` and `after` are the run's own weights, in the optimiser's units: one for each feature, then the bias.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sgd_core.estimators.classifier import Classifier
from sgd_core.estimators.descent import DescentEstimator
from sgd_core.losses import SQUARED, Loss
from sgd_core.problems.classification import ClassificationProblem
from sgd_core.problems.problem import Problem
from sgd_core.progress import Progress
from sgd_core.rules import RULES


@dataclass(frozen=True)
class DescentStep:
    t: int
    batch: np.ndarray
    residuals: np.ndarray  # y − score
    gradient: np.ndarray  # of the batch's loss, without the penalty
    rate: float
    last_move: np.ndarray  # m before the step, which momentum repeats in part
    before: np.ndarray
    after: np.ndarray
    moved: np.ndarray  # where the rule leaves the weights, before L1 pulls them toward 0
    m: np.ndarray  # the rule's two memories, after the step
    s: np.ndarray
    step_sizes: np.ndarray  # the rule's `reach` for each weight


@dataclass(frozen=True)
class PegasosStep:
    t: int
    batch: np.ndarray
    margins: np.ndarray  # y·w·x
    eta: float
    pull: np.ndarray  # −Σ slopeᵢ·xᵢ, which for the hinge is Σ yᵢxᵢ over the violators
    before: np.ndarray
    after: np.ndarray

    @property
    def violators(self) -> np.ndarray:
        return self.batch[self.margins < 1]

    @property
    def shrunk(self) -> np.ndarray:
        return (1 - 1 / self.t) * self.before

    @property
    def added(self) -> np.ndarray:
        return self.shrunk + self.eta / len(self.batch) * self.pull


def descent_step(
    model: DescentEstimator[Any], problem: Problem, t: int, which: int = 0, progress: Progress | None = None
) -> DescentStep:
    """`which` picks one of the models of several classes."""
    batch, problem, objective = model.batch(t), model.in_own_units(problem), model.objective_
    rule, rate, state = RULES[model.rule], model.rate_at(t), model.replay(problem, [t - 1], progress)[1]
    before, after = state.weights[which], model.weights_at(problem, [t], progress)[0, which]
    residuals = problem.targets[which, batch] - problem.scores(before, batch)
    gradient = problem.gradient(before, objective.loss, batch, which)
    whole = gradient + objective.prices(len(before)) * objective.penalty.slope(before)
    moved, m, s = rule.update(before, whole, state.m[which], state.s[which], rate, t, model.momentum)
    sizes = np.broadcast_to(rule.reach(s, rate, t, model.momentum), before.shape)
    return DescentStep(t, batch, residuals, gradient, rate, state.m[which], before, after, moved, m, s, sizes)


def pegasos_step(
    model: Classifier, problem: ClassificationProblem, t: int, which: int = 0, progress: Progress | None = None
) -> PegasosStep:
    """`which` picks one of the models of several classes. For a kernel, only `pull` and `added` do not apply."""
    batch = model.batch(t)
    before, after = model.weights_at(problem, [t - 1, t], progress)[:, which]
    margins = problem.targets[which, batch] * problem.scores(before, batch)
    pull = -len(batch) * problem.gradient(before, model.objective_.loss, batch, which)
    return PegasosStep(t, batch, margins, 1 / (model.lam_ * t), pull, before, after)


def batch_gradients(problem: Problem, rows: np.ndarray, weights: np.ndarray, loss: Loss = SQUARED) -> np.ndarray:
    """The gradient of these rows' loss at each of a stack of weights."""
    width = weights.shape[1]
    if loss != SQUARED or len(weights) <= width:
        return problem.gradient(weights, loss, rows)
    # A bowl's gradient is linear in the weights, so its values at a few corners give it everywhere.
    unit = np.abs(weights[0]).max() or 1.0
    at_zero, *at_corners = problem.gradient(unit * np.eye(width + 1, width, -1), loss, rows)
    return at_zero + weights / unit @ (at_corners - at_zero)

"""What "auto" means for the iterations: a run that is not good enough is done again, for longer.

So the run that is kept is an ordinary one, which its `iterations_` would repeat.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Problem
from sgd_core.problems.scaling import NARROW
from sgd_core.theory.forecast import Forecast
from sgd_core.theory.tuning import FEWEST_ITERATIONS, USUAL_BATCH
from sgd_core.theory.work import WORK_PER_SECOND
from sgd_core.training.state import Run

FEWEST_EPOCHS, FEWEST_DRAWS = 3, 15_000
CLOSE_GAP = 0.002  # of the optimum, for an objective whose λ the caller chose
# With an automatic λ the aim is only to predict well, which takes far less.
ROUGH_GAP = 0.05
TEXT_EPOCHS = 15
MIDDLE = np.array([0.3, 0.7])  # of a run
EXACT_FIT = 1e-12  # of the target's variance


@dataclass(frozen=True)
class Length:
    first: int
    most: int
    shortfall: Callable[[Run], float]  # how many times too far from the optimum a run seems to be


def _affordable(work_per_step: float) -> int:
    return max(int(WORK_PER_SECOND / work_per_step), FEWEST_ITERATIONS)


def _bowl_allowance(forecast: Forecast, is_lam_automatic: bool) -> tuple[float, float]:
    """How far above the optimum a run may end: a share of it, plus a share of the target's variance."""
    if is_lam_automatic and forecast.lam:
        return 0.02, 0.003  # stopping short shrinks the weights, as the penalty was chosen to
    if forecast.problem.n_rows <= 2 * USUAL_BATCH:
        return 1e-6, EXACT_FIT  # which costs nothing, and matches a spreadsheet's trend line
    return 5e-3 if is_lam_automatic else 3e-4, EXACT_FIT


def for_a_bowl(forecast: Forecast, is_lam_automatic: bool, work_per_step: float) -> Length:
    """The optimum is known, so theory gives a length and the result is simply measured."""
    problem, objective = forecast.problem, Objective(lam=forecast.lam)
    gap, slack = _bowl_allowance(forecast, is_lam_automatic)
    rounding = 1e-28 * problem.mean**2 + 1e-300

    def shortfall(run: Run) -> float:
        excess = problem.objective_values(run.result[-1:], objective)[0] - forecast.bowl.lowest
        return excess / (forecast.allowance(gap, slack) + rounding)

    # Enough for a smooth history where that is cheap, and at least an epoch.
    least = max(
        int(np.clip(WORK_PER_SECOND / 1000 / work_per_step, 10, FEWEST_ITERATIONS)),
        problem.n_rows // forecast.batch_size,
    )
    most = _affordable(work_per_step)
    return Length(forecast.iterations_needed(gap, slack, least, most), most, shortfall)


def by_progress(
    problem: Problem, objective: Objective, batch_size: int, work_per_step: float, is_rough: bool, least: int = 0
) -> Length:
    """The optimum is unknown. What the run gained since its middle is taken for what it has still to gain."""
    gap = ROUGH_GAP if is_rough else CLOSE_GAP

    def shortfall(run: Run) -> float:
        # The mean of the middle checkpoints is free of the noise that a falling rate removes anyway.
        first, last = np.searchsorted(run.iterations, run.iterations[-1] * MIDDLE)
        path = np.stack([run.result[0], run.result[min(first, last - 1) : last].mean(axis=0), run.result[-1]])
        start, middle, end = problem.objective_values(path, objective)
        size = end + start / 10  # a share of the end alone could not be met where that tends to 0
        # A run that creeps gains little, but evenly. One that has arrived gained nearly all of it early on.
        gain = abs(start - end) + gap * size / 4
        allowed = min(gap * size, gain / 10)
        return abs(middle - end) / allowed if allowed else 0.0

    epoch = problem.n_rows / batch_size
    first = max(least, FEWEST_ITERATIONS, int(FEWEST_EPOCHS * epoch), FEWEST_DRAWS // batch_size if epoch > 1 else 0)
    # On text, more epochs go on lowering the objective long after they have stopped helping the predictions.
    is_like_text = problem.is_sparse and problem.X.shape[1] > NARROW
    enough = max(3 * first, TEXT_EPOCHS * epoch) if is_rough and is_like_text else np.inf
    return Length(first, int(min(enough, _affordable(work_per_step))), shortfall)


def good_enough_run(train: Callable[[int], Run], length: Length) -> Run:
    """`train` runs for so many iterations."""
    iterations = min(length.first, length.most)
    while True:
        run = train(iterations)
        if run.status != "finished" or iterations > length.most / 2 or not (shortfall := length.shortfall(run)) > 1:
            return run
        iterations = min(iterations * int(np.clip(np.ceil(1.5 * shortfall), 2, 8)), length.most)

"""One sentence on a PEGASOS run: how it ended, why, and what to try."""

import numpy as np

from sgd_core.exact_regression import Optimum
from sgd_lab.stage.scene import Verdict
from sgd_lab.text import distance_above, number, percent
from sgd_lab.workspace import Trial

CONVERGED_GAP = 0.02  # of the optimal objective
NEGLIGIBLE = 1e-3  # the objective starts at 1, and its optimum is nearly 0 when the classes can be separated
ZIGZAG = 0.08  # a jump in the error between checkpoints that shows on the chart


def judge(trial: Trial, best: Optimum | None, confusion: np.ndarray) -> Verdict | None:
    """`confusion` counts the training rows by true class, then predicted class."""
    model, problem = trial.model, trial.rows.train
    if model.status_ == "diverged":
        return Verdict("bad", "Diverged", "The weights overflowed, because the first step, 1/λ, is enormous; raise λ.")
    if best is None:
        return None
    objective, error, K = trial.train["objective"], trial.train["error"], model.batch_size_
    excess = objective[-1] - best.value
    converged = excess <= max(CONVERGED_GAP * best.value, NEGLIGIBLE)
    whose = "The average's" if model.average else "The"
    ends = f"{whose} objective ends {distance_above(objective[-1], best.value, best.name)}"
    late = slice(len(error) * 4 // 5 - 1, None)
    if not converged and np.diff(error[late]).max(initial=0) > ZIGZAG:
        step = number(1 / (model.lam_ * model.n_iter_), 2)
        cause = f"the step η = 1/(λt) is still {step} and throws the boundary about"
        text = f"{ends}, because {cause}; raise λ, or add iterations."
        return Verdict("warning", "Oscillating", text)

    if len(missed := np.flatnonzero(confusion.sum(axis=0) == 0)):
        cause = _why_one_sided(trial) if converged else "the run is still far from the optimum; add iterations"
        text = f"No row is predicted as “{problem.classes[missed[0]]}”, because {cause}."
        return Verdict("bad", "A class is never predicted", text)
    if converged:
        if excess > CONVERGED_GAP * best.value:
            ends = f"{whose} objective ends within {NEGLIGIBLE} of the {best.name}"
        baseline = 1 - confusion.sum(axis=1).max() / problem.n_rows
        text = f"{ends}, with {percent(error[-1])} training error; {_next_experiment(trial, baseline)}."
        return Verdict("good", "Converged", text)
    if problem.n_rows > K and _wiggles(objective[late]) and objective[late].min() < best.value + excess * 0.6:
        text = f"{ends}, because each batch of {K:,} pulls its own way; raise K, or add iterations to shrink the step."
        return Verdict("warning", "At the noise floor", text)
    cause = "the first steps, of size 1/λ, overshot and take long to undo; add iterations, or raise λ"
    if not model.standardize and problem.mean_squared_norm > 10 * (problem.X.shape[1] + 1):
        cause = "the features are large, which makes the first steps huge; turn Standardise on, or raise λ"
    return Verdict("warning", "Too slow", f"{ends}, because {cause}.")


def _wiggles(values: np.ndarray) -> bool:
    return bool((np.diff(values) > 0).sum() >= len(values) // 5)


def _why_one_sided(trial: Trial) -> str:
    if not trial.model.fit_intercept:
        return "without a bias the boundary must pass through the origin; turn Bias on"
    counts = np.bincount(trial.rows.train.codes)
    if not trial.model.balanced and counts.max() > 1.5 * counts.min():
        return "ignoring a rare class costs the objective little at this λ; balance the classes, or lower λ"
    return "λ holds the weights too small to tell the classes apart; lower λ, or standardise"


def _next_experiment(trial: Trial, baseline: float) -> str:
    if trial.test and trial.test["error"][-1] > trial.train["error"][-1] + 0.15:
        return (
            f"but the test error is {percent(trial.test['error'][-1])}, so it has memorised its rows: raise λ"
            + " or the width" * trial.is_kernel
        )
    if trial.train["error"][-1] > 0.6 * baseline:
        if not trial.model.fit_intercept:
            return "but the boundary is pinned to the origin, so turn Bias on"
        return "that is not much better than guessing, so try " + (
            "a smaller λ or width" if trial.is_kernel else "the kernel, a smaller λ or other features"
        )
    return "now lower λ to narrow the margin, or try K = 1 to see the noise"

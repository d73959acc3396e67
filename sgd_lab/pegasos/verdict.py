"""One sentence on a PEGASOS run: how it ended, why, and what to try."""

import numpy as np

from sgd_core.theory.optimum import Optimum
from sgd_lab.stage.scene import Verdict
from sgd_lab.text import distance_above, number, percent
from sgd_lab.workspace import Trial

CONVERGED_GAP = 0.02  # of the optimal objective
NEGLIGIBLE = 1e-3  # the objective starts at 1, and its optimum is nearly 0 when the classes can be separated
POOR = 0.6  # of the error of always guessing the commonest class
FEW_STEPS = 10
ZIGZAG = 0.08  # a jump in the error between checkpoints that shows on the chart


def judge(trial: Trial, best: Optimum | None, confusion: np.ndarray) -> Verdict | None:
    """`confusion` counts the training rows by true class, then predicted class."""
    model, problem = trial.model, trial.rows.train
    if model.status_ == "diverged":
        return Verdict("bad", "Diverged", "The weights overflowed, because the first step, 1/λ, is enormous; raise λ.")
    if best is None:
        return None
    objective, error = trial.train["objective"], trial.train["error"]
    excess = objective[-1] - best.value
    converged = excess <= max(CONVERGED_GAP * best.value, NEGLIGIBLE)
    whose = "The average's" if model.average else "The"
    ends = f"{whose} objective ends {distance_above(objective[-1], best.value, best.name)}"
    gap = None if converged else _why_not_converged(trial, best)

    missed = np.flatnonzero(confusion.sum(axis=0) == 0)
    if len(missed) and not (gap and gap[0] == "Oscillating"):
        cause = (
            "the run is still far from the optimum; add iterations"
            if gap and model.fit_intercept
            else _why_one_sided(trial)
        )
        return Verdict(
            "bad",
            "A class is never predicted",
            f"No row is predicted as “{problem.classes[missed[0]]}”, because {cause}.",
        )
    poor = error[-1] > POOR * (1 - confusion.sum(axis=1).max() / problem.n_rows)
    if gap:
        title, cause, cure = gap
        if not model.standardize and problem.mean_squared_norm > 100 * (problem.X.shape[1] + 1):
            cure = "the features are large, which makes every step large, so turn Standardise on"
        elif poor and not model.fit_intercept and not problem.is_sparse:
            cure = "but first turn Bias on, as no boundary through the origin may fit"
        return Verdict("warning", title, f"{ends}, because {cause}; {cure}.")
    if excess > CONVERGED_GAP * best.value:
        ends = f"{whose} objective ends within {NEGLIGIBLE} of the {best.name}"
    return Verdict(
        "good", "Converged", f"{ends}, with {percent(error[-1])} training error; {_next_experiment(trial, poor)}."
    )


def _why_not_converged(trial: Trial, best: Optimum) -> tuple[str, str, str]:
    """A title, a cause and a cure."""
    model, K = trial.model, trial.model.batch_size_
    if model.n_iter_ < FEW_STEPS:
        return "Too slow", "it has hardly begun", "add iterations"
    late_errors = trial.train["error"][len(trial.iterations) * 4 // 5 - 1 :]
    if np.diff(late_errors).max(initial=0) > ZIGZAG:
        step = number(1 / (model.lam_ * model.n_iter_), 2)
        return (
            "Oscillating",
            f"the step η = 1/(λt) is still {step} and throws the boundary about",
            "raise λ, or add iterations",
        )
    overshot = np.linalg.norm(model.run_.result[-1]) > 1.5 * np.linalg.norm(best.weights)
    if model.n_rows_ > K and not overshot and not model.average:
        return (
            "At the noise floor",
            f"each batch of {K:,} pulls its own way",
            "raise K, or add iterations to shrink the step",
        )
    return "Too slow", "the first steps, of size 1/λ, overshot and take long to undo", "add iterations, or raise λ"


def _why_one_sided(trial: Trial) -> str:
    if not trial.model.fit_intercept:
        return "without a bias the boundary must pass through the origin; turn Bias on"
    counts = np.bincount(trial.rows.train.codes)
    if not trial.model.balanced and counts.max() > 1.5 * counts.min():
        return "ignoring a rare class costs the objective little at this λ; balance the classes, or lower λ"
    return "λ holds the weights too small to tell the classes apart; lower λ, or standardise"


def _next_experiment(trial: Trial, poor: bool) -> str:
    if trial.test and trial.test["error"][-1] > trial.train["error"][-1] + 0.15:
        return (
            f"but the test error is {percent(trial.test['error'][-1])}, so it has memorised its rows: raise λ"
            + " or the width" * trial.is_kernel
        )
    if poor:
        if not trial.model.fit_intercept:
            return "but the boundary is pinned to the origin, so turn Bias on"
        return "that is not much better than guessing, so try " + (
            "a smaller λ or width" if trial.is_kernel else "the kernel, a smaller λ or other features"
        )
    return "now lower λ to narrow the margin, or try K = 1 to see the noise"

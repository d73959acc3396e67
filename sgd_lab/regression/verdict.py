"""One sentence on a regression run: how it ended, why, and what to try."""

import numpy as np

from sgd_core.theory.optimum import Optimum
from sgd_core.theory.stability import least_squares_limit, least_squares_rate
from sgd_lab.stage.scene import Verdict
from sgd_lab.text import distance_above, number
from sgd_lab.workspace import Trial

CONVERGED_GAP = 0.01  # of the optimal loss
NEGLIGIBLE = 1e-5  # of the target's variance, for data that a line fits exactly
NARROW_VALLEY = 50  # the ratio of the steepest curvature to the flattest


def judge(trial: Trial, best: Optimum) -> Verdict:
    model, problem, losses = trial.model, trial.rows.train, trial.train["mse"]
    rate, K, limit = model.learning_rate_, model.batch_size_, least_squares_limit(problem, model.momentum)
    if model.status_ == "diverged":
        if rate >= limit:
            cause = f"the rate {number(rate)} is above the limit of {number(limit)}, so each step overshoots further"
        else:
            cause = f"the rate is under the full-batch limit, but too large for noisy batches of {K:,}"
        safe = number(least_squares_rate(problem, K, model.momentum), 2)
        return Verdict(
            "bad",
            "Diverged",
            f"The loss blew up by iteration {model.n_iter_ or 1:,}: {cause}; try {safe} or less.",
        )

    excess = losses[-1] - best.value
    ends = f"The {'average' if model.average else 'loss'} ends {distance_above(losses[-1], best.value, best.name)}"
    if excess <= max(CONVERGED_GAP * best.value, NEGLIGIBLE * (problem.variance or losses[0])):
        stopped = f", and the stop rule fired at iteration {model.n_iter_:,}" if model.status_ == "settled" else ""
        if excess > CONVERGED_GAP * best.value:
            ends = "The fit is all but exact"
        return Verdict("good", "Converged", f"{ends}{stopped}; {_next_experiment(trial)}.")
    if not problem.is_narrow and trial.test and trial.test["mse"][-1] < trial.rows.test.mse(best.weights[0]) / 1.5:
        text = (
            f"{ends}, but with this many features the optimum memorises its rows, and this run predicts new ones better"
        )
        return Verdict("good", "Stopped early, for the better", f"{text}; use the test loss to choose the iterations.")
    if model.status_ == "settled":
        return Verdict("warning", "Too slow", f"{ends}, because the stop rule fired too soon; try a stricter one.")

    if model.average and trial.last_iterate[0]["mse"].min() < best.value + excess / 4:
        return Verdict("warning", "Too slow", f"{ends}, because it still counts the first steps; add iterations.")
    if problem.is_narrow:
        creeping, swinging = model.forecast(problem).leftover(model.n_iter_, model.iterations_)
    else:  # no theory to go on, so see whether the loss was still falling
        late = np.diff(losses[len(losses) * 3 // 4 :])
        creeping, swinging = excess * (late < 0).mean() ** 4, np.inf if rate >= limit else 0
    if problem.n_rows > K and creeping + swinging < excess / 3:
        cure = "lower the rate or let it decay (Schedule)" if model.schedule == "constant" else "add iterations"
        text = f"{ends}, because each batch of {K:,} pulls its own way; raise K, or {cure}."
        return Verdict("warning", "At the noise floor", text)
    if swinging > creeping:
        cure = "lower the momentum" if model.momentum else f"try a rate near {number(limit / 2, 2)}"
        side = "above" if rate >= limit else "under"
        text = (
            f"{ends}, because the steps overshoot the bottom at this rate, {side} the limit of {number(limit)}; {cure}."
        )
        return Verdict("warning", "Oscillating", text)
    return Verdict("warning", "Too slow", f"{ends}, because {_why_slow(trial, limit)}.")


def _why_slow(trial: Trial, limit: float) -> str:
    model, problem = trial.model, trial.rows.train
    if model.schedule.startswith("inverse"):
        return "the rate decayed before the run arrived; try a larger rate, or the linear schedule"
    if problem.is_narrow and model.learning_rate_ > least_squares_rate(problem, model.batch_size_) / 10:
        curvatures = problem.surface.axes[0]
        if curvatures[-1] > NARROW_VALLEY * curvatures[0]:
            cure = "turn on Momentum, or whiten the features" if model.standardize else "turn Standardise on"
            return f"the loss is a narrow valley, and any stable rate creeps along its floor; {cure}"
    if model.learning_rate_ > limit / 4:
        return "the run stopped while it was still descending; add iterations"
    return "the steps are too small to get there in time; raise the rate, or add iterations"


def _next_experiment(trial: Trial) -> str:
    if trial.test and trial.test["mse"][-1] > 3 * trial.train["mse"][-1] + 0.05 * trial.rows.train.variance:
        return "but the test loss is far higher, so the model has memorised its rows: try fewer features or iterations"
    if trial.model.batch_size_ > 1:
        return "now try K = 1 to see the noise, or push the rate past the limit"
    return "now try a larger rate, to find the noise floor"

"""This step: one update of gradient descent by any loss, penalty and rule, with its numbers."""

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.losses import SQUARED
from sgd_core.rules import RULES, SGD
from sgd_core.steps import DescentStep
from sgd_lab.charts.figures import columns
from sgd_lab.models.arithmetic import ROWS_SHOWN, Arithmetic, batch_caption, factor, places_shown, tex
from sgd_lab.runs.run import Run
from sgd_lab.text import html_table, number


def _names(step: DescentStep, j: int) -> tuple[str, str]:
    """Of a weight, and of the feature that it multiplies."""
    index = f"_{{{j + 1}}}" if len(step.before) > 2 else ""
    return ("b", "") if j == BIAS else (f"w{index}", rf"\,x{index}")


def _gradient(run: Run, step: DescentStep, j: int) -> tuple[str, float]:
    """Its line, and its value."""
    (name, x), K, lam, slope = _names(step, j), run.batch_size, run.objective.lam, step.gradient[j]
    # The squared loss's slope is −2e, which is worth spelling out.
    times, term = (-2, "e") if run.objective.loss == SQUARED else (1, r"\ell'(s)")
    share = ("-" if times < 0 else "") + rf"\tfrac{{{abs(times)}}}"
    symbols, numbers = rf"{share}{{K}} \sum {term}{x}", rf"{share}{{{K}}} \times {factor(slope * K / times)}"
    if lam and j != BIAS and not run.objective.penalty.corner:
        symbols += rf" + \lambda {name}"
        numbers += rf" + {tex(lam)} \times {factor(step.before[j])}"
        slope += lam * step.before[j]
    return f"g_{{{name}}} = {symbols} = {numbers} = {tex(slope)}", slope


def _update(run: Run, step: DescentStep, j: int, slope: float) -> str:
    (name, _), rule, momentum = _names(step, j), RULES[run.estimator.rule], run.estimator.momentum
    before, after = tex(step.before[j]), rf"\mathbf{{{tex(step.after[j])}}}"
    pull = run.objective.lam * run.objective.penalty.corner * step.step_sizes[j] if j != BIAS else 0
    if rule is not SGD:
        move = rf"{name} \leftarrow {before} + {factor(step.after[j] - step.before[j])} = {after}"
        return move + (rf", \quad \text{{with a step size of }} {tex(step.step_sizes[j])}" if rule.is_adaptive else "")
    if momentum and pull:  # the velocity is not the last move, of which the penalty had a share
        return rf"{name} \leftarrow {before} + {factor(step.after[j] - step.before[j])} = {after}"
    symbols, numbers = rf"{name} - r\,g_{{{name}}}", rf"{before} - {tex(step.rate)} \times {factor(slope)}"
    if momentum:
        symbols += r" + \beta m"
        numbers += rf" + {tex(momentum)} \times {factor(step.last_move[j])}"
    if pull:
        moved = tex(step.before[j] - step.rate * slope)
        numbers += rf" = {moved}, \quad \text{{then toward 0 by }} r\lambda = {tex(pull)}: \quad {name}"
    return rf"{name} \leftarrow {symbols} = {numbers} = {after}"


def _equations(run: Run, step: DescentStep, places: list[int]) -> list[str]:
    loss, rule = run.objective.loss, RULES[run.estimator.rule]
    gradients = {j: _gradient(run, step, j) for j in [*places, BIAS]}
    return [
        *([] if loss == SQUARED else [rf"\ell(s) = {loss.formula}"]),
        *(line for line, _ in gradients.values()),
        *([] if rule is SGD else [rf"{rule.formula}, \quad r = {tex(step.rate)}"]),
        *(_update(run, step, j, slope) for j, (_, slope) in gradients.items()),
    ]


def arithmetic(run: Run, step: DescentStep, which: int = 0) -> Arithmetic:
    problem, places, rows = run.rows.train, places_shown(step.before, step.after), step.batch[:ROWS_SHOWN]
    y, residuals, loss = problem.targets[which, rows], step.residuals[:ROWS_SHOWN], run.objective.loss
    last = ("residual e", residuals) if loss == SQUARED else ("ℓ′(s)", loss.slope(y - residuals, y))
    names = ["x"] if len(step.before) == 2 else [f"x{j + 1}" for j in places]
    cells = np.column_stack([columns(problem.X[rows][:, places]), y, y - residuals, last[1]])
    body = [[i + 1, *(number(value, 4) for value in values)] for i, values in zip(rows, cells, strict=True)]
    caption = batch_caption(run, step.t)
    if names[1:] and (terms := [run.term_names[j][:24].translate(_LOWERED) for j in places]) != names:
        caption += " " + ", ".join(f"{name} is {term}" for name, term in zip(names, terms, strict=True)) + "."
    return Arithmetic(
        html_table(caption, ["Row", *names, "y", "score s", last[0]], body), _equations(run, step, places)
    )


_LOWERED = str.maketrans("₁₂", "12")

"""This step: one update of gradient descent by any loss, penalty and rule, with its numbers."""

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.losses import SQUARED
from sgd_core.rules import RULES, SGD
from sgd_core.steps import DescentStep
from sgd_lab.charts.figures import columns
from sgd_lab.models.arithmetic import ROWS_SHOWN, Arithmetic, batch_caption, factor, memories, places_shown, tex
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
    times, term = (-2, "e") if run.objective.loss == SQUARED else (1, r"\ell'(z)")
    share = ("-" if times < 0 else "") + rf"\tfrac{{{abs(times)}}}"
    symbols, numbers = rf"{share}{{K}} \sum {term}{x}", rf"{share}{{{K}}} \times {factor(slope * K / times)}"
    if lam and j != BIAS and not run.objective.penalty.corner:
        symbols += rf" + \lambda {name}"
        numbers += rf" + {tex(lam)} \times {factor(step.before[j])}"
        slope += lam * step.before[j]
    return f"g_{{{name}}} = {symbols} = {numbers} = {tex(slope)}", slope


def _plain_update(run: Run, step: DescentStep, j: int, slope: float) -> str:
    (name, _), momentum = _names(step, j), run.estimator.momentum
    symbols, numbers = rf"{name} - r\,g_{{{name}}}", rf"{tex(step.before[j])} - {tex(step.rate)} \times {factor(slope)}"
    if momentum:
        symbols += r" + \beta m"
        numbers += rf" + {tex(momentum)} \times {factor(step.last_move[j])}"
    return rf"{name} \leftarrow {symbols} = {numbers}"


def _update(run: Run, step: DescentStep, j: int, slope: float) -> str:
    """The rule's move, and then lasso's."""
    (name, _), rule = _names(step, j), RULES[run.estimator.rule]
    pull = run.objective.lam * run.objective.penalty.corner * step.step_sizes[j] if j != BIAS else 0
    moved = step.moved[j]
    if rule is SGD:
        line = _plain_update(run, step, j, slope)
    else:
        line = memories(step.m[j], step.s[j])
        line += rf"{name} \leftarrow {tex(step.before[j])} + {factor(moved - step.before[j])}"
    if pull:
        line += rf" = {tex(moved)}, \quad \text{{then toward 0 by }} {tex(pull)}: \quad {name}"
    size = rf", \quad \text{{with a step size of }} {tex(step.step_sizes[j])}" if rule.is_adaptive else ""
    return rf"{line} = \mathbf{{{tex(step.after[j])}}}{size}"


def _equations(run: Run, step: DescentStep, places: list[int]) -> list[str]:
    loss, rule = run.objective.loss, RULES[run.estimator.rule]
    gradients = {j: _gradient(run, step, j) for j in [*places, BIAS]}
    return [
        *([] if loss == SQUARED else [rf"\ell(z) = {loss.formula}"]),
        *(line for line, _ in gradients.values()),
        *([] if rule is SGD else [rf"{rule.formula}, \quad r = {tex(step.rate)}"]),
        *(_update(run, step, j, slope) for j, (_, slope) in gradients.items()),
    ]


def arithmetic(run: Run, step: DescentStep, which: int = 0) -> Arithmetic:
    problem, places, rows = run.rows.train, places_shown(step.before, step.after), step.batch[:ROWS_SHOWN]
    y, residuals, loss = problem.targets[which, rows], step.residuals[:ROWS_SHOWN], run.objective.loss
    last = ("residual e", residuals) if loss == SQUARED else ("ℓ′(z)", loss.slope(y - residuals, y))
    names = ["x"] if len(step.before) == 2 else [f"x{j + 1}" for j in places]
    cells = np.column_stack([columns(problem.X[rows][:, places]), y, y - residuals, last[1]])
    body = [[i + 1, *(number(value, 4) for value in values)] for i, values in zip(rows, cells, strict=True)]
    caption = batch_caption(run, step.t)
    terms = [run.term_names[j][:24].replace("₁", "1").replace("₂", "2") for j in places]
    if names[1:] and terms != names and problem.scaling.rotation is None:  # a whitened column is no one feature
        caption += " " + ", ".join(f"{name} is {term}" for name, term in zip(names, terms, strict=True)) + "."
    return Arithmetic(
        html_table(caption, ["Row", *names, "y", "score z", last[0]], body), _equations(run, step, places)
    )

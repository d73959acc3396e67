"""This step: one update of gradient descent by any loss and rule, with its numbers."""

from sgd_core.fast.rows import BIAS
from sgd_core.losses import SQUARED
from sgd_core.rules import RULES, SGD
from sgd_core.steps import DescentStep
from sgd_lab.charts.figures import columns
from sgd_lab.models.arithmetic import ROWS_SHOWN, Arithmetic, batch_caption, factor, places_shown, tex
from sgd_lab.runs.run import Run
from sgd_lab.text import html_table, number


def _equations(run: Run, step: DescentStep, places: list[int]) -> list[str]:
    loss, rule, momentum, K = run.objective.loss, RULES[run.estimator.rule], run.estimator.momentum, run.batch_size
    # The squared loss's slope is −2e, which is worth spelling out.
    sign, times, term = ("-", 2, "e") if loss == SQUARED else ("", 1, r"\ell'(s)")
    slopes = [] if loss == SQUARED else [rf"\ell(s) &= {loss.formula}, \quad s = w \cdot x + b"]
    updates = [] if rule is SGD else [rf"& {rule.formula}, \quad r = {tex(step.rate)}"]
    for j in [*places, BIAS]:
        index = f"_{{{j + 1}}}" if len(step.before) > 2 else ""
        name, summed = ("b", term) if j == BIAS else (f"w{index}", rf"{term}\,x{index}")
        slope, before, after = step.gradient[j], tex(step.before[j]), rf"\mathbf{{{tex(step.after[j])}}}"
        slopes.append(
            rf"g_{{{name}}} &= {sign}\tfrac{{{times}}}{{K}} \textstyle\sum {summed} = {sign}\tfrac{{{times}}}{{{K}}} "
            rf"\times {factor(slope * K / (-times if sign else times))} = {tex(slope)}"
        )
        if rule is SGD:
            symbols, numbers = rf"{name} - r\,g_{{{name}}}", rf"{before} - {tex(step.rate)} \times {factor(slope)}"
            if momentum:
                symbols += r" + \beta v"
                numbers += rf" + {tex(momentum)} \times {factor(step.last_move[j])}"
            updates.append(rf"{name} &\leftarrow {symbols} = {numbers} = {after}")
        else:
            updates.append(rf"{name} &\leftarrow {before} + {factor(step.after[j] - step.before[j])} = {after}")
    return [*slopes, *updates]


def arithmetic(run: Run, step: DescentStep) -> Arithmetic:
    problem, places, rows = run.rows.train, places_shown(step.before, step.after), step.batch[:ROWS_SHOWN]
    names = ["x"] if len(step.before) == 2 else [f"x{j + 1}: {run.data.feature_names[j][:14]}" for j in places]
    cells = zip(rows, columns(problem.X[rows][:, places]), problem.y[rows], step.residuals, strict=False)
    body = [[i + 1, *(number(value, 4) for value in (*x, y, y - e, e))] for i, x, y, e in cells]
    table = html_table(batch_caption(run, step.t), ["Row", *names, "y", "w·x + b", "residual e"], body)
    return Arithmetic(table, _equations(run, step, places))

"""This step: one update of PEGASOS, with its numbers."""

import numpy as np

from sgd_core.losses import HINGE
from sgd_core.problems.objective import Objective
from sgd_core.steps import PegasosStep
from sgd_lab.charts.figures import columns
from sgd_lab.models.arithmetic import ROWS_SHOWN, batch_caption, tex, vector
from sgd_lab.runs.run import Run
from sgd_lab.text import html_table, number


def equations(step: PegasosStep, places: list[int], objective: Objective, projection: bool) -> list[str]:
    lam, pulls = objective.lam, r"\sum_V y\,x" if objective.loss == HINGE else r"\sum -\ell'(z)\,x"
    K, length, radius = len(step.batch), float(np.linalg.norm(step.added)), lam**-0.5
    before, shrunk, pull, added, after = (
        vector(w, places) for w in (step.before, step.shrunk, step.pull, step.added, step.after)
    )
    if not projection:
        project = rf"\text{{off, so }} w = \mathbf{{{after}}}"
    elif length <= radius:
        project = rf"\|w\| = {tex(length)} \le 1/\sqrt\lambda = {tex(radius)}, \text{{ so }} w = \mathbf{{{after}}}"
    else:
        project = (
            rf"\tfrac{{1/\sqrt\lambda}}{{\|w\|}}\,w = \tfrac{{{tex(radius)}}}{{{tex(length)}}}\,w = \mathbf{{{after}}}"
        )
    return [
        rf"\eta = 1/(\lambda t) = 1/({tex(lam)} \times {step.t}) = {tex(step.eta)}",
        rf"\text{{shrink:}}\quad (1 - \eta\lambda)\,w = {tex(1 - 1 / step.t)} \times {before} = {shrunk}",
        rf"\text{{add:}}\quad w + \tfrac{{\eta}}{{K}} {pulls} = "
        rf"w + \tfrac{{{tex(step.eta)}}}{{{K}}} \times {pull} = {added}",
        rf"\text{{project:}}\quad {project}",
    ]


def kernel_equations(step: PegasosStep, lam: float) -> list[str]:
    K, t = len(step.batch), step.t
    counts = (np.abs(step.before) * lam * (t - 1) * K, np.abs(step.after) * lam * t * K)
    changes = [rf"\alpha_{{{i + 1}}}: {tex(counts[0][i])} \to {tex(counts[1][i])}" for i in step.violators[:3]]
    if len(step.violators) > 3:
        changes.append(r"\ldots")
    return [
        r"\text{count:}\quad " + (r",\quad ".join(changes) or r"\text{no violators, so no count changes}"),
        r"\text{score:}\quad \sum_j \alpha_j\,y_j\,(k(x_j, x) + 1)\,/\,(\lambda t K)",
        rf"\lambda t K = {tex(lam)} \times {t} \times {K} = {tex(lam * t * K)}",
    ]


def batch_table(run: Run, step: PegasosStep, places: list[int], which: int) -> str:
    problem, rows = run.rows.train, step.batch[:ROWS_SHOWN]
    y, margins, caption = problem.targets[which, rows], step.margins[:ROWS_SHOWN], batch_caption(run, step.t)
    if run.objective.loss == HINGE:
        caption += f" Violators: {len(step.violators):,}."
        heading, pulls = "below 1?", ["yes" if margin < 1 else "no" for margin in margins]
    else:
        heading, pulls = "ℓ′(z)", [number(slope, 4) for slope in run.objective.loss.slope(y * margins, y)]
    cells = np.column_stack([columns(problem.X[rows][:, places]), y, margins])
    body = [[i + 1, *(number(v, 4) for v in values), pull] for i, values, pull in zip(rows, cells, pulls, strict=True)]
    if problem.constant:
        caption += " The last entry of w is the bias."
    return html_table(caption, ["Row", *(f"x{j + 1}" for j in places), "y", "y·score", heading], body)

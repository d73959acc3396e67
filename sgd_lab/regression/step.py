"""This step: one update of the regression, with its numbers."""

import streamlit as st

from sgd_core.fast.rows import BIAS
from sgd_core.steps import DescentStep, descent_step
from sgd_lab import arithmetic
from sgd_lab.arithmetic import ROWS_SHOWN, factor, tex
from sgd_lab.figures import columns
from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Scene
from sgd_lab.text import html_table, number
from sgd_lab.workspace import Trial


def find(scene: Scene, settings: Settings, trial: Trial | None) -> DescentStep | None:
    return arithmetic.find_step(
        scene, settings, trial, lambda run, t, progress: descent_step(run.model, run.rows.train, t, progress=progress)
    )


def equations(step: DescentStep, places: list[int], momentum: float) -> list[str]:
    K, slopes, updates = len(step.batch), [], []
    for j in [*places, BIAS]:
        index = f"_{{{j + 1}}}" if len(step.before) > 2 else ""
        name, term = ("b", "e") if j == BIAS else (f"w{index}", rf"e\,x{index}")
        slope = step.gradient[j]
        slopes.append(
            rf"g_{{{name}}} &= -\tfrac{{2}}{{K}} \textstyle\sum {term} "
            rf"= -\tfrac{{2}}{{{K}}} \times {factor(-slope * K / 2)} = {tex(slope)}"
        )
        carried = (r" + \beta v", rf" + {tex(momentum)} \times {factor(step.last_move[j])}") if momentum else ("", "")
        updates.append(
            rf"{name} &\leftarrow {name} - r\,g_{{{name}}}{carried[0]} "
            rf"= {tex(step.before[j])} - {tex(step.rate)} \times "
            rf"{factor(slope)}{carried[1]} = \mathbf{{{tex(step.after[j])}}}"
        )
    return [*slopes, *updates]


def show(trial: Trial, step: DescentStep | None) -> None:
    if step is None:
        arithmetic.no_step_yet()
        return
    problem, places, rows = trial.rows.train, arithmetic.places_shown(step.before, step.after), step.batch[:ROWS_SHOWN]
    names = ["x"] if len(step.before) == 2 else [f"x{j + 1}: {trial.data.feature_names[j][:14]}" for j in places]
    cells = zip(rows, columns(problem.X[rows][:, places]), problem.y[rows], step.residuals, strict=False)
    body = [[i + 1, *(number(value, 4) for value in (*x, y, y - e, e))] for i, x, y, e in cells]
    caption = arithmetic.batch_caption(trial, step.t, len(step.batch))
    with st.container(horizontal=True, gap="large", key="step"):
        st.html(html_table(caption, ["Row", *names, "y", "w·x + b", "residual e"], body), width="content")
        arithmetic.lines(*equations(step, places, trial.model.momentum))

"""This step: one update of PEGASOS, with its numbers and as arrows in weight space."""

import numpy as np
import streamlit as st

from sgd_core.fast.rows import BIAS
from sgd_core.progress import Progress
from sgd_core.steps import PegasosStep, pegasos_step
from sgd_lab import arithmetic
from sgd_lab import figures as f
from sgd_lab.arithmetic import ROWS_SHOWN, tex, vector
from sgd_lab.settings import widgets
from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Chart, Scene
from sgd_lab.text import html_table, number
from sgd_lab.workspace import Trial


def _which(trial: Trial, settings: Settings) -> int:
    """Of several classes, the one whose model is shown."""
    return min(settings["class"], trial.rows.train.n_models) - 1


def find(scene: Scene, settings: Settings, trial: Trial | None) -> PegasosStep | None:
    """While the panel is open, the arrows take the objective's place on the stage."""
    which = _which(trial, settings) if trial else 0

    def take_apart(run: Trial, t: int, progress: Progress) -> PegasosStep:
        return pegasos_step(run.model, run.rows.train, t, which, progress)

    step = arithmetic.find_step(scene, settings, trial, take_apart, which)
    if trial and scene.charts and settings.open_tab() == "step" and not trial.is_kernel:
        origin = np.zeros(3)
        scene.charts[2] = arrows(
            step or PegasosStep(1, np.ones(1), origin, 0, origin, origin, origin), trial.model.lam_
        )
    return step


def equations(step: PegasosStep, places: list[int], lam: float, projection: bool) -> list[str]:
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
        rf"\eta\quad & 1/(\lambda t) = 1/({tex(lam)} \times {step.t}) = {tex(step.eta)}",
        rf"\text{{shrink}}\quad & (1 - \eta\lambda)\,w = {tex(1 - 1 / step.t)} \times {before} = {shrunk}",
        r"\text{add}\quad & w + \tfrac{\eta}{K} \textstyle\sum_V y\,x = "
        rf"w + \tfrac{{{tex(step.eta)}}}{{{K}}} \times {pull}",
        rf"& = {added}",
        rf"\text{{project}}\quad & {project}",
    ]


def kernel_equations(step: PegasosStep, lam: float) -> list[str]:
    K, t = len(step.batch), step.t
    counts = (np.abs(step.before) * lam * (t - 1) * K, np.abs(step.after) * lam * t * K)
    changes = [rf"\alpha_{{{i + 1}}}: {tex(counts[0][i])} \to {tex(counts[1][i])}" for i in step.violators[:3]]
    changes += [r"\ldots"] * (len(step.violators) > 3)
    return [
        r"\text{count}\quad & " + (r",\quad ".join(changes) or r"\text{no violators, so no count changes}"),
        r"\text{score}\quad & \textstyle\sum_j \alpha_j\,y_j\,(k(x_j, x) + 1)\,/\,(\lambda t K)",
        rf"& \lambda t K = {tex(lam)} \times {t} \times {K} = {tex(lam * t * K)}",
    ]


def _plane(step: PegasosStep) -> tuple[np.ndarray, tuple[str, str]]:
    """The step's four points in two dimensions, and the axes' names.

    A step never leaves the plane of the old w and the violators' pull, so in it lengths and the ball are exact.
    """
    stops = np.array([step.before, step.shrunk, step.added, step.after])
    if not stops[:, 2:].any():
        return stops[:, :2], ("w₁", "w₂" if stops.shape[1] > 2 else "b")
    axes, triangle = np.linalg.qr(np.column_stack([step.before if step.before.any() else step.pull, step.pull]))
    return stops @ axes * np.where(np.diag(triangle) < 0, -1, 1), ("along w", "across it, toward the violators")


def arrows(step: PegasosStep, lam: float) -> Chart:
    (stops, names), radius = _plane(step), lam**-0.5
    angle = np.linspace(0, 2 * np.pi, 90)
    traces = [f.line("the ball, ‖w‖ = 1/√λ", radius * np.cos(angle), radius * np.sin(angle), f.QUIET, 1.5, "dash")]
    for j, (name, color) in enumerate((("shrink", f.TEST), ("add", f.VIOLATION), ("project", f.BATCH))):
        tip = {
            "mode": "lines+markers",
            "marker": {"symbol": "arrow", "angleref": "previous", "size": 11, "color": color},
        }
        x, y = stops[j : j + 2].T if not np.allclose(stops[j], stops[j + 1], 1e-9, 0) else (np.full(2, np.nan),) * 2
        traces.append(f.line(name, x, y, color, 5 if name == "add" else 2) | tip)
    traces += [
        f.points("before", stops[:1, 0], stops[:1, 1], f.MODEL, 7, "circle-open"),
        f.points("after", stops[3:, 0], stops[3:, 1], f.MODEL, 5),
    ]
    # Late steps are tiny beside the ball, so the view then closes in on them.
    is_close_up = 0 < np.ptp(stops, axis=0).max() < radius / 3
    seen = stops if is_close_up else np.vstack([stops, [[-radius] * 2, [radius] * 2]])
    centre = (seen.min(axis=0) + seen.max(axis=0)) / 2
    reach = (0.8 if is_close_up else 0.55) * np.ptp(seen, axis=0).max()
    x_axis = f.axis(names[0], (centre[0] - reach, centre[0] + reach))
    y_axis = f.axis(names[1], (centre[1] - reach, centre[1] + reach), scaleanchor="x")
    alt = f"w moves from {', '.join(map(number, stops[0]))} to {', '.join(map(number, stops[3]))}."
    return Chart(
        "arrows", "The step in weight space" + " (close up)" * bool(is_close_up), alt, traces, f.layout(x_axis, y_axis)
    )


def _batch_table(trial: Trial, step: PegasosStep, places: list[int], which: int) -> str:
    problem, rows = trial.rows.train, step.batch[:ROWS_SHOWN]
    cells = zip(rows, f.columns(problem.X[rows][:, places]), problem.targets[which, rows], step.margins, strict=False)
    body = [
        [i + 1, *(number(value, 4) for value in (*x, y, margin)), "yes" if margin < 1 else "no"]
        for i, x, y, margin in cells
    ]
    caption = f"{arithmetic.batch_caption(trial, step.t, len(step.batch))} Violators: {len(step.violators):,}."
    if problem.constant:
        caption += " The last entry of w is the bias."
    if problem.costs.size:
        caption += " Rows are weighted."
    return html_table(caption, ["Row", *(f"x{j + 1}" for j in places), "y", "y·score", "below 1?"], body)


def show(settings: Settings, trial: Trial, step: PegasosStep | None) -> None:
    if step is None:
        arithmetic.no_step_yet()
        return
    model, problem, which = trial.model, trial.rows.train, _which(trial, settings)
    if problem.n_models > 1:
        names = {place: f"{label} against the rest" for place, label in enumerate(problem.classes, 1)}
        bound = widgets.bound(settings, "class", shown=which + 1, live=True)
        st.selectbox(
            options=list(names), format_func=names.__getitem__, label_visibility="collapsed", width=300, **bound
        )
    places = [] if trial.is_kernel else arithmetic.places_shown(step.before, step.after)
    with st.container(horizontal=True, gap="small", key="step"):
        st.html(_batch_table(trial, step, places, which), width="content")
        if trial.is_kernel:
            arithmetic.lines(*kernel_equations(step, model.lam_))
        else:
            arithmetic.lines(*equations(step, places + [BIAS] * model.fit_intercept, model.lam_, model.projection))

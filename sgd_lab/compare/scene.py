"""Puts the Compare page's stage together."""

import numpy as np
import streamlit as st

from sgd_lab import models
from sgd_lab.compare import charts, plan
from sgd_lab.compare.conclusion import conclude
from sgd_lab.compare.summary import SHARES, Result
from sgd_lab.compare.sweep import Sweep
from sgd_lab.live import LIVE_SECONDS
from sgd_lab.navigation import page
from sgd_lab.pegasos.scene import lambda_slider
from sgd_lab.regression.scene import rate_slider
from sgd_lab.settings import sliders
from sgd_lab.settings.state import Settings
from sgd_lab.stage.component import PointerEvent
from sgd_lab.stage.scene import Scene, Slider, Verdict
from sgd_lab.workspace import Workspace


def _sliders(workspace: Workspace, settings: Settings) -> list[Slider]:
    shared = [sliders.batch_slider(settings, workspace.n_rows), sliders.iterations_slider(settings)]
    if workspace.data.task == "regression":
        rows = workspace.prepare(models.regressor(settings.values(), workspace.data))
        every = [rate_slider(settings, rows), *shared, *sliders.momentum_sliders(settings)]
    else:
        every = [lambda_slider(settings), *shared]
    return [slider for slider in every if slider.key != settings["vary"]]


def build(workspace: Workspace, settings: Settings) -> tuple[Scene, list[Result]]:
    scene = Scene(_sliders(workspace, settings), view=f"{id(workspace)} {settings['x']} {settings['vary']}")
    sweep, compared = Sweep.of(workspace), plan.series(workspace, settings)
    grid = plan.grid(workspace, settings) if settings["map"] else None
    wanted = [
        model for group in [*(series.models for series in compared), *(grid.models if grid else [])] for model in group
    ]
    try:
        finished = sweep.run(wanted)
    except ValueError as refusal:
        scene.verdict = Verdict("bad", "Not run", str(refusal))
        return scene, []
    # The exact SVMs wait their turn, so that they do not slow the curves down.
    optima = sweep.optima([series.models[0] for series in compared]) if finished else [None] * len(compared)
    results = [
        Result(series.value, series.label, position / max(len(compared) - 1, 1), runs, optimum)
        for position, (series, optimum) in enumerate(zip(compared, optima, strict=True))
        if (runs := list(filter(None, map(sweep.done, series.models))))
    ]

    names = [settings["curve"], *(name for name in SHARES if name != settings["curve"] and settings["curve"] in SHARES)]
    scene.charts = [charts.overlay(results, name, settings) for name in names]
    if grid:
        outcomes = [list(map(sweep.done, row)) for row in grid.models]
        scene.charts.append(charts.heat_map(grid, outcomes, settings, len(workspace.data.y_test) > 0))
    scene.live = finished and sweep.seconds < LIVE_SECONDS
    if not finished:
        scene.waiting = f"Training… {sum(bool(sweep.done(model)) for model in wanted)} of {len(wanted)} runs are done."
    else:
        title = "On the synthetic corpus" if settings["dataset"] == "corpus" else "What the runs show"
        scene.verdict = Verdict("plain", title, conclude(results, settings["vary"]))
        scene.waiting = "" if all(optima) else " "
    return scene, results


def open_cell(workspace: Workspace, settings: Settings, click: PointerEvent) -> None:
    grid = plan.grid(workspace, settings)
    value, size = (
        options[int(np.clip(round(click[axis]), 0, len(options) - 1))]
        for axis, options in (("y", grid.values), ("x", grid.sizes))
    )
    link = {key: text for key, text in settings.link().items() if key not in ("show", "lesson", "step")}
    st.switch_page(page(settings["model"]), query_params=link | {grid.key: str(value), "k": str(size)})

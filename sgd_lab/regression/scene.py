"""Puts the Regression page's stage together."""

import numpy as np
import streamlit as st

from sgd_lab import live, models
from sgd_lab.regression import charts
from sgd_lab.regression.verdict import judge
from sgd_lab.settings import sliders
from sgd_lab.settings.state import Settings
from sgd_lab.stage.component import PointerEvent
from sgd_lab.stage.scene import Scene, Slider
from sgd_lab.text import number
from sgd_lab.workspace import Prepared, Trial, Workspace


def rate_slider(settings: Settings, rows: Prepared) -> Slider:
    problem, momentum = rows.train, settings["momentum"]
    limit, safe = problem.stability_limit(momentum), problem.safe_rate(settings["k"], momentum)
    stops = sliders.log_stops(min(limit / 1e4, problem.safe_rate(1) / 10), 5 * limit)
    marks = {f"safe for this K: {number(safe, 2)}": safe, f"limit: {number(limit)}": limit}
    return sliders.slider(settings, "rate", stops, marks=marks)


def build(workspace: Workspace, settings: Settings) -> tuple[Scene, Trial | None]:
    model = models.regressor(settings.values(), workspace.data)
    rows = workspace.prepare(model)
    scene = Scene(
        [
            rate_slider(settings, rows),
            sliders.batch_slider(settings, workspace.n_rows),
            sliders.iterations_slider(settings),
        ]
    )
    if trial := live.run(scene, workspace, model, settings):
        best = rows.optimum()
        loss = charts.loss(trial, best, settings["log"])
        if workspace.n_features == 1:
            scene.charts = [charts.fitted_line(trial, best), loss, charts.path(trial, best)]
        else:
            scene.charts = [charts.predicted_against_actual(trial), loss, charts.weights(trial, best)]
        scene.verdict = judge(trial, best)
    return scene, trial


def start_at_click(workspace: Workspace, settings: Settings, click: PointerEvent) -> None:
    scaling = workspace.prepare(models.regressor(settings.values(), workspace.data)).train.scaling
    slope, intercept = scaling.to_caller(np.array([click["x"], click["y"]]))
    settings.read({"init": "point", "slope": f"{slope:.6g}", "intercept": f"{intercept:.6g}"})
    st.rerun()  # the sidebar shows the start too

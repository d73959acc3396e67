"""Puts the Regression page's stage together."""

from functools import partial

import numpy as np
import streamlit as st

from sgd_core.theory.stability import least_squares_limit, least_squares_rate
from sgd_lab import drawing, live, models
from sgd_lab.companions import companions
from sgd_lab.regression import by_hand, charts, one_feature, results, step
from sgd_lab.regression.verdict import judge
from sgd_lab.settings import sliders
from sgd_lab.settings.state import Settings
from sgd_lab.stage.component import PointerEvent
from sgd_lab.stage.scene import Scene, Slider
from sgd_lab.text import number
from sgd_lab.workspace import Prepared, Trial, Workspace


def _rate_slider(settings: Settings, rows: Prepared) -> Slider:
    problem, momentum = rows.train, settings["momentum"]
    limit, safe = least_squares_limit(problem, momentum), least_squares_rate(problem, settings["k"], momentum)
    usual = least_squares_limit(problem)  # the track keeps its ends while K and the momentum move the marks
    stops = sliders.log_stops(min(usual / 1e4, least_squares_rate(problem, 1) / 10), 8 * usual)
    return sliders.slider(
        settings, "rate", stops, marks={f"safe for K: {number(safe, 2)}": safe, f"limit: {number(limit)}": limit}
    )


def main_sliders(workspace: Workspace, settings: Settings) -> list[Slider]:
    rows = workspace.prepare(models.regressor(settings.values(), workspace.data))
    run = [sliders.batch_slider(settings, workspace.n_rows), sliders.iterations_slider(settings)]
    return [_rate_slider(settings, rows), *run, *sliders.momentum_sliders(settings)]


def _scene(workspace: Workspace, settings: Settings) -> tuple[Scene, Trial | None]:
    data, trial = workspace.data, None
    box = drawing.BOX if drawing.is_drawn(settings) else None
    if box and drawing.lacking(data):
        return drawing.wait_for_points(Scene(), data, ("fit", "loss", "path")), None
    model = models.regressor(settings.values(), data)
    try:
        rows = workspace.prepare(model)
    except ValueError as refusal:
        return live.refused(Scene(), refusal), None

    if by_hand.is_on(workspace, settings):
        scene = by_hand.build(workspace, settings, rows, box)
    elif trial := live.run(scene := Scene(main_sliders(workspace, settings)), workspace, model, settings):
        best, others = rows.optimum(), companions(scene, workspace, settings, trial)
        loss = charts.loss(trial, best, others, settings["log"])
        if workspace.n_features == 1:
            scene.charts = [
                one_feature.fitted_line(trial, best, others, box),
                loss,
                one_feature.path(trial, best, others, settings["fan"]),
            ]
        else:
            scene.charts = [charts.predicted_against_actual(trial), loss, charts.weights(trial, best)]
        scene.verdict = judge(trial, best)
    if box and scene.charts:
        drawing.make_editable(scene.charts[0], data, drawing.is_editable(settings))
    return scene, trial


def build(workspace: Workspace, settings: Settings) -> tuple[Scene, live.Tabs]:
    scene, trial = _scene(workspace, settings)
    rival, this_step = results.rival(scene, settings, trial), step.find(scene, settings, trial)
    return scene, live.Tabs(trial, partial(results.show, rival_weights=rival), partial(step.show, step=this_step))


def on_pointer(workspace: Workspace, settings: Settings, event: PointerEvent) -> None:
    if event["chart"] == "fit":
        drawing.edit(settings, event)
        return
    scaling = workspace.prepare(models.regressor(settings.values(), workspace.data)).train.scaling
    slope, intercept = scaling.to_caller(np.array([event["x"], event["y"]]))
    settings.read({"init": "point", "slope": f"{slope:.6g}", "intercept": f"{intercept:.6g}"})
    st.rerun()  # the sidebar shows the start too

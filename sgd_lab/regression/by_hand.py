"""Fitting the line by hand: two sliders, its residuals, and its place on the loss contours."""

import numpy as np
import streamlit as st

from sgd_lab import figures as f
from sgd_lab.drawing import is_drawn
from sgd_lab.regression import one_feature
from sgd_lab.settings import sliders
from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Scene, Slider, Verdict
from sgd_lab.text import distance_above, number
from sgd_lab.workspace import Prepared, Workspace

RESIDUALS_DRAWN = 250


def is_on(workspace: Workspace, settings: Settings) -> bool:
    return settings["hand"] and workspace.n_features == 1


def open_level(workspace: Workspace, settings: Settings) -> None:
    """The line starts level, through the middle of the data."""
    if is_on(workspace, settings) and not is_drawn(settings):
        settings.opening = settings.opening | {"intercept": float(f"{workspace.data.y_train.mean():.2g}")}


def _slider(settings: Settings, key: str, best: float, reach: float) -> Slider:
    step = 10.0 ** np.floor(np.log10(reach / 20))
    return sliders.slider(
        settings, key, sliders.even_stops(min(best - reach, 0), max(best + reach, 0), max(step, abs(best) / 500))
    )


def build(workspace: Workspace, settings: Settings, rows: Prepared, box: f.Range | None) -> Scene:
    data, problem, best = workspace.data, rows.train, rows.optimum()
    x, y = f.columns(data.X_train)[:, 0], data.y_train
    line = np.array([settings["slope"], settings["intercept"]], float)
    point, ideal = problem.scaling.to_optimiser(line), problem.scaling.to_caller(best.weights[0])

    fit, ends = one_feature.scatter(data, box)
    shown = f.drawn_rows(len(y), RESIDUALS_DRAWN)
    misses = f.segments(x[shown], x[shown]), f.segments(y[shown], line[0] * x[shown] + line[1])
    fit.traces += [
        f.line("residuals", *misses, f.VIOLATION, 1.2, opacity=0.7),
        f.line("your line", ends, line[0] * ends + line[1], f.MODEL, 3.5),
    ]
    contours = one_feature.contours(problem, best, point)
    contours.traces.append(f.points("your line", point[:1], point[1:], f.MODEL, 12))
    contours.title = "Every line is a point (click to choose one)"
    contours.alt = f"Yours is at {number(point[0])}, {number(point[1])}."

    loss, tilt = problem.mse(point), 2 * (y.std() or 1) / (x.std() or 1)
    text = f"Its mean squared error is {number(loss, 4)}, {distance_above(loss, best.value, best.name)}."
    return Scene(
        sliders=[
            _slider(settings, "slope", ideal[0], tilt),
            _slider(settings, "intercept", ideal[1], tilt * (abs(x.mean()) + x.std() or 1)),
        ],
        charts=[fit, contours],
        verdict=Verdict("good" if loss <= 1.05 * best.value else "plain", "Your line", text),
        view="by hand",
    )


def take_over_button(settings: Settings) -> None:
    def take_over() -> None:
        settings.read(
            {"hand": "off", "init": "point", "at": "end", **{key: str(settings[key]) for key in ("slope", "intercept")}}
        )
        st.rerun()

    st.button("Let descent take over from here", type="primary", on_click=take_over)

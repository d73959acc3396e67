"""Fitting the line by hand: two sliders, its residuals, and its place on the loss contours."""

from typing import Any

import numpy as np

from sgd_core.problems.objective import Objective
from sgd_lab.charts import contours, one_feature
from sgd_lab.charts import figures as f
from sgd_lab.charts.scene import Scene, Slider, Verdict
from sgd_lab.charts.sliders import slider
from sgd_lab.models import model_of
from sgd_lab.settings.stops import even_stops
from sgd_lab.settings.values import Settings
from sgd_lab.text import distance_above, number
from sgd_lab.views import drawing
from sgd_lab.views.snapshot import Snapshot

RESIDUALS_DRAWN = 250


def is_on(settings: Settings) -> bool:
    return settings.applies("hand") and settings["hand"]


def starting_level(now: Snapshot) -> Settings:
    """The line starts level, through the middle of the data."""
    if drawing.box(now.settings):
        return now.settings
    return now.settings.suiting(intercept=float(f"{now.workspace.data.y_train.mean():.2g}"))


def taken_over(settings: Settings) -> Settings:
    return settings.choose(hand=False, init="point", at=None, slope=settings["slope"], intercept=settings["intercept"])


def _rows(now: Snapshot) -> tuple[np.ndarray, np.ndarray, Any]:
    data = now.workspace.data
    return f.columns(data.X_train)[:, 0], data.y_train, model_of(now.settings).problem(now.workspace)


def sliders(now: Snapshot) -> list[Slider]:
    x, y, problem = _rows(now)
    tilt, result = 2 * (y.std() or 1) / (x.std() or 1), []
    reaches = tilt, tilt * (abs(x.mean()) + x.std() or 1)
    ideal = problem.scaling.to_caller(problem.surface.bottom)
    for key, best, reach in zip(("slope", "intercept"), ideal, reaches, strict=True):
        step = max(10.0 ** np.floor(np.log10(reach / 20)), abs(best) / 500)
        result.append(slider(now.settings, key, even_stops(min(best - reach, 0), max(best + reach, 0), step)))
    return result


def scene(now: Snapshot) -> Scene:
    x, y, problem = _rows(now)
    line = np.array([now.settings["slope"], now.settings["intercept"]], float)
    point = problem.scaling.to_optimiser(line)
    loss, best = problem.mse(point), problem.mse(problem.surface.bottom)

    fit, ends = one_feature.scatter(now.workspace.data, drawing.box(now.settings))
    shown = f.drawn_rows(len(y), RESIDUALS_DRAWN)
    misses = f.segments(x[shown], x[shown]), f.segments(y[shown], line[0] * x[shown] + line[1])
    fit.title = f"Your line, with a loss of {number(loss, 4)}"
    fit.traces += [
        f.line("residuals", *misses, f.VIOLATION, 1.2, opacity=0.7),
        f.line("your line", ends, line[0] * ends + line[1], f.MODEL, 3.5),
    ]
    rows = model_of(now.settings).rows(now.workspace)
    surface = contours.surface(rows, Objective(), point)
    surface.traces += [
        contours.star("optimum", problem.surface.bottom),
        f.points("your line", point[:1], point[1:], f.MODEL, 13),
    ]
    surface.title = "Every line is a point (click to choose one)"
    surface.alt = f"Yours is at {number(point[0])}, {number(point[1])}."
    text = f"Its mean squared error on the training rows is {number(loss, 4)}, {distance_above(loss, best, 'optimum')}."
    return Scene([fit, surface], verdict=Verdict("good" if loss <= 1.05 * best else "plain", "Your line", text))

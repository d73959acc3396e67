"""The Gradient descent page: a walk down a function."""

from dataclasses import replace
from typing import Any

import numpy as np

from sgd_core.landscapes import LANDSCAPES, walk
from sgd_core.rules import RULES, SGD
from sgd_lab.charts import landscape as charts
from sgd_lab.charts import sliders as slider
from sgd_lab.charts.scene import Click, Scene, Slider, Timeline
from sgd_lab.models.arithmetic import factor, tex, vector
from sgd_lab.settings import pins
from sgd_lab.settings.values import Settings
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import of_a_walk

# Each function opens on what it is there to show.
SUITED: dict[str, dict[str, Any]] = {
    "bowl": {"start": (-4.5,), "rate": 0.1, "iterations": 25},
    "wells": {"start": (2.4,), "rate": 0.05, "iterations": 100},
    "ripples": {"start": (4.7,), "rate": 0.1, "iterations": 100},
    "plateau": {"start": (2.2,), "rate": 0.2, "iterations": 70},
    "valley": {"start": (-2.7, 1.0), "rate": 0.09, "iterations": 60},
    "saddle": {"start": (-2.7, 0.001), "rate": 0.1, "iterations": 70},
    "pits": {"start": (-2.7, 2.6), "rate": 0.2, "iterations": 100},
}


def settled(now: Snapshot) -> Settings:
    suited = SUITED[now.settings["function"]]
    settings = replace(now.settings, suited=suited, n_features=len(suited["start"]))
    for key, stated in (("start", settings), ("pin", pins.pinned(settings))):
        if len(stated["start"]) != settings.n_features:
            settings = settings.without(key).noting(f"Ignored the {key}: a start needs one number for each variable.")
    return settings


def sliders(now: Snapshot) -> list[Slider]:
    return slider.sliders(now.settings)


def _walk(settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    arguments = (settings[key] for key in ("start", "rate", "iterations", "noise", "momentum", "seed", "rule"))
    return walk(LANDSCAPES[settings["function"]], *arguments)


def scene(now: Snapshot) -> Scene:
    settings = now.settings
    shape, (path, _) = LANDSCAPES[settings["function"]], _walk(settings)
    view = charts.curve if len(shape.box) == 1 else charts.surface if settings["surface"] else charts.contours
    shown = [view(shape, path), charts.descent(shape, path)]
    if settings["pin"]:
        charts.add_ghost(shown, shape, _walk(pins.pinned(settings))[0], pins.label(settings))
    timeline = Timeline(np.arange(len(path)), settings["at"], follow=settings.shows("step"))
    return Scene(shown, timeline, of_a_walk.verdict(now, path, lambda other: _walk(other)[0]))


def clicked(now: Snapshot, click: Click) -> Settings:
    axes = "xy"[: now.settings.n_features]
    return now.settings.read({"start": ",".join(f"{click[axis]:.3f}" for axis in axes)})


def this_step(settings: Settings) -> str:
    """The update that led to the timeline's position, in LaTeX."""
    (path, slopes), rule, momentum = _walk(settings), RULES[settings["rule"]], settings["momentum"]
    t = len(slopes) if settings["at"] is None else min(settings["at"], len(slopes))

    def written(point: np.ndarray, write: Any = tex) -> str:
        return write(point[0]) if len(point) == 1 else vector(point, [0, 1])

    if rule is SGD:
        slope = "f'(x)" if path.shape[1] == 1 else r"\nabla f(x)"
        formula = r"x \leftarrow x - r\," + (rf"({slope} + \text{{noise}})" if settings["noise"] else slope)
        numbers = rf" = {written(path[t - 1])} - {tex(settings['rate'])} \times {written(slopes[t - 1], factor)}"
        if momentum:
            formula += r" + \beta v"
            numbers += rf" + {tex(momentum)} \times {written(path[t - 1] - path[max(t - 2, 0)], factor)}"
    else:
        formula, move = rule.formula, written(path[t] - path[t - 1], factor)
        numbers = rf"; \quad g = {written(slopes[t - 1])}, \quad w = {written(path[t - 1])} + {move}"
    return rf"\text{{Step {t}:}}\quad {formula}{numbers} = \mathbf{{{written(path[t])}}}" if t else formula

"""The Gradient descent page: a walk down a function, or a race of them."""

from dataclasses import replace
from typing import Any

import numpy as np

from sgd_core import formulas
from sgd_core.landscapes import LANDSCAPES, Landscape, walk
from sgd_lab.charts import figures as f
from sgd_lab.charts import landscape as charts
from sgd_lab.charts import sliders as slider
from sgd_lab.charts.scene import Click, Scene, Slider, Timeline
from sgd_lab.settings import method, pins, race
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
    "rosenbrock": {"start": (-1.5, 1.5), "rate": 0.001, "iterations": 1000, "log": True},
    "saddle": {"start": (-2.7, 0.001), "rate": 0.1, "iterations": 70},
    "pits": {"start": (-2.7, 2.6), "rate": 0.2, "iterations": 100},
}


def function(settings: Settings) -> Landscape:
    return formulas.landscape(settings["formula"]) if settings.applies("formula") else LANDSCAPES[settings["function"]]


def _suited_to_typed(shape: Landscape) -> dict[str, Any]:
    """A start where the function has a value, and a first step of under a tenth of the view."""
    axes, heights = shape.grid
    places = np.stack(np.meshgrid(*axes), axis=-1)[np.isfinite(heights)]
    wanted = np.array([-0.8, 0.7][: len(axes)]) * shape.box[0][1]
    wanted = wanted if np.isfinite(shape.height(wanted + 1e-3)) else np.abs(wanted)  # as a logarithm needs
    start = places[np.linalg.norm(places - wanted, axis=1).argmin()]
    steepness = np.nan_to_num(np.linalg.norm(shape.gradient(start)), nan=1, posinf=1) or 1
    rate = float(f"{np.clip(0.15 * shape.box[0][1] / steepness, 1e-12, 0.2):.1g}")
    return {"start": tuple(start.round(3).tolist()), "rate": rate, "iterations": 100}


def _suited(settings: Settings) -> Settings:
    suited = SUITED.get(settings["function"]) or _suited_to_typed(function(settings))
    return race.with_its_own_rate(method.implied(replace(settings, suited=suited, n_features=len(suited["start"]))))


def _fault_in_the_start(settings: Settings) -> str:
    if len(settings["start"]) != settings.n_features:
        return "a start needs one number for each variable"
    return (
        "" if np.isfinite(function(settings).height(np.array(settings["start"]))) else "the function has no value there"
    )


def settled(now: Snapshot) -> Settings:
    settings = _suited(now.settings)
    for key, stated in (("start", settings), ("pin", pins.pinned(settings))):
        if fault := _fault_in_the_start(stated):
            settings = settings.without(key).noting(f"Ignored the {key}: {fault}.")
    return settings


def sliders(now: Snapshot) -> list[Slider]:
    return slider.sliders(now.settings)


def arguments(settings: Settings) -> dict[str, Any]:
    """For `walk`."""
    stated = {key: settings[key] for key in ("start", "rate", "iterations", "noise", "seed", "rule")}
    return stated | {"momentum": method.momentum(settings)}


def _path(settings: Settings) -> np.ndarray:
    return walk(function(settings), **arguments(settings))[0]


def scene(now: Snapshot) -> Scene:
    settings, shape = now.settings, function(now.settings)
    entrants = race.entrants(settings)
    paths = list(map(_path, entrants))
    if race.is_on(settings):
        colors = f.MODEL, *map(f.rival_color, method.rules(settings)[1:])
        walks = list(map(charts.Walk, map(race.label, entrants), paths, colors))
        verdict = of_a_walk.of_several(now, shape, paths, _path)
    else:
        walks, verdict = [charts.Walk("this run", paths[0], f.MODEL)], of_a_walk.verdict(now, shape, paths[0], _path)
    if settings["pin"]:
        then = _suited(pins.pinned(settings))
        walks.append(charts.Walk(pins.label(then, settings), _path(then), None))
    view = charts.curve if len(shape.box) == 1 else charts.surface if settings["surface"] else charts.contours
    timeline = Timeline(np.arange(max(map(len, paths))), settings["at"], follow=settings.shows("step"))
    return Scene([view(shape, walks), charts.descent(shape, walks, settings["log"])], timeline, verdict)


def clicked(now: Snapshot, click: Click) -> Settings:
    axes = "xy"[: now.settings.n_features]
    return now.settings.read({"start": ",".join(f"{click[axis]:.3f}" for axis in axes)})

"""The verdict on a walk down a function."""

from collections.abc import Callable

import numpy as np

from sgd_core.landscapes import ESCAPED, LANDSCAPES
from sgd_core.progress import Progress
from sgd_lab.charts.landscape import place
from sgd_lab.charts.scene import Verdict
from sgd_lab.runs.run import doubles_back
from sgd_lab.settings.values import Settings
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import experiments
from sgd_lab.views.verdicts.experiments import Experiment, Finding, each
from sgd_lab.views.verdicts.shapes import CONVERGED, STALLED, Curve

TOLERANCE = 0.004  # in height
NEAR = 0.3


def _curve(settings: Settings, path: np.ndarray, minimum: np.ndarray) -> Curve:
    shape = LANDSCAPES[settings["function"]]
    heights, is_noisy = shape.height(path.T), settings["noise"] > 0
    return Curve(
        np.arange(len(path)),
        heights,
        float(shape.height(minimum)),
        "global minimum",
        TOLERANCE,
        baseline=float(shape.height(np.array(shape.box)).max()),
        is_noisy=is_noisy,
        doubles_back=not is_noisy and doubles_back(path),
        blew_up=np.abs(path[-1]).max() > ESCAPED and heights[-1] > ESCAPED,
        is_relative=False,
    )


def _to_escape(settings: Settings) -> list[Experiment]:
    """From a place with no slope."""
    near_the_best = tuple(round(x + 0.5, 1) for x in LANDSCAPES[settings["function"]].minima[0])
    starts, noises = [tuple(-x for x in settings["start"]), near_the_best], [1.0, 3.0, 8.0]
    shaken = each("Noise shakes it loose, with this seed.", "noise", (n for n in noises if n > settings["noise"]))
    return shaken + each("Where it ends depends on where it starts.", "start", starts)


def verdict(now: Snapshot, path: np.ndarray, walk: Callable[[Settings], np.ndarray]) -> Verdict:
    settings, end = now.settings, path[-1]
    minima = LANDSCAPES[settings["function"]].minima
    nearest = minima[np.linalg.norm(minima - end, axis=1).argmin()]
    seen = _curve(settings, path, minima[0])
    shape = seen.shape
    if shape is CONVERGED:
        return Verdict("good", shape.title, f"It reached the global minimum at {place(nearest)}.")
    if np.linalg.norm(nearest - end) < NEAR and _curve(settings, path, nearest).shape is CONVERGED:
        text = f"It stopped in the local minimum at {place(nearest)}; the global one is at {place(minima[0])}."
        result, to_try = Verdict("warning", "Stuck in a local minimum", text), _to_escape(settings)
    else:
        result = Verdict(shape.tone, shape.title, f"{seen.described('The height')} The walk ends at {place(end)}.")
        to_try = experiments.to_converge(settings, shape) + (_to_escape(settings) if shape is STALLED else [])

    def attempt(other: Settings, _: Progress) -> Finding | None:
        finding = experiments.improvement(seen, _curve(other, walk(other), minima[0]))
        return Finding(0, "reaches the global minimum") if finding and finding.shortfall == 0 else finding

    return experiments.advised(now, result, [(experiment, attempt) for experiment in to_try])

"""The verdict on a walk down a function, or on a race of them."""

from collections.abc import Callable

import numpy as np

from sgd_core.landscapes import ESCAPED, Landscape
from sgd_core.progress import Progress
from sgd_lab.charts.landscape import best_name, place
from sgd_lab.charts.scene import Verdict
from sgd_lab.models.model import Experiment
from sgd_lab.runs.run import doubles_back
from sgd_lab.settings import race
from sgd_lab.settings.kinds import Number
from sgd_lab.settings.values import Settings
from sgd_lab.text import number
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import experiments, of_a_race
from sgd_lab.views.verdicts.experiments import Finding, each
from sgd_lab.views.verdicts.shapes import CONVERGED, STALLED, Curve

TOLERANCE = 0.004  # in height
NEAR = 0.3

Walker = Callable[[Settings], np.ndarray]


def _tolerance(shape: Landscape) -> float:
    """A typed function may be far flatter than those built in."""
    if shape.is_all_in_view:
        return TOLERANCE
    relief = float(np.nanquantile(shape.grid[1], 0.3) - shape.height(shape.minima[0]))
    return min(TOLERANCE, 1e-3 * relief) or 1e-12


def _has_escaped(path: np.ndarray) -> bool:
    return np.abs(path[-1]).max() > ESCAPED


def _has_left_the_function(settings: Settings, path: np.ndarray) -> bool:
    return len(path) <= settings["iterations"] and not _has_escaped(path)


def _curve(shape: Landscape, settings: Settings, path: np.ndarray, minimum: np.ndarray) -> Curve:
    heights, is_noisy = shape.height(path.T), settings["noise"] > 0
    return Curve(
        np.arange(len(path)),
        heights,
        float(shape.height(minimum)),
        best_name(shape),
        _tolerance(shape),
        baseline=float(np.nanmax(shape.grid[1])),
        is_noisy=is_noisy,
        doubles_back=not is_noisy and doubles_back(path),
        blew_up=_has_left_the_function(settings, path)
        or (_has_escaped(path) and heights[-1] > min(ESCAPED, heights[0])),
        is_relative=False,
    )


def _to_escape(shape: Landscape, settings: Settings) -> list[Experiment]:
    """From a place with no slope."""
    near_the_best = tuple(round(x + 0.5, 1) for x in shape.minima[0])
    starts, noises = [tuple(-x for x in settings["start"]), near_the_best], [1.0, 3.0, 8.0]
    shaken = each("Noise shakes it loose, with this seed.", "noise", (n for n in noises if n > settings["noise"]))
    return shaken + each("Where it ends depends on where it starts.", "start", starts)


def _is_beyond_the_minima(shape: Landscape, path: np.ndarray) -> bool:
    return not len(shape.minima) or shape.height(path[-1]) < shape.height(shape.minima[0]) - _tolerance(shape)


def _of_a_typed_function(shape: Landscape, settings: Settings, path: np.ndarray) -> Verdict | None:
    """What cannot happen on the functions that are built in."""
    first, last = shape.height(path[[0, -1]].T)
    if _has_left_the_function(settings, path):
        text = f"Step {len(path)}, from {place(path[-1])}, leads to where the function has no value or a vast one."
        return Verdict("bad", "Off the function", text)
    if not _is_beyond_the_minima(shape, path):
        return None
    text = f"The height goes from {number(first)} to {number(last)}, and the walk ends at {place(path[-1])}."
    if _has_escaped(path) and last > first:
        return Verdict("bad", "Diverged", text)
    return Verdict("plain", "Below every minimum in view" if len(shape.minima) else "No minimum in view", text)


def verdict(now: Snapshot, shape: Landscape, path: np.ndarray, walk: Walker) -> Verdict:
    settings, end, minima, best = now.settings, path[-1], shape.minima, best_name(shape)
    if unusual := _of_a_typed_function(shape, settings, path):
        return unusual
    nearest, seen = minima[np.linalg.norm(minima - end, axis=1).argmin()], _curve(shape, settings, path, minima[0])
    is_near = np.linalg.norm(nearest - end) < NEAR
    if seen.shape is CONVERGED:
        text = (
            f"It reached the {best} at {place(nearest)}."
            if is_near
            else f"At {place(end)}, it is as low as the {best}."
        )
        return Verdict("good", CONVERGED.title, text)
    if is_near and _curve(shape, settings, path, nearest).shape is CONVERGED:
        text = f"It stopped in the local minimum at {place(nearest)}; the {best} is at {place(minima[0])}."
        result, to_try = Verdict("warning", "Stuck in a local minimum", text), _to_escape(shape, settings)
    else:
        result = Verdict(
            seen.shape.tone, seen.shape.title, f"{seen.described('The height')} The walk ends at {place(end)}."
        )
        to_try = experiments.to_converge(settings, seen.shape) + (
            _to_escape(shape, settings) if seen.shape is STALLED else []
        )

    def attempt(other: Settings, _: Progress) -> Finding | None:
        if _of_a_typed_function(shape, other, path := walk(other)):
            return None
        finding = experiments.improvement(seen, _curve(shape, other, path, minima[0]))
        return Finding(0, f"reaches the {best}") if finding and finding.shortfall == 0 else finding

    return experiments.advised(now, result, [(experiment, attempt) for experiment in to_try])


def of_several(now: Snapshot, shape: Landscape, paths: list[np.ndarray], walk: Walker) -> Verdict:
    entrants = race.entrants(now.settings)
    if any(_is_beyond_the_minima(shape, path) for path in paths):
        ends = (
            f"{race.name(entrant)} at {number(shape.height(path[-1]))}"
            for entrant, path in zip(entrants, paths, strict=True)
        )
        return Verdict(
            "plain", "No finishing line", f"The lowest point is not in view. The heights end with {', '.join(ends)}."
        )

    def curve(entrant: Settings, path: np.ndarray) -> Curve:
        return _curve(shape, entrant, path, shape.minima[0])

    curves = {race.name(entrant): curve(entrant, path) for entrant, path in zip(entrants, paths, strict=True)}
    result = of_a_race.result(curves, "diverges" if shape.is_all_in_view else "diverges or leaves the function")
    rate = now.settings.table["rate"]
    assert isinstance(rate, Number)
    return of_a_race.made_fair(now, result, rate.stops, lambda entrant, _: curve(entrant, walk(entrant)))

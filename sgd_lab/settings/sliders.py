"""The stage's sliders for settings: where each can stop, and what is marked on it."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sgd_lab.settings.state import Settings
from sgd_lab.settings.table import MAX_ITERATIONS
from sgd_lab.stage.scene import Slider

_ROUND_NUMBERS = (1, 1.1, 1.2, 1.3, 1.5, 1.7, 2, 2.2, 2.5, 3, 3.2, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)


@lru_cache(64)
def log_stops(low: float, high: float, whole: bool = False) -> tuple[float, ...]:
    """Round numbers from low to high, about evenly spaced on a log scale."""
    decades = range(int(np.floor(np.log10(low))), int(np.log10(high)) + 1)
    stops = [float(f"{digits}e{power}") for power in decades for digits in _ROUND_NUMBERS]
    inside = [stop for stop in stops if low <= stop <= high]
    return tuple(sorted({round(stop) for stop in (*inside, high)})) if whole else tuple(inside)


def slider(
    settings: Settings,
    key: str,
    stops: Sequence[float],
    names: Sequence[str] = (),
    marks: dict[str, float] | None = None,
) -> Slider:
    setting, value = settings.table[key], settings[key]
    index = min(bisect_left(stops, value), len(stops) - 1)
    places = np.linspace(0, 1, len(stops))
    return Slider(
        key=key,
        label=setting.label,
        help=setting.help,
        stops=[setting.format(stop) for stop in stops],
        index=index,
        text=setting.format(value),
        names=list(names),
        marks={label: float(np.interp(at, stops, places)) for label, at in (marks or {}).items()},
    )


def batch_name(size: float, n_rows: int) -> str:
    return "full batch" if size >= n_rows else "SGD" if size == 1 else "mini-batch"


def batch_slider(settings: Settings, n_rows: int) -> Slider:
    stops = log_stops(1, n_rows, whole=True)
    result = slider(settings, "k", stops, [batch_name(size, n_rows) for size in stops])
    if settings["k"] < n_rows and result.index == len(stops) - 1:
        result.index -= 1  # a typed K just short of n is still a mini-batch
    result.text = str(min(settings["k"], n_rows))
    return result


def even_stops(low: float, high: float, step: float) -> list[float]:
    return [float(f"{stop:.10g}") for stop in np.arange(round(low / step), round(high / step) + 1) * step]


def momentum_sliders(settings: Settings) -> list[Slider]:
    """On the stage only while momentum is on."""
    return [slider(settings, "momentum", even_stops(0.01, 0.99, 0.01))] if settings["momentum"] else []


def iterations_slider(settings: Settings, most: int = MAX_ITERATIONS) -> Slider:
    return slider(settings, "iterations", log_stops(1, most, whole=True))

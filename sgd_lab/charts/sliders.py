"""The stage's sliders: where each can stop, and what is marked on it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sgd_lab.charts.scene import Slider
from sgd_lab.settings import method
from sgd_lab.settings.kinds import Number
from sgd_lab.settings.stops import log_stops
from sgd_lab.settings.values import Settings


@lru_cache(256)
def _texts(stops: tuple[float, ...]) -> list[str]:
    """There are hundreds, and they seldom change."""
    return list(map(Number.format, stops))


def slider(settings: Settings, key: str, stops: Sequence[float], marks: Mapping[str, float] | None = None) -> Slider:
    setting, value, places = settings.table[key], settings[key], np.linspace(0, 1, len(stops))
    return Slider(
        key=key,
        label=setting.label,
        help=setting.help,
        stops=_texts(tuple(stops)),
        index=min(bisect_left(stops, value), len(stops) - 1),
        text=setting.format(value),
        marks={label: float(np.interp(at, stops, places)) for label, at in (marks or {}).items()},
    )


def batch_slider(settings: Settings, n_rows: int) -> Slider:
    stops, size = log_stops(1, n_rows, whole=True), min(settings["k"], n_rows)
    names = ["full batch" if stop == n_rows else "SGD" if stop == 1 else "mini-batch" for stop in stops]
    result = replace(slider(settings, "k", stops), names=names, text=str(size))
    # A typed K just short of n is still a mini-batch.
    return result if size == n_rows else replace(result, index=min(result.index, len(stops) - 2))


def _named_for_a_race(each: Slider, settings: Settings) -> Slider:
    is_one_rule_s = each.key == "momentum" and {"sgd", "nesterov"} <= set(method.rules(settings))
    return replace(each, label="Nesterov's β") if is_one_rule_s else each


def sliders(settings: Settings, *fitted_to_the_data: Slider) -> list[Slider]:
    """Those given, and the others whose stops the table knows, in its order."""
    given, result = {each.key: each for each in fitted_to_the_data}, []
    for key, setting in settings.table.items():
        if not settings.applies(key):
            continue
        if key in given:
            result.append(given[key])
        elif isinstance(setting, Number) and setting.stops:
            is_on_stage = setting.is_on(settings[key]) if setting.switch else setting.place == "stage"
            result += [slider(settings, key, setting.stops)] if is_on_stage else []
    return [_named_for_a_race(each, settings) for each in result]

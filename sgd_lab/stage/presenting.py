"""A scene as presenter mode shows it."""

from dataclasses import replace
from typing import Any

from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Chart, Scene, Trace

THICKER = 1.6
LARGER = 1.3


def _bolder(trace: Trace) -> Trace:
    changed: dict[str, Any] = {}
    for part, measure, factor in (("line", "width", THICKER), ("marker", "size", LARGER)):
        if measure in trace.get(part, {}):
            changed[part] = trace[part] | {measure: factor * trace[part][measure]}
    return trace | changed


def _for_the_back_row(chart: Chart) -> Chart:
    margin = {side: LARGER * pixels for side, pixels in chart.layout["margin"].items()}
    return replace(chart, traces=list(map(_bolder, chart.traces)), layout=chart.layout | {"margin": margin})


def presented(scene: Scene, settings: Settings) -> Scene:
    # Fitting by hand is nothing without its two sliders.
    sliders = [slider for slider in scene.sliders if settings.shows(slider.key) or slider.key in ("slope", "intercept")]
    return replace(
        scene,
        sliders=sliders,
        charts=scene.charts and list(map(_for_the_back_row, scene.charts)),
        timeline=scene.timeline and replace(scene.timeline, hidden=not settings.shows("timeline")),
        verdict=scene.verdict if settings.shows("verdict") or not scene.charts else None,
    )

"""A scene as a class sees it: without the answer while they predict, and large enough for the back row."""

from dataclasses import replace
from typing import Any

from sgd_lab.charts.figures import EXACT
from sgd_lab.charts.scene import Chart, Scene, Trace, Verdict
from sgd_lab.lessons.catalogue import Step
from sgd_lab.lessons.progress import lesson_of, question
from sgd_lab.settings.values import Settings
from sgd_lab.views import by_hand

THICKER = 1.6
LARGER = 1.3
HELD_BACK = Verdict("plain", "Predict first", "The verdict and the results come with the answer.")


def _without_optimum(chart: Chart) -> Chart:
    kept = [trace for trace in chart.traces if (trace.get("line") or trace.get("marker") or {}).get("color") != EXACT]
    return replace(chart, traces=kept)


def _without_answer(scene: Scene, step: Step) -> Scene:
    if "marks" in step.hides:
        scene = replace(scene, sliders=[replace(slider, marks={}) for slider in scene.sliders])
    if "optimum" in step.hides and scene.charts:
        scene = replace(scene, charts=list(map(_without_optimum, scene.charts)))
    return replace(scene, verdict=HELD_BACK) if scene.charts else scene


def _bolder(trace: Trace) -> Trace:
    changed: dict[str, Any] = {}
    for part, measure, factor in (("line", "width", THICKER), ("marker", "size", LARGER)):
        if measure in trace.get(part, {}):
            changed[part] = trace[part] | {measure: factor * trace[part][measure]}
    return trace | changed


def _for_the_back_row(chart: Chart) -> Chart:
    return replace(chart, traces=list(map(_bolder, chart.traces)))


def _is_chosen(key: str, settings: Settings) -> bool:
    """Epochs stand in for the iterations, and a line fitted by hand needs both of its sliders."""
    return settings.shows(key) or (key == "epochs" and settings.shows("iterations")) or by_hand.is_on(settings)


def _presented(scene: Scene, settings: Settings) -> Scene:
    return replace(
        scene,
        sliders=[slider for slider in scene.sliders if _is_chosen(slider.key, settings)],
        charts=scene.charts and list(map(_for_the_back_row, scene.charts)),
        timeline=scene.timeline and replace(scene.timeline, hidden=not settings.shows("timeline"), owns_space=True),
        verdict=scene.verdict if settings.shows("verdict") or not scene.charts else None,
    )


def shown(scene: Scene, settings: Settings) -> Scene:
    if step := question(settings):
        scene = _without_answer(scene, step)
    elif lesson_of(settings) and scene.verdict:  # a cure would answer the next question
        scene = replace(scene, verdict=replace(scene.verdict, cause="", cures=()))
    return _presented(scene, settings) if settings["present"] else scene

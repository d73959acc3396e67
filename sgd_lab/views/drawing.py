"""Data that the visitor draws: the canvas, and what a click or a drag does to the points."""

from dataclasses import replace

import numpy as np

from sgd_lab.charts import figures as f
from sgd_lab.charts.scene import Chart, Click, Scene, Verdict
from sgd_lab.settings.kinds import Point, Points
from sgd_lab.settings.values import Settings
from sgd_lab.views.snapshot import Snapshot

BOX = (-Points.REACH, Points.REACH)
UNDO_STEPS = 50


def box(settings: Settings) -> f.Range | None:
    return BOX if settings["dataset"] == "drawn" else None


def is_editable(settings: Settings) -> bool:
    """A lesson's numbers are those of its points, so a stray click must not change them."""
    return bool(box(settings)) and not settings["lesson"]


def lacking(now: Snapshot) -> str:
    """What must still be drawn before a model can train."""
    data = now.workspace.data
    if not box(now.settings):
        return ""
    if data.task == "regression":
        return "" if len(set(data.X_train[:, 0])) > 1 else "A line needs two points, at different x."
    return "" if len(set(data.y_train)) > 1 else "A boundary needs a point of each class."


def redrawn(settings: Settings, points: tuple[Point, ...], gesture: float | None = None) -> Settings:
    """All the moves of one drag have the same `gesture`, and are undone together."""
    earlier = settings["undo"]
    if points != settings["points"] and not (gesture and earlier and earlier[-1][0] == gesture):
        earlier = (*earlier[-UNDO_STEPS:], (gesture, settings["points"]))
    return settings.choose(points=points, undo=earlier)


def undone(settings: Settings) -> Settings:
    earlier = settings["undo"]
    return settings.choose(points=earlier[-1][1], undo=earlier[:-1]) if earlier else settings


def edited(settings: Settings, click: Click) -> Settings:
    points, tool = list(settings["points"]), settings["tool"]
    x, y = (round(float(np.clip(click[axis], *BOX)), 1) + 0.0 for axis in "xy")
    touched = int(click["point"]) if click["point"] is not None and int(click["point"]) < len(points) else None
    if touched is not None and click.get("drag"):
        points[touched] = (x, y, points[touched][2])
    elif touched is not None and tool == "remove":
        del points[touched]
    elif tool != "remove" and not click.get("drag"):
        if len(points) == Points.MOST:
            return settings.saying(f"The limit is {Points.MOST} drawn points. Remove one first.")
        points.append((x, y, tool.upper()))
    return redrawn(settings, tuple(points), click.get("drag"))


def as_canvas(chart: Chart, now: Snapshot) -> Chart:
    """The chart of the data, with its points made large enough to grab."""
    data = now.workspace.data
    if data.task == "regression":
        places = np.column_stack([data.X_train, data.y_train])
        groups = [("data", np.arange(len(places)), f.DATA, "circle")]
    else:
        places = data.X_train
        groups = [(c, np.flatnonzero(data.y_train == c), f.CLASSES[j], f.SYMBOLS[j]) for j, c in enumerate("AB")]
    points = [
        f.points(name, places[rows, 0], places[rows, 1], color, 12, symbol, ids=list(map(str, rows)))
        for name, rows, color, symbol in groups
    ]
    names = {name for name, *_ in groups}
    traces = [trace for trace in chart.traces if trace.get("meta") not in names] + points
    return replace(chart, traces=traces, pointer="edit" if is_editable(now.settings) else None)


def empty_scene(now: Snapshot, chart_ids: tuple[str, ...]) -> Scene:
    """Empty charts hold the others' places, so that the canvas does not jump when a model appears."""
    data, hidden = now.workspace.data, f.axis("", BOX, visible=False)
    names = [*data.feature_names, data.target_name]
    axes = f.layout(f.axis(names[0], BOX), f.axis(names[1], BOX))
    canvas = Chart(chart_ids[0], "Click to add points", f"There are {len(data.y_train)} so far.", [], axes)
    blanks = [Chart(name, "", "Nothing yet.", [], f.layout(hidden, hidden)) for name in chart_ids[1:]]
    return Scene([as_canvas(canvas, now), *blanks], verdict=Verdict("plain", "Draw some data", lacking(now)))

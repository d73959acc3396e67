"""Data that the visitor draws: the tools, and what a click or a drag does to the points."""

import numpy as np
import streamlit as st

from sgd_core import Dataset
from sgd_lab import figures as f
from sgd_lab.settings import widgets
from sgd_lab.settings.kinds import Points
from sgd_lab.settings.state import Settings
from sgd_lab.stage.component import PointerEvent
from sgd_lab.stage.scene import Chart, Scene, Trace, Verdict

BOX = (-Points.REACH, Points.REACH)


def is_drawn(settings: Settings) -> bool:
    return settings["dataset"] == "drawn"


def is_editable(settings: Settings) -> bool:
    """A lesson's numbers are those of its points, so a stray click must not change them."""
    return is_drawn(settings) and not settings["lesson"]


def _clear(settings: Settings) -> None:
    settings.choose("points", ())
    settings.forget("tool")


def lacking(data: Dataset) -> str:
    """What must still be drawn before a model can train."""
    if data.task == "regression":
        return "" if len(set(data.X_train[:, 0])) > 1 else "A line needs two points, at different x."
    return "" if len(set(data.y_train)) > 1 else "A boundary needs a point of each class."


def tools(settings: Settings) -> None:
    if not is_editable(settings):
        return
    names = {"a": "Add A", "b": "Add B"} if settings.page == "pegasos" else {"a": "Add"}
    names["remove"] = "Remove"
    if settings["tool"] not in names:
        settings.forget("tool")
    with st.container(horizontal=True, vertical_alignment="center", key="tools"):
        bound = widgets.bound(settings, "tool")
        st.segmented_control(
            options=list(names), format_func=names.__getitem__, required=True, label_visibility="collapsed", **bound
        )
        st.button("Clear", on_click=_clear, args=(settings,))
        st.caption(
            f"Click the first chart to use the tool; drag a point to move it. The link holds up to {Points.MOST}."
        )


def edit(settings: Settings, event: PointerEvent) -> None:
    points, tool = list(settings["points"]), settings["tool"]
    x, y = (round(float(np.clip(event[axis], *BOX)), 1) + 0.0 for axis in "xy")
    touched = int(event["point"]) if event["point"] is not None and int(event["point"]) < len(points) else None
    if touched is not None and event.get("dragged"):
        points[touched] = (x, y, points[touched][2])
    elif touched is not None and tool == "remove":
        del points[touched]
    elif tool != "remove" and not event.get("dragged"):
        if len(points) == Points.MOST:
            settings.notices = [f"The limit is {Points.MOST} drawn points. Remove one first."]
            return
        points.append((x, y, tool.upper()))
    settings.choose("points", tuple(points))


def _editable_points(data: Dataset) -> list[Trace]:
    places = data.X_train if data.task == "classification" else np.column_stack([data.X_train, data.y_train])
    groups = [("data", np.arange(len(places)), f.QUIET, "circle")]
    if data.task == "classification":
        groups = [
            (label, np.flatnonzero(data.y_train == label), f.CLASSES[j], f.SYMBOLS[j]) for j, label in enumerate("AB")
        ]
    return [
        f.points(name, places[rows, 0], places[rows, 1], color, 11, symbol, ids=list(map(str, rows)))
        for name, rows, color, symbol in groups
    ]


def make_editable(chart: Chart, data: Dataset, editable: bool = True) -> Chart:
    """The chart of the data, whose first traces are the points, as a canvas."""
    points = _editable_points(data)
    chart.traces[: len(points)] = points
    chart.pointer = "edit" if editable else None
    return chart


def wait_for_points(scene: Scene, data: Dataset, chart_ids: tuple[str, ...]) -> Scene:
    """Empty charts hold the others' places, so that the canvas does not jump when a model appears."""
    names = [*data.feature_names, data.target_name]
    axes = f.layout(f.axis(names[0], BOX), f.axis(names[1], BOX))
    canvas = Chart(chart_ids[0], "Click to add points", f"There are {len(data.y_train)} so far.", [], axes)
    hidden = f.axis("", BOX, visible=False)
    blank = f.layout(hidden, hidden)
    scene.charts = [
        make_editable(canvas, data),
        *(Chart(name, "", "Nothing yet.", [], blank) for name in chart_ids[1:]),
    ]
    scene.verdict = Verdict("plain", "Draw some data", lacking(data))
    return scene

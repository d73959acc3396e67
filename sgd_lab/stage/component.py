"""Mounts the stage in a Streamlit page, and passes its requests on to the settings."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from sgd_lab.settings.state import Settings
from sgd_lab.stage.files import module_url
from sgd_lab.stage.presenting import presented
from sgd_lab.stage.scene import Scene, to_json

PointerEvent = dict[str, Any]  # the chart's id, x and y, and `point` if one was under the pointer

_LOADER = """
export default async function (component) {
  const { mount } = await import(new URL(component.data.module, location.href));
  return mount(component);
}
"""


def show(
    scene: Scene,
    settings: Settings | None = None,
    on_pointer: Callable[[PointerEvent], None] | None = None,
) -> None:
    key = f"stage-{settings.page}" if settings else "stage"

    if settings:
        settings.scene = scene if scene.charts else settings.scene
        scene = presented(scene, settings) if settings["present"] else scene

    def requested() -> None:
        request = st.session_state[key]["request"]
        st.session_state[f"{key} answered"] = request["id"]
        st.session_state[f"{key} moved"] = bool(request["values"] or request["events"])
        if settings and request["values"]:
            settings.read(request["values"])
        if on_pointer:
            for event in request["events"]:
                on_pointer(event)

    # A new address makes Streamlit redraw its whole frame. So that waits for the request that follows a pause.
    is_moving = st.session_state.pop(f"{key} moved", False)
    data = {
        "askAgain": is_moving or bool(scene.waiting),
        "module": module_url(),
        "answered": st.session_state.get(f"{key} answered"),
        "notices": settings.notices if settings else [],
        "scene": to_json(replace(scene, charts=None)),
        "charts": to_json(scene.charts),  # apart, so that the stage can see when they have not changed
    }
    stage = st.components.v2.component("sgd_lab_stage", js=_LOADER, isolate_styles=False)
    stage(key=key, data=data, on_request_change=requested)
    if settings and not is_moving:
        settings.write_link()

"""Mounts the stage in a Streamlit page."""

from typing import Any

import streamlit as st

from sgd_lab.charts.scene import Scene
from sgd_lab.session.visitor import Visitor
from sgd_lab.stage.files import module_url
from sgd_lab.stage.message import message

_LOADER = """
export default async function (component) {
  const { mount } = await import(new URL(component.data.module, location.href));
  return mount(component);
}
"""


def _mount(key: str, data: dict[str, Any]) -> None:
    stage = st.components.v2.component("sgd_lab_stage", js=_LOADER, isolate_styles=False)
    stage(key=key, data={"module": module_url(), **data}, on_catchup_change=lambda: None)


def play(scene: Scene) -> None:
    """A scene with no settings, which needs nothing more from the server."""
    _mount("stage", {"answer": message(scene)})


def show(visitor: Visitor, page: str, version: int, is_waiting: bool) -> None:
    """The stage fetches its own scene. It reruns the fragment that it is in while that is behind, or waiting."""
    _mount(f"stage-{page}", {"token": visitor.token, "page": page, "version": version, "isWaiting": is_waiting})

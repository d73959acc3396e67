"""Mounts the stage in a Streamlit page."""

import streamlit as st

from sgd_lab.session.visitor import Visitor
from sgd_lab.stage.files import module_url

_LOADER = """
export default async function (component) {
  const { mount } = await import(new URL(component.data.module, location.href));
  return mount(component);
}
"""


def show(visitor: Visitor, page: str, version: int, is_waiting: bool) -> None:
    """The stage fetches its own scene. It reruns the fragment that it is in while that is behind, or waiting."""
    stage = st.components.v2.component("sgd_lab_stage", js=_LOADER, isolate_styles=False)
    data = {"module": module_url(), "token": visitor.token, "page": page, "version": version, "isWaiting": is_waiting}
    stage(key=f"stage-{page}", data=data, on_catchup_change=lambda: None)

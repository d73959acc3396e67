"""The parts around the stage that the pages have in common."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from sgd_lab.settings import widgets
from sgd_lab.settings.state import Settings
from sgd_lab.takeaway import downloads, predict
from sgd_lab.workspace import Trial, Workspace


def heading(title: str, settings: Settings, *toggles: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False, width="stretch")
        widgets.show(settings, *toggles)
        st.button(
            "Reset",
            on_click=settings.reset,
            help="Back to the settings that this data opens on.",
            type="tertiary",
        )


def tabs(workspace: Workspace, settings: Settings, trial: Trial | None, results: Callable[[Trial], None]) -> None:
    """What stands under the stage of a training page. Only the open tab is worked out."""
    if trial or (settings.shown and settings.shown.data is not workspace.data):
        settings.shown = trial
    bodies: dict[str, Callable[[Trial], None]] = {
        "Results": results,
        "Predict": partial(predict.show, workspace),
        "Download": partial(downloads.show, workspace),
    }
    containers = st.tabs(list(bodies), key=f"{settings.page}-tab", on_change="rerun")
    for tab, body in zip(containers, bodies.values(), strict=True):
        if tab.open and settings.shown:
            with tab:
                body(settings.shown)

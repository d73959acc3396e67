"""The parts around the stage that the pages have in common."""

from collections.abc import Callable

import streamlit as st

from sgd_lab.settings import widgets
from sgd_lab.settings.state import Settings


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


def tabs(settings: Settings, bodies: dict[str, Callable[[], None]], ready: bool) -> None:
    """Only the open tab is worked out."""
    for tab, body in zip(
        st.tabs(list(bodies), key=f"{settings.page}-tab", on_change="rerun"), bodies.values(), strict=True
    ):
        if tab.open and ready:
            with tab:
                body()

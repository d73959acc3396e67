"""Presenter mode: large type, thick lines, and only the controls that the teacher chose."""

from pathlib import Path

import streamlit as st

from sgd_lab.settings.values import Settings
from sgd_lab.ui import downloads, widgets

PARTS = {
    "formulas": "The formulas",
    "timeline": "The timeline",
    "verdict": "The verdict",
    "step": "This step",
    "results": "The results",
    "pin": "Pin",
}


def _switches(settings: Settings) -> list[str]:
    return widgets.placed(settings, "top", "sidebar", "data", "more", "heading")


def menu(settings: Settings) -> None:
    with st.popover("Present", type="tertiary", icon=":material/slideshow:", key="present", on_change="rerun") as box:
        if not box.open:
            return
        sliders = [
            key for key in widgets.placed(settings, "stage") if settings.table[key].about == "run" and key != "rates"
        ]
        names = {key: settings.table[key].label for key in (*sliders, *_switches(settings))} | PARTS
        bound = widgets.bound(settings, "show", shown=[key for key in settings["show"] if key in names])
        st.multiselect(options=list(names), format_func=names.__getitem__, width=420, **bound)
        with st.container(horizontal=True):
            start = widgets.sending(settings, lambda current: current.choose(present=True))
            st.button("Start presenting", type="primary", on_click=start)
            downloads.playable_page(settings, "offline-menu")


def controls(settings: Settings) -> None:
    """The chosen native controls, and the way out."""
    st.html(Path(__file__).with_name("presenter.css"))
    widgets.show(settings, *filter(settings.shows, _switches(settings)), compact=True)
    leave = widgets.sending(settings, lambda current: current.choose(present=False))
    st.button("Exit", "exit", "Leave presenter mode. Escape does too.", leave)

"""What every page with a stage has: the sidebar, the heading, and the part that keeps up with the sliders."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from sgd_lab.lessons import progress
from sgd_lab.runs.workspace import Refusal
from sgd_lab.settings import pins
from sgd_lab.settings.kinds import Number
from sgd_lab.settings.values import Settings
from sgd_lab.stage import component
from sgd_lab.text import literal
from sgd_lab.ui import data_choice, lesson, presenter, widgets
from sgd_lab.ui.navigation import page
from sgd_lab.ui.widgets import sending, visitor
from sgd_lab.views.snapshot import Snapshot

FOLDS = {"data": "Data options", "more": "More options"}


def _sidebar(now: Snapshot) -> None:
    settings = now.settings
    widgets.show(settings, *widgets.placed(settings, "top"))
    if now.data:
        data_choice.describe(now)
    if now.missing:
        return
    widgets.show(settings, *widgets.placed(settings, "sidebar"))
    for place, label in FOLDS.items():
        if keys := list(filter(settings.applies, widgets.placed(settings, place))):
            with st.expander(label, key=f"{settings.page}-fold-{place}", on_change="rerun") as fold:
                if fold.open:
                    widgets.show(settings, *keys)


def _heading(title: str, settings: Settings) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(lesson.title(settings) or title, anchor=False, width="stretch")
        if not settings["present"]:
            widgets.show(settings, *widgets.placed(settings, "heading"))
        if "pin" in settings.table and settings.shows("pin"):
            label = "Unpin" if settings["pin"] else "Pin this run"
            hint = "Keep this run as a ghost while the sliders move."
            st.button(label, "pin", hint, sending(settings, pins.toggled), type="tertiary", icon=":material/keep:")
        if settings["present"]:
            presenter.controls(settings)
        else:
            presenter.menu(settings)
            hint = "Back to how this data, or this step of the lesson, opens."
            st.button("Reset", help=hint, on_click=sending(settings, progress.reset), type="tertiary")


def open_page(name: str, title: str, formulas: Callable[[Settings], str] | None = None) -> Snapshot:
    with st.spinner("Getting the data ready…"):
        now, _ = visitor().snapshot(name)
    if not now.settings["present"]:
        with st.sidebar:
            _sidebar(now)
    _heading(title, now.settings)
    lesson.show(now.settings)
    if now.missing:
        st.warning(literal(now.missing))
        st.page_link(page("data"), label="Go to Your data", icon=":material/upload:")
    elif formulas and _has_room_for_formulas(now.settings):
        st.container(key="formulas").markdown(formulas(now.settings))
    return now


def _has_room_for_formulas(settings: Settings) -> bool:
    """A lesson on one step has them in its arithmetic, and a line fitted by hand has no rule."""
    is_about_a_step = settings["lesson"] and settings.get("tab") == "step"
    return settings.shows("formulas") and not is_about_a_step and not (settings.applies("hand") and settings["hand"])


def equations(lines: list[str]) -> None:
    """As inline mathematics, which can wrap."""
    st.container(key="equations").markdown("\n\n".join(f"${line.strip()}$" for line in lines))


def _off_stage(settings: Settings) -> dict[str, Any]:
    """What the page shows outside its live part."""
    return {
        key: setting.is_on(settings[key]) if isinstance(setting, Number) and setting.switch else settings[key]
        for key, setting in settings.table.items()
        if setting.place != "stage"
    }


def stage(
    opened: Snapshot, below: Callable[[Snapshot], None], between: Callable[[Settings], None] | None = None
) -> None:
    """What is `below` the stage follows its sliders. What is `between` does not pay to be redrawn."""
    name, drawn_with, upper = opened.settings.page, _off_stage(opened.settings), st.container()
    if between and not opened.missing:
        between(opened.settings)
    lower = st.container()

    @st.fragment
    def live() -> None:
        now, version = visitor().snapshot(name)
        if _off_stage(now.settings) != drawn_with:
            st.rerun()
        with lower.container():
            try:
                if not now.missing:
                    below(now)
            except Refusal:
                st.caption("There are no results, as these settings were not run.")
        component.show(visitor(), name, version, bool(now.work.waiting))

    with upper:
        live()

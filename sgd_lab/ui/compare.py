"""The Compare page's native controls, and its table."""

from functools import partial
from typing import Literal

import streamlit as st

from sgd_lab.lessons.progress import question
from sgd_lab.models import model_of
from sgd_lab.text import literal
from sgd_lab.ui import widgets
from sgd_lab.ui.downloads import csv_button
from sgd_lab.views.compare import page, plan, series, studies
from sgd_lab.views.snapshot import Snapshot


def controls(now: Snapshot) -> None:
    settings = now.settings
    if settings["present"]:
        return
    if not settings["lesson"]:
        with st.container(horizontal=True, gap="xsmall"):
            for name in studies.STUDIES:
                kind: Literal["primary", "secondary"] = "primary" if studies.is_open(settings, name) else "secondary"
                open_it = widgets.sending(settings, partial(studies.opened, name=name))
                st.button(literal(studies.label(settings, name)), on_click=open_it, type=kind)
    with st.container(horizontal=True, vertical_alignment="bottom", key="sweep"):
        widgets.show(settings, "vary")
        st.text_input(**widgets.bound(settings, "values", ", ".join(settings["values"]), plan.retyped))
        widgets.show(settings, "curve", "part", "x")


def results(now: Snapshot) -> None:
    if not now.settings.shows("results") or question(now.settings):
        return
    if compared := page.results(now, plan.of(now.workspace, now.settings))[0]:
        st.html(series.table(compared, model_of(now.settings).score))
        csv_button("Download the results", "comparison.csv", lambda: series.every_curve(compared, now.settings["seed"]))

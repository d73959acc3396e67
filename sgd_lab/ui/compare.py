"""The Compare page's native controls, and its table."""

import streamlit as st

from sgd_lab.lessons.progress import question
from sgd_lab.models import model_of
from sgd_lab.settings.values import Settings
from sgd_lab.ui import widgets
from sgd_lab.ui.downloads import csv_button
from sgd_lab.views.compare import page, plan, series, studies
from sgd_lab.views.snapshot import Snapshot


def _studies(settings: Settings) -> None:
    def open_it(name: str | None) -> None:
        if name:
            widgets.visitor().change(settings.page, lambda old: studies.opened(old, name))

    labels = {name: studies.label(settings, name) for name in studies.STUDIES}
    showing = widgets.showing(
        "study", next((name for name in labels if studies.is_open(settings, name)), None), open_it
    )
    st.selectbox("Study", list(labels), None, labels.__getitem__, placeholder="Choose a ready-made one", **showing)


def controls(now: Snapshot) -> None:
    settings = now.settings
    if settings["present"]:
        return
    with st.container(horizontal=True, vertical_alignment="bottom", key="sweep"):
        if not settings["lesson"]:
            _studies(settings)
        widgets.show(settings, "vary")
        st.text_input(**widgets.bound(settings, "values", ", ".join(settings["values"]), plan.retyped))
        widgets.show(settings, "curve", "part", "x")


def results(now: Snapshot) -> None:
    if not now.settings.shows("results") or question(now.settings):
        return
    if compared := page.results(now, plan.of(now.workspace, now.settings))[0]:
        st.container(key="results").html(series.table(compared, model_of(now.settings).score))
        csv_button("Download the results", "comparison.csv", lambda: series.every_curve(compared, now.settings["seed"]))

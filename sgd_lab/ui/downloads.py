"""The Download tab."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from sgd_core import DataError
from sgd_lab.models import model_of
from sgd_lab.runs.run import Run
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings.values import Settings
from sgd_lab.stage import offline
from sgd_lab.ui.widgets import visitor
from sgd_lab.views import pipeline
from sgd_lab.views.exports import files, predictions
from sgd_lab.views.exports.script import FILE_NAME, of_a_walk, script
from sgd_lab.views.snapshot import Snapshot

PASTED_LINES_SHOWN = 100


def _button(label: str, name: str, make: Callable[[], str | bytes], **options: Any) -> None:
    """The file is made only on a click."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:", **options)


def csv_button(label: str, name: str, make: Callable[[], pd.DataFrame]) -> None:
    _button(label, name, lambda: files.to_csv(make()), mime="text/csv")


def playable_page(settings: Settings, key: str) -> None:
    owner, hint = visitor(), "One HTML file that plays this run offline, for slides and course pages."

    def make() -> str:
        return offline.page(pipeline.scene(owner.snapshot(settings.page, at_once=True)[0]))

    _button("Playable page", "sgd_run.html", make, mime="text/html", key=key, help=hint)


def walk_script() -> None:
    owner = visitor()
    _button(
        "Python script",
        FILE_NAME,
        lambda: of_a_walk(owner.settings("gradient-descent")),
        mime="text/x-python",
        type="tertiary",
    )


def _predictions_button(workspace: Workspace, run: Run) -> None:
    try:
        predictions.require_sound(run)
    except DataError as reason:
        st.button("Predictions", disabled=True, help=str(reason), icon=":material/download:")
    else:
        csv_button("Predictions", "predictions.csv", lambda: predictions.for_the_data(workspace, run))


def show(now: Snapshot, run: Run) -> None:
    workspace = now.workspace
    with st.container(horizontal=True):
        _predictions_button(workspace, run)
        if columns := model_of(now.settings).coefficients(run):
            csv_button("Coefficients", "coefficients.csv", lambda: files.coefficients(run, columns))
        csv_button("History", "history.csv", lambda: files.history(run))
        _button("Python script", FILE_NAME, lambda: script(now.settings, workspace, run), mime="text/x-python")
        playable_page(now.settings, "offline-tab")
    st.caption(
        "Each chart has PNG and SVG buttons, which appear when you point at it. "
        "In the tables, text that a spreadsheet would run as a formula gets an apostrophe in front."
    )
    st.code(script(now.settings, workspace, run, PASTED_LINES_SHOWN))

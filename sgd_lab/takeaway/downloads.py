"""The Download tab."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from sgd_core import DataError
from sgd_lab.settings.state import Settings
from sgd_lab.takeaway import files, offline, predictions
from sgd_lab.takeaway.script import FILE_NAME, script
from sgd_lab.workspace import Trial, Workspace

PASTED_LINES_SHOWN = 100


def csv_button(label: str, name: str, make: Callable[[], pd.DataFrame]) -> None:
    """The file is made only on a click."""
    st.download_button(
        label, lambda: files.to_csv(make()), name, "text/csv", on_click="ignore", icon=":material/download:"
    )


def _predictions_button(workspace: Workspace, trial: Trial) -> None:
    try:
        predictions.require_sound(trial)
    except DataError as reason:
        st.button("Predictions", disabled=True, help=str(reason), icon=":material/download:")
    else:
        csv_button("Predictions", "predictions.csv", lambda: predictions.for_the_data(workspace, trial))


def show(workspace: Workspace, settings: Settings, trial: Trial) -> None:
    with st.container(horizontal=True):
        _predictions_button(workspace, trial)
        if not trial.is_kernel:
            csv_button("Coefficients", "coefficients.csv", lambda: files.coefficients(trial))
        csv_button("History", "history.csv", lambda: files.history(trial))
        st.download_button(
            "Python script",
            lambda: script(workspace, trial),
            FILE_NAME,
            "text/x-python",
            on_click="ignore",
            icon=":material/code:",
        )
        offline.button(settings, "offline-tab")
    st.caption(
        "Each chart has PNG and SVG buttons, which appear when you point at it. "
        "In the tables, text that a spreadsheet would run as a formula gets an apostrophe in front."
    )
    st.code(script(workspace, trial, PASTED_LINES_SHOWN))

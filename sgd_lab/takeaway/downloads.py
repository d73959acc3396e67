"""The Download tab."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from sgd_lab.settings.state import Settings
from sgd_lab.takeaway import files, offline
from sgd_lab.workspace import Trial, Workspace


def csv_button(label: str, name: str, make: Callable[[], pd.DataFrame]) -> None:
    """The file is made only on a click."""
    st.download_button(
        label, lambda: files.to_csv(make()), name, "text/csv", on_click="ignore", icon=":material/download:"
    )


def show(workspace: Workspace, settings: Settings, trial: Trial) -> None:
    script = files.script(workspace, trial)
    with st.container(horizontal=True):
        csv_button("Predictions", "predictions.csv", lambda: files.predictions(trial))
        if not trial.is_kernel:
            csv_button("Coefficients", "coefficients.csv", lambda: files.coefficients(trial))
        csv_button("History", "history.csv", lambda: files.history(trial))
        st.download_button(
            "Python script", lambda: script, "sgd_run.py", "text/x-python", on_click="ignore", icon=":material/code:"
        )
        offline.button(settings, "offline-tab")
    st.caption("Each chart has PNG and SVG buttons, which appear when you point at it.")
    st.code(script)

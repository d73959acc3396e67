"""Linear regression by gradient descent."""

from functools import partial

import streamlit as st

from sgd_lab import frame
from sgd_lab.data_choice import choose_data
from sgd_lab.regression import results
from sgd_lab.regression.scene import build, start_at_click
from sgd_lab.settings import table, widgets
from sgd_lab.settings.state import page_settings
from sgd_lab.stage import component as stage

settings = page_settings("regression", table.REGRESSION)
workspace = choose_data(settings, "regression")
with st.sidebar:
    widgets.show(settings, "schedule", "standardize")
    with st.expander("More options"):
        widgets.show(settings, "init", "stop", "seed")
frame.heading("Regression by gradient descent", settings, "log")


@st.fragment
def live() -> None:
    scene, trial = build(workspace, settings)
    rival = results.rival(scene, trial.rows) if trial else None
    stage.show(scene, settings, partial(start_at_click, workspace, settings))
    frame.tabs(workspace, settings, trial, partial(results.show, rival_weights=rival))


live()

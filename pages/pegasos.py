"""A support vector machine, trained by PEGASOS."""

import streamlit as st

from sgd_lab import frame
from sgd_lab.data_choice import choose_data
from sgd_lab.pegasos import results
from sgd_lab.pegasos.scene import build
from sgd_lab.settings import table, widgets
from sgd_lab.settings.state import page_settings
from sgd_lab.stage import component as stage

settings = page_settings("pegasos", table.PEGASOS)
workspace = choose_data(settings, "classification")
with st.sidebar:
    widgets.show(settings, "standardize", "projection", "bias", "balanced")
    with st.expander("More options"):
        widgets.show(settings, "seed")
frame.heading("PEGASOS: a support vector machine", settings, "log")


@st.fragment
def live() -> None:
    scene, trial = build(workspace, settings)
    stage.show(scene, settings)
    frame.tabs(workspace, settings, trial, results.show)


live()

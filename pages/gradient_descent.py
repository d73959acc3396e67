"""Gradient descent on a function, with no data."""

import streamlit as st

from sgd_lab.ui import downloads, frame
from sgd_lab.views import walk_step
from sgd_lab.views.snapshot import Snapshot


def arithmetic(now: Snapshot) -> None:
    if now.settings.shows("step"):
        frame.equations(walk_step.this_step(now.settings))


now = frame.open_page("gradient-descent", "Gradient descent", formulas=walk_step.rule)
frame.stage(now, below=arithmetic)
if not now.settings["present"]:
    with st.sidebar:
        downloads.walk_script()

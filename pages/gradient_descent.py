"""Gradient descent on a function, with no data."""

import streamlit as st

from sgd_core.landscapes import LANDSCAPES
from sgd_lab.ui import frame
from sgd_lab.views.landscape import this_step
from sgd_lab.views.snapshot import Snapshot


def arithmetic(now: Snapshot) -> None:
    if now.settings.shows("step"):
        st.latex(this_step(now.settings))


now = frame.open_page("gradient-descent", "Gradient descent")
st.sidebar.markdown(f"$f = {LANDSCAPES[now.settings['function']].formula}$")
st.sidebar.markdown("A plain step goes against the slope, by the learning rate $r$ times that slope.")
frame.stage(now, below=arithmetic)

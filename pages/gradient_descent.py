"""Gradient descent on a function, with no data."""

from functools import partial

import streamlit as st

from sgd_core.landscapes import LANDSCAPES
from sgd_lab import frame
from sgd_lab.landscape.scene import build, open_function, start_at_click
from sgd_lab.settings import table, widgets
from sgd_lab.settings.state import page_settings
from sgd_lab.stage import component as stage

settings = page_settings("gradient-descent", table.GRADIENT_DESCENT)
open_function(settings)
shape = LANDSCAPES[settings["function"]]
with st.sidebar:
    widgets.show(settings, "function")
    st.markdown(f"$f = {shape.formula}$")
    st.markdown("Each step goes against the slope, by the learning rate $r$ times that slope:")
    st.latex(r"x \leftarrow x - r \, f'(x)")
    widgets.momentum_switch(settings)
    with st.expander("More options"):
        widgets.show(settings, "seed")
frame.heading("Gradient descent", settings, *["surface"] * (len(shape.box) == 2))


@st.fragment
def live() -> None:
    scene = build(settings)[0]
    stage.show(scene, settings, partial(start_at_click, settings))


live()

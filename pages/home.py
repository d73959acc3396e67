"""What SGD Lab is, a run to play with, and the lessons."""

import streamlit as st

from sgd_lab.stage import component
from sgd_lab.ui import lesson_cards
from sgd_lab.ui.widgets import visitor

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium", key="welcome"):
    st.title("SGD Lab", anchor=False, width="content")
    st.markdown("Stochastic gradient descent learns from a few rows at a time. Drag the slider, and watch it learn.")
component.show(visitor(), "home", visitor().version, is_waiting=False)

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium", key="lessons"):
    st.header("Lessons", anchor=False, width="content")
    st.markdown("Each asks you to predict, then answers on the real page. A unit makes one lecture.")
lesson_cards.show()

"""What SGD Lab is, and the way into each page."""

import streamlit as st

from sgd_lab.navigation import PAGES, page
from sgd_lab.regression.example import example
from sgd_lab.settings.state import page_settings
from sgd_lab.stage import component as stage

page_settings("home", {})
st.title("SGD Lab", anchor=False)
st.markdown(
    "Stochastic gradient descent learns from a few rows at a time. Here you can watch it do so on real data, "
    "change it as it runs, and see every run beside the exact answer."
)
with st.container(key="example"):
    st.fragment(stage.show)(example())

ways_in = {name: about for name, (_, about) in PAGES.items() if about}
for column, (name, about) in zip(st.columns(len(ways_in), border=True), ways_in.items(), strict=True):
    column.page_link(page(name), icon=":material/arrow_forward:", icon_position="right")
    column.caption(about)

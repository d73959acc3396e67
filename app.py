"""Start SGD Lab with `streamlit run app.py`."""

import streamlit as st

from sgd_lab.navigation import show_page
from sgd_lab.server import lifespan, routes

app = st.App(show_page, routes=routes(), lifespan=lifespan)

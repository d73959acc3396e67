"""Start SGD Lab with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from sgd_lab.server.startup import lifespan, uncompressed
from sgd_lab.stage.files import routes
from sgd_lab.ui.navigation import show_page

app = st.App(show_page, routes=routes(), middleware=[Middleware(uncompressed)], lifespan=lifespan)

"""The list of pages, and the frame around each."""

from pathlib import Path

import streamlit as st

from sgd_lab import APP_FOLDER, WEB_FOLDER
from sgd_lab.ui.widgets import visitor

PAGES = {
    "home": "Home",
    "gradient-descent": "Gradient descent",
    "regression": "Regression",
    "pegasos": "PEGASOS",
    "compare": "Compare",
    "data": "Your data",
}


def page(name: str) -> st.Page:
    script = APP_FOLDER / "pages" / f"{name.replace('-', '_')}.py"
    return st.Page(script, title=PAGES[name], url_path=name, default=name == "home")


@st.fragment(run_every=24 * 60 * 60)
def _rerun_on_reconnecting() -> None:
    """Streamlit reruns a page after a server restart only if it has a timer. Otherwise its sliders would be dead."""


def show_page() -> None:
    st.set_page_config(layout="wide", page_icon=WEB_FOLDER / "icon.svg", initial_sidebar_state=270)
    current = st.navigation([page(name) for name in PAGES], position="top")
    st.set_page_config(page_title=f"{current.title} · SGD Lab")
    st.html(Path(__file__).with_name("streamlit.css"))
    _rerun_on_reconnecting()
    name = current.url_path or "home"
    if (wanted := visitor().arrive(name, st.query_params.to_dict())) != name:
        st.switch_page(page(wanted))
    current.run()

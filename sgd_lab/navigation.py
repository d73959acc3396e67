"""The list of pages, and the frame around each."""

import streamlit as st

from sgd_lab import APP_FOLDER, WEB_FOLDER

PAGES = {
    "home": ("Home", ""),
    "regression": ("Regression", "Fit a line. See what the learning rate and the batch size do."),
    "pegasos": ("PEGASOS", "Train a support vector machine. See what λ does to the margin."),
}

_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 3.9rem 1.5rem 3rem; max-width: 130rem; }
[data-testid="stSidebarHeader"] { height: 2.5rem; margin: 0; }
[data-testid="stStatusWidget"] { display: none; }
[data-stale="true"] { opacity: 1 !important; transition: none !important; }  /* no flicker while a run is due */
.st-key-example .sgd-stage { --chart-height: clamp(13em, 100vh - 33em, 26em); }
h1 { font-size: 1.55rem !important; padding: 0 !important; }
</style>"""


def page(name: str) -> st.Page:
    script = APP_FOLDER / "pages" / f"{name.replace('-', '_')}.py"
    return st.Page(script, title=PAGES[name][0], url_path=name, default=name == "home")


def show_page() -> None:
    st.set_page_config(layout="wide", page_icon=WEB_FOLDER / "icon.svg", initial_sidebar_state=270)
    current = st.navigation([page(name) for name in PAGES], position="top")
    st.set_page_config(page_title=f"{current.title} · SGD Lab")
    st.html(_STYLE)
    current.run()

"""Where the browser finds the stage's JavaScript. All of it comes from this server."""

from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import streamlit as st

PLOTLY_FILE = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
PLOTLY_NAME = f"plotly-{version('plotly')}.js"


def stage_url(name: str) -> str:
    parts = (st.get_option("server.baseUrlPath").strip("/"), "stage", name)
    return "/" + "/".join(filter(None, parts))

"""A file uploader that hands its file over, and is then empty again.

Streamlit's own forgets its file whenever it is off the screen, and reports a replaced file as a removed one.
"""

from collections.abc import Callable

import streamlit as st

from sgd_lab.runs.source import File
from sgd_lab.server.internals import release_uploaded_files


def uploader(label: str, take: Callable[[File], None]) -> None:
    taken = st.session_state.get("files taken", 0)
    key = f"uploader {taken}"  # only a new key empties one

    def hand_over() -> None:
        if file := st.session_state[key]:
            take(File(file.name, file.getvalue()))
            st.session_state["files taken"] = taken + 1
            release_uploaded_files()

    st.file_uploader(label, key=key, on_change=hand_over)

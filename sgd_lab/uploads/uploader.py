"""A file uploader whose file outlives it. Streamlit's own forgets its file whenever it is off the screen."""

from collections.abc import Callable

import streamlit as st

from sgd_lab.uploads.source import File
from sgd_lab.visitors import release_uploaded_files


def uploader(label: str, name: str, given: Callable[[File], None], taken_back: Callable[[], None]) -> None:
    key = f"{name} {generation()}"

    def changed() -> None:
        if file := st.session_state[key]:
            given(File(file.name, file.getvalue()))
        else:
            taken_back()

    st.file_uploader(label, key=key, on_change=changed)


def generation() -> int:
    """Part of the key of any box that holds a visitor's data. Only a new key empties one."""
    return st.session_state.get("uploader generation", 0)


def empty_uploaders() -> None:
    st.session_state["uploader generation"] = generation() + 1
    release_uploaded_files()

"""The ways in for a visitor's data, and the way out."""

import streamlit as st

from sgd_lab.runs.source import File, Request
from sgd_lab.server.internals import release_old_callbacks
from sgd_lab.session.desk import Desk
from sgd_lab.text import literal
from sgd_lab.ui.upload import example
from sgd_lab.ui.upload.uploader import uploader

_FORMATS = "CSV or other text, Excel, ODS, Parquet, ARFF or LIBSVM; gz, bz2 and zip too"


def take_file(desk: Desk) -> None:
    def pasted() -> None:
        if (text := st.session_state["cells"]).strip():
            desk.ask(Request(File.of_cells("Pasted text", text)))
        else:
            st.toast("The box is empty. Paste some cells into it first.")

    if not desk.draft:
        release_old_callbacks()
    file_tab, paste_tab = st.tabs(["Upload a file", "Paste cells"])
    with file_tab:
        uploader(_FORMATS, lambda file: desk.ask(Request(file)))
    with paste_tab.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet", key="cells")
        st.form_submit_button("Use these cells", on_click=pasted)


def invite(desk: Desk) -> None:
    """For the empty page."""
    st.markdown(
        "**What will happen**\n"
        "1. The table is found in your file and tidied. You see what was done, and any guess has a switch.\n"
        "2. A column is suggested to predict, and the rest to predict it from. You can change both.\n"
        "3. One click trains a model. You can then predict for new rows, and download the results and a script."
    )
    st.button("Try an untidy example", on_click=lambda: desk.ask(Request(example.untidy_example())))
    st.caption(example.ABOUT)


def remove_button(desk: Desk, file: File, key: str) -> None:
    def remove() -> None:
        desk.remove(file)
        st.session_state["cells"] = ""

    st.button("Remove", key=key, on_click=remove, help=literal(f"Forget {file.name}, here and on every page."))

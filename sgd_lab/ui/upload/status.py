"""What became of the latest file: ready, in doubt, or refused."""

import streamlit as st

from sgd_core.data.reading.options import counted
from sgd_lab.session.desk import Desk, Draft
from sgd_lab.session.upload import Upload
from sgd_lab.settings.values import Settings
from sgd_lab.text import literal
from sgd_lab.ui.navigation import PAGES, page
from sgd_lab.ui.upload import intake
from sgd_lab.ui.widgets import visitor


def refused(desk: Desk, draft: Draft) -> None:
    file = draft.request.file
    kept = f" The last data that worked, from {desk.upload.name}, is still in use." if desk.upload else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.error(literal(f"{file.name}: {draft.error}{kept}"))
        if desk.upload:
            st.button("Go back to it", on_click=desk.go_back)
        else:
            intake.remove_button(desk, file, "remove-draft")


def _on_the_upload(settings: Settings) -> Settings:
    """A page that is waiting for its upload keeps its settings. Otherwise it opens afresh."""
    return settings if settings["dataset"] == "upload" else Settings(settings.page).choose(dataset="upload")


def ready(desk: Desk, upload: Upload) -> None:
    data = upload.chosen.data
    name = "regression" if data.task == "regression" else "pegasos"
    size = f"{counted(len(data.y_train) + len(data.y_test), 'row')} and {counted(len(data.feature_names), 'feature')}"
    if len(data.feature_columns) not in (0, len(data.feature_names)):
        size += f" from {counted(len(data.feature_columns), 'column')}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.success(literal(f"{upload.name} is ready: {size}, to predict {data.target_name}."))
        if st.button(f"Train on the {PAGES[name][0]} page", type="primary"):
            visitor().change(name, _on_the_upload)
            st.switch_page(page(name))
        intake.remove_button(desk, upload.request.file, "remove-upload")


def doubts(draft: Draft) -> list[str]:
    named = list(draft.table.reading.doubts.values()) if draft.table else []
    for doubt in named:
        st.warning(literal(f"{doubt} If that is wrong, change it under “How the file is read”."))
    return named

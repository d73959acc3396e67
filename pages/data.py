"""From a visitor's own file to a dataset."""

import streamlit as st

from sgd_lab.navigation import PAGES, page
from sgd_lab.settings.state import link_to_upload, page_settings
from sgd_lab.text import literal
from sgd_lab.uploads import controls, preview
from sgd_lab.uploads.upload import uploaded

page_settings("data", {})
st.title("Your data", anchor=False)
st.caption("A file stays in this server's memory while your tab is open. It is never saved, or shown to anyone else.")
draft = controls.take_file()
if draft is None:
    st.stop()

status = st.empty()
if not draft.is_settled:
    draft.settle(status.progress)
with status.container():
    if draft.error:
        kept = f" Still in use: {uploaded().name}, as it was." if "upload" in st.session_state else ""
        st.error(literal(f"{draft.name}: {draft.error}{kept}"))
    else:
        data = uploaded().chosen.data
        name = "regression" if data.task == "regression" else "pegasos"
        with st.container(horizontal=True, vertical_alignment="center"):
            rows, features = len(data.y_train) + len(data.y_test), len(data.feature_names)
            st.success(
                literal(
                    f"{draft.name} is ready: {rows:,} rows and {features:,} features, to predict {data.target_name}."
                )
            )
            if st.button(f"Train on the {PAGES[name][0]} page", type="primary"):
                st.switch_page(page(name), query_params=link_to_upload(name))
    doubts = draft.table.reading.doubts.values() if draft.table else []
    for doubt in doubts:
        st.warning(literal(f"{doubt} If that is wrong, change it under “How the file is read”."))

with st.expander("How the file is read", expanded=bool(doubts or draft.options or not draft.table or draft.sheets[1:])):
    controls.reading_options(draft)
if draft.table:
    controls.learning_choices(draft, draft.table)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        preview.show(draft.table)
    notes = draft.table.notes if draft.error else data.notes
    right.markdown("**What was done**")
    right.markdown("\n".join(f"- {literal(note)}" for note in notes[:60]))

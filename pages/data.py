"""From a visitor's own file to a dataset."""

import streamlit as st

from sgd_lab.ui.upload import intake, learning_choices, preview, reading_options, status
from sgd_lab.ui.widgets import visitor

st.title("Your data", anchor=False)
st.caption("A file stays in this server's memory while your tab is open. It is never saved, or shown to anyone else.")
desk = visitor().desk
intake.take_file(desk)
if not (draft := desk.draft):
    intake.invite(desk)
    st.stop()

messages = st.empty()
desk.settle(messages.progress)
upload = desk.upload
with messages.container():
    if draft.error:
        status.refused(desk, draft)
    elif upload:
        status.ready(desk, upload)
        learning_choices.warn_of_giveaways(desk, upload.request, upload.chosen.data)
    doubts = status.doubts(draft)

needs_a_look = bool(doubts or draft.error or draft.request.options or draft.sheets[1:])
with st.expander("How the file is read", expanded=needs_a_look):
    reading_options.show(desk, draft)

if draft.table and draft.error:  # another choice may mend it
    learning_choices.show(desk, draft.request, draft.table, None)
    preview.show(draft.table, draft.table.notes)
elif upload:
    if draft.error:
        status.ready(desk, upload)
    learning_choices.show(desk, upload.request, upload.table, upload.chosen.data)
    preview.show(upload.table, upload.chosen.data.notes)

"""What the sidebar says about the data, and the controls that shape it."""

import streamlit as st

from sgd_lab.settings.datasets import CATALOGUE
from sgd_lab.settings.values import Settings
from sgd_lab.text import literal
from sgd_lab.ui import widgets
from sgd_lab.ui.widgets import sending, visitor
from sgd_lab.views import drawing
from sgd_lab.views.data import all_features
from sgd_lab.views.snapshot import Snapshot

FEATURES_LISTED = 200


def describe(now: Snapshot) -> None:
    settings, data, origin = now.settings, now.workspace.data, now.workspace.origin
    about = CATALOGUE[settings["dataset"]].about
    if drawing.box(settings):
        st.caption(about)
        return
    if origin:
        name = origin.request.file.name
        about = literal(f"{name}, predicting {data.target_name}. A link to this page does not carry the file.")
    st.caption(f"{about} {len(data.y_train):,} training rows, {len(data.y_test):,} test rows.")
    for giveaway in data.giveaways[:1]:
        if set(giveaway.columns) <= set(data.feature_columns):
            st.warning(literal(giveaway.text))
    whole = all_features(settings, visitor().own_data)
    if (1 if data.task == "regression" else 2) < whole.n_features <= FEATURES_LISTED:
        names = dict(enumerate(whole.data.feature_names, 1))
        bound = widgets.bound(settings, "features")
        st.multiselect(options=list(names), format_func=names.__getitem__, placeholder="All features", **bound)


def drawing_tools(settings: Settings) -> None:
    if not drawing.is_editable(settings):
        return
    names = {"a": "Add A", "b": "Add B"} if settings.page == "pegasos" else {"a": "Add"}
    names["remove"] = "Remove"
    with st.container(horizontal=True, vertical_alignment="center", key="tools"):
        bound = widgets.bound(settings, "tool", shown=settings["tool"] if settings["tool"] in names else "a")
        st.segmented_control(
            options=list(names), format_func=names.__getitem__, required=True, label_visibility="collapsed", **bound
        )
        st.button("Undo", on_click=sending(settings, drawing.undone))
        st.button("Clear", on_click=sending(settings, lambda old: drawing.redrawn(old, ()).without("tool")))
        st.caption("Click the data's chart to use the tool, or drag a point to move it.")

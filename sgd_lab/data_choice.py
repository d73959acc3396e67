"""The sidebar's choice of data, and the workspace that it leads to."""

import streamlit as st

from sgd_core import generate, load_sample
from sgd_core.data.dataset import Task
from sgd_core.data.generators import GENERATORS
from sgd_lab.catalogue import CATALOGUE
from sgd_lab.memo import Memo
from sgd_lab.openings import opening_settings
from sgd_lab.settings import widgets
from sgd_lab.settings.state import Settings
from sgd_lab.workspace import Workspace

FEATURES_LISTED = 200
SHARED_CELLS = 30_000_000

# Built-in data is the same for every visitor, so they share it. No entry counts for under a fortieth.
_shared = Memo(SHARED_CELLS, lambda workspace: max(workspace.data.X_train.size, SHARED_CELLS // 40))


def _built_in(name: str, task: Task, rows: int, noise: float) -> Workspace:
    if name in GENERATORS:
        return _shared.get((name, rows, noise), lambda: Workspace(generate(name, rows, noise)))
    return _shared.get((name, task), lambda: Workspace(load_sample(name, task)))


def open_data(settings: Settings, task: Task) -> tuple[Workspace, Workspace]:
    """The chosen dataset, whole and cut to the chosen features. The settings learn what it opens on."""
    name = settings["dataset"]
    settings.opening = given = CATALOGUE[name].openings[task]
    whole = _built_in(name, task, settings["rows"], settings["noise"])
    if max(settings["features"], default=0) > whole.n_features:
        settings.notices.append(f"Ignored the choice of features: this dataset has {whole.n_features}.")
        settings.forget("features")
    workspace = whole.with_features(tuple(dict.fromkeys(position - 1 for position in settings["features"])))
    if settings["features"] != given.get("features", ()):  # the catalogue's settings are for its own features
        given = {"features": given.get("features", ())}
    settings.opening = given if "iterations" in given else opening_settings(workspace) | given
    return whole, workspace


def choose_data(settings: Settings, task: Task) -> Workspace:
    """Show the data controls, and return the data they stand for."""
    widgets.show(settings, "dataset")
    whole, workspace = open_data(settings, task)
    name, data = settings["dataset"], workspace.data
    st.caption(f"{CATALOGUE[name].about} {len(data.y_train):,} training rows, {len(data.y_test):,} test rows.")
    if name in GENERATORS:
        sizes = sorted({20, 50, 100, 300, 1_000, 3_000, 10_000, 100_000, 1_000_000, settings["rows"]})
        st.select_slider(options=sizes, format_func="{:,}".format, **widgets.bound(settings, "rows"))
        widgets.show(settings, "noise")
    if (1 if task == "regression" else 2) < whole.n_features <= FEATURES_LISTED:
        names = dict(enumerate(whole.data.feature_names, 1))
        bound = widgets.bound(settings, "features", tuple)
        st.multiselect(options=list(names), format_func=names.__getitem__, placeholder="All features", **bound)
    return workspace

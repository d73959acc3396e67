"""The sidebar's choice of data, and the workspace that it leads to."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from sgd_core import DataError, Dataset, from_points, generate, load_rcv1, load_sample, synthetic_corpus
from sgd_core.data import rcv1
from sgd_core.data.dataset import Task
from sgd_core.data.generators import GENERATORS
from sgd_lab import drawing
from sgd_lab.catalogue import CATALOGUE, FIRST_DATASET, titles
from sgd_lab.memo import Memo
from sgd_lab.models import call_text
from sgd_lab.navigation import page
from sgd_lab.openings import opening_settings
from sgd_lab.settings import widgets
from sgd_lab.settings.state import Settings
from sgd_lab.text import literal
from sgd_lab.uploads.desk import uploaded
from sgd_lab.workspace import Workspace

FEATURES_LISTED = 200
SHARED_CELLS = 30_000_000

# Built-in data is the same for every visitor, so they share it. No entry counts for under a fortieth.
_shared = Memo(SHARED_CELLS, lambda workspace: max(workspace.data.X_train.size, SHARED_CELLS // 40))


def _shared_result(load: Callable[..., Dataset], *arguments: Any, **options: Any) -> Workspace:
    source = call_text(load.__name__, *arguments, **options)
    return _shared.get(source, lambda: Workspace(load(*arguments, **options), source))


def _whole(settings: Settings, task: Task) -> Workspace:
    name = settings["dataset"]
    if name == "upload":
        return uploaded().workspace(task)
    if name == "drawn":
        points = list(settings["points"])
        own = st.session_state.setdefault("drawings", Memo(2))
        return own.get(
            (task, *points), lambda: Workspace(from_points(points, task), call_text("from_points", points, task))
        )
    if name in ("corpus", "rcv1"):
        return _shared_result(synthetic_corpus if name == "corpus" else load_rcv1)
    if name in GENERATORS:
        return _shared_result(generate, name, rows=settings["rows"], noise=settings["noise"])
    return _shared_result(load_sample, name, task)


def open_data(settings: Settings, task: Task) -> Workspace:
    """The chosen dataset, cut to the chosen features. The settings learn what it opens on."""
    if task not in CATALOGUE[settings["dataset"]].openings:
        settings.notices.append(f"Ignored the dataset {settings['dataset']}, which is not for {task}.")
        settings.chosen["dataset"] = FIRST_DATASET[task]
    name = settings["dataset"]
    settings.opening = given = CATALOGUE[name].openings[task]
    whole = _whole(settings, task)
    if name == "drawn":
        return whole
    if max(settings["features"], default=0) > whole.n_features:
        settings.notices.append(f"Ignored the choice of features: this dataset has {whole.n_features}.")
        settings.forget("features")
    workspace = whole.with_features(tuple(dict.fromkeys(position - 1 for position in settings["features"])))
    if settings["features"] != given.get("features", ()):  # the catalogue's settings are for its own features
        given = {"features": given.get("features", ())}
    settings.opening = given if "iterations" in given else opening_settings(workspace) | given
    return workspace


def choose_data(settings: Settings, task: Task, must_train: bool = False) -> Workspace:
    """Show the data controls, and return the data they stand for. If it is not to be had, say why and stop."""
    if not settings["present"]:
        with st.sidebar:
            widgets.show(settings, "dataset", only=titles(task).keys() - ([] if rcv1.is_fetched() else ["rcv1"]))
    try:
        with st.spinner("Getting the data ready…"):
            workspace = open_data(settings, task)
        if must_train and drawing.is_drawn(settings) and (lack := drawing.lacking(workspace.data)):
            raise DataError(lack)
    except DataError as error:
        st.warning(literal(error))
        st.page_link(page("data"), label="Go to Your data", icon=":material/upload:")
        st.query_params.from_dict(settings.chosen_texts())
        st.stop()
    if not settings["present"]:
        with st.sidebar:
            _describe(settings, _whole(settings, task), workspace)
    return workspace


def _describe(settings: Settings, whole: Workspace, workspace: Workspace) -> None:
    name, data, task = settings["dataset"], workspace.data, workspace.data.task
    about = CATALOGUE[name].about
    if name == "upload":
        about = literal(
            f"{uploaded().name}, predicting {data.target_name}. A link to this page does not carry the file."
        )
    sizes_text = "" if name == "drawn" else f"{len(data.y_train):,} training rows, {len(data.y_test):,} test rows."
    st.caption(f"{about} {sizes_text}")
    for giveaway in data.giveaways[:1]:
        if set(giveaway.columns) <= set(data.feature_columns):
            st.warning(literal(giveaway.text))
    if name in GENERATORS:
        sizes = sorted({20, 50, 100, 300, 1_000, 3_000, 10_000, 100_000, 1_000_000, settings["rows"]})
        st.select_slider(options=sizes, format_func="{:,}".format, **widgets.bound(settings, "rows"))
        widgets.show(settings, "noise")
    if (1 if task == "regression" else 2) < whole.n_features <= FEATURES_LISTED:
        names = dict(enumerate(whole.data.feature_names, 1))
        bound = widgets.bound(settings, "features", tuple)
        st.multiselect(options=list(names), format_func=names.__getitem__, placeholder="All features", **bound)

"""The tabs under a training page's stage. Only the open one is worked out."""

import streamlit as st

from sgd_lab.lessons.progress import question
from sgd_lab.models import model_of
from sgd_lab.runs.run import Run
from sgd_lab.settings.table import TABS
from sgd_lab.settings.values import Settings
from sgd_lab.ui import downloads, frame, predict, widgets
from sgd_lab.views import by_hand, training
from sgd_lab.views.snapshot import Snapshot


def row(settings: Settings) -> None:
    if not settings["present"] and not by_hand.is_on(settings):
        words = {label: word for word, label in TABS.items()}
        bound = widgets.bound(settings, "tab", TABS[settings["tab"]], lambda old, label: old.choose(tab=words[label]))
        st.container(key="tab-row").tabs(list(words), key=bound["key"], on_change=bound["on_change"])


def _results(now: Snapshot, run: Run) -> None:
    if not question(now.settings):
        st.container(key="results").html(model_of(now.settings).results(run, now.work))


def _this_step(now: Snapshot, run: Run) -> None:
    step, problem = training.this_step(now, run), run.rows.train
    if problem.n_models > 1:
        names = {place: f"{label} against the rest" for place, label in enumerate(problem.classes, 1)}
        bound = widgets.bound(now.settings, "class", shown=min(now.settings["class"], problem.n_models))
        st.selectbox(
            options=list(names), format_func=names.__getitem__, label_visibility="collapsed", width=300, **bound
        )
    with st.container(horizontal=True, gap="medium", key="step"):
        if step and step.equations:
            st.html(step.table, width="content")
            frame.equations(step.equations)
        elif step:
            st.caption("Step forward on the timeline to see the arithmetic of an update.")


def open_tab(now: Snapshot) -> None:
    bodies = {"results": _results, "step": _this_step, "predict": predict.show, "download": downloads.show}
    if by_hand.is_on(now.settings):
        take_over = widgets.sending(now.settings, by_hand.taken_over)
        st.button("Let descent take over from here", type="primary", on_click=take_over)
    elif (names := training.open_tabs(now.settings)) and (run := training.run_of(now)):
        for name in names:
            bodies[name](now, run)

"""The Compare page's native controls."""

from typing import Literal

import streamlit as st

from sgd_core.data.dataset import Task
from sgd_lab import frame
from sgd_lab.catalogue import FIRST_DATASET
from sgd_lab.compare import plan, studies
from sgd_lab.settings import widgets
from sgd_lab.settings.state import Settings
from sgd_lab.text import literal

TASKS: dict[str, Task] = {"regression": "regression", "pegasos": "classification"}
_OPTIONS = {
    "regression": ("schedule", "standardize", "init", "momentum"),
    "classification": ("standardize", "projection", "bias", "balanced", "kernel"),
}


def choose_model(settings: Settings) -> Task:
    if settings.chosen.keys() <= {"present", "show"}:
        studies.open_study(settings, next(iter(studies.STUDIES)))
    with st.sidebar:
        widgets.show(settings, "model")
    task = TASKS[settings["model"]]
    settings.chosen.setdefault("dataset", FIRST_DATASET[task])
    return task


def _study_buttons(settings: Settings) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for name in studies.STUDIES:
            kind: Literal["primary", "secondary"] = "primary" if studies.is_open(settings, name) else "secondary"
            st.button(literal(name), on_click=studies.open_study, args=(settings, name), type=kind)


def show(settings: Settings, task: Task) -> None:
    if settings["present"]:
        return
    if not settings["lesson"]:
        _study_buttons(settings)
    with st.container(horizontal=True, vertical_alignment="bottom", key="sweep"):
        widgets.show(settings, "vary", only=plan.VARIABLES[task])
        widgets.text(settings, "values")
        widgets.show(settings, "curve", only=plan.CURVES[task])
        widgets.show(settings, "part", "x")
    suit = ["suit"] * (task == "regression" and settings["vary"] == "k")
    frame.options(
        settings, ["repeats", *suit], [key for key in (*_OPTIONS[task], "average", "seed") if key != settings["vary"]]
    )

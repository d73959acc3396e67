"""The controls for what to learn from a table. They show what was prepared, so they cannot differ from it."""

from functools import partial
from typing import Any

import streamlit as st

from sgd_core import DataError, Dataset
from sgd_core.data import targets
from sgd_core.data.dataset import Task
from sgd_core.data.features import USABLE
from sgd_core.data.reading.table import Table
from sgd_lab.runs.source import Request
from sgd_lab.session.desk import Desk
from sgd_lab.session.upload import SMALL_TABLE, choices_for, features_after_swap
from sgd_lab.text import literal
from sgd_lab.ui.widgets import showing

COLUMNS_LISTED = 200
WARNINGS_SHOWN = 3
TASKS: dict[Task, str] = {"regression": "A quantity (regression)", "classification": "A class (PEGASOS)"}


def _in_force(request: Request, table: Table, data: Dataset | None) -> dict[str, Any]:
    """Every choice, as the dataset has it or, where none could be made, as it was asked for."""
    asked = choices_for(request, table)
    if data:
        made = {"target": data.target_name, "task": data.task, "features": data.feature_columns}
        return asked | made | {"positive": asked.get("positive", data.positive)}
    try:
        target = asked.get("target") or targets.suggest_target(table)
    except DataError:
        target = list(table.formats)[-1]
    task = targets.suggest_task(table.profiles[target], table.columns[target])
    features = [name for name, profile in table.profiles.items() if profile.kind in USABLE and name != target]
    return {"target": target, "task": task, "features": features, "positive": None} | asked


def _choose(desk: Desk, request: Request, table: Table, now: dict[str, Any], key: str, value: Any) -> None:
    # Whatever else is chosen, it is about the target on show, which must not be suggested afresh.
    changes = {"target": now["target"], key: value}
    if key in ("target", "task"):
        changes["positive"] = None
    if key == "target":
        changes["task"] = None
        if "features" in choices_for(request, table):
            changes["features"] = features_after_swap(table, now["features"], now["target"], value)
    desk.ask(request.with_choices(**changes))


def warn_of_giveaways(desk: Desk, request: Request, data: Dataset) -> None:
    for number, giveaway in enumerate(data.giveaways[:WARNINGS_SHOWN]):
        kept = [name for name in data.feature_columns if name not in giveaway.columns]
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(literal(f"{giveaway.text} Keep only what you would know before the answer."))
            st.button(
                "Leave it out" if len(giveaway.columns) == 1 else "Leave them out",
                key=f"giveaway-{number}",
                on_click=partial(desk.ask, request.with_choices(target=data.target_name, features=kept)),
            )


def show(desk: Desk, request: Request, table: Table, data: Dataset | None) -> None:
    now = _in_force(request, table, data)
    choose = partial(_choose, desk, request, table, now)
    profile = table.profiles[now["target"]]

    def bound(key: str) -> dict[str, Any]:
        return showing(f"data-{key}", now[key], partial(choose, key))

    first, second, third, fourth = st.columns(4)
    first.selectbox("Column to predict", list(table.formats), **bound("target"))
    tasks = [task for task in TASKS if task == now["task"] or targets.suits(profile, task)]
    second.selectbox("Predict it as", tasks, format_func=TASKS.__getitem__, **bound("task"))
    if now["task"] == "classification" and targets.suits(profile, "classification"):
        classes = targets.classes_of(table.columns[now["target"]])
        third.selectbox(
            "Positive class",
            classes,
            index=None,
            placeholder=str(classes[-1]) if len(classes) == 2 else "Each against the rest",
            help="The class whose scores are positive. Of more than two, it stands against all the others.",
            **bound("positive"),
        )
    about_share = "Rows kept out of training, to judge it by."
    fourth.slider("Test share", 0.0, 0.5, step=0.05, format="percent", help=about_share, **bound("test_share"))
    if data and not len(data.y_test) and len(table.columns) < SMALL_TABLE:
        like = ", as for a spreadsheet's trend line" if data.task == "regression" else ""
        st.caption(
            f"The table is small, so every row is used for the fit{like}. Raise the test share to hold some out."
        )

    others = [name for name in table.formats if name != now["target"]]
    if len(others) > COLUMNS_LISTED:  # too many to show one by one

        def leave_out(names: list[str]) -> None:
            unwanted = set(names)
            choose("features", [name for name in others if name not in unwanted])

        unused = sorted(set(others) - set(now["features"]))
        st.multiselect("Columns to leave out", others, **showing("data-unused", unused, leave_out))
    elif others:
        st.multiselect("Features", others, **bound("features"))

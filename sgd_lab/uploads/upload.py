"""The file that is being worked on, and the last one that made a dataset."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from sgd_core import DataError, read_table
from sgd_core.data import profiles
from sgd_core.data.dataset import Task
from sgd_core.data.preparing import prepare
from sgd_core.data.reading.table import Table
from sgd_lab.models import call_text
from sgd_lab.settings.state import forget_upload
from sgd_lab.workspace import Workspace


class Upload:
    """A table that has made a dataset, with the options that it was read by and the choices made about it."""

    def __init__(self, name: str, table: Table, options: dict[str, Any], choices: dict[str, Any]) -> None:
        self.name, self.table, self._options = name, table, dict(options)
        self.chosen = self._prepare(choices)
        self._other: Workspace | None = None

    def _prepare(self, choices: dict[str, Any]) -> Workspace:
        data = prepare(self.table, **choices)
        arguments = choices | {"target": data.target_name, "task": data.task} | self._options
        found = self.table.reading.found
        guessed = {"decimal": found["decimal"]} if "decimal" in {*self.table.reading.doubts, *self._options} else {}
        like_this = guessed | {key: found.get(key) for key in ("day_first", "missing_codes")}
        return Workspace(data, call_text("load_dataset", self.name, **arguments), like_this)

    def workspace(self, task: Task) -> Workspace:
        """For the task that was not chosen, the same target serves if it can."""
        if task == self.chosen.data.task:
            return self.chosen
        if self._other is None:
            target = self.chosen.data.target_name
            if not profiles.suits(self.table.profiles[target], task):
                target = profiles.suggest_target(self.table.profiles, task)
            self._other = self._prepare({"target": target, "task": task})
        return self._other


@dataclass(eq=False)
class Draft:
    """A file on the Your data page. It may not be readable yet, and then the last upload stays in use."""

    name: str
    content: bytes
    options: dict[str, Any] = field(default_factory=dict)  # for `read_table`
    choices: dict[str, Any] = field(default_factory=dict)  # for `prepare`
    table: Table | None = None
    error: str = ""
    sheets: list[str] = field(default_factory=list)
    is_settled: bool = False

    def set_option(self, key: str, value: Any) -> None:
        self.options = {name: v for name, v in (self.options | {key: value}).items() if v is not None}
        self.table, self.is_settled = None, False

    def set_choice(self, key: str, value: Any) -> None:
        outdated = {"target": ("task", "features", "positive"), "task": ("positive",)}.get(key, ())
        choices = self.choices | {key: value}
        self.choices = {name: v for name, v in choices.items() if v is not None and name not in outdated}
        self.is_settled = False

    def settle(self, progress: Callable[[float, str], object]) -> None:
        """Read and prepare whatever has changed."""
        try:
            if self.table is None:
                self.table = read_table(
                    self.content, **self.options, progress=lambda share: progress(0.8 * share, "Reading…")
                )
                self.sheets = self.table.reading.sheets
                if not {self.choices.get("target"), *self.choices.get("features", ())} <= {None, *self.table.profiles}:
                    self.choices = {}
            progress(0.8, "Preparing…")
            upload = Upload(self.name, self.table, self.options, self.choices)
            if "upload" in st.session_state:  # a first upload may be the one that a link's settings are for
                forget_upload()
            st.session_state["upload"], self.error = upload, ""
        except DataError as error:
            self.error = str(error)
        self.is_settled = True


def uploaded() -> Upload:
    if "upload" not in st.session_state:
        raise DataError(
            "These settings are for an uploaded file, which is not here: a link does not carry the file, "
            "and a reload forgets it. Upload it again, or choose another dataset."
        )
    return st.session_state["upload"]

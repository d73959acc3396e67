"""Trains a comparison's runs in the background. Each can be shown as soon as it is done."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from sgd_core.fast.threads import in_threads
from sgd_core.progress import Progress
from sgd_core.theory.optimum import Optimum
from sgd_core.theory.work import WORK_PER_SECOND
from sgd_lab import models
from sgd_lab.background import Jobs
from sgd_lab.memo import Memo
from sgd_lab.regression.verdict import judge
from sgd_lab.workspace import Workspace, require_affordable

PATIENCE = 0.25  # seconds
WORTH_THREADS = WORK_PER_SECOND / 200  # a shorter run spends its time in Python, where threads only queue


@dataclass(frozen=True)
class Outcome:
    """What a comparison keeps of a run. The checkpoints themselves are too large to keep."""

    iterations: np.ndarray
    batch_size: int
    curves: dict[str, dict[str, np.ndarray]]  # by "training" or "test", then by name
    diverged: bool
    seconds: float
    verdict: str  # of a regression
    coefficients: np.ndarray | None  # of a narrow regression, in units of the features' spread

    def curve(self, part: str, name: str) -> np.ndarray:
        return self.curves.get(part, self.curves["training"])[name]


def outcome(workspace: Workspace, model: Any, progress: Progress | None = None) -> Outcome:
    trial = workspace.run(model, progress=progress)
    fitted, is_regression = trial.model, workspace.data.task == "regression"
    return Outcome(
        trial.iterations,
        fitted.batch_size_,
        {"training": trial.train, **({"test": trial.test} if trial.test else {})},
        fitted.status_ == "diverged",
        trial.seconds,
        judge(trial, trial.rows.optimum()).title if is_regression and model.checkpoints else "",
        fitted.run_.result[-1, 0] if is_regression and trial.rows.train.is_narrow else None,
    )


def in_parallel(tasks: Sequence[Callable[[], object]]) -> None:
    list(in_threads(lambda task: task(), tasks))


class Sweep:
    """This visitor's runs on one dataset. A run that was done before is not done again."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._outcomes = Memo(400)
        self.seconds = 0.0  # that the last sweep took

    @classmethod
    def of(cls, workspace: Workspace) -> "Sweep":
        if "sweep" not in st.session_state or st.session_state["sweep"].workspace is not workspace:
            st.session_state["sweep"] = cls(workspace)
        return st.session_state["sweep"]

    def done(self, model: Any) -> Outcome | None:
        return self._outcomes.peek(models.identity(model))

    def run(self, wanted: list[Any], jobs: Jobs) -> bool:
        """Start on these models, giving up any others. True once all are done."""
        due = [model for model in wanted if not self.done(model)]
        work = sum(map(self.workspace.work, wanted)) if due else 0
        require_affordable(work)

        def one(model: Any, progress: Progress) -> None:
            progress(0)
            self._outcomes.get(models.identity(model), lambda: outcome(self.workspace, model, progress))

        def all_due(progress: Progress) -> bool:
            tasks, started = [partial(one, model, progress) for model in due], time.perf_counter()
            if work > WORTH_THREADS * len(wanted):
                in_parallel(tasks)
            else:
                for task in tasks:
                    task()
            self.seconds = time.perf_counter() - started
            return True

        return bool(jobs.start("sweep", (self, *map(models.identity, wanted)), all_due).result(PATIENCE))

    def optima(self, wanted: list[Any], jobs: Jobs) -> list[Optimum | None]:
        """The exact optimum for each of these models, or None where it is still being solved."""
        is_svm = self.workspace.data.task == "classification"
        problems = [(self.workspace.prepare(model), model.lam if is_svm else None) for model in wanted]

        def solve(progress: Progress) -> bool:
            for rows, lam in problems:
                rows.optimum(lam, progress)
            return True

        jobs.start("optimum", tuple(problems), solve).result(PATIENCE / 4)
        return [rows.optima.peek(lam) for rows, lam in problems]

"""What the description of a model says."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from sgd_core import Dataset
from sgd_core.data.dataset import Task
from sgd_core.problems.objective import Objective
from sgd_core.progress import Progress
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Chart, Slider
from sgd_lab.models import suited
from sgd_lab.models.arithmetic import Arithmetic
from sgd_lab.runs.run import Prepared, Run
from sgd_lab.runs.work import Work
from sgd_lab.runs.workspace import Workspace, identity
from sgd_lab.settings import method
from sgd_lab.settings.values import Settings

Experiment = tuple[str, dict[str, Any]]  # a cause, and the change of settings that would show it by helping

_METHOD = {"loss", "rule", "penalty", "degree", "standardize", "kernel", "race"}


@dataclass(frozen=True)
class Remark:
    """What a verdict should say of a run besides the shape of its curve."""

    text: str = ""
    title: str = ""  # if it matters more than that shape
    is_poor: bool = False  # it fits its training rows so badly that another model should be tried
    misfit: float = 0  # how badly
    fit: str = ""  # the same in words, for a button


@dataclass(frozen=True)
class Model(ABC):
    settings: Settings

    task: ClassVar[Task]
    converged_gap: ClassVar[float]  # as a share of the optimum
    negligible: ClassVar[float]  # as a share of the baseline, for an optimum that is nearly 0
    can_diverge: ClassVar[bool]
    score: ClassVar[str]  # the curve that says how well it predicts
    step_size: ClassVar[str]  # the setting that decides it
    chart_ids: ClassVar[tuple[str, str, str]]  # on data that can be drawn

    @property
    def minimises(self) -> str:
        """In a verdict's words."""
        return "objective" if method.lam(self.settings) else "loss"

    def _run_parameters(self, data: Dataset) -> dict[str, Any]:
        settings, n_rows = self.settings, len(data.y_train)
        iterations = settings["iterations"]
        if settings["epochs"]:
            steps = settings["epochs"] * max(n_rows / settings["k"], 1)
            iterations = max(math.ceil(round(steps, 6)), 1)
        names = {"batch_size": "k", "random_state": "seed", "average": "average", "sampling": "sampling"}
        return {"iterations": iterations} | {parameter: settings[key] for parameter, key in names.items()}

    def _descent_parameters(self) -> dict[str, Any]:
        settings = self.settings
        return {
            "learning_rate": settings["rate"],
            "schedule": settings["schedule"],
            "loss": settings["loss"],
            "rule": method.rule(settings),
            "momentum": method.momentum(settings),
            "lam": method.lam(settings),
        }

    def _rate_by_trial(self, workspace: Workspace) -> float:
        """With all else as it opens, so that moving a slider never moves this."""
        tuning = self.settings.about("run").keys() - _METHOD
        opening = type(self)(self.settings.without(*tuning))
        estimator = opening.estimator(workspace.data)
        return workspace.facts.get(identity(estimator), lambda: suited.rate_by_trial(workspace, estimator))

    @abstractmethod
    def estimator(self, data: Dataset) -> Any: ...

    @abstractmethod
    def suited_settings(self, workspace: Workspace) -> dict[str, Any]:
        """Settings that converge on this data."""

    @abstractmethod
    def step_sizes(self, workspace: Workspace) -> list[float]:
        """Values of the `step_size` setting for the heat map, from too small to too large or the reverse."""

    @abstractmethod
    def baseline(self, rows: Prepared, objective: Objective) -> float:
        """The objective of a model that ignores the features."""

    @abstractmethod
    def charts(self, picture: Picture, work: Work) -> list[Chart]:
        """The main one first."""

    @abstractmethod
    def formulas(self) -> str:
        """Its objective and its update, in Markdown."""

    @abstractmethod
    def to_fit(self, workspace: Workspace) -> Iterable[Experiment]:
        """What to try if its remark is that it fits badly."""

    @abstractmethod
    def results(self, run: Run, work: Work) -> str:
        """A table, in HTML."""

    @abstractmethod
    def step(self, run: Run, t: int, progress: Progress) -> Arithmetic: ...

    @abstractmethod
    def remark(self, run: Run, not_reached: Optimum | None = None) -> Remark:
        """`not_reached` is the optimum, if the run fell short of it."""

    def suited_to_the_method(self, workspace: Workspace) -> dict[str, Any]:
        """Those that must differ from the data's own for this loss and rule."""
        return {}

    def rows(self, workspace: Workspace) -> Prepared:
        return workspace.prepare(self.estimator(workspace.data))

    def problem(self, workspace: Workspace) -> Any:
        """The training rows, as this model sees them."""
        return self.rows(workspace).train

    def sliders(self, workspace: Workspace) -> list[Slider]:
        """Those whose stops depend on the data, besides K's."""
        return []

    def safe_rate(self, workspace: Workspace) -> float | None:
        return None

    def looks_back(self, workspace: Workspace) -> bool:
        """Whether its charts need the weights from just before each checkpoint."""
        return False

    def prepared_size(self, workspace: Workspace) -> int:
        return workspace.data.X_train.size

    def coefficients(self, run: Run) -> dict[str, np.ndarray]:
        """Named columns of weights in the data's own units, the intercept last, if it has such weights."""
        return {}

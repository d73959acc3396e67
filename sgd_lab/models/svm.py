"""The support vector machine that PEGASOS trains: linear, or with a kernel."""

from typing import Any

import numpy as np

from sgd_core import Dataset, KernelPegasosClassifier, PegasosClassifier
from sgd_core.fast.rows import BIAS
from sgd_core.problems.objective import Objective
from sgd_core.progress import Progress
from sgd_core.steps import PegasosStep, pegasos_step
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import boundary, classification
from sgd_lab.charts.arrows import arrows
from sgd_lab.charts.figures import CLASSES, Range
from sgd_lab.charts.overlays import Overlay
from sgd_lab.charts.scene import Chart
from sgd_lab.models import confusion, suited
from sgd_lab.models.arithmetic import Arithmetic, places_shown
from sgd_lab.models.model import Model, Remark
from sgd_lab.models.pegasos_step import batch_table, equations, kernel_equations
from sgd_lab.runs.run import Prepared, Run
from sgd_lab.runs.work import Work
from sgd_lab.runs.workspace import Workspace
from sgd_lab.text import percent

KERNEL_CHECKPOINTS = 40  # each has a curved boundary to trace and to send
POOR = 0.5  # of the error of always guessing the commonest class
OVERFITTED = 0.15  # more test error than training error


class Svm(Model):
    task, minimises, score, step_size = "classification", "objective", "error", "lam"
    converged_gap, negligible, can_diverge = 0.02, 1e-3, False  # its first steps are huge by design
    chart_ids = ("boundary", "errors", "objective")

    def _parameters(self, data: Dataset) -> dict[str, Any]:
        settings = self.settings
        standardize = "auto" if settings["standardize"] == "on" else False
        own = {"lam": settings["lam"], "standardize": standardize, "balanced": settings["balanced"]}
        return own | {"positive": data.positive} | self._run_parameters()

    def _which(self, run: Run) -> int:
        """Of several classes, the one whose step is shown."""
        return min(self.settings["class"], run.rows.train.n_models) - 1

    def suited_settings(self, workspace: Workspace) -> dict[str, Any]:
        return suited.for_pegasos(workspace)

    def step_sizes(self, workspace: Workspace) -> list[float]:
        return [1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 1]

    def baseline(self, rows: Prepared, objective: Objective) -> float:
        return objective.loss.value(0.0, 1.0)

    def looks_back(self, workspace: Workspace) -> bool:
        classes = self.problem(workspace).classes
        return workspace.n_features == 2 and len(classes) <= len(CLASSES)

    def charts(self, run: Run, best: Optimum | None, others: list[Overlay], box: Range | None) -> list[Chart]:
        curves = [classification.errors(run, others), classification.objective(run, best, others, self.settings["log"])]
        if run.before is not None:
            return [boundary.boundary(run, best, others, box), *curves]
        scores = run.facts.get("scores", lambda: classification.scores(run))
        return [scores, *curves, *self._weight_charts(run, best)]

    def _weight_charts(self, run: Run, best: Optimum | None) -> list[Chart]:
        """A kernel has no weight for each feature."""
        return []

    def results(self, run: Run, work: Work) -> str:
        return confusion.results(run)

    def remark(self, run: Run, not_reached: Optimum | None = None) -> Remark:
        counts = confusion.confusion(run, run.rows.train)
        classes, error = run.rows.train.classes, run.train["error"][-1]
        totals, missed = counts.sum(axis=1), classes[counts.sum(axis=0) == 0]
        guessing, misfit = 1 - totals.max() / totals.sum(), float(1 - np.mean(counts.diagonal() / totals))
        if len(missed):
            return Remark(f"No training row is predicted as “{missed[0]}”.", "A class is never predicted", True, misfit)
        whose, is_poor = "The average's" if run.is_average else "Its", error > POOR * guessing
        text = f"{whose} training error is {percent(error)}"
        if is_poor:
            text += f"; always answering {classes[totals.argmax()]} has {percent(guessing)}"
        elif run.test and run.test["error"][-1] > error + OVERFITTED:
            text += f", but its test error is {percent(run.test['error'][-1])}"
        return Remark(f"{text}.", "", is_poor, misfit)


class LinearSvm(Svm):
    def estimator(self, data: Dataset) -> PegasosClassifier:
        projection, bias = self.settings["projection"], self.settings["bias"]
        return PegasosClassifier(projection=projection, fit_intercept=bias, **self._parameters(data))

    def _weight_charts(self, run: Run, best: Optimum | None) -> list[Chart]:
        return [classification.weights(run, best)]

    def step(self, run: Run, t: int, progress: Progress) -> Arithmetic:
        estimator, origin = run.estimator, np.zeros(3)
        if t == 0:
            return Arithmetic("", [], arrows(PegasosStep(1, np.ones(1), origin, 0, *[origin] * 3), estimator.lam_))
        step = pegasos_step(estimator, run.rows.train, t, self._which(run), progress)
        places = places_shown(step.before, step.after)
        shown = [*places, BIAS] if estimator.fit_intercept else places
        lines = equations(step, shown, estimator.lam_, estimator.projection)
        return Arithmetic(batch_table(run, step, places, self._which(run)), lines, arrows(step, estimator.lam_))

    def coefficients(self, run: Run) -> dict[str, np.ndarray]:
        weights = run.estimator.scaling_.to_caller(run.estimator.run_.result[-1])
        positives = run.rows.train.classes[-len(weights) :]
        return {f"coefficient for {name}": column for name, column in zip(positives, weights, strict=True)}


class KernelSvm(Svm):
    def estimator(self, data: Dataset) -> KernelPegasosClassifier:
        width = self.settings["width"]
        return KernelPegasosClassifier(width=width, checkpoints=KERNEL_CHECKPOINTS, **self._parameters(data))

    def prepared_size(self, workspace: Workspace) -> int:
        return workspace.n_rows * max(workspace.n_rows, workspace.n_features)

    def step(self, run: Run, t: int, progress: Progress) -> Arithmetic:
        if t == 0:
            return Arithmetic("", [])
        step = pegasos_step(run.estimator, run.rows.train, t, self._which(run), progress)
        return Arithmetic(batch_table(run, step, [], self._which(run)), kernel_equations(step, run.estimator.lam_))

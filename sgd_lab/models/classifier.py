"""What the PEGASOS page's models share: their charts, their results and what is said of their fit."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sgd_core import Dataset
from sgd_core.problems.objective import Objective
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import boundary, classification
from sgd_lab.charts.figures import CLASSES
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Chart, Slider
from sgd_lab.charts.sliders import slider
from sgd_lab.models import confusion, suited
from sgd_lab.models.model import Experiment, Model, Remark
from sgd_lab.runs.run import Prepared, Run
from sgd_lab.runs.work import Work
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings.stops import log_stops, multiples
from sgd_lab.text import percent

POOR = 0.5  # of the error of always guessing the commonest class
OVERFITTED = 0.15  # more test error than training error


class Classifier(Model):
    task, score, step_size = "classification", "error", "lam"
    converged_gap, negligible, can_diverge = 0.02, 1e-3, False  # the losses' slopes are bounded
    chart_ids = ("boundary", "errors", "objective")

    def _parameters(self, data: Dataset) -> dict[str, Any]:
        settings = self.settings
        standardize = "auto" if settings["standardize"] == "on" else False
        own = {"lam": settings["lam"], "standardize": standardize, "balanced": settings["balanced"]}
        return own | {"positive": data.positive} | self._run_parameters(data)

    def _which(self, run: Run) -> int:
        """Of several classes, the one whose step is shown."""
        return min(self.settings["class"], run.rows.train.n_models) - 1

    def suited_settings(self, workspace: Workspace) -> dict[str, Any]:
        return workspace.facts.get("suited", lambda: suited.for_pegasos(workspace))

    def sliders(self, workspace: Workspace) -> list[Slider]:
        return [slider(self.settings, "rate", log_stops(1e-4, 1000))]

    def to_fit(self, workspace: Workspace) -> Iterable[Experiment]:
        lams, widths = multiples(self.settings["lam"], 0.1, 0.01, 0.001), multiples(self.settings["width"], 0.3, 0.03)
        return [
            ("Without a bias, the boundary must pass through the origin.", {"bias": True}),
            ("A rare class counts for too little.", {"balanced": True}),
            *(("λ holds the weights too small.", {"lam": lam}) for lam in lams),
            ("A curved boundary fits better.", {"kernel": True}),
            *(("The kernel is too wide.", {"width": width}) for width in widths),
            ("The features' units hold it back.", {"standardize": "on"}),
        ]

    def step_sizes(self, workspace: Workspace) -> list[float]:
        return [1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 1]

    def baseline(self, rows: Prepared, objective: Objective) -> float:
        return objective.loss.value(0.0, 1.0)

    def looks_back(self, workspace: Workspace) -> bool:
        classes = self.problem(workspace).classes
        return workspace.n_features == 2 and len(classes) <= len(CLASSES)

    def charts(self, picture: Picture, work: Work) -> list[Chart]:
        run, curves = picture.run, [classification.errors(picture), classification.objective(picture)]
        if run.before is not None:
            return [boundary.boundary(picture), *curves]
        scores = run.facts.get("scores", lambda: classification.scores(run))
        return [scores, *curves, *self._weight_charts(run, picture.best)]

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
        fit = f"{percent(error)} training error"
        if len(missed):
            return Remark(
                f"No training row is predicted as “{missed[0]}”.", "A class is never predicted", True, misfit, fit
            )
        whose, is_poor = "The average's" if run.is_average else "Its", error > POOR * guessing
        text = f"{whose} training error is {percent(error)}"
        if is_poor:
            text += f"; always answering {classes[totals.argmax()]} has {percent(guessing)}"
        elif run.test and run.test["error"][-1] > error + OVERFITTED:
            text += f", but its test error is {percent(run.test['error'][-1])}"
        return Remark(f"{text}.", "", is_poor, misfit, fit)


class Linear(Classifier):
    def _weight_charts(self, run: Run, best: Optimum | None) -> list[Chart]:
        return [classification.weights(run, best)]

    def coefficients(self, run: Run) -> dict[str, np.ndarray]:
        weights = run.estimator.scaling_.to_caller(run.estimator.run_.result[-1])
        positives = run.rows.train.classes[-len(weights) :]
        return {f"coefficient for {name}": column for name, column in zip(positives, weights, strict=True)}

"""Linear regression by gradient descent, with any loss and rule."""

from typing import Any

import numpy as np

from sgd_core import Dataset, GradientDescentRegressor
from sgd_core.problems.objective import Objective
from sgd_core.progress import Progress
from sgd_core.steps import descent_step
from sgd_core.theory.optimum import Optimum
from sgd_core.theory.stability import least_squares_limit, least_squares_rate
from sgd_lab.charts import one_feature, regression
from sgd_lab.charts.figures import Range
from sgd_lab.charts.overlays import Overlay
from sgd_lab.charts.scene import Chart, Slider
from sgd_lab.charts.sliders import slider
from sgd_lab.models import regression_results, suited
from sgd_lab.models.arithmetic import Arithmetic
from sgd_lab.models.descent_step import arithmetic
from sgd_lab.models.model import Model, Remark
from sgd_lab.runs.run import Prepared, Run
from sgd_lab.runs.work import Work
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings.stops import log_stops, spread
from sgd_lab.text import number


class Regression(Model):
    task, minimises, score, step_size = "regression", "loss", "mse", "rate"
    converged_gap, negligible, can_diverge = 0.01, 1e-5, True
    chart_ids = ("fit", "loss", "path")

    def estimator(self, data: Dataset) -> GradientDescentRegressor:
        settings = self.settings
        line = (*[settings["slope"]] * len(data.feature_names), settings["intercept"])
        return GradientDescentRegressor(
            learning_rate=settings["rate"],
            init=line if settings["init"] == "point" else settings["init"],
            tolerance=None if settings["stop"] == "off" else float(settings["stop"]),
            standardize={"on": True, "off": False}.get(settings["standardize"], "whiten"),
            momentum=settings["momentum"] if settings.applies("momentum") else 0.0,
            **{key: settings[key] for key in ("schedule", "loss", "rule")},
            **self._run_parameters(),
        )

    def suited_settings(self, workspace: Workspace) -> dict[str, Any]:
        return suited.for_regression(workspace)

    def step_sizes(self, workspace: Workspace) -> list[float]:
        limit = least_squares_limit(self.problem(workspace))
        return spread(limit / 1000, 2 * limit, 7)

    def safe_rate(self, workspace: Workspace) -> float | None:
        return self.estimator(workspace.data).safe_rate(self.problem(workspace))

    def sliders(self, workspace: Workspace) -> list[Slider]:
        problem = self.problem(workspace)
        usual = least_squares_limit(problem)  # the track keeps its ends while K and the momentum move the marks
        low, high, marks = min(usual / 1e4, least_squares_rate(problem, 1) / 10), 8 * usual, {}
        limit, safe = self.estimator(workspace.data).stability_limit(problem), self.safe_rate(workspace)
        if limit and safe:
            marks = {f"safe for K: {number(safe, 2)}": safe, f"limit: {number(limit)}": limit}
        else:  # a step is then about as long as the rate, and may have to cover the whole size of the target
            high = min(max(high, 3 * np.sqrt(problem.variance + problem.mean**2)), 1e6)
        return [slider(self.settings, "rate", log_stops(low, high), marks)]

    def baseline(self, rows: Prepared, objective: Objective) -> float:
        level = np.append(np.zeros(rows.train.X.shape[1]), rows.train.bulk(objective.loss).centre)
        return rows.facts.get(objective, lambda: float(rows.train.objective_values(level[None, None], objective)[0]))

    def charts(self, run: Run, best: Optimum | None, others: list[Overlay], box: Range | None) -> list[Chart]:
        loss = regression.loss(run, best, others, self.settings["log"])
        if self.settings.n_features != 1:
            return [regression.predicted_against_actual(run), loss, regression.weights(run, best)]
        paths = [one_feature.path(run, others, self.settings["fan"])] if run.objective.is_quadratic else []
        return [one_feature.fitted_line(run, best, others, box), loss, *paths]

    def results(self, run: Run, work: Work) -> str:
        return regression_results.results(run, work)

    def step(self, run: Run, t: int, progress: Progress) -> Arithmetic:
        if t == 0:
            return Arithmetic("", [])
        return arithmetic(run, descent_step(run.estimator, run.rows.train, t, progress=progress))

    def remark(self, run: Run, not_reached: Optimum | None = None) -> Remark:
        if not run.test:
            return Remark()
        ours, train, problem = run.test["mse"][-1], run.train["mse"][-1], run.rows.train
        if not not_reached and ours > 3 * train + 0.05 * problem.variance:
            return Remark(f"But the squared error is {number(ours)} on the test rows, against {number(train)}.")
        if not_reached and not problem.is_narrow and 1.5 * ours < (theirs := run.rows.test.mse(not_reached.weights[0])):
            text = f"On the test rows, its squared error is {number(ours)} and the optimum's is {number(theirs)}."
            return Remark(text, "Stopped early, for the better")
        return Remark()

    def coefficients(self, run: Run) -> dict[str, np.ndarray]:
        return {"coefficient": np.append(run.estimator.coef_, run.estimator.intercept_)}

"""Linear regression by gradient descent, with any loss and rule."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sgd_core import Dataset, GradientDescentRegressor
from sgd_core.problems.objective import Objective
from sgd_core.progress import Progress
from sgd_core.steps import descent_step
from sgd_core.theory.optimum import Optimum
from sgd_core.theory.stability import least_squares_limit, least_squares_rate
from sgd_lab.charts import contours, one_feature, regression
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Chart, Slider
from sgd_lab.charts.sliders import slider
from sgd_lab.models import formulas, penalty, regression_remarks, regression_results, suited
from sgd_lab.models.arithmetic import Arithmetic
from sgd_lab.models.descent_step import arithmetic
from sgd_lab.models.model import Experiment, Model, Remark
from sgd_lab.runs.run import Prepared, Run
from sgd_lab.runs.work import Work
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings import method
from sgd_lab.settings.stops import log_stops, spread
from sgd_lab.text import number


class Regression(Model):
    task, score, step_size = "regression", "mse", "rate"
    converged_gap, negligible, can_diverge = 0.01, 1e-5, True
    chart_ids = ("fit", "loss", "path")

    def estimator(self, data: Dataset) -> GradientDescentRegressor:
        settings, degree = self.settings, method.degree(self.settings)
        start = settings["init"]
        if start == "point":  # a chosen line says nothing of a curve
            start = (*[settings["slope"]] * len(data.feature_names), settings["intercept"]) if degree == 1 else "zeros"
        return GradientDescentRegressor(
            init=start,
            tolerance=None if settings["stop"] == "off" else float(settings["stop"]),
            standardize=suited.STANDARDISINGS[settings["standardize"]],
            penalty="l2" if settings["penalty"] == "none" else settings["penalty"],
            degree=degree,
            **self._descent_parameters(),
            **self._run_parameters(data),
        )

    def suited_settings(self, workspace: Workspace) -> dict[str, Any]:
        settings = self.settings
        is_compared = settings.get("vary") == "degree" and settings.applies("degree")
        kind = 12 if is_compared else method.degree(settings), settings["penalty"]
        return workspace.facts.get(kind, lambda: suited.for_regression(workspace, *kind))

    def suited_to_the_method(self, workspace: Workspace) -> dict[str, Any]:
        settings, found = self.settings, {}
        if settings.applies("lam"):
            found["lam"] = penalty.usual_lambda(self.rows(workspace), settings)
        if (settings["loss"], settings["rule"]) != ("squared", "sgd") or settings.suited.get("momentum"):
            found["rate"] = Regression(settings.suiting(**found))._rate_by_trial(workspace)
        return found

    def formulas(self) -> str:
        score = r"w_1 u + w_2 u^2 + \ldots + b" if method.degree(self.settings) > 1 else r"w \cdot x + b"
        return f"{formulas.objective(self.settings, score)} {formulas.descent(self.settings)}"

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
        if not marks or len(method.rules(self.settings)) > 1:
            # A step is then about as long as the rate, and may have to cover the whole size of the target.
            high = min(max(high, 3 * np.sqrt(problem.variance + problem.mean**2)), 1e6)
        result = [slider(self.settings, "rate", log_stops(low, high), marks)]
        if self.settings.applies("lam"):
            result.append(slider(self.settings, "lam", penalty.stops(self.rows(workspace), self.settings)))
        return result

    def baseline(self, rows: Prepared, objective: Objective) -> float:
        level = np.append(np.zeros(rows.train.X.shape[1]), rows.train.bulk(objective.loss).centre)
        return rows.facts.get(
            objective.loss, lambda: float(rows.train.objective_values(level[None, None], objective)[0])
        )

    def charts(self, picture: Picture, work: Work) -> list[Chart]:
        run, loss = picture.run, regression.loss(picture)
        by_lambda = penalty.charts(run, self.settings, work)
        if self.settings.n_features != 1:
            bars, predictions = regression.weights(run, picture.best), regression.predicted_against_actual(run)
            return [*by_lambda, loss, bars, predictions] if by_lambda else [predictions, loss, bars]
        fit = one_feature.fitted_line(picture)
        if run.estimator.degree > 1:
            return [fit, loss, *(by_lambda or [regression.weights(run, picture.best)])]
        has_fan = self.settings.applies("fan") and self.settings["fan"]
        path = contours.path(picture, has_fan)
        return [path, loss, fit, *by_lambda] if has_fan or picture.rule else [fit, loss, path, *by_lambda]

    def results(self, run: Run, work: Work) -> str:
        return regression_results.results(run, work)

    def step(self, run: Run, t: int, progress: Progress) -> Arithmetic:
        if t == 0:
            return Arithmetic("", [])
        return arithmetic(run, descent_step(run.estimator, run.rows.train, t, progress=progress))

    def remark(self, run: Run, not_reached: Optimum | None = None) -> Remark:
        return regression_remarks.remark(run, not_reached)

    def to_fit(self, workspace: Workspace) -> Iterator[Experiment]:
        robust = Regression(self.settings.choose(loss="huber"))
        yield "Those few pull the fit toward them.", {"loss": "huber", "rate": robust._rate_by_trial(workspace)}

    def coefficients(self, run: Run) -> dict[str, np.ndarray]:
        return {"coefficient": np.append(run.estimator.coef_, run.estimator.intercept_)}

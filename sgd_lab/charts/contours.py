"""The Regression page's chart of parameter space: every line is a point on the loss surface."""

from dataclasses import replace

import numpy as np

from sgd_core.losses import SQUARED
from sgd_core.problems.objective import Objective
from sgd_core.problems.regression import RegressionProblem
from sgd_core.sampling import Random
from sgd_core.steps import batch_gradients
from sgd_lab.charts import figures as f
from sgd_lab.charts import surfaces
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Chart, Trace
from sgd_lab.runs.run import Prepared, Run
from sgd_lab.text import number

GRID = 75  # points a side
ROWS_SUMMED = 2000  # for a loss whose surface has no formula
FAN_BATCHES = 16


def _spreads(problem: RegressionProblem) -> tuple[float, float, float]:
    """The feature's mean and spread, and the target's spread."""
    surface = problem.surface
    return surface.mean[0], np.sqrt(surface.covariance[0, 0]) or 1.0, np.sqrt(problem.variance) or 1.0


def _lines(problem: RegressionProblem, radius: float) -> np.ndarray:
    """A grid of lines. It is square in standardised units, and so follows a narrow valley."""
    mean, spread, _ = _spreads(problem)
    across, up = radius * np.array(np.meshgrid(*[surfaces.spaced(GRID)] * 2))
    return problem.surface.bottom + np.stack([across / spread, up - mean * across / spread], axis=-1)


def _mean_losses(problem: RegressionProblem, objective: Objective, lines: np.ndarray) -> np.ndarray:
    if objective.loss != SQUARED:
        rows = f.drawn_rows(problem.n_rows, ROWS_SUMMED)
        problem = replace(problem, X=problem.X[rows], targets=problem.targets[:, rows])
    return problem.mean_losses(lines.reshape(-1, 2), objective.loss)


def surface(rows: Prepared, objective: Objective, start: np.ndarray) -> Chart:
    """Over ranges that hold `start`, least squares, and the flat line that a penalty pulls toward."""
    problem = rows.train
    bottom, (mean, spread, spread_y) = problem.surface.bottom, _spreads(problem)
    away = start - bottom
    reach = np.maximum(1.2 * spread_y * np.array([1 / spread, np.hypot(1, mean / spread)]), 1.15 * np.abs(away))
    spreads_away = np.hypot(away[0] * spread, away[1] + mean * away[0]) / spread_y
    radius = spread_y * np.round(max(spreads_away, 1.5) * 2) / 2  # so that starts near each other share a picture

    def picture() -> dict[str, object]:
        lines = _lines(problem, radius)
        losses = rows.pictures.get((objective.loss, radius), lambda: _mean_losses(problem, objective, lines))
        heights = losses + objective.penalties(lines.reshape(-1, 1, 2))
        return surfaces.filled(lines[..., 0], lines[..., 1], heights.reshape(GRID, GRID))

    low, high = bottom - reach, bottom + reach
    units = "" if problem.scaling.is_identity else ", of the standardised feature"
    axes = f.layout(f.axis(f"slope w{units}", (low[0], high[0])), f.axis("intercept b", (low[1], high[1])))
    axes = surfaces.over(rows.pictures.get((objective, radius), picture), axes)
    is_sample = objective.loss != SQUARED and problem.n_rows > ROWS_SUMMED
    title = f"The path{f', over the loss of {ROWS_SUMMED:,} rows' if is_sample else ''} (click to set the start)"
    return Chart("path", title, "", [], axes, pointer="click", note=surfaces.NOTE)


def star(name: str, weights: np.ndarray) -> Trace:
    return f.points(name, weights[:1], weights[1:], f.EXACT, 15, "star")


def _fan(run: Run) -> list[Trace]:
    """Where other batches of this size would send the next step, and where all the rows would. All are to one scale."""
    model, problem = run.estimator, run.rows.train
    here = model.run_.weights[:, 0]
    batches = Random(problem.n_rows, model.batch_size_, model.seed_ + 1).draw(np.arange(FAN_BATCHES))
    noisy = np.stack([batch_gradients(problem, rows, here) for rows in batches], axis=1)
    true = ((here - problem.surface.bottom) @ problem.surface.hessian)[:, None]
    traces = []
    for name, gradients, color, width in (
        ("batch gradients", noisy, f.BATCH, 1.4),
        ("true gradient", true, f.EXACT, 5),
    ):
        tips = here[:, None] - 0.75 / problem.curvature() * gradients
        x, y = (f.segments(here[:, None, j], tips[..., j]) for j in (0, 1))
        traces.append(f.moving(f.line(name, x, y, color, width)))
    return traces


def path(picture: Picture, fan: bool = False) -> Chart:
    run, model = picture.run, picture.run.estimator
    chart, (w, b) = surface(run.rows, run.objective, model.start_), model.run_.weights[:, 0].T
    if model.batch_size_ < model.n_rows_ and run.objective.loss == SQUARED and not picture.rule:
        full = model.full_batch_path(run.rows.train)
        chart.traces.append(f.revealed(f.line("full batch", full[:, 0], full[:, 1], f.QUIET, 3)))
    for other in picture.others:
        theirs = other.run.estimator
        if theirs.degree == 1:
            x, y = model.scaling_.to_optimiser(theirs.scaling_.to_caller(theirs.run_.result[:, 0])).T
            chart.traces += [other.path(x, y), *([f.head(x, y, other.color)] if other.color else [])]
    chart.traces += [
        f.revealed(f.line(picture.name, w, b, f.MODEL, 2.2)),
        *(_fan(run) if fan else []),
        f.points(None, w[:1], b[:1], f.MODEL, 11, "circle-open", uid="start"),
        *([star(picture.best.name, picture.best.weights[0])] if picture.best else []),
        f.head(w, b),
    ]
    chart.alt = f"From w = {number(w[0])}, b = {number(b[0])} to w = {number(w[-1])}, b = {number(b[-1])}."
    return chart

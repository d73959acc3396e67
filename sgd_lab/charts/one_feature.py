"""The Regression page's charts for one feature: the line, and its path over the loss contours."""

import numpy as np

from sgd_core import Dataset
from sgd_core.problems.regression import RegressionProblem
from sgd_core.sampling import Random
from sgd_core.steps import batch_gradients
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import figures as f
from sgd_lab.charts.overlays import Overlay
from sgd_lab.charts.scene import Chart, Trace
from sgd_lab.runs.run import Run
from sgd_lab.text import number

FAN_BATCHES = 16


def scatter(data: Dataset, box: f.Range | None) -> tuple[Chart, np.ndarray]:
    """The data alone, and the ends of its x axis. `box` fixes both axes."""
    shown = f.drawn_rows(len(data.y_train))
    x, y = f.columns(data.X_train[shown])[:, 0], data.y_train[shown]
    points = f.points(f.sample_label("data", len(shown), len(data.y_train)), x, y, f.QUIET, opacity=0.6)
    ends = box or f.span(x)
    axes = f.layout(f.axis(data.feature_names[0], ends), f.axis(data.target_name, box or f.span(y, pad=0.12)))
    return Chart("fit", "The line and the data", f"{len(shown):,} points.", [points], axes), np.array(ends)


def fitted_line(run: Run, best: Optimum | None, others: list[Overlay], box: f.Range | None = None) -> Chart:
    data, model = run.data, run.estimator
    chart, ends = scatter(data, box)

    def heights(whose: Run, weights: np.ndarray) -> np.ndarray:
        return whose.estimator.scaling_.to_caller(weights[:, 0]) @ np.array([ends, [1, 1]])

    if model.batch_size_ < model.n_rows_:
        batch = model.batch_starts(f.BATCH_DRAWN)
        x, y = f.columns(data.X_train)[batch, 0], data.y_train[batch]
        label = f.sample_label("batch", batch.shape[1], model.batch_size_)
        chart.traces.append(f.moving(f.points(label, f.after_start(x), f.after_start(y), f.BATCH, 8)))
    chart.traces += [
        f.moving(f.line("this run", ends, heights(run, model.run_.weights), f.MODEL, 3.5)),
        *(other.shape(ends, heights(other.run, other.weights)) for other in others),
    ]
    if best:
        name = "least squares" if run.objective.is_quadratic else best.name
        chart.traces.append(f.line(name, ends, heights(run, best.weights[None])[0], f.EXACT, 2, "dash"))
    chart.alt = f"The fitted line has slope {number(model.coef_[0])} and intercept {number(model.intercept_)}."
    return chart


def contours(problem: RegressionProblem, start: np.ndarray) -> Chart:
    """The squared loss's level curves, which are exact ellipses, over ranges that hold `start`."""
    surface, spread_y = problem.surface, np.sqrt(problem.variance) or 1.0
    mean, spread = surface.mean[0], np.sqrt(surface.covariance[0, 0]) or 1.0
    reach = 2 * spread_y * np.array([1 / spread, np.hypot(1, mean / spread)])
    reach = np.maximum(reach, 1.15 * np.abs(start - surface.bottom))
    farthest = np.hypot(reach[0] * spread, reach[1] + abs(mean) * reach[0])
    radii = 0.3 * spread_y * (farthest / (0.3 * spread_y)) ** np.linspace(0, 1, 11)[:, None] ** 0.8
    angle = np.append(np.linspace(0, 2 * np.pi, 73), np.nan)
    w = radii * np.cos(angle) / spread
    b = radii * np.sin(angle) - mean * w
    traces = [
        f.line(None, surface.bottom[0] + w.ravel(), surface.bottom[1] + b.ravel(), f.QUIET, 1, opacity=0.55),
        f.points("optimum", surface.bottom[:1], surface.bottom[1:], f.EXACT, 11, "star"),
    ]
    low, high = surface.bottom - reach, surface.bottom + reach
    units = "" if problem.scaling.is_identity else " (standardised)"
    axes = f.layout(f.axis(f"slope w{units}", (low[0], high[0])), f.axis(f"intercept b{units}", (low[1], high[1])))
    return Chart("path", "The path (click to set the start)", "", traces, axes, pointer="click")


def _fan(run: Run) -> list[Trace]:
    """Where other batches of this size would send the next step, and where all the rows would. All are to one scale."""
    model, problem = run.estimator, run.rows.train
    here = model.run_.weights[:, 0]
    batches = Random(problem.n_rows, model.batch_size_, model.seed_ + 1).draw(np.arange(FAN_BATCHES))
    noisy = np.stack([batch_gradients(problem, rows, here) for rows in batches], axis=1)
    true = ((here - problem.surface.bottom) @ problem.surface.hessian)[:, None]
    traces = []
    for name, gradients, color, width in (
        ("batch gradients", noisy, f.BATCH, 1.2),
        ("true gradient", true, f.VIOLATION, 3),
    ):
        tips = here[:, None] - 0.75 / problem.curvature() * gradients
        x, y = (f.segments(here[:, None, j], tips[..., j]) for j in (0, 1))
        traces.append(f.moving(f.line(name, x, y, color, width)))
    return traces


def path(run: Run, others: list[Overlay], fan: bool = False) -> Chart:
    model = run.estimator
    chart, (w, b) = contours(run.rows.train, model.start_), model.run_.weights[:, 0].T
    optimum = chart.traces.pop()
    if model.batch_size_ < model.n_rows_:
        full = model.full_batch_path(run.rows.train)
        chart.traces.append(f.revealed(f.line("full batch", full[:, 0], full[:, 1], f.QUIET, 3.5)))
    chart.traces.append(f.revealed(f.line("this run", w, b, f.MODEL, 2)))
    for other in others:
        theirs = model.scaling_.to_optimiser(
            other.run.estimator.scaling_.to_caller(other.run.estimator.run_.result[:, 0])
        )
        chart.traces.append(other.path(theirs[:, 0], theirs[:, 1]))
    chart.traces += [
        *(_fan(run) if fan else []),
        f.points("start", w[:1], b[:1], f.MODEL, 11, "circle-open"),
        f.head(w, b),
        optimum,
    ]
    chart.alt = f"From w = {number(w[0])}, b = {number(b[0])} to w = {number(w[-1])}, b = {number(b[-1])}."
    return chart

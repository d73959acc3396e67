"""The Regression page's charts."""

import numpy as np

from sgd_core.exact_regression import Optimum
from sgd_core.rows import BIAS
from sgd_lab import figures as f
from sgd_lab.stage.scene import Chart, Trace
from sgd_lab.text import number
from sgd_lab.workspace import Trial

WEIGHTS_DRAWN = 12


def fitted_line(trial: Trial, best: Optimum) -> Chart:
    data, model = trial.data, trial.model
    x, y = f.columns(data.X_train)[:, 0], data.y_train
    shown = f.drawn_rows(len(y))
    ends = np.array(f.span(x[shown]))

    def heights(weights: np.ndarray) -> np.ndarray:
        return model.scaling_.to_caller(weights[:, 0]) @ np.array([ends, [1, 1]])

    traces = [f.points(f.sample_label("data", len(shown), len(y)), x[shown], y[shown], f.QUIET, opacity=0.6)]
    if model.batch_size_ < len(y):
        batch = model.batch_starts(f.BATCH_DRAWN)
        label = f.sample_label("batch", batch.shape[1], model.batch_size_)
        traces.append(f.moving(f.points(label, f.after_start(x[batch]), f.after_start(y[batch]), f.BATCH, 8)))
    traces += [
        f.moving(f.line("this run", ends, heights(model.run_.weights), f.MODEL, 3.5)),
        f.line("least squares", ends, heights(best.weights[None])[0], f.EXACT, 2, "dash"),
    ]
    axes = f.layout(f.axis(data.feature_names[0], tuple(ends)), f.axis(data.target_name, f.span(y[shown], pad=0.12)))
    alt = f"The line ends with slope {number(model.coef_[0])} and intercept {number(model.intercept_)}."
    return Chart("fit", "The line and the data", alt, traces, axes)


def loss(trial: Trial, best: Optimum, log: bool) -> Chart:
    t, train = trial.iterations, trial.train["mse"]
    traces = [f.revealed(f.line("training", t, train, f.MODEL)), f.head(t, train)]
    curves = train
    if trial.test:
        traces.insert(0, f.revealed(f.line("test", t, trial.test["mse"], f.TEST, 2)))
        curves = np.append(train, trial.test["mse"])
    traces.append(f.level(best.name, t, best.value))
    # A run that blows up leaves through the top of the chart, instead of flattening the rest.
    highest = min(curves.max(), max(train[0], best.value) * (1e7 if log else 4))
    lowest = curves.min() if best.value < 1e-9 * train[0] else min(curves.min(), best.value)
    y = f.loss_axis("mean squared error", lowest, highest, log)
    alt = f"It goes from {number(train[0])} to {number(train[-1])}; the optimum is {number(best.value)}."
    return Chart("loss", "The loss", alt, traces, f.layout(f.iteration_axis(t[-1]), y))


def _contours(trial: Trial) -> tuple[Trace, f.Range, f.Range]:
    """The loss's level curves, which are exact ellipses, and the ranges of w and b to show them in."""
    problem = trial.rows.train
    surface, spread_y = problem.surface, np.sqrt(problem.variance) or 1.0
    mean, spread = surface.mean[0], np.sqrt(surface.covariance[0, 0]) or 1.0
    reach = 2 * spread_y * np.array([1 / spread, np.hypot(1, mean / spread)])
    reach = np.maximum(reach, 1.15 * np.abs(trial.model.start_ - surface.bottom))
    farthest = np.hypot(reach[0] * spread, reach[1] + abs(mean) * reach[0])
    radii = 0.3 * spread_y * (farthest / (0.3 * spread_y)) ** np.linspace(0, 1, 11)[:, None] ** 0.8
    angle = np.append(np.linspace(0, 2 * np.pi, 73), np.nan)
    w = radii * np.cos(angle) / spread
    b = radii * np.sin(angle) - mean * w
    rings = f.line(None, surface.bottom[0] + w.ravel(), surface.bottom[1] + b.ravel(), f.QUIET, 1, opacity=0.55)
    low, high = surface.bottom - reach, surface.bottom + reach
    return rings, (low[0], high[0]), (low[1], high[1])


def path(trial: Trial, best: Optimum) -> Chart:
    model, (rings, w_range, b_range) = trial.model, _contours(trial)
    w, b = model.run_.weights[:, 0].T
    traces = [rings]
    if model.batch_size_ < model.n_rows_:
        full = model.full_batch_path(trial.rows.train)
        traces.append(f.revealed(f.line("full batch", full[:, 0], full[:, 1], f.QUIET, 3.5)))
    traces += [
        f.revealed(f.line("this run", w, b, f.MODEL, 2)),
        f.points("start", w[:1], b[:1], f.MODEL, 11, "circle-open"),
        f.head(w, b),
        f.points("optimum", best.weights[:, 0], best.weights[:, 1], f.EXACT, 11, "star"),
    ]
    units = "" if model.scaling_.is_identity else " (standardised)"
    axes = f.layout(f.axis(f"slope w{units}", w_range), f.axis(f"intercept b{units}", b_range))
    alt = f"From w = {number(w[0])}, b = {number(b[0])} to w = {number(w[-1])}, b = {number(b[-1])}."
    return Chart("path", "The path (click to set the start)", alt, traces, axes, pointer="click")


def predicted_against_actual(trial: Trial) -> Chart:
    problem, target = trial.rows.train, trial.data.target_name
    shown = f.drawn_rows(problem.n_rows, 250)  # every point moves in every frame
    actual = problem.y[shown]
    predicted = problem.scores(trial.model.run_.weights[:, 0], shown).T
    limits = f.span(actual, pad=0.1)
    label = f.sample_label("training rows", len(shown), problem.n_rows)
    traces = [
        f.moving(f.points(label, actual, predicted, f.MODEL, opacity=0.6)),
        f.line("a perfect prediction", limits, limits, f.QUIET, 1.5, "dash"),
    ]
    axes = f.layout(f.axis(f"actual {target}", limits), f.axis("predicted", limits))
    alt = f"A typical miss at the end is {number(np.sqrt(trial.train['mse'][-1]))}."
    return Chart("predictions", "Predicted against actual", alt, traces, axes)


def weights(trial: Trial, best: Optimum) -> Chart:
    model, problem = trial.model, trial.rows.train
    path, exact = model.run_.weights[:, 0], best.weights[0]
    if model.scaling_.rotation is not None:  # whitened weights belong to no one feature
        path, exact = (model.scaling_.to_caller(w) * np.append(model.scaling_.scale, 1) for w in (path, exact))
    memorises = len(exact) > problem.n_rows  # then the exact weights are one of many, and mean little
    order = np.argsort(-np.abs((path[-1] if memorises else exact)[:BIAS]), kind="stable")[:WEIGHTS_DRAWN]
    names = [trial.data.feature_names[j] for j in order]
    units = "weight" if model.scaling_.is_identity else "weight (standardised)"
    traces, axes = f.weight_bars(names, path[:, order], None if memorises else exact[order], units)
    title = "The weights" if len(order) == len(exact) - 1 else "The largest weights"
    return Chart("weights", title, f"The largest is that of {names[0]}.", traces, axes)

"""The Regression page's loss curve, and its charts for several features."""

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import figures as f
from sgd_lab.charts.overlays import Overlay, last_iteration
from sgd_lab.charts.scene import Chart
from sgd_lab.runs.run import Run, curve
from sgd_lab.text import number

WEIGHTS_DRAWN = 12


def loss(run: Run, best: Optimum | None, others: list[Overlay], log: bool) -> Chart:
    t, train, test = run.iterations, curve(run.last_iterate[0]), run.last_iterate[1]
    last, floor = last_iteration(run, others), best.value if best else train.min()
    traces = [f.revealed(f.line("training", t, train, f.MODEL)), f.head(t, train)]
    curves = train
    if test:
        traces.insert(0, f.revealed(f.line("test", t, curve(test), f.TEST, 2)))
        curves = np.append(train, curve(test))
    traces += [other.curve("objective") for other in others]
    if best:
        traces.append(f.level(best.name, last, best.value))
    # A run that blows up leaves through the top of the chart, instead of flattening the rest.
    highest = min(curves.max(), max(train[0], floor) * (1e7 if log else 4))
    lowest = curves.min() if floor < 1e-9 * train[0] else min(curves.min(), floor)
    name = "mean squared error" if run.objective.is_quadratic else f"mean {run.estimator.loss} loss"
    axes = f.layout(f.iteration_axis(last), f.loss_axis(name, lowest, highest, log))
    alt = f"It goes from {number(train[0])} to {number(train[-1])} on the training rows."
    return Chart("loss", "The loss", alt, traces, axes)


def predicted_against_actual(run: Run) -> Chart:
    problem, target = run.rows.train, run.data.target_name
    shown = f.drawn_rows(problem.n_rows, 250)  # every point moves in every frame
    actual = problem.y[shown]
    predicted = problem.scores(run.estimator.run_.weights[:, 0], shown).T
    limits = f.span(actual, pad=0.1)
    label = f.sample_label("training rows", len(shown), problem.n_rows)
    traces = [
        f.moving(f.points(label, actual, predicted, f.MODEL, opacity=0.6)),
        f.line("a perfect prediction", limits, limits, f.QUIET, 1.5, "dash"),
    ]
    axes = f.layout(f.axis(f"actual {target}", limits), f.axis("predicted", limits))
    alt = f"A typical miss at the end is {number(np.sqrt(run.last_iterate[0]['mse'][-1]))}."
    return Chart("predictions", "Predicted against actual", alt, traces, axes)


def weights(run: Run, best: Optimum | None) -> Chart:
    model, problem = run.estimator, run.rows.train
    path = model.run_.weights[:, 0]
    # With more weights than rows, the exact ones are one of many answers, and mean little.
    has_exact = best is not None and path.shape[1] <= problem.n_rows
    exact = best.weights[0] if best and has_exact else path[-1]
    if model.scaling_.rotation is not None:  # whitened weights belong to no one feature
        path, exact = (model.scaling_.to_caller(w) * np.append(model.scaling_.scale, 1) for w in (path, exact))
    order = np.argsort(-np.abs(exact[:BIAS]), kind="stable")[:WEIGHTS_DRAWN]
    names = [run.data.feature_names[j] for j in order]
    units = "weight" if model.scaling_.is_identity else "weight (standardised)"
    traces, axes = f.weight_bars(names, path[:, order], exact[order] if has_exact else None, units)
    title = "The weights" if len(order) == len(exact) - 1 else "The largest weights"
    return Chart("weights", title, f"The largest is that of {names[0]}.", traces, axes)

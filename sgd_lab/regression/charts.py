"""The Regression page's loss curve, and its charts for several features."""

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.theory.optimum import Optimum
from sgd_lab import figures as f
from sgd_lab.companions import Companion, last_iteration
from sgd_lab.stage.scene import Chart
from sgd_lab.text import number
from sgd_lab.workspace import Trial

WEIGHTS_DRAWN = 12


def loss(trial: Trial, best: Optimum, others: list[Companion], log: bool) -> Chart:
    t, train, test = trial.iterations, trial.last_iterate[0]["mse"], trial.last_iterate[1]
    last = last_iteration(trial, others)
    traces = [f.revealed(f.line("training", t, train, f.MODEL)), f.head(t, train)]
    curves = train
    if test:
        traces.insert(0, f.revealed(f.line("test", t, test["mse"], f.TEST, 2)))
        curves = np.append(train, test["mse"])
    traces += [*(other.curve("mse") for other in others), f.level(best.name, last, best.value)]
    # A run that blows up leaves through the top of the chart, instead of flattening the rest.
    highest = min(curves.max(), max(train[0], best.value) * (1e7 if log else 4))
    lowest = curves.min() if best.value < 1e-9 * train[0] else min(curves.min(), best.value)
    y = f.loss_axis("mean squared error", lowest, highest, log)
    alt = f"It goes from {number(train[0])} to {number(train[-1])}; the optimum is {number(best.value)}."
    return Chart("loss", "The loss", alt, traces, f.layout(f.iteration_axis(last), y))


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

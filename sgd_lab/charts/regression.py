"""The Regression page's loss curve, and its charts for several features."""

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.losses import SQUARED
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import figures as f
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Chart
from sgd_lab.runs.run import Run, curve
from sgd_lab.text import number

WEIGHTS_DRAWN = 8


def _test_loss(run: Run) -> np.ndarray | None:
    """The penalty has nothing to do with the test rows."""
    if not (test := run.last_iterate[1]):
        return None
    return (
        test["mse"]
        if run.objective.loss == SQUARED
        else curve(test) - run.objective.penalties(run.estimator.run_.weights)
    )


def loss(picture: Picture) -> Chart:
    run, best, lam = picture.run, picture.best, picture.run.objective.lam
    t, train = picture.times(run), curve(run.last_iterate[0])
    traces, curves = [f.revealed(f.line(picture.rule or "training", t, train, f.MODEL)), f.head(t, train)], train
    if not picture.rule and (test := _test_loss(run)) is not None:
        traces.insert(0, f.revealed(f.line("test, with no penalty" if lam else "test", t, test, f.TEST, 2)))
        curves = np.append(train, test)
    traces += [*picture.other_curves("objective"), *picture.optimum_level()]
    # A run that blows up leaves through the top of the chart, instead of flattening the rest.
    floor = best.value if best else train.min()
    highest = min(curves.max(), max(train[0], floor) * (1e7 if picture.log else 4))
    lowest = curves.min() if floor < 1e-9 * train[0] else min(curves.min(), floor)
    name = "squared error" if run.objective.loss == SQUARED else f"{run.estimator.loss} loss"
    axes = f.layout(picture.time_axis(), f.loss_axis("objective" if lam else name, lowest, highest, picture.log))
    alt = f"It goes from {number(train[0])} to {number(train[-1])} on the training rows."
    return Chart("loss", "The loss and the penalty" if lam else "The loss", alt, traces, axes)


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
    names = [run.term_names[j] for j in order]
    units = "weight" if model.scaling_.is_identity else "weight (standardised)"
    traces, axes = f.weight_bars(names, path[:, order], exact[order] if has_exact else None, units)
    title = "The weights" if len(order) == len(exact) - 1 else "The largest weights"
    return Chart("weights", title, f"The largest is that of {names[0]}.", traces, axes)

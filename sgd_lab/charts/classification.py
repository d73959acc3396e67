"""The PEGASOS page's curves, and its charts for more than two features."""

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.losses import HINGE
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import figures as f
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Chart
from sgd_lab.runs.run import Run
from sgd_lab.text import number, percent

ROWS_SCORED = 2000
BINS = 32
WEIGHTS_DRAWN = 14


def errors(picture: Picture) -> Chart:
    t, (train, test) = picture.times(picture.run), picture.run.last_iterate
    error, violations, has_margin = train["error"], train["margin_violations"], picture.run.objective.loss == HINGE
    traces = [
        *([f.revealed(f.line("test error", t, test["error"], f.TEST, 2))] if test else []),
        *([f.revealed(f.line("training violations", t, violations, f.VIOLATION, 2, "dot"))] if has_margin else []),
        f.revealed(f.line("training error", t, error, f.MODEL)),
        f.head(t, error),
        *picture.other_curves("error"),
    ]
    axes = f.layout(
        picture.time_axis(), f.axis("share of rows", (-0.02, 1.02 if has_margin else 0.72), tickformat=".0%")
    )
    alt = f"Training error ends at {percent(error[-1])}."
    if has_margin:
        return Chart("errors", "Errors", f"{alt} Violations end at {percent(violations[-1])}.", traces, axes)
    return Chart("errors", "Errors", alt, traces, axes)


def objective(picture: Picture) -> Chart:
    t, values, best = picture.times(picture.run), picture.run.last_iterate[0]["objective"], picture.best
    traces = [
        f.revealed(f.line("this run", t, values, f.MODEL)),
        f.head(t, values),
        *picture.other_curves("objective"),
        *picture.optimum_level(),
    ]
    # PEGASOS's first steps are huge by design. They leave through the top, instead of flattening the rest.
    highest = values.max() if picture.log else max(1.2, min(values.max(), 2 * np.median(values[len(t) // 2 :])))
    lowest = min(values[values > 0].min(initial=1), best.value if best else 1)
    axes = f.layout(picture.time_axis(), f.loss_axis("objective", lowest, highest, picture.log))
    return Chart("objective", "The training objective", f"It ends at {number(values[-1])}.", traces, axes)


def scores(run: Run) -> Chart:
    """Two classes: the score w·x + b. More: how far a row's own class leads the next."""
    problem, weights = run.rows.train, run.estimator.run_.weights
    shown = f.drawn_rows(problem.n_rows, ROWS_SCORED)
    codes, (frames, models, _) = problem.codes[shown], weights.shape
    values = problem.stack_scores(weights.reshape(frames * models, -1), shown).reshape(len(shown), frames, models)
    if models == 1:
        values, title, marks = values[..., 0], "score w·x + b", np.array([-1.0, 1.0])
    else:
        own = np.arange(models) == codes[:, None, None]
        values = (values * own).sum(axis=2) - np.where(own, -np.inf, values).max(axis=2)
        title, marks = "lead of the true class", np.empty(0)

    low, high = f.span(np.percentile(values[:, -1], [0.5, 99.5]), -1.2, 1.2)
    bins = np.clip((values - low) / (high - low) * BINS, 0, BINS - 1).astype(int) + BINS * np.arange(frames)
    centres = low + (np.arange(BINS) + 0.5) * (high - low) / BINS
    traces, tallest = [], 1
    largest = np.sort(np.argsort(-np.bincount(codes), kind="stable")[: len(f.CLASSES)])
    for code, color, symbol in zip(largest, f.CLASSES, f.SYMBOLS, strict=False):
        counts = np.bincount(bins[codes == code].ravel(), minlength=frames * BINS).reshape(frames, BINS)
        trace = f.points(str(problem.classes[code]), centres, counts, color, 5, symbol, fill="tozeroy")
        traces.append(f.moving(trace | {"mode": "lines+markers", "line": {"color": color}, "fillcolor": f"{color}40"}))
        tallest = max(tallest, counts[-1].max())
    top = 1.25 * tallest
    traces.append(f.line("boundary", [0, 0], [0, top], f.MODEL, 2))
    if len(marks) and run.objective.loss == HINGE:
        traces.append(f.line("margins", f.segments(marks, marks), f.segments(0 * marks, top), f.MODEL, 1.3, "dot"))
    axes = f.layout(
        f.axis(title, (low, high)), f.axis(f.sample_label("training rows", len(shown), problem.n_rows), (0, top))
    )
    return Chart("scores", "Scores by class", "Rows on the wrong side of 0 are misclassified.", traces, axes)


def weights(run: Run, best: Optimum | None) -> Chart:
    path, classes = run.estimator.run_.weights, run.rows.train.classes
    final = path[-1, :, :BIAS]
    count = min(WEIGHTS_DRAWN, final.size)
    largest = np.argpartition(-np.abs(final.ravel()), count - 1)[:count]
    model, feature = np.unravel_index(largest[np.argsort(-final.ravel()[largest])], final.shape)
    names = [run.data.feature_names[j] for j in feature]
    if len(final) > 1:
        names = [f"{classes[m]}: {name}" for m, name in zip(model, names, strict=True)]
    meaning = (
        f"← {classes[0]}   weight   {classes[1]} →" if len(final) == 1 else "weight, for the class against the rest"
    )
    exact = best.weights[model, feature] if best else None
    traces, axes = f.weight_bars(names, path[:, model, feature], exact, meaning, label_length=36)
    return Chart("weights", "The largest weights", f"From {names[0]} to {names[-1]}.", traces, axes)

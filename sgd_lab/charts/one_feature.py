"""The Regression page's chart of one feature: the data, and the line or curve through it."""

import numpy as np

from sgd_core import Dataset
from sgd_lab.charts import figures as f
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Chart, Trace
from sgd_lab.runs.run import Run
from sgd_lab.text import number

CURVE_POINTS = 90
EARLIER_LINES = 24


def scatter(data: Dataset, box: f.Range | None) -> tuple[Chart, np.ndarray]:
    """The data alone, and the ends of its x axis. `box` fixes both axes."""
    shown = f.drawn_rows(len(data.y_train))
    x, y = f.columns(data.X_train[shown])[:, 0], data.y_train[shown]
    label = f.sample_label("data", len(shown), len(data.y_train))
    points = f.points(label, x, y, f.DATA, 7 if len(shown) > 50 else 10, opacity=0.7)
    ends = box or f.span(x, pad=0.04)
    axes = f.layout(f.axis(data.feature_names[0], ends), f.axis(data.target_name, box or f.span(y, pad=0.12)))
    return Chart("fit", "The line and the data", f"{len(shown):,} points.", [points], axes), np.array(ends)


def _drawn(run: Run, weights: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Places along the x axis, and the model's height there for each frame's weights."""
    model = run.estimator
    x = np.linspace(ends[0], ends[1], CURVE_POINTS if model.degree > 1 else 2)
    terms = np.column_stack([model.preparation_.terms(x[:, None]), np.ones(len(x))])
    return x, model.scaling_.to_caller(weights[:, 0]) @ terms.T


def _earlier_lines(run: Run, ends: np.ndarray) -> Trace:
    """Some of the lines that it went through. They are one zigzag, whose turns are out of sight."""
    x, heights = _drawn(run, run.estimator.run_.weights, np.array(f.span(ends)))
    marks = np.unique(np.geomspace(1, len(heights), EARLIER_LINES).astype(int)) - 1
    latest = np.searchsorted(marks, np.arange(len(heights)), side="right") - 1
    sides = np.column_stack([latest % 2, 1 - latest % 2])
    sides[np.diff(latest, prepend=-1) == 0, 0] ^= 1  # between two marks, the pen rests
    y = np.take_along_axis(heights[marks[latest]], sides, axis=1)
    return f.revealed(f.line("earlier", x[sides].ravel(), y.ravel(), f.MODEL, 1, opacity=0.35), points_a_frame=2)


def fitted_line(picture: Picture) -> Chart:
    run, best, data, model = picture.run, picture.best, picture.run.data, picture.run.estimator
    chart, ends = scatter(data, picture.box)
    if model.degree == 1:
        chart.traces += [] if picture.others else [_earlier_lines(run, ends)]
        chart.alt = f"The fitted line has slope {number(model.coef_[0])} and intercept {number(model.intercept_)}."
    else:
        chart.title, chart.alt = "The curve and the data", f"A polynomial of degree {model.degree}."
        if len(shown := f.drawn_rows(len(data.y_test), f.POINTS_DRAWN // 3)):
            x, y = f.columns(data.X_test[shown])[:, 0], data.y_test[shown]
            chart.traces.append(f.points(f.sample_label("test", len(x), len(data.y_test)), x, y, f.TEST, 8, "diamond"))
    chart.traces += [
        *(other.shape(*_drawn(other.run, other.weights, ends)) for other in picture.others),
        f.moving(f.line(picture.name, *_drawn(run, model.run_.weights, ends), f.MODEL, 4)),
    ]
    if best:
        x, [y] = _drawn(run, best.weights[None], ends)
        chart.traces.append(f.line("least squares" if run.is_least_squares else best.name, x, y, f.EXACT, 2, "dash"))
    if model.batch_size_ < model.n_rows_:
        batch = model.batch_starts(f.BATCH_DRAWN)
        label = f.sample_label("batch", batch.shape[1], model.batch_size_)
        chart.traces.append(picture.rings(label, f.columns(data.X_train)[batch, 0], data.y_train[batch]))
    return chart

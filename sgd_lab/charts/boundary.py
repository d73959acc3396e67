"""The chart of two features: the points, the boundary with its margins, and the batch."""

import numpy as np

from sgd_core import KernelPegasosClassifier
from sgd_core.fast.rows import BIAS
from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import figures as f
from sgd_lab.charts.overlays import Overlay
from sgd_lab.charts.scene import Chart, Trace
from sgd_lab.runs.run import Run
from sgd_lab.text import percent

GRID = 44  # points a side


def _level_lines(run: Run, weights: np.ndarray, levels: list[int], box: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lines w·x + b = level across the box, for frame × model × 3 weights: x and y, one row a frame."""
    weights = run.estimator.scaling_.to_caller(weights)
    centre, half = box.mean(axis=1), np.diff(box)[:, 0] / 2
    normal = weights[..., None, :2] * half  # in units that make the box a square
    offset = np.array(levels) - (weights[..., :2] @ centre + weights[..., 2])[..., None]
    with np.errstate(all="ignore"):  # w = 0 has no line
        length = np.hypot(normal[..., 0], normal[..., 1])
        unit = normal / length[..., None]
        nearest = unit * np.clip(offset / length, -2, 2)[..., None]
    along = 1.5 * unit[..., ::-1] * [1, -1]
    starts, ends = ((centre + half * (nearest + side * along)).reshape(len(weights), -1, 2) for side in (-1, 1))
    return f.segments(starts[..., 0], ends[..., 0]), f.segments(starts[..., 1], ends[..., 1])


def _level_curves(run: Run, weights: np.ndarray, levels: list[int], box: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same for a kernel's scores, traced on a grid. Shorter frames are padded with gaps."""
    x, y = (np.linspace(low, high, GRID) for low, high in box)
    places = np.reshape(np.meshgrid(x, y), (2, -1)).T
    similarities = run.rows.facts.get(("grid", box.tobytes()), lambda: run.estimator.similarities(places))
    scores = (weights[..., :BIAS].reshape(-1, similarities.shape[1]) @ similarities.T).reshape(
        *weights.shape[:2], GRID, GRID
    )
    frames = [np.hstack([f.contour(x, y, heights, levels) for heights in frame]) for frame in scores]
    padded = np.full((2, len(frames), max(frame.shape[1] for frame in frames)), np.nan)
    for j, frame in enumerate(frames):
        padded[:, j, : frame.shape[1]] = frame
    return padded[0], padded[1]


def _levels(run: Run, weights: np.ndarray, levels: list[int], box: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A pinned run need not be of the same kind as the one on show."""
    trace = _level_curves if isinstance(run.estimator, KernelPegasosClassifier) else _level_lines
    return trace(run, weights, levels, box)


def _batch(run: Run, X: np.ndarray, before: np.ndarray, size: int) -> list[Trace]:
    """Each frame's batch, and the rows of it that were inside the margin when it was drawn."""
    model, problem = run.estimator, run.rows.train
    batch = model.batch_starts(f.BATCH_DRAWN)
    rows = f.columns(problem.X[batch.ravel()]).reshape(*batch.shape, -1)
    scores = rows @ before[..., :BIAS].transpose(0, 2, 1) + before[:, None, :, BIAS]
    violates = (problem.targets.T[batch] * scores < 1).any(axis=2)
    label = f.sample_label("batch", batch.shape[1], model.batch_size_)
    groups = (
        (label, ~violates, f.BATCH, "circle-open"),
        ("its violators", violates, f.VIOLATION, "square-open"),
    )
    traces = []
    for name, chosen, color, symbol in groups:
        x, y = (f.after_start(np.where(chosen, X[batch, j], np.nan)) for j in (0, 1))
        traces.append(f.moving(f.points(name, x, y, color, size, symbol)))
    return traces


def boundary(run: Run, best: Optimum | None, others: list[Overlay], fixed: f.Range | None) -> Chart:
    data, model, problem = run.data, run.estimator, run.rows.train
    X, shown = f.columns(data.X_train), f.drawn_rows(problem.n_rows)
    origin = [] if model.fit_intercept else [0]
    box = np.array([fixed or f.span(X[shown, j], *origin, pad=0.08) for j in (0, 1)])
    traces = []
    for code, label in enumerate(problem.classes):
        rows = shown[problem.codes[shown] == code]
        traces.append(f.points(str(label), X[rows, 0], X[rows, 1], f.CLASSES[code], 7, f.SYMBOLS[code], opacity=0.85))
    if run.before is not None and len(run.before):
        traces += _batch(run, X, run.before, 17 if fixed else 12)

    path = model.run_.weights
    for m in range(problem.n_models):  # of several, each has its class's colour and goes without a name
        margins, middle = ("margins", "boundary") if problem.n_models == 1 else (None, None)
        color = f.MODEL if problem.n_models == 1 else f.CLASSES[m]
        traces += [
            f.moving(f.line(margins, *_levels(run, path[:, [m]], [-1, 1], box), color, 1.3, "dot")),
            f.moving(f.line(middle, *_levels(run, path[:, [m]], [0], box), color, 3)),
        ]
    traces += [other.shape(*_levels(other.run, other.weights, [0], box)) for other in others]
    if best:
        x, y = _levels(run, best.weights[None], [0], box)
        traces.append(f.line("exact SVM" if best.certified else "best known", x[0], y[0], f.EXACT, 2, "dash"))
    axes = f.layout(f.axis(data.feature_names[0], tuple(box[0])), f.axis(data.feature_names[1], tuple(box[1])))
    title = f.sample_label(
        "The boundary" if problem.n_models == 1 else "Each class against the rest", len(shown), len(X)
    )
    alt = f"At the end, {percent(run.last_iterate[0]['error'][-1])} of the training points are on the wrong side."
    return Chart("boundary", title, alt, traces, axes)

"""The chart of two features: the points, the region that each class wins, the margin, and the batch."""

import numpy as np
from scipy.special import logit

from sgd_core.fast.rows import BIAS
from sgd_core.losses import HINGE
from sgd_lab.charts import figures as f
from sgd_lab.charts import regions
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Chart, Trace
from sgd_lab.runs.run import Run
from sgd_lab.text import percent

SURE = (0.75, 0.9, 0.99)  # the probabilities at which the shading deepens


def _shading(run: Run, box: np.ndarray) -> list[Trace]:
    problem, loss, n_models = run.rows.train, run.objective.loss, run.rows.train.n_models
    plane, sheets, won = regions.plane(run, run.estimator.run_.weights, box), [], []
    for code, color in enumerate(f.CLASSES[: len(problem.classes)]):
        wins, own = regions.wins(code, n_models), regions.own_score(code, n_models)
        tint = color + ("18" if loss.is_log_loss else "2b")
        won.append(f.area("boundary" if code == 1 else None, *plane.where(*wins), tint))
        if loss.is_log_loss:
            sheets += [f.area(None, *plane.where(*wins, (own, logit(sure))), f"{color}20") for sure in SURE]
    if n_models == 1 and loss == HINGE:
        band = plane.where((np.ones(1), -1), (-np.ones(1), -1))
        sheets.append(f.area("margin", *band, f"{f.MODEL}16") | {"line": {"color": f.MODEL, "width": 1, "dash": "dot"}})
    edge = {"line": {"color": f.MODEL, "width": 3.5 if n_models == 1 else 2.5, "dash": "solid"}}
    return list(map(f.moving, [won[0], *sheets, *(region | edge for region in won[1:])]))


def _outlines(run: Run, weights: np.ndarray, box: np.ndarray) -> regions.Polygons:
    """Every border between two classes is the edge of a class other than the first."""
    plane, problem = regions.plane(run, weights, box), run.rows.train
    parts = [plane.where(*regions.wins(code, problem.n_models)) for code in range(1, len(problem.classes))]
    gap = np.full((len(weights), 1), np.nan)
    x, y = (np.hstack([piece for part in parts for piece in (part[axis], gap)]) for axis in (0, 1))
    return x, y


def _batch(picture: Picture, X: np.ndarray, before: np.ndarray) -> list[Trace]:
    """Each frame's batch, and the rows of it that pulled: those inside the margin, or on the wrong side."""
    model, problem, loss = picture.run.estimator, picture.run.rows.train, picture.run.objective.loss
    batch = model.batch_starts(f.BATCH_DRAWN)
    label = f.sample_label("batch", batch.shape[1], model.batch_size_)
    groups = [(label, np.ones(batch.shape, bool), f.BATCH, "circle")]
    if loss.hinges:
        rows = f.columns(problem.X[batch.ravel()]).reshape(*batch.shape, -1)
        scores = rows @ before[..., :BIAS].transpose(0, 2, 1) + before[:, None, :, BIAS]
        pulls = loss.slope(scores, problem.targets.T[batch]).any(axis=2)
        name = "its violators" if loss == HINGE else "its mistakes"
        groups = [(label, ~pulls, f.BATCH, "circle"), (name, pulls, f.VIOLATION, "square")]
    x, y = X[batch, 0], X[batch, 1]
    return [
        picture.rings(name, np.where(chosen, x, np.nan), np.where(chosen, y, np.nan), color, symbol)
        for name, chosen, color, symbol in groups
    ]


def boundary(picture: Picture) -> Chart:
    run, best = picture.run, picture.best
    data, problem, loss = run.data, run.rows.train, run.objective.loss
    X, shown = f.columns(data.X_train), f.drawn_rows(problem.n_rows)
    origin = [] if run.estimator.fit_intercept else [0]
    box = np.array([picture.box or f.span(X[shown, j], *origin, pad=0.06) for j in (0, 1)])
    traces = _shading(run, box)
    for code, label in enumerate(problem.classes):
        rows = shown[problem.codes[shown] == code]
        traces.append(f.points(str(label), X[rows, 0], X[rows, 1], f.CLASSES[code], 8, f.SYMBOLS[code]))
    traces += [other.shape(*_outlines(other.run, other.weights, box)) for other in picture.others]
    if best:
        x, y = _outlines(run, best.weights[None], box)
        traces.append(
            f.line("exact SVM" if best.certified and loss == HINGE else best.name, x[0], y[0], f.EXACT, 2, "dash")
        )
    if run.before is not None and len(run.before):
        traces += _batch(picture, X, run.before)

    axes = f.layout(f.axis(data.feature_names[0], tuple(box[0])), f.axis(data.feature_names[1], tuple(box[1])))
    title = f.sample_label("The boundary" if problem.n_models == 1 else "Where each class wins", len(shown), len(X))
    alt = f"At the end, {percent(run.last_iterate[0]['error'][-1])} of the training points are on the wrong side."
    against = "" if problem.n_models == 1 else ", against the rest"
    note = f"deeper at {', '.join(f'{sure:.0%}' for sure in SURE)} sure{against}" if loss.is_log_loss else ""
    return Chart("boundary", title, alt, traces, axes, note=note)

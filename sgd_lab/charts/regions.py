"""Parts of the plane, such as where a class wins, as polygons with a row of corners for each frame."""

from typing import Protocol

import numpy as np
from contourpy import contour_generator

from sgd_core import KernelPegasosClassifier
from sgd_core.fast.rows import BIAS
from sgd_lab.runs.run import Run

GRID = 44  # points a side
OUT_OF_SIGHT = 0.03  # of the box, by which a polygon's outer edges lie beyond it

Polygons = tuple[np.ndarray, np.ndarray]  # x and y
Condition = tuple[np.ndarray, float]  # that the models' scores, each times its share, add up to more than a level


class Plane(Protocol):
    def where(self, *conditions: Condition) -> Polygons: ...


def _cut(corners: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """What is left of each frame's convex polygon where w·x + b > 0. Spare corners repeat the last."""
    here = np.einsum("fcj,fj->fc", corners, weights[:, :BIAS]) + weights[:, BIAS, None]
    there, following = np.roll(here, -1, axis=1), np.roll(corners, -1, axis=1)
    crosses = (here > 0) != (there > 0)
    crossings = corners + (here / np.where(crosses, here - there, np.inf))[..., None] * (following - corners)
    candidates = np.stack([corners, crossings], axis=2).reshape(len(corners), -1, 2)
    is_kept = np.stack([here > 0, crosses], axis=2).reshape(len(corners), -1)
    places = np.minimum(np.arange(corners.shape[1] + 1), is_kept.sum(axis=1, keepdims=True) - 1)
    kept = np.take_along_axis(np.argsort(~is_kept, axis=1, kind="stable"), places, axis=1)
    return np.take_along_axis(candidates, kept[..., None], axis=1)


class _Straight:
    def __init__(self, run: Run, weights: np.ndarray, box: np.ndarray) -> None:
        self.weights, self.corners = (
            run.estimator.scaling_.to_caller(weights),
            box[[0, 1], [[0, 0], [1, 0], [1, 1], [0, 1]]],
        )

    def where(self, *conditions: Condition) -> Polygons:
        corners = np.broadcast_to(self.corners, (len(self.weights), 4, 2))
        for shares, level in conditions:
            corners = _cut(corners, shares @ self.weights - [0, 0, level])
        closed = np.concatenate([corners, corners[:, :1]], axis=1)
        return closed[..., 0], closed[..., 1]


def _rings(points: np.ndarray | None, offsets: np.ndarray | None) -> np.ndarray:
    """x and y, with a gap between rings."""
    if points is None or offsets is None:
        return np.full((2, 1), np.nan)
    rings = np.insert(points, offsets[1:-1].astype(int), np.nan, axis=0) if len(offsets) > 2 else points
    is_level = (rings[:-2] == rings[1:-1]) & (rings[1:-1] == rings[2:])  # along the grid's edge, only corners matter
    return rings[np.concatenate([[True], ~is_level.any(axis=1), [True]])].T


class _Curved:
    """A kernel's scores are traced on a grid. Shorter frames are padded with gaps."""

    def __init__(self, run: Run, weights: np.ndarray, box: np.ndarray) -> None:
        self.x, self.y = (np.linspace(low, high, GRID) for low, high in box)
        places = np.reshape(np.meshgrid(self.x, self.y), (2, -1)).T
        similarities = run.rows.facts.get(("grid", box.tobytes()), lambda: run.estimator.similarities(places))
        flat = weights[..., :BIAS].reshape(-1, similarities.shape[1]) @ similarities.T
        self.scores = flat.reshape(*weights.shape[:2], -1)

    def where(self, *conditions: Condition) -> Polygons:
        slack = np.min([shares @ self.scores - level for shares, level in conditions], axis=0).reshape(-1, GRID, GRID)
        # One tracer does every frame, each as a chunk of a tall grid with blank rows between.
        tall = np.pad(slack, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, GRID)
        y = np.tile(np.append(self.y, 0), len(slack))
        tracer = contour_generator(self.x, y, tall, fill_type="ChunkCombinedOffset", chunk_size=(GRID + 1, GRID))
        frames = list(map(_rings, *tracer.filled(0, np.inf)))
        padded = np.full((2, len(frames), max(frame.shape[1] for frame in frames)), np.nan)
        for j, frame in enumerate(frames):
            padded[:, j, : frame.shape[1]] = frame
        return padded[0], padded[1]


def plane(run: Run, weights: np.ndarray, box: np.ndarray) -> Plane:
    """For frame × model × weight `weights`. A pinned run need not be of the same kind as the one on show."""
    kind = _Curved if isinstance(run.estimator, KernelPegasosClassifier) else _Straight
    return kind(run, weights, box + OUT_OF_SIGHT * np.diff(box) * [-1, 1])


def own_score(code: int, n_models: int) -> np.ndarray:
    """The shares that give a class's score against the rest. Of two classes, one model speaks for both."""
    return np.array([2.0 * code - 1]) if n_models == 1 else np.eye(n_models)[code]


def wins(code: int, n_models: int) -> list[Condition]:
    """Where the class is predicted: its score is above every other's."""
    others = (other for other in range(max(n_models, 2)) if other != code)
    return [(own_score(code, n_models) - own_score(other, n_models), 0.0) for other in others]

"""The Gradient descent page's charts."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sgd_core.landscapes import Landscape
from sgd_lab.charts import figures as f
from sgd_lab.charts import surfaces
from sgd_lab.charts.scene import Chart, Trace
from sgd_lab.text import number

GRID = 151  # points a side
CLOSEST = 1e-10  # a height above the minimum that a log axis still tells apart
_TITLE = "The function (click to set the start)"


class Walk(NamedTuple):
    """In a list of these, the first is the one that the page follows."""

    label: str
    path: np.ndarray  # a row for each iteration
    color: str | None  # a pinned walk has none

    def trail(self, x: np.ndarray, y: np.ndarray, size: float) -> list[Trace]:
        if not self.color:
            return [f.ghost(self.label, x, y)]
        dots = {"mode": "lines+markers", "marker": {"color": self.color, "size": size}} if size else {}
        return [f.revealed(f.line(self.label, x, y, self.color, 1.5 if size else 2.5) | dots), f.head(x, y, self.color)]


def place(point: np.ndarray) -> str:
    values = [number(round(value, 3)) for value in point]
    return f"x = {values[0]}" if len(values) == 1 else f"({', '.join(values)})"


def best_name(shape: Landscape) -> str:
    return "global minimum" if shape.is_all_in_view else "lowest minimum in view"


def _heights_worth_seeing(shape: Landscape, heights: np.ndarray) -> f.Range:
    """A typed function may have a pole, or a wall so steep that it would flatten all else."""
    if shape.is_all_in_view:
        return np.nanmin(heights), np.nanmax(heights)
    seen = np.clip(heights, *f.span(np.nanquantile(heights, [0.1, 0.7]), pad=1))
    return np.nanmin([*seen.ravel(), *shape.height(shape.minima.T)]), np.nanmax(seen)


@lru_cache(32)
def _filled(shape: Landscape) -> dict[str, Any]:
    x, y = np.meshgrid(*(np.mean(side) + np.ptp(side) / 2 * surfaces.spaced(GRID) for side in shape.box))
    return surfaces.filled(x, y, shape.height(np.array([x, y])))


def _minima(shape: Landscape, x: np.ndarray, y: np.ndarray) -> list[Trace]:
    heights = shape.height(shape.minima.T)
    lowest = np.isclose(heights, heights.min(initial=np.inf))
    kinds = (best_name(shape), lowest, 15, "star"), ("local minimum", ~lowest, 11, "circle-open")
    return [
        f.points(name, x[which], y[which], f.EXACT, size, symbol) for name, which, size, symbol in kinds if which.any()
    ]


def _trails(walks: list[Walk], places: list[np.ndarray]) -> list[Trace]:
    """A dot for each step, unless there are too many to tell apart."""
    size = 6 if sum(map(len, (walk.path for walk in walks))) <= 250 else 0
    traces = [trace for walk, (x, y) in zip(walks, places, strict=True) for trace in walk.trail(x, y, size)]
    if not any(walk.color for walk in walks[1:]):
        x, y = (np.column_stack([values, np.append(values[1:], np.nan)]) for values in places[0])
        traces.append(f.moving(f.line("next jump", x, y, f.BATCH, 3)) | {"passing": True})
    return traces


def _alt(path: np.ndarray) -> str:
    return f"The walk goes from {place(path[0])} to {place(path[-1])}."


def curve(shape: Landscape, walks: list[Walk]) -> Chart:
    path = walks[0].path
    x, y = path[:, 0], shape.height(path.T)
    # The view widens, up to a point, for a walk that leaves it.
    limits = f.span(shape.box[0], np.clip(1.1 * x, *f.span(shape.box[0], pad=0.6)), pad=0)
    grid = np.linspace(*limits, 301)
    heights, reach = shape.height(grid[None]), np.array([-0.14, 0.14]) * np.ptp(grid)
    low, high = f.span(_heights_worth_seeing(shape, heights), pad=0.1)
    ground = np.concatenate([[low], np.clip(np.nan_to_num(heights, nan=low), low, 2 * high - low), [low]])
    traces = [
        f.area(None, np.pad(grid, 1, "edge"), ground, f"{surfaces.HIGH_TO_LOW[1]}30"),
        f.line("f(x)", grid, heights, surfaces.HIGH_TO_LOW[2], 3),
        *_minima(shape, shape.minima[:, 0], shape.height(shape.minima.T)),
        f.moving(f.line("tangent", x[:, None] + reach, y[:, None] + shape.gradient(path.T).T * reach, f.QUIET, 2)),
        *_trails(walks, [np.array([walk.path[:, 0], shape.height(walk.path.T)]) for walk in walks]),
    ]
    axes = f.layout(f.axis("x", limits), f.axis("f(x)", (low, high)))
    return Chart("function", _TITLE, _alt(path), traces, axes, pointer="click")


def contours(shape: Landscape, walks: list[Walk]) -> Chart:
    traces = [*_minima(shape, *shape.minima.T), *_trails(walks, [walk.path.T for walk in walks])]
    axes = surfaces.over(_filled(shape), f.layout(f.axis("x", shape.box[0]), f.axis("y", shape.box[1])))
    return Chart("function", _TITLE, _alt(walks[0].path), traces, axes, pointer="click", note=surfaces.NOTE)


def surface(shape: Landscape, walks: list[Walk]) -> Chart:
    (x, y), heights = shape.grid
    low, high = f.span(_heights_worth_seeing(shape, heights), pad=0.02)
    # As on the contours, each colour covers a share of the ground.
    stops = (np.nanquantile(np.clip(heights, low, high), [0.08, 0.35]) - low) / (high - low)
    scale = [[stop, color] for stop, color in zip([0, *stops, 1], surfaces.HIGH_TO_LOW[::-1], strict=True)]
    sheet = {
        "type": "surface",
        "x": x[::2],
        "y": y[::2],
        "z": heights[::2, ::2],
        "colorscale": scale,
        "cmin": low,
        "cmax": high,
    }
    traces = [
        sheet | {"showscale": False, "opacity": 0.9, "hoverinfo": "skip", "lighting": {"ambient": 0.85, "diffuse": 0.3}}
    ]
    for walk in walks:
        lifted = shape.height(walk.path.T) + 0.015 * (high - low)  # so that the surface does not hide it
        line = walk.trail(walk.path[:, 0], walk.path[:, 1], 3)[0]
        traces.append(line | {"type": "scatter3d", "z": lifted, "line": line["line"] | {"width": 5}})
    scene = {
        f"{name}axis": {"title": {"text": title}, "range": list(limit), "gridcolor": f.QUIET}
        for name, title, limit in zip("xyz", ("x", "y", "f"), (*shape.box, (low, high)), strict=True)
    }
    depth = np.ptp(y) / np.ptp(x)
    view = {
        "aspectratio": {"x": 1.5, "y": 1.5 * depth, "z": 0.7},
        "camera": {"eye": {"x": 0.9, "y": -1.55, "z": 1.05}, "center": {"z": -0.25}},
    }
    layout = {
        "scene": scene | view,
        "margin": dict.fromkeys("lrtb", 0),
        "paper_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
    }
    return Chart("surface", "The surface (drag to turn it)", _alt(walks[0].path), traces, layout)


def descent(shape: Landscape, walks: list[Walk], log: bool) -> Chart:
    """A log axis shows the height above the best minimum, and so needs one."""
    curves, lowest = [shape.height(walk.path.T) for walk in walks], shape.height(shape.minima[:1].T)
    alt, last = f"From {number(curves[0][0])} to {number(curves[0][-1])}.", max(map(len, curves)) - 1
    if log and len(lowest):
        curves = [np.maximum(heights - lowest, CLOSEST) for heights in curves]
        seen, levels = np.concatenate(curves), []
        y = f.loss_axis("f above the minimum", seen.min(), min(seen.max(), 1e3 * max(curves[0][0], 1)), log)
    else:
        levels = [f.level(best_name(shape), last, height) for height in lowest]
        worth_seeing = f.span(_heights_worth_seeing(shape, shape.grid[1]), curves[0][0], pad=3)
        seen = np.clip(np.concatenate([*curves, lowest]), *worth_seeing)
        ceiling = seen.max() if len(walks) == 1 else min(seen.max(), 2 * curves[0][0] - seen.min())  # one may run away
        y = f.axis("f", f.span(seen.min(), ceiling))
    traces = [
        trace
        for walk, heights in zip(walks, curves, strict=True)
        for trace in walk.trail(np.arange(len(heights)), heights, 0)
    ]
    return Chart("height", "The height at each step", alt, traces + levels, f.layout(f.iteration_axis(last), y))

"""The Gradient descent page's charts. A path has one row for each iteration."""

from functools import cache

import numpy as np

from sgd_core.landscapes import Landscape
from sgd_lab.charts import figures as f
from sgd_lab.charts.scene import Chart, Trace
from sgd_lab.text import number

_TITLE = "The function (click to set the start)"


def place(point: np.ndarray) -> str:
    values = [number(round(value, 3)) for value in point]
    return f"x = {values[0]}" if len(values) == 1 else f"({', '.join(values)})"


@cache
def _grid(shape: Landscape) -> tuple[list[np.ndarray], np.ndarray]:
    axes = [np.linspace(low, high, 61 if shape.box[1:] else 300) for low, high in shape.box]
    return axes, shape.height(np.array(np.meshgrid(*axes)))


@cache
def _rings(shape: Landscape) -> np.ndarray:
    (x, y), heights = _grid(shape)
    return f.contour(x, y, heights, heights.min() + np.ptp(heights) * np.linspace(0.06, 1, 16) ** 2)


def _minima(shape: Landscape, x: np.ndarray, y: np.ndarray) -> list[Trace]:
    heights = shape.height(shape.minima.T)
    lowest = np.isclose(heights, heights[0])
    local = [] if lowest.all() else [f.points("local minimum", x[~lowest], y[~lowest], f.EXACT, 10, "circle-open")]
    return [f.points("global minimum", x[lowest], y[lowest], f.EXACT, 13, "star"), *local]


def _trail(x: np.ndarray, y: np.ndarray) -> Trace:
    dots = {"mode": "lines+markers", "marker": {"color": f.MODEL, "size": 6}}
    return f.revealed(f.line("steps", x, y, f.MODEL, 1.5) | dots)


def _next_jump(x: np.ndarray, y: np.ndarray) -> Trace:
    ends = (np.column_stack([values, np.append(values[1:], np.nan)]) for values in (x, y))
    return f.moving(f.line("next jump", next(ends), next(ends), f.BATCH, 3))


def _alt(path: np.ndarray) -> str:
    return f"The walk goes from {place(path[0])} to {place(path[-1])}."


def curve(shape: Landscape, path: np.ndarray) -> Chart:
    x, y = path[:, 0], shape.height(path.T)
    # The view widens, up to a point, for a walk that leaves it.
    limits = f.span(shape.box[0], np.clip(1.1 * x, *f.span(shape.box[0], pad=0.6)), pad=0)
    grid = np.linspace(*limits, 300)
    heights = shape.height(grid[None])
    reach = np.array([-0.14, 0.14]) * np.ptp(grid)
    traces = [
        f.line("f(x)", grid, heights, f.QUIET, 3),
        *_minima(shape, shape.minima[:, 0], shape.height(shape.minima.T)),
        f.moving(f.line("tangent", x[:, None] + reach, y[:, None] + shape.gradient(path) * reach, f.VIOLATION, 2)),
        _trail(x, y),
        _next_jump(x, y),
        f.head(x, y),
    ]
    axes = f.layout(f.axis("x", limits), f.axis("f(x)", f.span(heights, pad=0.1)))
    return Chart("function", _TITLE, _alt(path), traces, axes, pointer="click")


def contours(shape: Landscape, path: np.ndarray) -> Chart:
    (x, y), rings = path.T, _rings(shape)
    traces = [
        f.line(None, rings[0], rings[1], f.QUIET, 1, opacity=0.7),
        *_minima(shape, shape.minima[:, 0], shape.minima[:, 1]),
        _trail(x, y),
        _next_jump(x, y),
        f.head(x, y),
    ]
    axes = f.layout(f.axis("x", shape.box[0]), f.axis("y", shape.box[1]))
    return Chart("function", _TITLE, _alt(path), traces, axes, pointer="click")


def surface(shape: Landscape, path: np.ndarray) -> Chart:
    (x, y), heights = _grid(shape)
    sheet = {"type": "surface", "x": x, "y": y, "z": heights, "showscale": False, "opacity": 0.75, "hoverinfo": "skip"}
    lifted = shape.height(path.T) + 0.015 * np.ptp(heights)  # so that the surface does not hide it
    trail = f.revealed(f.line("steps", path[:, 0], path[:, 1], f.MODEL, 5))
    trail |= {"type": "scatter3d", "z": lifted, "mode": "lines+markers", "marker": {"color": f.MODEL, "size": 3}}
    limits = (*shape.box, f.span(heights))
    scene = {
        f"{name}axis": {"title": {"text": title}, "range": list(limit), "gridcolor": f.QUIET}
        for name, title, limit in zip("xyz", ("x", "y", "f"), limits, strict=True)
    }
    view = {"aspectratio": {"x": 1.25, "y": 1.25, "z": 0.7}, "camera": {"eye": {"x": 0.9, "y": -1.4, "z": 1.1}}}
    layout = {
        "scene": scene | view,
        "margin": dict.fromkeys("lrtb", 0),
        "paper_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
    }
    colours = {"colorscale": [[0, "#5d6470"], [0.25, "#aab0ba"], [1, "#e6e8ec"]]}
    return Chart("surface", "The surface (drag to turn it)", _alt(path), [sheet | colours, trail], layout)


def descent(shape: Landscape, path: np.ndarray) -> Chart:
    t, heights = np.arange(len(path)), shape.height(path.T)
    lowest = float(shape.height(shape.minima[0]))
    traces = [
        f.revealed(f.line("this run", t, heights, f.MODEL)),
        f.head(t, heights),
        f.level("global minimum", t[-1], lowest),
    ]
    highest = min(heights.max(), max(4 * _grid(shape)[1].max(), heights[0]))
    axes = f.layout(f.iteration_axis(t[-1]), f.axis("f", f.span(lowest, highest)))
    return Chart(
        "height", "The height at each step", f"From {number(heights[0])} to {number(heights[-1])}.", traces, axes
    )


def add_ghost(charts: list[Chart], shape: Landscape, path: np.ndarray, label: str) -> None:
    heights = shape.height(path.T)
    lines = {
        "function": (path[:, 0], path[:, 1] if shape.box[1:] else heights),
        "height": (np.arange(len(path)), heights),
    }
    for chart in charts:
        chart.traces += [f.ghost(label, *lines[chart.id])] if chart.id in lines else []

"""The look of every chart: one meaning a colour, and builders for Plotly traces and layouts.

Figures are plain dictionaries, because `plotly.graph_objects` spends longer checking one than a run takes.
"""

import html
from typing import Any

import numpy as np
from scipy import sparse

from sgd_core.fast.rows import Matrix
from sgd_core.rules import RULES
from sgd_lab.charts.scene import Trace

# After Okabe and Ito's and Paul Tol's colour-blind-safe palettes, at a lightness that suits both themes.
MODEL = "#2b83d6"  # the run, and its training curve
TEST = "#e69f00"
EXACT = "#009e73"
BATCH = "#cc4f9b"
VIOLATION = "#d55e00"
AVERAGE = "#9b62a7"
QUIET = "#8a8f98"  # anything shown for comparison
DATA = "#8577d1"
GRID = "rgba(138,143,152,0.18)"
CLASSES = (DATA, "#d9a017", "#4fb3bf", "#cc6677", "#999999", "#a6761d")
RIVALS = ("#7d8590", "#a64ccf", "#00bcd4", "#5c940d", "#d6336c")  # in a race: one for each rule
SYMBOLS = ("circle", "triangle-up", "square", "diamond", "star", "x")

SWEEP = ("#9b62a7", "#6f7fd8", "#4eb3d3", "#5fb878", "#c2b93b", "#ee8e2d", "#dc4a3a", "#a3354f")  # in order of value

POINTS_DRAWN = 600
BATCH_DRAWN = 32
LONG_RUN = 2000
ROUND_ENDS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)

Range = tuple[float, float]


def safe(text: object, most: int = 48) -> str:
    """Users' text for Plotly, which would otherwise draw tags and links."""
    short = str(text) if len(str(text)) <= most else f"{str(text)[: most - 1]}…"
    return html.escape(short, quote=False)


def _trace(name: str | None, x: Any, y: Any, **style: Any) -> Trace:
    named = {"name": safe(name), "meta": name[:48]} if name else {"showlegend": False, "hoverinfo": "skip"}
    return {"type": "scatter", "x": np.asarray(x), "y": np.asarray(y), **named, **style}


def line(name: str | None, x: Any, y: Any, color: str, width: float = 2.5, dash: str = "solid", **style: Any) -> Trace:
    """A trace with a name appears in the legend."""
    return _trace(name, x, y, mode="lines", line={"color": color, "width": width, "dash": dash}, **style)


def area(name: str | None, x: Any, y: Any, color: str) -> Trace:
    return line(name, x, y, color, 0, fill="toself", fillcolor=color, hoverinfo="skip")


def rival_color(rule: str) -> str:
    return RIVALS[list(RULES).index(rule) % len(RIVALS)]


def ghost(name: str, x: Any, y: Any) -> Trace:
    """A pinned run."""
    return line(name, x, y, MODEL, 3, "dot", opacity=0.5)


def points(
    name: str | None, x: Any, y: Any, color: str, size: float = 6, symbol: str = "circle", **style: Any
) -> Trace:
    marker = {
        "color": color,
        "size": size,
        "symbol": symbol,
        "line": {"width": 1.6 * symbol.endswith("open")},
    }
    return _trace(name, x, y, mode="markers", marker=marker, **style)


def moving(trace: Trace) -> Trace:
    """A trace whose x or y has one row for each frame of the timeline."""
    frames = {axis: trace.pop(axis) for axis in "xyz" if axis in trace and trace[axis].ndim == 2}
    for axis, rows in frames.items():
        # Single precision halves the message, unless the values sit far from zero.
        seen = rows[np.isfinite(rows)]
        if not len(seen) or np.abs(seen).max() < min(1e3 * np.ptp(seen), 1e30):
            frames[axis] = rows.astype(np.float32)
    return trace | {"frames": frames}


def revealed(trace: Trace, points_a_frame: int = 1) -> Trace:
    """A trace that is drawn as far as the timeline has come."""
    return trace | {"revealed": points_a_frame}


def head(x: np.ndarray, y: np.ndarray, color: str = MODEL) -> Trace:
    """A dot on the current frame's point."""
    return moving(points(None, x[:, None], y[:, None], color, 10, cliponaxis=True))


def level(name: str, last: float, value: float) -> Trace:
    """A level line for an exact value, up to an iteration. It includes iteration 1, where a log axis starts."""
    return line(name, [0, min(1, last), last], [value] * 3, EXACT, 2, "dash")


def segments(starts: Any, ends: Any) -> np.ndarray:
    """One coordinate of many separate strokes, along the last axis, for a single trace."""
    starts, ends = np.broadcast_arrays(starts, ends)
    return np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=-1).reshape(*starts.shape[:-1], -1)


def span(*values: Any, pad: float = 0.06) -> Range:
    """A range that holds all the values, with a margin."""
    low, high = min(float(np.min(v)) for v in values), max(float(np.max(v)) for v in values)
    margin = pad * (high - low) or 0.1 * abs(high) or 1.0
    return low - margin, high + margin


def axis(title: str, limits: Range, **more: Any) -> dict[str, Any]:
    return {
        "title": {"text": safe(title), "standoff": 6},
        "type": "linear",
        "range": list(limits),
        "gridcolor": GRID,
        "zeroline": False,
        "exponentformat": "SI",
        "nticks": 7,
        **more,
    }


def _round_end(value: float) -> float:
    """The next round number up. An axis that ends on one holds still through much of a drag, and is not redrawn."""
    power = 10.0 ** np.floor(np.log10(value))
    return float(next(end * power for end in ROUND_ENDS if end * power >= value * (1 - 1e-9)))


def loss_axis(title: str, lowest: float, highest: float, log: bool) -> dict[str, Any]:
    highest = highest or 1.0
    if not log:
        return axis(title, (0, 1.03 * _round_end(highest)))
    low, high = span(np.log10([max(lowest, 1e-16 * highest), highest]))
    ticks: dict[str, Any] = {}
    if high - low > 3:
        ticks = {"exponentformat": "power"}
    elif high - low > 2.2:
        ticks = {"dtick": 1}
    elif high - low > 0.8:
        ticks = {"dtick": "D2", "minorloglabels": "complete"}
    return axis(title, (low, high), type="log", **ticks)


def iteration_axis(last: float, title: str = "iteration") -> dict[str, Any]:
    if last > LONG_RUN:  # nearly all that happens, happens early
        return axis(f"{title} (log scale)", span(0, np.log10(last), pad=0.025), type="log", dtick=1)
    ticks = {"dtick": 1} if 1 <= last < 6 else {"nticks": 6}
    return axis(title, span(0, _round_end(last or 1), pad=0.025), **ticks)


def layout(x: dict[str, Any], y: dict[str, Any], left: int = 54) -> dict[str, Any]:
    return {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": left, "r": 6, "t": 6, "b": 40},
        "showlegend": False,
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(138,143,152,0.05)",
    }


def drawn_rows(n_rows: int, most: int = POINTS_DRAWN) -> np.ndarray:
    """The rows that a chart shows: all, or a fixed sample."""
    return np.sort(np.random.default_rng(0).choice(n_rows, min(n_rows, most), replace=False))


def sample_label(name: str, shown: int, total: int) -> str:
    return name if shown == total else f"{name} ({shown:,} of {total:,})"


def after_start(rows: np.ndarray) -> np.ndarray:
    """Frames for something that iteration 0 does not have, such as a batch."""
    return np.vstack([np.full(rows.shape[1], np.nan), rows])


def weight_bars(
    names: list[str], weights: np.ndarray, exact: np.ndarray | None, title: str, label_length: int = 20
) -> tuple[list[Trace], dict[str, Any]]:
    """Frame × feature `weights` as bars, top down, with a mark at each exact value."""
    places = -np.arange(len(names), dtype=float)
    traces = [moving(line("this run", segments(np.zeros(1), weights), segments(places, places), MODEL, 9))]
    if exact is not None:
        traces.append(points("exact", exact, places, EXACT, 9, "diamond"))
    settled = weights[-1] if exact is None else np.clip(weights[-1], *span(0, exact, pad=0.5))
    labels = [safe(name, label_length) for name in names]
    x = axis(title, span(0, settled, 0 if exact is None else exact), zeroline=True, zerolinecolor=QUIET)
    y = axis("", (-len(names) + 0.4, 0.6), tickvals=places, ticktext=labels, showgrid=False)
    return traces, layout(x, y, left=18 + round(5.6 * min(max(map(len, names)), label_length)))


def columns(X: Matrix) -> np.ndarray:
    """The one or two columns that a chart plots."""
    return X.toarray() if sparse.issparse(X) else X

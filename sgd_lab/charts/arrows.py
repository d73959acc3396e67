"""One step of PEGASOS as arrows in weight space."""

import numpy as np

from sgd_core.steps import PegasosStep
from sgd_lab.charts import figures as f
from sgd_lab.charts.scene import Chart
from sgd_lab.text import number


def _plane(step: PegasosStep) -> tuple[np.ndarray, tuple[str, str]]:
    """The step's four points in two dimensions, and the axes' names.

    A step never leaves the plane of the old w and the violators' pull, so in it lengths and the ball are exact.
    """
    stops = np.array([step.before, step.shrunk, step.added, step.after])
    if not stops[:, 2:].any():
        return stops[:, :2], ("w₁", "w₂" if stops.shape[1] > 2 else "b")
    axes, triangle = np.linalg.qr(np.column_stack([step.before if step.before.any() else step.pull, step.pull]))
    return stops @ axes * np.where(np.diag(triangle) < 0, -1, 1), ("along w", "across it, toward the pull")


def arrows(step: PegasosStep, lam: float) -> Chart:
    (stops, names), radius = _plane(step), lam**-0.5
    angle = np.linspace(0, 2 * np.pi, 90)
    traces = [f.line("the ball, ‖w‖ = 1/√λ", radius * np.cos(angle), radius * np.sin(angle), f.QUIET, 1.5, "dash")]
    for j, (name, color) in enumerate((("shrink", f.TEST), ("add", f.VIOLATION), ("project", f.BATCH))):
        tip = {
            "mode": "lines+markers",
            "marker": {"symbol": "arrow", "angleref": "previous", "size": 11, "color": color},
        }
        x, y = stops[j : j + 2].T if not np.allclose(stops[j], stops[j + 1], 1e-9, 0) else (np.full(2, np.nan),) * 2
        traces.append(f.line(name, x, y, color, 5 if name == "add" else 2) | tip)
    traces += [
        f.points("before", stops[:1, 0], stops[:1, 1], f.MODEL, 7, "circle-open"),
        f.points("after", stops[3:, 0], stops[3:, 1], f.MODEL, 5),
    ]
    # Late steps are tiny beside the ball, so the view then closes in on them.
    is_close_up = 0 < np.ptp(stops, axis=0).max() < radius / 3
    seen = stops if is_close_up else np.vstack([stops, [[-radius] * 2, [radius] * 2]])
    centre = (seen.min(axis=0) + seen.max(axis=0)) / 2
    reach = (0.8 if is_close_up else 0.55) * np.ptp(seen, axis=0).max()
    x_axis = f.axis(names[0], (centre[0] - reach, centre[0] + reach))
    y_axis = f.axis(names[1], (centre[1] - reach, centre[1] + reach), scaleanchor="x")
    alt = f"w moves from {', '.join(map(number, stops[0]))} to {', '.join(map(number, stops[3]))}."
    title = "The step in weight space (close up)" if is_close_up else "The step in weight space"
    return Chart("arrows", title, alt, traces, f.layout(x_axis, y_axis))

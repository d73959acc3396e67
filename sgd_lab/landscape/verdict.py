"""One sentence on a walk: where it ended, and whether that is the global minimum."""

import numpy as np

from sgd_core.landscapes import ESCAPED, Landscape
from sgd_lab.landscape.charts import place
from sgd_lab.stage.scene import Verdict
from sgd_lab.text import number

NEAR = 0.06
FLAT = 0.05


def judge(shape: Landscape, path: np.ndarray, rate: float, noise: float, momentum: float) -> Verdict:
    end, steps = path[-1], np.diff(path, axis=0)
    distances = np.linalg.norm(shape.minima - end, axis=1)
    nearest = shape.minima[distances.argmin()]
    limit = 2 * (1 + momentum) / shape.curvatures(nearest)[-1]
    lengths = np.linalg.norm(steps[-4:], axis=1)
    growing = len(lengths) > 1 and (np.diff(lengths) > 1e-9).all() and shape.height(end) > shape.height(path[0])
    if np.abs(end).max() > ESCAPED or (growing and rate > limit):
        text = f"Each step overshot further than the last; try a rate of {number(limit / 4, 2)}."
        return Verdict("bad", "Diverged", text)

    is_global = np.isclose(shape.height(nearest), shape.height(shape.minima[0]))
    minimum = f"the {'global' if is_global else 'local'} minimum at {place(nearest)}"
    reverses = len(steps) > 1 and steps[-1] @ steps[-2] < 0
    if distances.min() < NEAR and rate < limit and np.linalg.norm(steps[-1]) < 2 * NEAR:
        if not is_global:
            text = (
                f"It stopped in {minimum}; the global one is at {place(shape.minima[0])}, so try noise or a new start."
            )
            return Verdict("warning", "Stuck in a local minimum", text)
        how = ", overshooting from side to side on the way" if reverses and not noise else ""
        return Verdict("good", "Converged", f"It reached {minimum}{how}; now try a much larger or a much smaller rate.")
    if noise and rate < limit and (steps[-8:-1] * steps[-7:][: len(steps[-8:-1])] < 0).any() and distances.min() < 0.6:
        return Verdict(
            "warning",
            "Still jittering",
            f"The noise keeps it moving near {minimum}; add iterations, or lower the noise.",
        )
    turned_back = (np.einsum("ij,ij->i", steps[1:], steps[:-1])[len(steps) // 2 :] < 0).any()
    if momentum and rate < limit and turned_back:
        text = f"Momentum carries it past {minimum}, again and again; lower the momentum, or add iterations."
        return Verdict("warning", "Oscillating", text)
    if rate >= limit or reverses:
        text = f"The steps overshoot {minimum}, whose limit on the rate is {number(limit, 2)}; try half of that."
        return Verdict("warning", "Oscillating", text)
    if np.linalg.norm(shape.gradient(end)) < FLAT and distances.min() > 1:
        where = "on a saddle" if shape.curvatures(end)[0] * shape.curvatures(end)[-1] < 0 else "on level ground"
        text = f"It is {where} at {place(end)}: no minimum, but almost no slope; add noise or iterations."
        return Verdict("warning", "Stalled", text)
    return Verdict("warning", "Too slow", f"It is still creeping toward {minimum}; raise the rate, or add iterations.")

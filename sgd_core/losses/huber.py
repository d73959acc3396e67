"""Huber's loss: a parabola for errors up to 1, and straight beyond, so that no row pulls harder than 1."""

import numpy as np

from sgd_core.fast.clipping import clip
from sgd_core.losses.loss import Loss, Values


def value(score: Values, y: Values) -> Values:
    error = np.abs(score - y)
    curved = np.minimum(error, 1.0)
    return curved**2 / 2 + (error - curved)


def slope(score: Values, y: Values) -> Values:
    return clip(score - y, -1.0, 1.0)


_FORMULA = r"\begin{cases} (z - y)^2/2 & |z - y| \le 1 \\ |z - y| - 1/2 & \text{otherwise} \end{cases}"
HUBER = Loss("regression", _FORMULA, value, slope, curvature=1)

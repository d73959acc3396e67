"""The absolute error. Every row pulls equally hard, so its minimum predicts the median."""

import numpy as np

from sgd_core.losses.loss import Loss, Values


def value(score: Values, y: Values) -> Values:
    return np.abs(score - y)


def slope(score: Values, y: Values) -> Values:
    return np.sign(score - y)


def hinges(y: Values) -> list[tuple[Values, Values]]:
    return [(1, y), (-1, -y)]


ABSOLUTE = Loss("regression", "|z - y|", value, slope, hinges=hinges)

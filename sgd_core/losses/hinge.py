"""The SVM's loss. A row pulls until it is on the right side by a margin of 1."""

import numpy as np

from sgd_core.losses.loss import Loss, Values


def value(score: Values, y: Values) -> Values:
    return np.maximum(0.0, 1 - y * score)


def slope(score: Values, y: Values) -> Values:
    return -y * (y * score < 1)


def hinges(y: Values) -> list[tuple[Values, Values]]:
    return [(y, 1)]


HINGE = Loss("classification", r"\max(0, 1 - yz)", value, slope, hinges=hinges)

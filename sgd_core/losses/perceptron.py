"""The perceptron's loss. Only a mistake pulls. A score of 0 counts as one, or w = 0 would never move."""

import numpy as np

from sgd_core.losses.loss import Loss, Values


def value(score: Values, y: Values) -> Values:
    return np.maximum(0.0, -y * score)


def slope(score: Values, y: Values) -> Values:
    return -y * (y * score <= 0)


def hinges(y: Values) -> list[tuple[Values, Values]]:
    return [(y, 0)]


PERCEPTRON = Loss("classification", r"\max(0, -yz)", value, slope, hinges=hinges)

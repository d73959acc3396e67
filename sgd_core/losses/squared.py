"""The squared error. Its minimum predicts the mean, and one wild row can pull it far."""

from sgd_core.losses.loss import Loss, Values


def value(score: Values, y: Values) -> Values:
    return (score - y) ** 2


def slope(score: Values, y: Values) -> Values:
    return 2 * (score - y)


SQUARED = Loss("regression", "(z - y)^2", value, slope, curvature=2)

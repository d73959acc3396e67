"""The loss of logistic regression: −log of the probability 1/(1 + e^(−yz)) that the score gives the true class."""

import numpy as np

from sgd_core.fast.clipping import clip
from sgd_core.losses.loss import Loss, Values


def value(score: Values, y: Values) -> Values:
    return np.logaddexp(0.0, -y * score)


def slope(score: Values, y: Values) -> Values:
    return -y / (1 + np.exp(clip(y * score, -np.inf, 700.0)))  # e⁷¹⁰ would overflow


LOGISTIC = Loss("classification", r"\log(1 + e^{-yz})", value, slope, curvature=1 / 4, is_log_loss=True)

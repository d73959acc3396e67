"""RMSProp (Hinton, 2012). Like AdaGrad, but s forgets old gradients, so the steps do not dwindle."""

import numpy as np

from sgd_core.losses.loss import Values
from sgd_core.rules.rule import Rule, Step


def reach(s: Values, rate: float, t: float, beta: float) -> Values:
    return rate / (np.sqrt(s) + 1e-8)


def update(w: Values, g: Values, m: Values, s: Values, rate: float, t: float, beta: float) -> Step:
    s = 0.99 * s + 0.01 * g**2
    return w - reach(s, rate, t, beta) * g, m, s


RMSPROP = Rule(r"s \leftarrow 0.99 s + 0.01 g^2, \quad w \leftarrow w - r\,g/\sqrt{s}", update, reach, title="RMSProp")

"""AdaGrad (Duchi, Hazan and Singer, 2011). s adds up the squared gradients, so a much-moved weight slows down."""

import numpy as np

from sgd_core.losses.loss import Values
from sgd_core.rules.rule import Rule, Step


def reach(s: Values, rate: float, t: float, beta: float) -> Values:
    return rate / (np.sqrt(s) + 1e-10)


def update(w: Values, g: Values, m: Values, s: Values, rate: float, t: float, beta: float) -> Step:
    s = s + g**2
    return w - reach(s, rate, t, beta) * g, m, s


ADAGRAD = Rule(
    r"s \leftarrow s + g^2, \quad w \leftarrow w - r\,g/\sqrt{s}", update, reach, usual_rate=1.0, title="AdaGrad"
)

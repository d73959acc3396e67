"""Adam (Kingma and Ba, 2015). m and s are running means of the gradient and its square, corrected for starting at 0."""

import numpy as np

from sgd_core.losses.loss import Values
from sgd_core.rules.rule import Rule, Step


def reach(s: Values, rate: float, t: float, beta: float) -> Values:
    s_corrected = s / (1 - 0.999**t)
    return rate / (np.sqrt(s_corrected) + 1e-8)


def update(w: Values, g: Values, m: Values, s: Values, rate: float, t: float, beta: float) -> Step:
    m = 0.9 * m + 0.1 * g
    s = 0.999 * s + 0.001 * g**2
    m_corrected = m / (1 - 0.9**t)
    return w - reach(s, rate, t, beta) * m_corrected, m, s


_MEANS = r"m \leftarrow 0.9 m + 0.1 g, \quad s \leftarrow 0.999 s + 0.001 g^2"
_STEP = r"w \leftarrow w - r\,\tfrac{m}{1 - 0.9^t} / \sqrt{\tfrac{s}{1 - 0.999^t}}"
ADAM = Rule(rf"{_MEANS}, \quad {_STEP}", update, reach, usual_rate=0.05, title="Adam")

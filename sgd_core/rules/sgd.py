"""Gradient descent. With momentum β, a share of the last move, m, is made again."""

from sgd_core.losses.loss import Values
from sgd_core.rules.rule import Rule, Step


def update(w: Values, g: Values, m: Values, s: Values, rate: float, t: float, beta: float) -> Step:
    m = beta * m - rate * g
    return w + m, m, s


def reach(s: Values, rate: float, t: float, beta: float) -> Values:
    return rate / (1 - beta)


def stable_below(beta: float) -> float:
    return 2 * (1 + beta)


SGD = Rule(
    r"m \leftarrow \beta m - r\,g, \quad w \leftarrow w + m", update, reach, stable_below, title="Gradient descent"
)

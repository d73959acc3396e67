"""Nesterov's momentum. m gathers the gradients, and the step looks ahead to where m is carrying the weight."""

from sgd_core.losses.loss import Values
from sgd_core.rules.rule import Rule, Step
from sgd_core.rules.sgd import reach


def update(w: Values, g: Values, m: Values, s: Values, rate: float, t: float, beta: float) -> Step:
    m = beta * m + g
    return w - rate * (g + beta * m), m, s


def stable_below(beta: float) -> float:
    return 2 * (1 + beta) / (1 + 2 * beta)


NESTEROV = Rule(
    r"m \leftarrow \beta m + g, \quad w \leftarrow w - r\,(g + \beta m)", update, reach, stable_below, title="Nesterov"
)

"""What an update rule is made of."""

from collections.abc import Callable
from dataclasses import dataclass

from sgd_core.losses.loss import Values

Step = tuple[Values, Values, Values]  # the next w, m and s


def _the_rate(s: Values, rate: float, t: float, beta: float) -> Values:
    return rate


@dataclass(frozen=True)
class Rule:
    """A rule is written for one weight, and so runs unchanged on an array of them.

    `update(w, g, m, s, rate, t, beta)` returns the next (w, m, s). g is the gradient, t the iteration (from 1) and
    beta the momentum. m and s are the rule's own memory of this weight, and start at 0.

    `reach(s, rate, t, beta)` is how far a steady gradient of 1 moves the weight in a step. L1 pulls by λ times that,
    so that it balances the loss at the true optimum.
    """

    formula: str  # in LaTeX
    update: Callable[[Values, Values, Values, Values, float, float, float], Step]
    reach: Callable[[Values, float, float, float], Values] = _the_rate
    # A rule whose steps grow with the gradient gives, for a momentum, the rate × curvature that it is stable below.
    stable_below: Callable[[float], float] | None = None
    # Any other has steps about as long as its rate, which "auto" makes this share of a typical weight.
    usual_rate: float = 0.02
    title: str = ""  # on the pages, which otherwise use its name

    @property
    def is_adaptive(self) -> bool:
        return self.stable_below is None

"""What large weights cost. Each function takes one weight, or an array of them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sgd_core.losses.loss import Values


@dataclass(frozen=True)
class Penalty:
    """A smooth penalty adds its slope to the gradient. One with a corner acts after the step instead."""

    formula: str  # in LaTeX
    value: Callable[[Values], Values]
    slope: Callable[[Values], Values]
    proximal: Callable[[Values, Values], Values]  # of a weight, and how far the penalty may pull it in this step
    curvature: float = 0.0
    corner: float = 0.0  # its slope just beside 0


def _half_square(w: Values) -> Values:
    return w**2 / 2


def _itself(w: Values) -> Values:
    return w


def _unmoved(w: Values, _pull: Values) -> Values:
    return w


def _size(w: Values) -> Values:
    return np.abs(w)


def _no_slope(w: Values) -> Values:
    return 0 * w


def _toward_zero(w: Values, pull: Values) -> Values:
    """It stops at 0 and does not cross it, which is why L1 makes weights exactly zero."""
    return np.sign(w) * np.maximum(np.abs(w) - pull, 0.0)


L2 = Penalty(r"\tfrac{\lambda}{2}\|w\|^2", _half_square, _itself, _unmoved, curvature=1)
L1 = Penalty(r"\lambda\|w\|_1", _size, _no_slope, _toward_zero, corner=1)

PENALTIES = {"l2": L2, "l1": L1}

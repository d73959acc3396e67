"""What a compiled loop is given besides its settings, and how it keeps checkpoints and averages cheaply.

A loop may hold w as scale·v, so that shrinking every weight changes one number. It may likewise hold the sum of
its iterates as total + credit·v, so that adding w to that sum changes one number too (Xu, 2011).
A step on sparse rows then costs only their non-zeros.
"""

from typing import NamedTuple

import numpy as np

from sgd_core.fast.compiled import inlined
from sgd_core.fast.rows import Rows, add_row


class Examples(NamedTuple):
    X: Rows
    y: np.ndarray
    costs: np.ndarray  # what each row counts for; empty if all count as 1
    constant: float  # the feature whose weight is the bias


class Log(NamedTuple):
    """Where one call to a loop leaves its checkpoints. Steps count from 0 in each call."""

    marks: np.ndarray  # the steps to keep, then −1
    weights: np.ndarray  # mark × model × weight
    totals: np.ndarray  # likewise, of the sums of iterates; it has no weights when no average is wanted
    averaged_from: int
    model: int = 0


@inlined
def cost_of(costs: np.ndarray, i: int) -> float:
    return costs[i] if len(costs) else 1.0


@inlined
def add_to(X: Rows, i: int, amount: float, v: np.ndarray, total: np.ndarray, credit: float) -> float:
    """Add amount·xᵢ to v, and leave the sum of the earlier iterates as it was. Returns how much ‖v‖² grew."""
    if credit:
        add_row(X, i, -credit * amount, total)
    return add_row(X, i, amount, v)


@inlined
def needs_settling(scale: float, credit: float) -> bool:
    """Before v overflows, or total + credit·v becomes a small difference of huge numbers."""
    return not (1e-6 if credit else 1e-60) < abs(scale) < 1e6


@inlined
def settle(v: np.ndarray, scale: float, total: np.ndarray, credit: float) -> None:
    """Make v the weights and `total` the sum, so that the scale is 1 and the credit 0."""
    for j in range(len(total)):
        total[j] += credit * v[j]
    for j in range(len(v)):
        v[j] *= scale


@inlined
def keep(log: Log, mark: int, v: np.ndarray, scale: float, total: np.ndarray, credit: float) -> None:
    weights, totals = log.weights[mark, log.model], log.totals[mark, log.model]
    for j in range(len(v)):
        weights[j] = scale * v[j]
    for j in range(len(total)):
        totals[j] = total[j] + credit * v[j]

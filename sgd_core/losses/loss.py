"""What a loss is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Values = Any  # one number in compiled code, or an array of them anywhere else


@dataclass(frozen=True)
class Loss:
    """`value` and `slope` take a score z = w·x + b and its target y. For classes, y is −1 or +1."""

    task: Literal["regression", "classification"]
    formula: str  # in LaTeX
    value: Callable[[Values, Values], Values]
    slope: Callable[[Values, Values], Values]  # with respect to the score
    # A smooth loss gives the most that its slope grows for each unit of score.
    curvature: float | None = None
    # A loss with corners gives, for its targets, the (sign, offset) of each max(0, offset − sign·z) that it adds up.
    hinges: Callable[[Values], list[tuple[Values, Values]]] | None = None
    is_log_loss: bool = False  # whether its value is −log of the target's probability

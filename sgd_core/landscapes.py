"""Gradient descent on its own: functions of one or two variables, and the walk down them.

A point's coordinates lie along the first axis, so each function takes one point or a whole grid.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.ndimage import minimum_filter
from scipy.optimize import minimize

from sgd_core.rules import RULES

Function = Callable[[np.ndarray], Any]

ESCAPED = 1e3  # a walk this far from the origin has diverged
MOST_MINIMA = 24


@dataclass(frozen=True)
class Landscape:
    title: str
    formula: str  # in LaTeX
    height: Function
    gradient: Function
    box: tuple[tuple[float, float], ...]  # the range worth showing, for each variable
    is_all_in_view: bool = True  # otherwise there may be lower ground outside the box

    @cached_property
    def grid(self) -> tuple[list[np.ndarray], np.ndarray]:
        """Points along each side of the box, and the height at each crossing."""
        axes = [np.linspace(low, high, 81 if self.box[1:] else 401) for low, high in self.box]
        return axes, self.height(np.array(np.meshgrid(*axes)))

    @cached_property
    def minima(self) -> np.ndarray:
        """The local minima inside the box, lowest first. Each low point of the grid is followed down to its bottom."""
        axes, heights = self.grid
        known = np.nan_to_num(heights, nan=np.inf)
        is_low = (known == minimum_filter(known, 3)) & (known < np.nanmax(heights))
        starts = np.stack(np.meshgrid(*axes), axis=-1)[is_low][np.argsort(known[is_low], kind="stable")]
        found: list[np.ndarray] = []
        for start in starts[:MOST_MINIMA]:
            corners = start + 0.01 * np.eye(len(start) + 1, len(start))
            options = {"xatol": 1e-9, "fatol": np.inf, "initial_simplex": corners}
            point = minimize(self._known_height, start, method="Nelder-Mead", options=options).x
            if self._is_a_bottom(point) and all(np.abs(point - seen).max() > 0.01 for seen in found):
                found.append(point)
        return np.array(sorted(found, key=self._known_height)).reshape(-1, len(self.box))

    def _known_height(self, point: np.ndarray) -> float:
        return float(np.nan_to_num(self.height(point), nan=1e300))

    def _is_a_bottom(self, point: np.ndarray) -> bool:
        """In the box, with higher ground all round it. Beside a pole or a gap, the ground keeps falling instead."""
        low, high = np.transpose(self.box)
        sides = np.hstack([np.diag(high - low), np.diag(low - high)])
        near, far = (self.height(point[:, None] + share * sides) - self.height(point) for share in (1e-6, 1e-2))
        rises_both_ways = (far.reshape(2, -1) > 0).all(axis=0).any()
        is_inside = ((low < point) & (point < high)).all()
        return bool(is_inside and rises_both_ways and (far >= 0).all() and near.max() <= far.max() / 4)


def walk(
    landscape: Landscape,
    start: tuple[float, ...],
    rate: float,
    iterations: int,
    noise: float = 0.0,
    momentum: float = 0.0,
    seed: int = 0,
    rule: str = "sgd",
) -> tuple[np.ndarray, np.ndarray]:
    """x ← x − r·f′(x), or any other rule, over and over. Returns each x, and the noisy slope that each step used.

    The noise fades to nothing, so that the walk can come to rest. One that escapes is cut short, and one that
    would step to where the function has no value stops before that step.

    >>> walk(LANDSCAPES["bowl"], (4.0,), rate=0.25, iterations=3)[0].ravel().tolist()
    [4.0, 2.0, 1.0, 0.5]
    """
    x, m, s = np.array(start, float), np.zeros(len(start)), np.zeros(len(start))
    errors = np.random.default_rng(seed).normal(size=(iterations, len(x)))
    path, slopes = [x], []
    for t, error in enumerate(errors * np.linspace(noise, 0, iterations)[:, None], 1):
        slope = landscape.gradient(x) + error
        with np.errstate(all="ignore"):
            x, m, s = RULES[rule].update(x, slope, m, s, rate, t, momentum)
        if not np.isfinite([*x, landscape.height(x)]).all():
            break
        path.append(x)
        slopes.append(slope)
        if np.abs(x).max() > ESCAPED:
            break
    return np.array(path), np.array(slopes)


_PITS = ((-1.6, 1.2, 1.0), (1.7, 1.4, 1.4), (0.3, -1.5, 2.2))  # x, y and depth


def _pits(p: np.ndarray) -> list[np.ndarray]:
    return [depth * np.exp(-((p[0] - x) ** 2) - (p[1] - y) ** 2) for x, y, depth in _PITS]


_SQUARE = ((-3.0, 3.0), (-3.0, 3.0))

LANDSCAPES = {
    "bowl": Landscape("A bowl", "x^2", lambda p: p[0] ** 2, lambda p: 2 * p, ((-5, 5),)),
    "wells": Landscape(
        "Two wells",
        r"x^4/4 - x^2 + x/2",
        lambda p: p[0] ** 4 / 4 - p[0] ** 2 + p[0] / 2,
        lambda p: p**3 - 2 * p + 0.5,
        ((-2.7, 2.6),),
    ),
    "ripples": Landscape(
        "Many ripples",
        r"x^2/10 - \cos(3x)/2",
        lambda p: p[0] ** 2 / 10 - np.cos(3 * p[0]) / 2,
        lambda p: 0.2 * p + 1.5 * np.sin(3 * p),
        ((-5, 5),),
    ),
    "plateau": Landscape(
        "A plateau", r"1 - e^{-x^2}", lambda p: 1 - np.exp(-(p[0] ** 2)), lambda p: 2 * p * np.exp(-(p**2)), ((-4, 4),)
    ),
    "valley": Landscape(
        "A narrow valley (2-D)",
        "x^2/2 + 10y^2",
        lambda p: p[0] ** 2 / 2 + 10 * p[1] ** 2,
        lambda p: np.array([p[0], 20 * p[1]]),
        ((-3, 3), (-1.5, 1.5)),
    ),
    "rosenbrock": Landscape(
        "Rosenbrock's valley (2-D)",
        "(1 - x)^2 + 100(y - x^2)^2",
        lambda p: (1 - p[0]) ** 2 + 100 * (p[1] - p[0] ** 2) ** 2,
        lambda p: np.array([-2 * (1 - p[0]) - 400 * p[0] * (p[1] - p[0] ** 2), 200 * (p[1] - p[0] ** 2)]),
        ((-2, 2), (-0.6, 2)),
    ),
    "saddle": Landscape(
        "A saddle (2-D)",
        "x^2/2 - y^2 + y^4/6",
        lambda p: p[0] ** 2 / 2 - p[1] ** 2 + p[1] ** 4 / 6,
        lambda p: np.array([p[0], -2 * p[1] + 2 * p[1] ** 3 / 3]),
        ((-3, 3), (-2.8, 2.8)),
    ),
    "pits": Landscape(
        "Several minima (2-D)",
        r"(x^2 + y^2)/10 - \text{three pits}",
        lambda p: (p[0] ** 2 + p[1] ** 2) / 10 - sum(_pits(p)),
        lambda p: (
            p / 5
            + sum(2 * pit * np.array([p[0] - x, p[1] - y]) for pit, (x, y, _) in zip(_pits(p), _PITS, strict=True))
        ),
        _SQUARE,
    ),
}

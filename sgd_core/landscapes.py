"""Gradient descent on its own: functions of one or two variables, and the walk down them.

A point's coordinates lie along the first axis, so each function takes one point or a whole grid.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from scipy.optimize import minimize

from sgd_core.rules import RULES

Function = Callable[[np.ndarray], np.ndarray]

ESCAPED = 1e3  # a walk this far from the origin has diverged


@dataclass(frozen=True)
class Landscape:
    title: str
    formula: str  # in LaTeX
    height: Function
    gradient: Function
    box: tuple[tuple[float, float], ...]  # the range worth showing, for each variable

    @cached_property
    def minima(self) -> np.ndarray:
        """Every local minimum in the box, lowest first."""
        found: list[np.ndarray] = []
        for start in product(*(np.linspace(low, high, 8 if self.box[1:] else 40) for low, high in self.box)):
            point = minimize(self.height, start, jac=self.gradient, bounds=self.box, tol=1e-14).x
            is_flat = np.linalg.norm(self.gradient(point)) < 1e-5
            if (
                is_flat
                and self.curvatures(point)[0] > 0.01
                and all(np.abs(point - seen).max() > 0.01 for seen in found)
            ):
                found.append(point)
        return np.array(sorted(found, key=lambda point: float(self.height(point))))

    def curvatures(self, point: np.ndarray) -> np.ndarray:
        """The Hessian's eigenvalues, smallest first."""
        nudges = 1e-5 * np.eye(len(point))
        return np.linalg.eigvalsh([(self.gradient(point + h) - self.gradient(point - h)) / 2e-5 for h in nudges])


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

    The noise fades to nothing, so that the walk can come to rest. One that escapes is cut short.

    >>> walk(LANDSCAPES["bowl"], (4.0,), rate=0.25, iterations=3)[0].ravel().tolist()
    [4.0, 2.0, 1.0, 0.5]
    """
    x, m, s = np.array(start, float), np.zeros(len(start)), np.zeros(len(start))
    errors = np.random.default_rng(seed).normal(size=(iterations, len(x)))
    path, slopes = [x], []
    for t, error in enumerate(errors * np.linspace(noise, 0, iterations)[:, None], 1):
        slope = landscape.gradient(x) + error
        x, m, s = RULES[rule].update(x, slope, m, s, rate, t, momentum)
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

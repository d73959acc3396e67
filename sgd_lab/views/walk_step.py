"""The Gradient descent page's mathematics: its rule, and the arithmetic of one step."""

from typing import Any

import numpy as np

from sgd_core.landscapes import walk
from sgd_core.rules import RULES, SGD
from sgd_lab.models import formulas
from sgd_lab.models.arithmetic import factor, memories, tex, vector
from sgd_lab.settings import method
from sgd_lab.settings.values import Settings
from sgd_lab.views import landscape


def _point(settings: Settings) -> str:
    return "x" if settings.n_features == 1 else "(x, y)"


def rule(settings: Settings) -> str:
    """As Markdown."""
    slope = "slope" if settings.n_features == 1 else "gradient"
    update = formulas.update(settings, _point(settings))
    return (
        f"**Minimise** $f = {landscape.function(settings).formula}$. "
        f"{formulas.repeat(settings)} $g$ is its {slope}, plus any noise, and ${update}$."
    )


def _written(point: np.ndarray, write: Any = tex) -> str:
    return write(point[0]) if len(point) == 1 else vector(point, [0, 1])


def this_step(settings: Settings) -> list[str]:
    """The update that led to the timeline's position, in LaTeX."""
    path, slopes = walk(landscape.function(settings), **landscape.arguments(settings))
    chosen, momentum, rate = RULES[settings["rule"]], method.momentum(settings), settings["rate"]
    if not (t := len(slopes) if settings["at"] is None else min(settings["at"], len(slopes))):
        return []
    opening = rf"\text{{Step {t}:}}\quad {_point(settings)} \leftarrow {_written(path[t - 1])}"
    result = rf"= \mathbf{{{_written(path[t])}}}"
    if chosen is SGD:
        carried = rf"+ {tex(momentum)} \times {_written(path[t - 1] - path[max(t - 2, 0)], factor)}" if momentum else ""
        return [rf"{opening} - {tex(rate)} \times {_written(slopes[t - 1], factor)} {carried} {result}"]
    m = s = np.zeros(path.shape[1])
    for step, slope in enumerate(slopes[:t], 1):
        _, m, s = chosen.update(path[step - 1], slope, m, s, rate, step, momentum)
    lines = [
        rf"{opening} + {_written(path[t] - path[t - 1], factor)} {result}",
        rf"{memories(m, s, _written)}g = {_written(slopes[t - 1])}",
    ]
    if chosen.is_adaptive:
        lines.insert(1, rf"\text{{Step size for each variable: }} {_written(chosen.reach(s, rate, t, momentum))}")
    return lines

"""The update that led to the timeline's position, with its numbers."""

import numpy as np

from sgd_lab.arithmetic import factor, tex, vector
from sgd_lab.settings.state import Settings


def this_step(settings: Settings, path: np.ndarray, slopes: np.ndarray) -> str:
    t = len(slopes) if settings["at"] is None else min(settings["at"], len(slopes))
    is_flat, momentum = path.shape[1] == 1, settings["momentum"]
    slope = "f'(x)" if is_flat else r"\nabla f(x)"
    rule = (
        r"x \leftarrow x - r\,"
        + (rf"({slope} + \text{{noise}})" if settings["noise"] else slope)
        + r" + \beta v" * bool(momentum)
    )
    if t == 0:
        return rule

    def written(point: np.ndarray, bare: bool = False) -> str:
        return (tex if bare else factor)(point[0]) if is_flat else vector(point, [0, 1])

    carried = rf" + {tex(momentum)} \times {written(path[t - 1] - path[max(t - 2, 0)])}" if momentum else ""
    numbers = rf"{written(path[t - 1], True)} - {tex(settings['rate'])} \times {written(slopes[t - 1])}{carried}"
    return rf"\text{{Step {t}:}}\quad {rule} = {numbers} = \mathbf{{{written(path[t], True)}}}"

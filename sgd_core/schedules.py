"""Learning-rate schedules: the share of the starting rate that iteration t (from 1) of T uses.

>>> SCHEDULES["linear"](np.arange(1, 5), 4).tolist()
[1.0, 0.75, 0.5, 0.25]
"""

from collections.abc import Callable

import numpy as np


def _step(t: np.ndarray, T: int) -> np.ndarray:
    """A tenth after half of the run, and a hundredth after three quarters."""
    return np.select([t <= T / 2, t <= 3 * T / 4], [1.0, 0.1], 0.01)


def _cosine(t: np.ndarray, T: int) -> np.ndarray:
    """Up in a straight line for the first tenth, then down along half a cosine."""
    warm_up = max(T // 10, 1)
    return np.where(t <= warm_up, t / warm_up, (1 + np.cos(np.pi * (t - warm_up) / (T + 1 - warm_up))) / 2)


SCHEDULES: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "constant": lambda t, T: np.ones(t.shape),
    "linear": lambda t, T: (T + 1 - t) / T,
    "inverse": lambda t, T: 1 / t,
    "inverse_sqrt": lambda t, T: 1 / np.sqrt(t),
    "step": _step,
    "cosine": _cosine,
}
ENDLESS = ("constant", "inverse", "inverse_sqrt")


def shares(schedule: str, t: np.ndarray, T: int) -> np.ndarray:
    """A stream runs on past T. A schedule that has ended there gives way to a slow decay."""
    if schedule in ENDLESS or t[-1] <= T:
        return SCHEDULES[schedule](t, T)
    planned = SCHEDULES[schedule](t[t <= T], T) if T else np.empty(0)
    return np.append(planned, 1 / np.sqrt(1 + t[t > T] / 100))

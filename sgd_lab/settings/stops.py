"""Round numbers for a slider to stop at."""

from functools import lru_cache

import numpy as np

_ROUND_NUMBERS = (1, 1.1, 1.2, 1.3, 1.5, 1.7, 2, 2.2, 2.5, 3, 3.2, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)


@lru_cache(256)
def log_stops(low: float, high: float, whole: bool = False) -> tuple[float, ...]:
    """From low to high, about evenly spaced on a log scale."""
    decades = range(int(np.floor(np.log10(low))), int(np.log10(high)) + 1)
    stops = [float(f"{digits}e{power}") for power in decades for digits in _ROUND_NUMBERS]
    inside = [stop for stop in stops if low <= stop <= high]
    return tuple(sorted({round(stop) for stop in (*inside, high)})) if whole else tuple(inside)


def even_stops(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(float(f"{stop:.10g}") for stop in np.arange(round(low / step), round(high / step) + 1) * step)


def round_down(value: float) -> float:
    return log_stops(value / 2, value)[-1]


def spread(low: float, high: float, count: int) -> list[float]:
    """A few, about evenly spaced on a log scale."""
    return sorted({round_down(1.01 * value) for value in np.geomspace(low, high, count)})


def multiples(value: float, *factors: float) -> list[float]:
    """Round numbers near each multiple. There are none of 0."""
    return [round_down(1.01 * factor * value) for factor in factors if value]

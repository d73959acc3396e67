"""np.clip for parts. Compiled, it is two comparisons; NumPy's own checks for NaN slow a short step by a tenth."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload


def clip(values: Any, low: float, high: float) -> Any:
    return np.clip(values, low, high)


@overload(clip, strict=False, jit_options={"forceinline": True})
def _clip_one(values: Any, low: Any, high: Any) -> Callable[..., float]:
    def clip_one(values: float, low: float, high: float) -> float:
        values = low if values < low else values
        return high if values > high else values

    return clip_one

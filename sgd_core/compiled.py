"""How the inner loops are compiled, and the threads they share."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# These two flags allow vectorising. Full fastmath would also assume there is no NaN, and hide divergence.
FAST_MATH = {"reassoc", "contract"}

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

# Ordinary threads: Numba's own `parallel=True` can abort when two threads enter it at once.
THREADS = ThreadPoolExecutor(CORES, thread_name_prefix="sgd-core")


def kernel(function: Function) -> Function:
    """Compile to machine code that is cached on disk and runs without Python's lock."""
    compiled = numba.njit(cache=True, nogil=True, fastmath=FAST_MATH, error_model="numpy")(function)
    return cast(Function, compiled)

"""The threads that all work shares. They are ordinary ones: Numba's own can abort when entered twice at once."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """One for each process, because a forked one has its parent's pool but none of the threads."""
    return ThreadPoolExecutor(CORES, thread_name_prefix="sgd-core")


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    return _pool(os.getpid()).map(function, items)

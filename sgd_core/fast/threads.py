"""Work on all cores, with ordinary threads: Numba's own can abort when entered twice at once."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """The threads end with the work. A lasting pool would hang a forked process, and hold on to freed memory."""
    with ThreadPoolExecutor(CORES, thread_name_prefix="sgd-core") as threads:
        yield from threads.map(function, items)

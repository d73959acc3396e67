"""A bounded store of results that lives and dies with its owner, unlike Streamlit's caches."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class Memo:
    """A few results by key, for any thread. Two threads may both work out a missing one; neither waits."""

    def __init__(self, size: int, weigh: Callable[[Any], float] | None = None) -> None:
        self._results: LRUCache[Hashable, Any] = LRUCache(size, weigh)
        self._lock = threading.Lock()

    def peek(self, key: Hashable) -> Any:
        with self._lock:
            return self._results.get(key)

    def get(self, key: Hashable, work: Callable[[], Value]) -> Value:
        if (result := self.peek(key)) is None:
            result = work()
            with self._lock:
                self._results[key] = result
        return result

"""Work that must not hold up a slider: one thread a job, abandoned when a newer one takes its slot."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from sgd_core.progress import Progress

Result = TypeVar("Result")

FORGOTTEN_SECONDS = 60  # a page that is waiting asks several times a second; even a hidden tab asks by then


class Abandoned(Exception):
    """Nobody is waiting for this job any more."""


class Job(Generic[Result]):
    def __init__(self, key: Hashable, work: Callable[[Progress], Result]) -> None:
        self.key, self.share_done = key, 0.0
        self.wanted_until = time.monotonic() + FORGOTTEN_SECONDS
        self._future: Future[Result] = Future()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self._future.set_result(work(self._report))
        except Abandoned:
            self.key = None
        except Exception as error:
            self._future.set_exception(error)

    def _report(self, share_done: float) -> None:
        self.share_done = share_done
        if time.monotonic() > self.wanted_until:
            raise Abandoned

    def result(self, patience: float) -> Result | None:
        """The result, or None if it takes more than `patience` seconds yet. The work's errors are raised here."""
        self.wanted_until = time.monotonic() + FORGOTTEN_SECONDS
        return self._future.result() if wait([self._future], patience).done else None


class Jobs:
    """One visitor's jobs, each in a named slot."""

    def __init__(self) -> None:
        self._slots: dict[str, Job[Any]] = {}

    def start(self, slot: str, key: Hashable, work: Callable[[Progress], Result]) -> Job[Result]:
        """The job for `key`, started now unless it is the one in the slot already."""
        old = self._slots.get(slot)
        if old and old.key == key:
            return old
        if old:
            old.wanted_until = 0
        self._slots[slot] = job = Job(key, work)
        return job

    def abandon(self) -> None:
        running, self._slots = self._slots, {}
        for job in list(running.values()):
            job.wanted_until = 0

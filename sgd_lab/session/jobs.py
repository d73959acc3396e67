"""Work that must not hold up a slider: one thread a job, abandoned when a newer one takes its slot."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any

from sgd_core.progress import Progress
from sgd_lab.runs.work import LIVE_SECONDS, Result, Work

FORGOTTEN_SECONDS = 60  # a page that is waiting asks several times a second; even a hidden tab asks by then


class Abandoned(Exception):
    """Nobody is waiting for this job any more."""


class Job:
    def __init__(self, key: Hashable) -> None:
        self.key, self.share_done, self.is_abandoned = key, 0.0, False
        self.first_wanted = self.last_wanted = time.monotonic()
        self.started: float | None = None
        self.future: Future[Any] = Future()

    def start(self, work: Callable[[Progress], Any]) -> None:
        self.started = time.monotonic()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.future.set_result(work(self._report))
        except Abandoned:
            self.future.set_result(None)
        except Exception as error:
            self.future.set_exception(error)

    def _report(self, share_done: float) -> None:
        self.share_done = share_done
        if self.is_abandoned or time.monotonic() > self.last_wanted + FORGOTTEN_SECONDS:
            self.is_abandoned = True
            raise Abandoned


class Jobs:
    """One visitor's jobs, each in a named slot."""

    def __init__(self) -> None:
        self._slots: dict[str, Job] = {}
        self._lock = threading.Lock()

    def want(self, slot: str, key: Hashable, work: Callable[[Progress], Any], rest: float) -> Job:
        with self._lock:
            job = self._slots.get(slot)
            if not job or job.key != key or job.is_abandoned:
                if job:
                    job.is_abandoned = True
                job = self._slots[slot] = Job(key)
            job.last_wanted = time.monotonic()
            if job.started is None and job.last_wanted >= job.first_wanted + rest:
                job.start(work)
            return job

    def abandon(self) -> None:
        with self._lock:
            for job in self._slots.values():
                job.is_abandoned = True
            self._slots = {}


class BackgroundWork(Work):
    """For one snapshot. Once a newer one is due, it asks for nothing, and so cannot displace that one's jobs."""

    def __init__(self, jobs: Jobs, is_current: Callable[[], bool]) -> None:
        super().__init__()
        self._jobs, self._is_current = jobs, is_current

    def result(
        self,
        slot: str,
        key: Hashable,
        job: Callable[[Progress], Result],
        patience: float = LIVE_SECONDS,
        saying: str = "",
        rest: float = 0,
    ) -> Result | None:
        """Patience counts from the job's start, so asking again never waits."""
        share_done = 0.0
        if self._is_current():
            wanted = self._jobs.want(slot, key, job, rest)
            if wanted.started is not None:
                wait([wanted.future], max(wanted.started + patience - time.monotonic(), 0))
            if wanted.future.done() and (result := wanted.future.result()) is not None:
                return result
            share_done = wanted.share_done
        self.waiting.append(saying.format(share_done))
        return None

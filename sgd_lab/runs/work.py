"""How a view asks for anything that may take a while."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from sgd_core.progress import Progress

Result = TypeVar("Result")

LIVE_SECONDS = 0.3  # a slower run waits for the slider's release, and shows its progress


class Work:
    """This one does each job at once. A visitor's does it in the background, and may answer None for now."""

    def __init__(self) -> None:
        self.waiting: list[str] = []  # what to say of each job that is not done

    def result(
        self,
        slot: str,
        key: Hashable,
        job: Callable[[Progress], Result],
        patience: float = LIVE_SECONDS,
        saying: str = "",
        rest: float = 0,
    ) -> Result | None:
        """A slot holds one job, and `key` says which. It starts once it has been wanted for `rest` seconds."""
        return job(lambda share_done: None)

"""One reading of one file: what the reader was told, and what it has to tell."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sgd_core.training import Progress


@dataclass
class Reading:
    """An option that is None is worked out from the content."""

    encoding: str | None = None
    separator: str | None = None
    header: int | Literal[False] | None = None
    decimal: str | None = None
    day_first: bool | None = None
    missing_codes: bool | None = None
    sheet: str | int | None = None
    progress: Progress | None = None

    notes: list[str] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)  # an option that had to be guessed, and the guess
    found: dict[str, Any] = field(default_factory=dict)  # the value that each option took
    sheets: list[str] = field(default_factory=list)

    def report(self, share_done: float) -> None:
        if self.progress:
            self.progress(share_done)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: object) -> str:
    """Users' text, short enough for a message."""
    return f"“{text}”" if len(str(text)) <= 40 else f"“{str(text)[:39]}…”"


def listed(names: list[str]) -> str:
    return ", ".join(map(quoted, names[:4])) + (f" and {len(names) - 4:,} more" if len(names) > 4 else "")

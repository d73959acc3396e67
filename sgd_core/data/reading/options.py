"""One reading of one file: what the reader was told, and what it has to tell."""

import codecs
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sgd_core.limits import DataError
from sgd_core.progress import Progress


@dataclass
class Reading:
    """An option that is None is worked out from the content. `read_table` describes each."""

    encoding: str | None = None
    separator: str | None = None
    header: int | Literal[False] | None = None
    sheet: str | int | None = None
    decimal: str | None = None
    day_first: bool | None = None
    century: int | None = None
    missing_codes: bool | None = None
    gap_words: bool | None = None
    summaries: bool | None = None
    labels: Collection[str] = ()
    numbers: Collection[str] = ()
    progress: Progress | None = None
    # Rows to predict for are read in the light of the training file.
    known_names: Collection[str] = ()
    known: Mapping[str, Any] = field(default_factory=dict)  # what was `found` there

    notes: list[str] = field(default_factory=list, init=False)
    doubts: dict[str, str] = field(default_factory=dict, init=False)  # by the option that had to be guessed
    found: dict[str, Any] = field(default_factory=dict, init=False)  # the value that each option took

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise DataError(f"The decimal mark must be '.' or ','; got {self.decimal!r}.")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise DataError(f"The separator must be one character, and not a quote; got {self.separator!r}.")
        if self.century not in (None, 1800, 1900, 2000):
            raise DataError(f"The century must be 1800, 1900 or 2000; got {self.century!r}.")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise DataError(f"There is no encoding called {self.encoding!r}.") from None

    def report(self, share_done: float) -> None:
        if self.progress:
            self.progress(share_done)

    def doubt(self, option: str, guess: str) -> None:
        """Name a guess that this option could correct. Once the option is given, it is only a note."""
        if getattr(self, option) is None or option in ("labels", "numbers"):
            self.doubts[option] = f"{self.doubts.get(option, '')} {guess}".strip()
        else:
            self.notes.append(guess)

    def overrule(self, option: str, names: list[str]) -> None:
        """Say that these columns show the opposite of an option that was given."""
        if names:
            self.doubts[option] = f"The cells of {listed(names)} can only be read the other way, so they were."


def name_key(name: object) -> str:
    """The same for two spellings of a column's name."""
    return "".join(str(name).replace("_", " ").split()).casefold()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: object) -> str:
    """Users' text, short enough for a message."""
    return f"“{text}”" if len(str(text)) <= 40 else f"“{str(text)[:39]}…”"


def listed(names: list[str]) -> str:
    return ", ".join(map(quoted, names[:4])) + (f" and {len(names) - 4:,} more" if len(names) > 4 else "")

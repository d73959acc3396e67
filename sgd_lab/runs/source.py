"""A visitor's file, with what they have said about it."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.sources import read_written
from sgd_core.data.reading.table import Table


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes
    text: str | None = None  # of cells that are in no file, and must travel inside the script

    @classmethod
    def of_cells(cls, name: str, text: str) -> "File":
        content = text.encode(errors="replace")
        return cls(name, content, content.decode())


@dataclass(frozen=True, eq=False)
class Request:
    file: File
    options: dict[str, Any] = field(default_factory=dict)  # for `read_table`
    choices: dict[str, Any] = field(default_factory=dict)  # for `prepare`; kept even while they suit no column

    def with_option(self, key: str, value: Any) -> "Request":
        options = self.options | {key: value}
        if key in ("sheet", "header", "separator", "encoding"):  # the columns may no longer have these names
            options |= {"labels": None, "numbers": None}
        return replace(self, options={name: v for name, v in options.items() if v is not None and v != []})

    def with_choices(self, **changes: Any) -> "Request":
        return replace(self, choices={name: v for name, v in (self.choices | changes).items() if v is not None})


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a workspace's rows came from."""

    request: Request
    table: Table

    def cells(self) -> pd.DataFrame:
        """The table's rows as they were written. They are read again, which costs less than keeping them."""
        return read_written(self.request.file.content, Reading(**self.request.options)).as_frame()

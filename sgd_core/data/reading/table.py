"""`read_table`: any supported source to a table of values, with the format that each column was read by."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from sgd_core.data.profiles import Profile, profile_columns
from sgd_core.data.reading.columns import Format, interpret
from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.sources import Source, read_written
from sgd_core.data.reading.written import feature_names
from sgd_core.fast.rows import Matrix


@dataclass(frozen=True, eq=False)
class Table:
    """`columns` holds all that is dense. A LIBSVM file has only its labels there, and its features in `matrix`."""

    columns: pd.DataFrame
    formats: dict[str, Format]
    reading: Reading
    matrix: Matrix | None
    matrix_labels: list[str] | range

    @property
    def notes(self) -> list[str]:
        """What was done to read the file, starting with anything that had to be guessed."""
        return [*self.reading.doubts.values(), *self.reading.notes]

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return profile_columns(self.columns, self.formats)

    @cached_property
    def frame(self) -> pd.DataFrame:
        if self.matrix is None:
            return self.columns
        features = pd.DataFrame.sparse.from_spmatrix(self.matrix, columns=feature_names(self.matrix_labels))
        return pd.concat([self.columns, features], axis=1)


def read_table(source: Source, **options: Any) -> Table:
    """Read a path, bytes or a DataFrame. Each option is worked out from the content unless it is given.

    encoding: of a text file, by any name that Python knows.
    separator: one character; " " is any run of spaces and tabs.
    header: the number (from 1) of the row that names the columns, or False if none does.
    sheet: a workbook's sheet, by name or position (from 0).
    decimal, day_first: how to read 25.461 and 01/02/2024 where their columns leave it open.
    century: that of a column's earliest two-digit year, such as 1900.
    missing_codes: whether a round number far from the rest of its column, such as −200, is a gap.
    gap_words: whether "NA" and "-" among labels are gaps.
    summaries: whether rows that look like totals or statistics are skipped.
    labels, numbers: the names of columns to read as such, whatever they look like.
    progress: a function to call with the share that is done.

    >>> read_table(b"Prices\\n\\nitem;cost\\ntea;1,50 EUR\\nTEA ;2\\ncake;?\\n").frame.to_dict("list")
    {'item': ['tea', 'tea', 'cake'], 'cost': [1.5, 2.0, nan]}
    """
    reading = Reading(**options)
    written = read_written(source, reading)
    reading.progress = None
    columns, formats = interpret(written.columns, written.declared, reading)
    return Table(columns, formats, reading, written.matrix, written.matrix_labels)

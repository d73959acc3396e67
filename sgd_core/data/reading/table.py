"""`read_table`: any supported file to a table. The content decides the format, not the file's name."""

import codecs
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import chardet
import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from sgd_core.data.limits import DataError
from sgd_core.data.profiles import Profile, profile_columns
from sgd_core.data.reading import typed_formats
from sgd_core.data.reading.columns import to_frame, whole_if_possible
from sgd_core.data.reading.delimited import read_delimited, text_lines
from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.unpacking import ZIP, Source, load, unpack
from sgd_core.data.reading.workbook import read_workbook
from sgd_core.rows import Matrix
from sgd_core.training import Progress

ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp932",
)
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SUPPORTED = "Use CSV or other delimited text, Excel, ODS, Parquet, ARFF or LIBSVM."
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    CalamineError,
    pa.ArrowException,
    ValueError,
)


@dataclass(frozen=True, eq=False)
class Table:
    """`columns` holds all that is dense. A LIBSVM file has only its labels there, and its features in `matrix`."""

    columns: pd.DataFrame
    reading: Reading
    matrix: Matrix | None = None

    @property
    def notes(self) -> list[str]:
        """What was done to read the file, starting with anything that had to be guessed."""
        return [*self.reading.doubts.values(), *self.reading.notes]

    @property
    def matrix_names(self) -> list[str]:
        first = self.reading.found.get("first_feature", 1)
        return [] if self.matrix is None else [f"feature {j}" for j in range(first, first + self.matrix.shape[1])]

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return profile_columns(self.columns)

    @cached_property
    def frame(self) -> pd.DataFrame:
        if self.matrix is None:
            return self.columns
        return pd.concat(
            [self.columns, pd.DataFrame.sparse.from_spmatrix(self.matrix, columns=self.matrix_names)], axis=1
        )


def _encoding(data: bytes, reading: Reading) -> str:
    guess = chardet.detect(
        data, max_bytes=4096 if data.isascii() else len(data), include_encodings=["ascii", *ENCODINGS]
    )
    if guess["encoding"] is None:
        kind = str(guess["mime_type"])
        what = "an image" if kind.startswith("image/") else "binary data" if "octet" in kind else f"of type {kind}"
        raise DataError(f"The file is {what}, not a table. {_SUPPORTED}")
    if not guess["encoding"].lower().startswith(("ascii", "utf", "windows-1252")):
        reading.doubts["encoding"] = f"The file does not state its encoding; it was read as {guess['encoding']}."
    return guess["encoding"]


def _read(data: bytes, reading: Reading) -> Table:
    if not data:
        raise DataError("The file is empty.")
    if data.startswith((ZIP, OLD_EXCEL)):
        return Table(to_frame(read_workbook(data, reading), reading), reading)
    if data[:4] == b"PAR1" and b"\0" in data[:1000]:
        return Table(to_frame(typed_formats.read_parquet(data, reading), reading), reading)
    encoding = reading.found["encoding"] = reading.encoding or _encoding(data, reading)
    opening = [line[:4000] for line in islice(filter(str.strip, text_lines(data, encoding)), 1000)]
    if opening and opening[0].lstrip().lower().startswith(("<!doctype", "<html", "<?xml", '{"', "[{", "{\n", "[\n")):
        raise DataError(f"The file is a web page, XML or JSON, not a table. {_SUPPORTED}")
    if typed_formats.is_arff(opening):
        return Table(to_frame(typed_formats.read_arff(list(text_lines(data, encoding)), reading), reading), reading)
    if not reading.separator and typed_formats.is_libsvm(opening[:100]):
        X, y = typed_formats.read_libsvm(list(text_lines(data, encoding, reading)), reading)
        return Table(pd.DataFrame({"label": whole_if_possible(y)}), reading, X)
    return Table(to_frame(read_delimited(data, reading), reading), reading)


def _check_options(reading: Reading) -> None:
    if reading.decimal not in (None, ".", ","):
        raise DataError(f"The decimal mark must be '.' or ','; got {reading.decimal!r}.")
    if reading.separator is not None and (len(reading.separator) != 1 or reading.separator in '"\r\n'):
        raise DataError(f"The separator must be one character, and not a quote; got {reading.separator!r}.")
    try:
        codecs.lookup(reading.encoding or "utf-8")
    except LookupError:
        raise DataError(f"There is no encoding called {reading.encoding!r}.") from None


def read_table(
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: int | Literal[False] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing_codes: bool | None = None,
    sheet: str | int | None = None,
    progress: Progress | None = None,
) -> Table:
    """Read a path or bytes. Each option is worked out from the content unless it is given.

    separator: one character; " " is any run of spaces and tabs.
    header: the number (from 1) of the row that names the columns, or False if none does.
    decimal, day_first: how to read 25.461 and 01/02/2024 where their columns leave it open.
    missing_codes: whether a round number far below the rest of its column, such as −200, is a gap.
    sheet: a workbook's sheet, by name or position (from 0).

    >>> read_table(b"Prices\\n\\nitem;cost\\ntea;1,50 EUR\\nTEA ;2\\ncake;?\\n").frame.to_dict("list")
    {'item': ['tea', 'tea', 'cake'], 'cost': [1.5, 2.0, nan]}
    """
    reading = Reading(encoding, separator, header, decimal, day_first, missing_codes, sheet, progress)
    _check_options(reading)
    data = load(source)
    try:
        table = _read(unpack(data, reading), reading)
    except DataError:
        raise
    except UnicodeError:
        raise DataError(f"The file is not {reading.found['encoding']} text. Choose another encoding.") from None
    except _DAMAGE as error:
        raise DataError(f"The file is damaged, locked with a password, or not a table ({str(error)[:100]}).") from error
    finally:
        reading.progress = None
    if table.columns.empty:
        raise DataError("The file has no rows of data.")
    return table

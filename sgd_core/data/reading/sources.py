"""Any supported source to its cells. The content decides the format, not the file's name."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeAlias
from xml.parsers.expat import ExpatError

import chardet
import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from sgd_core.data.reading import arff, frames, libsvm, workbook
from sgd_core.data.reading.delimited import read_delimited, text_lines
from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.unpacking import ZIP, File, load, unpack
from sgd_core.data.reading.written import Written
from sgd_core.limits import DataError

Source: TypeAlias = File | pd.DataFrame

# What Unicode and Windows save. With Thai or chardet's whole list, more Western files are taken for something else.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp949", "gb18030", "big5"]
ENCODINGS += [f"cp{page}" for page in range(1250, 1258)]
WORKBOOKS = ZIP, b"\xd0\xcf\x11\xe0"
_SUPPORTED = "Use CSV or other delimited text, Excel, ODS, Parquet, ARFF or LIBSVM."
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    CalamineError,
    ExpatError,
    pa.ArrowException,
    ValueError,
)


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except DataError:
        raise
    except _DAMAGE as error:
        raise DataError(f"The file is damaged, locked with a password, or not a table ({str(error)[:100]}).") from error


def _encoding(data: bytes, reading: Reading) -> str:
    guess = chardet.detect(data, max_bytes=4096 if data.isascii() else len(data), include_encodings=ENCODINGS)
    if guess["encoding"] is None:
        kind = str(guess["mime_type"])
        what = "an image" if kind.startswith("image/") else "binary data" if "octet" in kind else f"of type {kind}"
        raise DataError(f"The file is {what}, not a table. {_SUPPORTED}")
    if _is_unicode(guess["encoding"]):
        return guess["encoding"]
    if not _is_unicode(known := reading.known.get("encoding", "ascii")):
        return known
    if guess["encoding"].lower() != "windows-1252":
        reading.doubt("encoding", f"The file does not state its encoding; it was read as {guess['encoding']}.")
    return guess["encoding"]


def _is_unicode(encoding: str) -> bool:
    return encoding.lower().startswith(("ascii", "utf"))


def _as_utf8(data: bytes, reading: Reading) -> bytes:
    encoding = reading.found["encoding"] = reading.encoding or _encoding(data, reading)
    try:
        return data if encoding == "ascii" and data.isascii() else data.decode(encoding).encode()
    except (UnicodeError, LookupError):
        raise DataError(f"The file is not {encoding} text. Choose another encoding.") from None


def _read_text(data: bytes, reading: Reading) -> Written:
    opening = [line[:4000] for line in islice(filter(str.strip, text_lines(data)), 1000)]
    if opening and opening[0].lstrip().lower().startswith(("<!doctype", "<html", "<?xml", '{"', "[{", "{\n", "[\n")):
        raise DataError(f"The file is a web page, XML or JSON, not a table. {_SUPPORTED}")
    if arff.is_arff(opening):
        return arff.read_arff(text_lines(data, reading), reading)
    if not reading.separator and libsvm.is_libsvm(opening[:100]):
        return libsvm.read_libsvm(list(text_lines(data, reading)), reading)
    return Written(read_delimited(data, reading))


def _read_file(data: bytes, reading: Reading) -> Written:
    if not data:
        raise DataError("The file is empty.")
    if data.startswith(WORKBOOKS):
        return Written(workbook.read_workbook(data, reading))
    if data[:4] == b"PAR1" and b"\0" in data[:1000]:
        return frames.read_parquet(data, reading)
    return _read_text(_as_utf8(data, reading), reading)


def read_written(source: Source, reading: Reading) -> Written:
    if isinstance(source, pd.DataFrame):
        written = frames.read_frame(source, reading)
    else:
        data = load(source)
        with _damage_named():
            written = _read_file(unpack(data, reading), reading)
    if not any(map(len, written.columns.values())):
        raise DataError("The file has no rows of data.")
    return written


def sheet_names(source: File) -> list[str]:
    """A workbook's sheets, whether or not any of them is a table. Other files have none."""
    data = load(source)
    with _damage_named():
        data = unpack(data, Reading()) if data.startswith(ZIP) else data
        return workbook.sheet_names(data) if data.startswith(WORKBOOKS) else []

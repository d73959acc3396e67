"""The bytes inside a file or its archive, within the size limits."""

import bz2
import gzip
import io
import os
import zipfile
from pathlib import Path
from typing import IO

from sgd_core.data.reading.options import Reading, listed
from sgd_core.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, DataError

File = str | os.PathLike[str] | bytes

ZIP = b"PK\x03\x04"
WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}
CHUNK = 2**23
_TOO_LARGE = f"Unpacked, the file is larger than the limit of {MAX_UNPACKED_BYTES >> 30} GB."


def load(source: File) -> bytes:
    size = len(source) if isinstance(source, bytes) else Path(source).stat().st_size
    if size > MAX_FILE_BYTES:
        raise DataError(f"The file is larger than the limit of {MAX_FILE_BYTES >> 20} MB. Try it as a zip or gz.")
    return source if isinstance(source, bytes) else Path(source).read_bytes()


def unpack(data: bytes, reading: Reading) -> bytes:
    """What a gz, bz2 or one-file zip holds. Anything else, a workbook included, is returned as it is."""
    if data.startswith(b"\x1f\x8b"):
        return _inflate(gzip.GzipFile(fileobj=io.BytesIO(data)))
    if data[:3] == b"BZh" and data[4:10] == b"1AY&SY":
        return _inflate(bz2.BZ2File(io.BytesIO(data)))
    if not data.startswith(ZIP):
        return data
    archive = open_zip(data)
    if WORKBOOK_PARTS & set(archive.namelist()):
        return data
    files = [name for name in archive.namelist() if not name.endswith(("/", ".DS_Store")) and "__MACOSX/" not in name]
    if len(files) != 1:
        raise DataError(f"The zip holds {len(files)} files ({listed(files)}). Unzip it, and choose one.")
    reading.notes.append(f"Unzipped {listed(files)}.")
    return _inflate(archive.open(files[0]))


def open_zip(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise DataError(_TOO_LARGE)
    return archive


def _inflate(stream: IO[bytes] | io.BufferedIOBase) -> bytes:
    """A stream's size is unknown until its end, so a large one is measured first without being kept."""
    start = stream.read(16 * CHUNK)
    size = len(start)
    while chunk := stream.read(CHUNK):
        size += len(chunk)
        if size > MAX_UNPACKED_BYTES:
            raise DataError(_TOO_LARGE)
    if size == len(start):
        return start
    stream.seek(0)
    return stream.read()

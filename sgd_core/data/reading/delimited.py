"""Delimited text to columns."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from sgd_core.data.limits import DataError
from sgd_core.data.reading.body import Column, gather, read_top, tidy
from sgd_core.data.reading.dialect import LINES_SAMPLED, SEPARATORS, find_dialect
from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.regular import read_regular

LONGEST_LINE = 2**24
PROGRESS_EVERY = 20_000  # lines


def text_lines(data: bytes, encoding: str, reading: Reading | None = None) -> Iterator[str]:
    """Lines with any of the three line ends, decoded as they are needed."""
    stream = io.BytesIO(data)
    text = io.TextIOWrapper(stream, encoding, newline="")
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), "")):
        if len(line) == LONGEST_LINE:
            raise DataError(f"Line {number + 1:,} is longer than the limit of {LONGEST_LINE >> 20} MB.")
        if reading and number % PROGRESS_EVERY == 0:
            reading.report(0.9 * stream.tell() / len(data))
        yield line.removeprefix("\ufeff")


def read_delimited(data: bytes, reading: Reading) -> dict[str, Column]:
    encoding = reading.found["encoding"]
    opening = list(islice(filter(str.strip, text_lines(data, encoding)), LINES_SAMPLED))
    if not opening:
        raise DataError("The file is empty.")
    declared = re.fullmatch(r'"?sep=(.)"?[,;\s]*', opening[0], re.IGNORECASE)  # Excel's convention
    dialect = find_dialect(opening, reading.separator or (declared[1] if declared else None))
    reading.found["separator"] = dialect.separator
    reading.notes.append(
        f"Read as {encoding} text, separated by {SEPARATORS.get(dialect.separator, dialect.separator)}."
    )

    rows = dialect.rows(islice(text_lines(data, encoding, reading), bool(declared), None), skip=bool(declared))
    top, sample = read_top(rows, reading)
    body = read_regular(data, dialect, top, sample, reading) or gather(chain(sample, rows), len(top.names))
    return tidy(body, top, reading)

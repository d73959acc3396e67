"""Delimited text to columns."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, takewhile

from sgd_core.data.limits import DataError
from sgd_core.data.reading.body import Column, gather, read_top
from sgd_core.data.reading.dialect import LINES_SAMPLED, SEPARATORS, Dialect, find_dialect
from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.regular import read_regular
from sgd_core.data.reading.tidying import tidy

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


def _lines_to_skip(lines: Iterator[str]) -> int:
    """Of a block of comments at the top, only the last can be the header."""
    return max(sum(1 for _ in takewhile(lambda line: line.startswith("#"), lines)) - 1, 0)


def _read(data: bytes, dialect: Dialect, skip: int, reading: Reading) -> dict[str, Column]:
    encoding, separator = reading.found["encoding"], dialect.separator
    reading.found["separator"] = separator
    reading.notes.append(f"Read as {encoding} text, separated by {SEPARATORS.get(separator, separator)}.")
    rows = dialect.rows(islice(text_lines(data, encoding, reading), skip, None), skip)
    top, sample = read_top(rows, reading)
    body = read_regular(data, dialect, top, sample, reading) or gather(chain(sample, rows), len(top.names))
    return tidy(body, top, reading)


def read_delimited(data: bytes, reading: Reading) -> dict[str, Column]:
    lines = partial(text_lines, data, reading.found["encoding"])
    skip = 0 if reading.header else _lines_to_skip(lines())
    if skip >= sum(1 for _ in islice(lines(), skip + 2)) - 1:  # no comments after all, but cells such as #ff0000
        skip = 0
    opening = list(islice(filter(str.strip, islice(lines(), skip, None)), LINES_SAMPLED))
    if not opening:
        raise DataError("The file is empty.")
    declared = re.fullmatch(r'"?sep=(.)"?[,;\s]*', opening[0], re.IGNORECASE)  # Excel's convention
    dialect = find_dialect(opening, reading.separator or (declared[1] if declared else None))
    faults, notes = [], list(reading.notes)
    for candidate in (dialect, *dialect.other_readings):
        try:
            return _read(data, candidate, skip + bool(declared), reading)
        except DataError as fault:
            faults.append(fault)
            reading.notes = list(notes)
    raise faults[0]

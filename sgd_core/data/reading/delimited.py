"""Delimited text to columns."""

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, takewhile

from sgd_core.data.reading.body import gather, read_top
from sgd_core.data.reading.cells import Column
from sgd_core.data.reading.dialect import LINES_SAMPLED, SEPARATORS, UNSPLIT, Dialect, find_dialect, long_cells_allowed
from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.regular import read_regular
from sgd_core.data.reading.tidying import tidy
from sgd_core.limits import DataError

LONGEST_LINE = 2**24
PROGRESS_EVERY = 20_000  # lines


def text_lines(data: bytes, reading: Reading | None = None) -> Iterator[str]:
    """The lines of UTF-8 text, with any of the three line ends, decoded as they are needed."""
    stream = io.BytesIO(data)
    text = io.TextIOWrapper(stream, "utf-8", newline="")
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
    layout = "in one column" if separator == UNSPLIT else f"separated by {SEPARATORS.get(separator, separator)}"
    reading.notes.append(f"Read as {encoding} text, {layout}.")
    rows = dialect.rows(islice(text_lines(data, reading), skip, None), skip)
    top, sample = read_top(rows, reading)
    body = read_regular(data, dialect, top, sample, reading) or gather(chain(sample, rows), top)
    return tidy(body, top, reading)


@long_cells_allowed()
def read_delimited(data: bytes, reading: Reading) -> dict[str, Column]:
    lines = partial(text_lines, data)
    skip = 0 if reading.header else _lines_to_skip(lines())
    if skip >= sum(1 for _ in islice(lines(), skip + 2)) - 1:  # no comments after all, but cells such as #ff0000
        skip = 0
    opening = list(islice(filter(str.strip, islice(lines(), skip, None)), LINES_SAMPLED))
    if not opening:
        raise DataError("The file is empty.")
    declared = re.fullmatch(r'"?sep=(.)"?[,;\s]*', opening[0], re.IGNORECASE)  # Excel's convention
    dialect = find_dialect(opening, reading.separator or (declared[1] if declared else None))
    faults, notes, doubts = [], list(reading.notes), dict(reading.doubts)
    for candidate in (dialect, *dialect.other_readings):
        try:
            return _read(data, candidate, skip + bool(declared), reading)
        except DataError as fault:
            faults.append(fault)
            reading.notes, reading.doubts = list(notes), dict(doubts)
    raise faults[0]

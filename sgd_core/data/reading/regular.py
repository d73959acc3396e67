"""The quick way through a large text file: Arrow splits the ordinary lines, and Python only the odd ones."""

from collections.abc import Iterator
from statistics import mode

import numpy as np
import pyarrow as pa
from pyarrow import csv

from sgd_core.data.reading.body import Body, RawRow, gather
from sgd_core.data.reading.cells import matches
from sgd_core.data.reading.dialect import Dialect
from sgd_core.data.reading.header import Top
from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.sample import BLANK
from sgd_core.fast.threads import in_threads
from sgd_core.limits import require_table_fits

LARGE_BYTES = 200_000
PIECE_BYTES = 2**21
MOST_ODD_LINES = 20_000  # in a piece
NEWLINE, RETURN, SPACE, TAB, QUOTE = b'\n\r \t"'


def _pieces(data: bytes, skip: int, size: int) -> Iterator[slice]:
    """Where to cut the lines after the first `skip` into pieces."""
    start, end = 0, len(data) - len(data[-100:]) + len(data[-100:].rstrip(b"\r\n"))
    for _ in range(skip):
        start = data.find(b"\n", start) + 1
    while start < end:
        stop = data.find(b"\n", start + size, end) + 1 or end
        yield slice(start, stop)
        start = stop


def _with_tabs(text: np.ndarray, dialect: Dialect) -> np.ndarray:
    """Lines whose cells are lined up with spaces, rewritten with one tab between cells."""
    lines = text.tobytes().replace(b"\r", b"").removesuffix(b"\n")
    text = np.frombuffer(bytearray(b"\n" + lines + b"\n"), np.uint8)
    blank = (text == SPACE) | (text == TAB)
    if dialect.cells_hold_spaces:
        outside_words = blank | (text == NEWLINE)
        blank &= (text == TAB) | np.roll(outside_words, 1) | np.roll(outside_words, -1)
    if (quotes := text == QUOTE).any():
        blank &= ~np.logical_xor.accumulate(quotes)
    text[blank] = TAB
    text = text[~(blank & np.roll(blank | (text == NEWLINE), 1))]
    return text[~((text == TAB) & (np.roll(text, -1) == NEWLINE))][1:]


def _split(piece: np.ndarray, dialect: Dialect, length: int, block_size: int) -> tuple[pa.Table, list[int]]:
    """The lines that have `length` cells, and the positions of those that do not."""
    odd: list[int] = []

    def set_aside(row: csv.InvalidRow) -> str:
        odd.append(row.number - 1)
        return "skip" if len(odd) <= MOST_ODD_LINES else "error"

    names = list(map(str, range(length)))
    table = csv.read_csv(
        pa.BufferReader(_with_tabs(piece, dialect) if dialect.lined_up else piece),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=block_size),
        csv.ParseOptions(
            delimiter="\t" if dialect.lined_up else dialect.separator,
            quote_char=dialect.quote,
            escape_char=dialect.escape or False,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return table, odd


def _suits_arrow(head: bytes, dialect: Dialect) -> bool:
    odd_line_ends = b"\r" in head.replace(b"\r\n", b"")[:-1]
    spaced_quotes = not dialect.lined_up and f"{dialect.separator} {dialect.quote}".encode() in head
    return dialect.separator.isascii() and not (odd_line_ends or spaced_quotes or dialect.ignores_quotes)


def read_regular(data: bytes, dialect: Dialect, top: Top, sample: list[RawRow], reading: Reading) -> Body | None:
    """None unless each line is one row. Arrow is many times faster than Python, but cannot say what is wrong."""
    if len(data) <= LARGE_BYTES or not _suits_arrow(data[:LARGE_BYTES], dialect):
        return None
    width, length = len(top.names), mode(len(cells) for _, cells in sample if cells)
    size = max(PIECE_BYTES, 2000 * length)  # each piece costs a little for each column
    pieces, view = list(_pieces(data, top.first_line - 1, size)), np.frombuffer(data, np.uint8)
    counts = list(in_threads(lambda piece: int(np.count_nonzero(view[piece][:-1] == NEWLINE)) + 1, pieces))
    require_table_fits(sum(counts), width)

    tables, odd_rows, first_line = [], [], top.first_line
    results = in_threads(lambda piece: _split(view[piece], dialect, length, 2 * size), pieces)
    try:
        for piece, count, (table, odd) in zip(pieces, counts, results, strict=True):
            last_line = data[data.rfind(b"\n", 0, piece.stop - 1) + 1 : piece.stop]
            if len(table) + len(odd) != count or last_line.count(dialect.quote.encode()) % 2:
                return None  # a quote runs past the end of its line
            texts = data[piece].split(b"\n") if odd else []
            odd_rows += [row for i in odd for row in dialect.rows([texts[i].decode()], first_line + i - 1)]
            tables.append(table)
            first_line += count
            reading.report(0.9 * len(tables) / len(pieces))
    except pa.ArrowInvalid:
        return None

    columns = pa.concat_tables(tables).columns
    if not all(matches(column, BLANK).all() for column in columns[width:]):
        return None
    lines = np.delete(np.arange(top.first_line, first_line), [line - top.first_line for line, _ in odd_rows])
    columns = columns[:width] + [pa.chunked_array([pa.repeat("", len(lines))]) for _ in range(length, width)]
    body = Body(columns, lines, np.full(len(lines), min(length, width), np.int32))
    if any(cells for _, cells in odd_rows):
        body.add(gather(odd_rows, top))
    return body

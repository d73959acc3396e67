"""The quick way through a large text file in which every line is one full row."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from pyarrow import csv

from sgd_core.compiled import THREADS
from sgd_core.data.limits import require_table_fits
from sgd_core.data.reading.body import Body, RawRow
from sgd_core.data.reading.dialect import Dialect
from sgd_core.data.reading.header import Top
from sgd_core.data.reading.numbers import is_unmistakable
from sgd_core.data.reading.options import Reading

LARGE_BYTES = 200_000
PIECE_BYTES = 2**22


def _pieces(data: bytes, skip: int) -> Iterator[slice]:
    """Where to cut the lines after the first `skip` into pieces."""
    start, end = 0, len(data) - len(data[-100:]) + len(data[-100:].rstrip(b"\r\n"))
    for _ in range(skip):
        start = data.find(b"\n", start) + 1
    while start < end:
        stop = data.find(b"\n", start + PIECE_BYTES, end) + 1 or end
        yield slice(start, stop)
        start = stop


def read_regular(data: bytes, dialect: Dialect, top: Top, sample: list[RawRow], reading: Reading) -> Body | None:
    """Arrow's reader is many times faster than Python's, but cannot say what is wrong, or where. None if unfit."""
    width, head, encoding = len(top.names), data[:LARGE_BYTES], reading.found["encoding"].lower()
    if len(data) <= LARGE_BYTES or dialect.lined_up or encoding.startswith(("utf-16", "utf-32")):
        return None
    odd_line_ends = b"\r" in head.replace(b"\r\n", b"")[:-1]
    if odd_line_ends or f" {dialect.quote}".encode() in head or any(len(cells) != width for _, cells in sample):
        return None

    names = list(map(str, range(width)))
    plain = {j for j in top.typed if is_unmistakable([cells[j].strip() for _, cells in sample])}
    schema = pa.schema((name, pa.float64() if j in plain else pa.string()) for j, name in enumerate(names))
    encoding = "utf8" if encoding in ("ascii", "utf-8", "utf-8-sig") else encoding
    options = (
        csv.ReadOptions(column_names=names, encoding=encoding, use_threads=False, block_size=PIECE_BYTES // 8),
        csv.ParseOptions(delimiter=dialect.separator, quote_char=dialect.quote, escape_char=dialect.escape or False),
        csv.ConvertOptions(column_types=schema, null_values=[*csv.ConvertOptions().null_values, "?"]),
    )
    pieces = list(_pieces(data, top.first_line - 1))
    view = np.frombuffer(data, np.uint8)
    offsets = np.cumsum([0, *THREADS.map(lambda piece: np.count_nonzero(view[piece][:-1] == ord("\n")) + 1, pieces)])
    n_rows = int(offsets[-1])
    require_table_fits(n_rows, width)
    numbers = {j: np.empty(n_rows) for j in plain}  # filled in place: fresh memory costs as much as parsing

    def parse(position: int) -> dict[int, pa.ChunkedArray]:
        table = csv.read_csv(pa.BufferReader(view[pieces[position]]), *options)
        first, last = offsets[position : position + 2]
        if len(table) != last - first:
            raise pa.ArrowInvalid("a line is blank, or a quote runs past its end")
        for j, values in numbers.items():
            values[first:last] = table.column(j).to_numpy()
        return {j: table.column(j) for j in range(width) if j not in plain}

    texts = []
    try:
        for text in THREADS.map(parse, range(len(pieces))):
            texts.append(text)
            reading.report(0.9 * len(texts) / len(pieces))
    except pa.ArrowInvalid:
        return None
    columns = [
        numbers[j] if j in plain else pa.chunked_array([chunk for text in texts for chunk in text[j].chunks])
        for j in range(width)
    ]
    lines = np.arange(top.first_line, top.first_line + n_rows, dtype=np.int32)
    return Body(columns, lines, np.full(n_rows, width, np.int32))

"""A table's rows of cells, gathered into columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from sgd_core.data.limits import require_table_fits
from sgd_core.data.reading.header import ROWS_SAMPLED, Row, Top, find_top
from sgd_core.data.reading.options import Reading

Column: TypeAlias = np.ndarray | pa.ChunkedArray  # floats, or text
RawRow = tuple[int, list[str]]  # a line number, and the cells as they were written

CELLS_PER_CHUNK = 50_000


@dataclass
class Body:
    """Rows as columns."""

    columns: list[Column]
    lines: np.ndarray
    lengths: np.ndarray  # the cells that each row had

    def row(self, i: int) -> Row:
        cells = (column[i] for column in self.columns[: self.lengths[i]])
        return Row.of(int(self.lines[i]), ["" if cell != cell else str(cell) for cell in cells])

    def keep(self, chosen: np.ndarray) -> None:
        if not chosen.all():
            self.columns = [
                column[chosen] if isinstance(column, np.ndarray) else column.filter(chosen) for column in self.columns
            ]
            self.lines, self.lengths = self.lines[chosen], self.lengths[chosen]


def read_top(rows: Iterator[RawRow], reading: Reading) -> tuple[Top, list[RawRow]]:
    """The top of the table, and the data rows that were read to find it."""
    raw: list[RawRow] = []
    sample: list[Row] = []
    for line, cells in rows:
        raw.append((line, cells))
        if "".join(cells).strip(" \t,;"):
            require_table_fits(1, len(cells) - (not cells[-1]))
            sample.append(Row.of(line, cells))
        if len(sample) >= min(ROWS_SAMPLED, max(20, 200_000 // (len(cells) or 1))):
            break
    top = find_top([row for row in sample if row.filled], reading)
    return top, [row for row in raw if row[0] >= top.first_line]


def _length(cells: list[str], width: int) -> int:
    """Blank cells past the last column are trailing separators, and do not make a row too long."""
    return len(cells) if len(cells) <= width else max(Row.of(0, cells).reach, width)


def gather(rows: Iterable[RawRow], width: int) -> Body:
    """Rows to columns, a chunk at a time: Python's strings take ten times the memory of Arrow's."""
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    lines, lengths, count = [], [], 0
    filled_rows = (row for row in rows if row[1])
    while chunk := list(islice(filled_rows, max(CELLS_PER_CHUNK // width, 200))):
        count += len(chunk)
        require_table_fits(count, width)
        lines.append(np.array([line for line, _ in chunk]))
        lengths.append(np.array([_length(cells, width) for _, cells in chunk]))
        transposed = chain(
            zip_longest(*(cells[:width] for _, cells in chunk), fillvalue=""), iter(lambda: [""] * len(chunk), None)
        )
        for parts, cells in zip(chunks, transposed, strict=False):
            parts.append(pa.array(cells, pa.string()))
    return Body([pa.chunked_array(parts) for parts in chunks], np.concatenate(lines), np.concatenate(lengths))

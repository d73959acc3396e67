"""A table's rows of cells, gathered into columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat, zip_longest

import numpy as np
import pyarrow as pa

from sgd_core.data.reading.cells import Column, is_gap
from sgd_core.data.reading.header import Top, find_top
from sgd_core.data.reading.options import Reading
from sgd_core.data.reading.sample import ROWS_SAMPLED, Row, is_value
from sgd_core.limits import require_table_fits

RawRow = tuple[int, list[str]]  # a line number, and the cells as they were written

CELLS_PER_CHUNK = 50_000


@dataclass
class Body:
    """Rows as columns."""

    columns: list[Column]
    lines: np.ndarray
    lengths: np.ndarray  # the cells that each row had
    remarks: int = 0  # the rows that had words after their last cell

    def row(self, i: int) -> Row:
        return Row.of(int(self.lines[i]), [column[i].as_py() for column in self.columns[: self.lengths[i]]])

    def keep(self, chosen: np.ndarray) -> None:
        if not chosen.all():
            mask = pa.array(chosen)
            for j, column in enumerate(self.columns):
                self.columns[j] = column.filter(mask)
            self.lines, self.lengths = self.lines[chosen], self.lengths[chosen]

    def add(self, other: "Body") -> None:
        """Put the other's rows among these, each at its own line."""
        lines = np.append(self.lines, other.lines)
        order = np.argsort(lines, kind="stable")
        for j, column in enumerate(self.columns):
            self.columns[j] = pa.chunked_array(column.chunks + other.columns[j].chunks).take(order)
        self.lines, self.lengths = lines[order], np.append(self.lengths, other.lengths)[order]
        self.remarks += other.remarks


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


def _ends_in_remark(row: Row, top: Top) -> bool:
    """Words after a last column of numbers. A stray separator would have pushed a number out there instead."""
    width = len(top.names)
    fits = all(is_value(row.cell(j)) or is_gap(row.cell(j)) for j in top.typed)
    return fits and width > 1 and width - 1 in top.typed and not any(map(is_value, row.cells[width:]))


def gather(rows: Iterable[RawRow], top: Top) -> Body:
    """Rows to columns, a chunk at a time: Python's strings take ten times the memory of Arrow's."""
    width = len(top.names)
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    lines, lengths, count, remarks = [], [], 0, 0
    filled_rows = (row for row in rows if row[1])
    while chunk := list(islice(filled_rows, max(CELLS_PER_CHUNK // width, 200))):
        count += len(chunk)
        require_table_fits(count, width)
        lines.append(np.array([line for line, _ in chunk]))
        lengths.append(np.array([len(cells) for _, cells in chunk]))
        for i in np.flatnonzero(lengths[-1] > width):
            row = Row.of(*chunk[i])
            has_remark = row.reach > width and _ends_in_remark(row, top)
            remarks += has_remark
            lengths[-1][i] = width if has_remark else max(row.reach, width)  # trailing separators are no cells
        transposed = zip_longest(*(cells[:width] for _, cells in chunk), fillvalue="")
        for parts, cells in zip(chunks, chain(transposed, repeat([""] * len(chunk))), strict=False):
            parts.append(pa.array(cells, pa.string()))
    return Body([pa.chunked_array(parts) for parts in chunks], np.concatenate(lines), np.concatenate(lengths), remarks)

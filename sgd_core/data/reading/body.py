"""A table's body: blank rows, repeated headers, footnotes and totals are left out, and ragged rows refused."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sgd_core.data.limits import DataError, require_table_fits
from sgd_core.data.reading.header import BLANK, ROWS_SAMPLED, Row, Top, find_top, is_value
from sgd_core.data.reading.numbers import Numerals, is_gap
from sgd_core.data.reading.options import Reading, counted

Column: TypeAlias = np.ndarray | pa.ChunkedArray  # floats, or text
RawRow = tuple[int, list[str]]  # a line number, and the cells as they were written

CELLS_PER_CHUNK = 50_000
LONGEST_FOOTER = 40
_SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|mean|average|avg|median|overall|summe|gesamt|totale|totaal|suma|soma|razem|итого)\W*",
    re.IGNORECASE,
)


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


def gather(rows: Iterable[RawRow], width: int) -> Body:
    """Rows to columns, a chunk at a time: Python's strings take ten times the memory of Arrow's."""
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    lines, lengths, count = [], [], 0
    filled_rows = (row for row in rows if row[1])
    while chunk := list(islice(filled_rows, max(CELLS_PER_CHUNK // width, 200))):
        count += len(chunk)
        require_table_fits(count, width)
        lines.append(np.array([line for line, _ in chunk]))
        # Blank cells past the last column are trailing separators, and do not make a row too long.
        lengths.append(
            np.array(
                [
                    Row.of(0, cells).reach
                    if len(cells) > width and not re.match(BLANK, "".join(cells[width:]))
                    else min(len(cells), width)
                    for _, cells in chunk
                ]
            )
        )
        transposed = chain(
            zip_longest(*(cells[:width] for _, cells in chunk), fillvalue=""), iter(lambda: [""] * len(chunk), None)
        )
        for parts, cells in zip(chunks, transposed, strict=False):
            parts.append(pa.array(cells, pa.string()))
    return Body([pa.chunked_array(parts) for parts in chunks], np.concatenate(lines), np.concatenate(lengths))


def _blank(column: Column) -> np.ndarray:
    return np.isnan(column) if isinstance(column, np.ndarray) else np.asarray(pc.match_substring_regex(column, BLANK))


def _sums_match(body: Body, i: int, top: Top) -> int:
    """In how many columns row i is the sum of those above it."""
    matches = 0
    for j in top.typed[-8:]:
        column = body.columns[j][: i + 1]
        if not isinstance(column, np.ndarray):
            numerals = Numerals(pc.utf8_trim_whitespace(column.combine_chunks()))
            column = numerals.values(numerals.mark(np.ones(i + 1)) or ".")
        values, last = column, column[-1]
        matches += bool(
            np.count_nonzero(values[:-1]) > 2 and last and np.isclose(np.nansum(values[:-1]), last, 1e-4, 0)
        )
    return matches


def _is_footer(body: Body, i: int, top: Top) -> bool:
    row = body.row(i)
    words = {j: cell for j, cell in enumerate(row.cells) if not is_gap(cell) and not is_value(cell)}
    values = sum(is_value(row.cell(j)) for j in top.typed)
    set_apart = i > 0 and row.line > body.lines[i - 1] + 1
    first = next(iter(words.values()), "")
    reads_like_a_note = bool(re.search(r":( |$)|^[*©(#]|^(source|note)s?\b", first, re.IGNORECASE))
    misplaced = any(j in top.typed for j in words) or body.lengths[i] != len(top.names) or set_apart
    if reads_like_a_note and (body.lengths[i] != len(top.names) or set_apart or first.endswith(":")):
        return True
    if words and not values and len(top.names) > 1:
        return (reads_like_a_note or misplaced) and (
            len(words) < len(top.names) or (reads_like_a_note and bool(top.typed))
        )
    for j, cell in words.items():
        if _SUMMARY.fullmatch(cell):  # but "Average" may be a label, like others in its column
            return pc.sum(pc.equal(body.columns[j], body.columns[j][i])).as_py() == 1
    if i < 4:
        return False
    # One column can add up by chance, so that counts only under a label that is blank or says so.
    unlabelled = any(not row.cell(j) for j, name in enumerate(top.names) if name and j not in top.typed)
    needed = max(min(len(top.typed), 8) / 2, 1 if unlabelled or "total" in first.lower() else 2)
    return (unlabelled or "total" in first.lower() or i < 10_000) and _sums_match(body, i, top) >= needed


def _drop_asides(body: Body, top: Top, reading: Reading) -> None:
    """Blank rows, comments, and the header again where files were joined."""
    blank, repeats = body.lengths <= len(top.names), np.full(len(body.lines), any(top.names))
    for name, column in zip(top.names, body.columns, strict=True):
        if blank.any():
            blank &= _blank(column)
        if name and repeats.any():
            repeats &= not isinstance(column, np.ndarray) and np.asarray(pc.equal(column, name))
    comments = np.zeros_like(blank)
    if (body.lengths != len(top.names)).any():
        comments = (body.lengths != len(top.names)) & np.asarray(pc.starts_with(body.columns[0], "#"))
    for rows, what in ((blank, "blank row"), (repeats, "repeated header"), (comments, "comment")):
        if rows.any():
            reading.notes.append(f"Skipped {counted(rows.sum(), what)}.")
    body.keep(~(blank | repeats | comments))


def unique_names(names: list[str], reading: Reading) -> list[str]:
    taken: dict[str, None] = {}
    copies: dict[str, int] = {}
    for position, name in enumerate(names, 1):
        unique = name = name or f"column {position}"
        while unique in taken:
            copies[name] = copies.get(name, 1) + 1
            unique = f"{name} ({copies[name]})"
        taken[unique] = None
    if copies:
        reading.notes.append(f"Numbered the copies of {counted(len(copies), 'repeated column name')}.")
    return list(taken)


def tidy(body: Body, top: Top, reading: Reading) -> dict[str, Column]:
    """The body's columns by name."""
    _drop_asides(body, top, reading)
    end = len(body.lines)
    while end > max(len(body.lines) - LONGEST_FOOTER, 1) and _is_footer(body, end - 1, top):
        end -= 1
    if end < len(body.lines):
        reading.notes.append(f"Skipped {counted(len(body.lines) - end, 'row')} of totals or notes below the data.")
        body.keep(np.arange(len(body.lines)) < end)

    used = [j for j, name in enumerate(top.names) if name or not _blank(body.columns[j]).all()]
    if not used or not end:
        raise DataError("The file has no data under its header.")
    if len(ragged := np.flatnonzero((body.lengths <= used[-1]) | (body.lengths > len(top.names)))):
        line, length = body.lines[ragged[0]], body.lengths[ragged[0]]
        raise DataError(
            f"Line {line:,} has {counted(length, 'cell')}, but the table has {counted(used[-1] + 1, 'column')} "
            f"({counted(len(ragged), 'ragged row')} in all). Look there for a missing or a stray separator."
        )
    columns, body.columns = body.columns, []
    return dict(zip(unique_names([top.names[j] for j in used], reading), (columns[j] for j in used), strict=True))

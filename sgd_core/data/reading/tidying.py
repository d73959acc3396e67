"""From a table's body to its named columns: rows that are not data are left out, and ragged rows refused."""

from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from sgd_core.data.reading.body import Body
from sgd_core.data.reading.cells import Column, matches
from sgd_core.data.reading.header import Top
from sgd_core.data.reading.options import Reading, counted, quoted
from sgd_core.data.reading.sample import BLANK
from sgd_core.data.reading.summaries import Summaries
from sgd_core.limits import DataError


def _drop_asides(body: Body, top: Top, reading: Reading) -> None:
    """Blank rows, comments, and the header again where files were joined."""
    blank, repeats = body.lengths <= len(top.names), np.full(len(body.lines), any(top.names))
    for name, column in zip(top.names, body.columns, strict=True):
        if blank.any():
            blank[blank] = matches(column.filter(blank), BLANK)
        if name and repeats.any():
            repeats &= np.asarray(pc.equal(column, name))
    comments = np.zeros_like(blank)
    if (body.lengths != len(top.names)).any():
        comments = (body.lengths != len(top.names)) & np.asarray(pc.starts_with(body.columns[0], "#"))
    for rows, what in ((blank, "blank row"), (repeats, "repeated header"), (comments, "comment")):
        if rows.any():
            reading.notes.append(f"Skipped {counted(rows.sum(), what)}.")
    body.keep(~(blank | repeats | comments))


def _drop_summaries(body: Body, top: Top, find: Callable[[Summaries], list[int]], reading: Reading) -> None:
    summaries = Summaries(body, top)
    rows = find(summaries)
    if rows and not reading.known_names:
        reading.found["summaries"] = reading.summaries is not False
    if reading.known_names or reading.summaries is False:  # a needless prediction does no harm, but a missing one does
        rows = [i for i in rows if body.lengths[i] != len(top.names)]
    if not rows:
        return
    first = body.row(rows[0])
    text = f"Skipped {counted(len(rows), 'row')} of totals or notes, from line {first.line:,}: {quoted(first.text)}."
    if find is Summaries.subtotals or any(map(summaries.says_so, rows)):
        reading.notes.append(text)
    else:
        reading.doubt("summaries", text)
    body.keep(~np.isin(np.arange(len(body.lines)), rows))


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


def _is_used(j: int, body: Body, top: Top, reading: Reading) -> bool:
    """A column with no name and no cells is left out, unless a model may be counting on its place."""
    by_position = bool(reading.known_names) and reading.found["header"] is False and "sheet" not in reading.found
    is_expected = bool(top.names[j]) or by_position or f"column {j + 1}" in reading.known_names
    return is_expected or not matches(body.columns[j], BLANK).all()


def tidy(body: Body, top: Top, reading: Reading) -> dict[str, Column]:
    """The body's columns by name."""
    _drop_asides(body, top, reading)
    if body.remarks > len(body.lines) / 2:
        raise DataError("Most rows have more cells than the header has names. Look for a missing name or separator.")
    if body.remarks:
        reading.notes.append(f"Ignored the words after the last column in {counted(body.remarks, 'row')}.")
    for find in (Summaries.subtotals, Summaries.footer):
        _drop_summaries(body, top, find, reading)

    used = [j for j in range(len(top.names)) if _is_used(j, body, top, reading)]
    if not used or not len(body.lines):
        raise DataError("The file has no data under its header.")
    # Where many rows stop just before a last column of words, that column is optional.
    optional = used[-1] not in top.typed and np.count_nonzero(body.lengths == used[-1]) > max(len(body.lines) / 5, 2)
    if len(ragged := np.flatnonzero((body.lengths <= used[-1] - optional) | (body.lengths > len(top.names)))):
        line, length = body.lines[ragged[0]], body.lengths[ragged[0]]
        raise DataError(
            f"Line {line:,} has {counted(length, 'cell')}, but the table has {counted(used[-1] + 1, 'column')} "
            f"({counted(len(ragged), 'ragged row')} in all). Look there for a missing or a stray separator."
        )
    columns, body.columns = body.columns, []
    return dict(zip(unique_names([top.names[j] for j in used], reading), (columns[j] for j in used), strict=True))

"""Rows that talk about a table instead of belonging to it: totals, statistics and footnotes."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pyarrow.compute as pc

from sgd_core.data.reading.body import Body
from sgd_core.data.reading.cells import is_gap, matches
from sgd_core.data.reading.header import Top
from sgd_core.data.reading.numbers import Numbers, evident_mark
from sgd_core.data.reading.sample import COLUMNS_SAMPLED, Row, is_value

Statistic = Callable[[np.ndarray], Any]

LONGEST_FOOTER = 40
MOST_SUBTOTALS = 5000
COLUMNS_CHECKED = 8
ROWS_CHECKED_BLINDLY = 10_000
# A label that is one of these words is believed. One that only holds one, or is a name too, must be borne out.
_PLAIN = (
    r"(grand |sub-?)?totals?|mean|average|avg|median|mode|overall|count|minimum|maximum|range|var(iance)?|"
    r"st(an)?d?(ard)?[ .]*(dev(iation)?|err(or)?)|std|summe|gesamt|mittelwert|totale|totaal|razem|итого"
)
_PLAIN_LABEL = re.compile(rf"({_PLAIN})\W*", re.IGNORECASE)
_HINTS: dict[str, Statistic] = {
    r"totals?|sum|suma|soma": np.sum,
    r"mean|average|avg": np.mean,
    r"median": np.median,
    r"min|minimum|lowest": np.min,
    r"max|maximum|highest": np.max,
    r"s\.?d": lambda values: np.std(values, ddof=1),
}
_NOTE = re.compile(r":( |$)|^[*©(#]|^(source|note)s?\b", re.IGNORECASE)


def _words(row: Row) -> dict[int, str]:
    return {j: cell for j, cell in enumerate(row.cells[:COLUMNS_SAMPLED]) if not is_value(cell) and not is_gap(cell)}


class Summaries:
    def __init__(self, body: Body, top: Top) -> None:
        self.body, self.top = body, top
        self._numbers: dict[int, np.ndarray] = {}
        self._row = cache(body.row)

    def _values(self, j: int) -> np.ndarray:
        if j not in self._numbers:
            column = self.body.columns[j]
            self._numbers[j] = Numbers(evident_mark(column[:100].to_pylist()) or ".").read(column)
        return self._numbers[j]

    def _filled(self, i: int) -> list[int]:
        """Some of the columns in which row i has a number."""
        row = self._row(i)
        candidates = [j for j in self.top.typed if is_value(row.cell(j))][-COLUMNS_CHECKED:]
        return [j for j in candidates if not np.isnan(self._values(j)[i])]

    def _borne_out(self, i: int, rows: slice, statistic: Statistic, is_labelled: bool) -> bool:
        """Whether row i's numbers are this statistic of the `rows`. Under a label, most will do, even rounded."""
        agreements = []
        for j in self._filled(i):
            values, decimals = self._values(j), re.search(r"[.,](\d+)\D*$", self._row(i).cell(j))
            above = values[rows][~np.isnan(values[rows])]
            slack = 0.501 * 10.0 ** -(len(decimals[1]) if decimals else 0) if is_labelled else 0
            result = statistic(above) if len(above) > 1 else above.sum()
            agreements.append(len(above) > 0 and np.isclose(result, values[i], 1e-4, slack))
        return bool(agreements) and bool(np.mean(agreements) >= (0.51 if is_labelled else 1))

    def subtotals(self) -> list[int]:
        """Rows such as "North Total" that do add up the rows since the last one."""
        labels = [j for j in range(min(len(self.top.names), 20)) if j not in self.top.typed][:3]
        says_total = [matches(self.body.columns[j], "(?i)total") for j in labels]
        found: list[int] = []
        for i in np.flatnonzero(np.any(says_total, axis=0))[:MOST_SUBTOTALS] if says_total else []:
            if i >= 2 and self._borne_out(i, slice(found[-1] + 1 if found else 0, i), np.sum, is_labelled=True):
                found.append(i)
        return found

    def _is_note(self, i: int) -> bool:
        row, width = self._row(i), len(self.top.names)
        if not (words := _words(row)):
            return False
        first = next(iter(words.values()))
        stands_out = self.body.lengths[i] != width or row.line > self.body.lines[i - 1] + 1
        reads_like_one = bool(_NOTE.search(first))
        if reads_like_one and (stands_out or first.endswith(":")):
            return True
        if width == 1 or any(is_value(row.cell(j)) for j in self.top.typed):
            return False
        if len(words) == width:
            return reads_like_one and bool(self.top.typed)
        return reads_like_one or stands_out or any(j in self.top.typed for j in words)

    def says_so(self, i: int) -> bool:
        """Whether row i is a footnote, or plainly labelled as a statistic. "Average" among "Good" and "Poor" is not."""
        if self._is_note(i):
            return True
        j, word = next(iter(_words(self._row(i)).items()), (0, ""))
        if not self.top.typed or not _PLAIN_LABEL.fullmatch(word):
            return False
        column = self.body.columns[j]
        is_alone = pc.sum(pc.equal(column, column[i])).as_py() == 1
        return is_alone and (word.lower() != "average" or pc.count_distinct(column).as_py() > len(column) / 2)

    def _hints(self, i: int) -> list[Statistic]:
        label = " ".join(_words(self._row(i)).values())
        return [statistic for words, statistic in _HINTS.items() if re.search(rf"(?i)\b({words})\b", label)]

    def _sums_up(self, i: int, data: slice) -> bool:
        if hints := self._hints(i):
            return any(self._borne_out(i, data, statistic, is_labelled=True) for statistic in hints)
        row, filled = self._row(i), self._filled(i) if data.stop >= 4 and i < ROWS_CHECKED_BLINDLY else []
        # With no label, one column could add up by chance, unless the row starts blank as an AutoSum's does.
        if len(filled) < (2 if row.cell(0) else 1):
            return False
        is_new = any(self._values(j)[i] not in self._values(j)[data] for j in filled)
        return is_new and any(self._borne_out(i, data, statistic, is_labelled=False) for statistic in (np.sum, np.mean))

    def footer(self) -> list[int]:
        """The longest run of last rows that all talk about the rows before them."""
        count = first = len(self.body.lines)
        while first > max(count - LONGEST_FOOTER, 1) and (self.says_so(first - 1) or self._hints(first - 1)):
            first -= 1
        for start in range(max(first - 2, 1), count):  # two more may have no label
            if all(self.says_so(i) or self._sums_up(i, slice(0, start)) for i in range(start, count)):
                return list(range(start, count))
        return []

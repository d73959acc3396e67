"""Rows that talk about a table instead of belonging to it: totals, statistics and footnotes."""

import re
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from sgd_core.data.reading.body import Body
from sgd_core.data.reading.header import Row, Top, is_value
from sgd_core.data.reading.numbers import Numerals, is_gap

LONGEST_FOOTER = 40
MOST_SUBTOTALS = 5000
_STATISTIC = re.compile(
    r"((grand |sub-?)?totals?|sum|mean|average|avg|median|mode|overall|count|min(imum)?|max(imum)?|range|var(iance)?|"
    r"s\.?d|st(an)?d?(ard)?[ .]*(dev(iation)?|err(or)?)?|"
    r"summe|gesamt|mittelwert|totale|totaal|suma|soma|razem|итого)\W*",
    re.IGNORECASE,
)
_NOTE = re.compile(r":( |$)|^[*©(#]|^(source|note)s?\b", re.IGNORECASE)


class Summaries:
    def __init__(self, body: Body, top: Top) -> None:
        self.body, self.top = body, top
        self.label_columns = [j for j, name in enumerate(top.names) if j not in top.typed and (name or j == 0)]

    @cached_property
    def _numbers(self) -> list[np.ndarray]:
        """A few of the columns of numbers: enough to check a sum."""
        result = []
        for column in (self.body.columns[j] for j in self.top.typed[-8:]):
            if not isinstance(column, np.ndarray):
                numerals = Numerals(pc.utf8_trim_whitespace(column.combine_chunks()))
                column = numerals.values(numerals.mark(np.ones(len(column))) or ".")
            result.append(column)
        return result

    def _adds_up(self, i: int, first: int, at_least: int) -> bool:
        """Whether row i is the sum of the rows from `first` on, in half of the columns and `at_least` so many."""
        sums = sum(
            bool(column[i]) and np.isclose(np.nansum(column[first:i]), column[i], 1e-4, 0) for column in self._numbers
        )
        return sums >= max(len(self._numbers) / 2, at_least)

    def subtotals(self) -> list[int]:
        """Rows such as "North Total" that do add up the rows since the last one."""
        labels = [
            self.body.columns[j] for j in self.label_columns[:3] if not isinstance(self.body.columns[j], np.ndarray)
        ]
        says_total = [np.asarray(pc.match_substring_regex(column, "(?i)total")) for column in labels]
        found: list[int] = []
        for i in np.flatnonzero(np.any(says_total, axis=0))[:MOST_SUBTOTALS] if labels else []:
            if self._adds_up(i, found[-1] + 1 if found else 0, 1):
                found.append(i)
        return found

    def _is_note(self, i: int, row: Row, words: dict[int, str]) -> bool:
        first, width = next(iter(words.values())), len(self.top.names)
        stands_out = self.body.lengths[i] != width or row.line > self.body.lines[i - 1] + 1
        reads_like_one = bool(_NOTE.search(first))
        if reads_like_one and (stands_out or first.endswith(":")):
            return True
        if width == 1 or any(is_value(row.cell(j)) for j in self.top.typed):
            return False
        if len(words) == width:
            return reads_like_one and bool(self.top.typed)
        return reads_like_one or stands_out or any(j in self.top.typed for j in words)

    def _is_footer(self, i: int) -> bool:
        row = self.body.row(i)
        words = {j: cell for j, cell in enumerate(row.cells) if not is_gap(cell) and not is_value(cell)}
        if words and self._is_note(i, row, words):
            return True
        for j, cell in list(words.items())[:1]:
            if _STATISTIC.fullmatch(cell) and self.top.typed:
                # "Average" may be a label like others in its column, and "Max" one name among names.
                column = self.body.columns[j]
                is_name = cell.lower() in ("max", "min", "sd", "st", "mode") and j not in self.top.typed
                alone = pc.sum(pc.equal(column, column[i])).as_py() == 1
                return alone and (not is_name or bool(_STATISTIC.fullmatch(self.body.row(i - 1).cell(j))))
        # One column can add up by chance, so that counts only under a label that is blank or says so.
        labelled_so = any(not row.cell(j) or "total" in row.cell(j).lower() for j in self.label_columns)
        return i >= 4 and (labelled_so or i < 10_000) and self._adds_up(i, 0, 1 if labelled_so else 2)

    def footer(self) -> list[int]:
        end = count = len(self.body.lines)
        while end > max(count - LONGEST_FOOTER, 1) and self._is_footer(end - 1):
            end -= 1
        return list(range(end, count))

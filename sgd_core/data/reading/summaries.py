"""Rows that talk about a table instead of belonging to it: totals, statistics and footnotes."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from sgd_core.data.reading.body import Body
from sgd_core.data.reading.cells import is_gap, matches
from sgd_core.data.reading.header import Top
from sgd_core.data.reading.numbers import Numbers, evident_mark
from sgd_core.data.reading.sample import Row, is_value

LONGEST_FOOTER = 40
MOST_SUBTOTALS = 5000
COLUMNS_CHECKED = 8
_STATISTIC = re.compile(
    r"((grand |sub-?)?totals?|mean|average|avg|median|mode|overall|count|minimum|maximum|range|var(iance)?|"
    r"st(an)?d?(ard)?[ .]*(dev(iation)?|err(or)?)|std|summe|gesamt|mittelwert|totale|totaal|razem|итого)\W*",
    re.IGNORECASE,
)
# These are names of people or places too, so their numbers must bear them out.
_ALSO_NAMES: dict[str, Callable[[np.ndarray], float]] = {
    **dict.fromkeys(("sum", "suma", "soma"), np.sum),
    "min": np.min,
    "max": np.max,
    "sd": lambda values: np.std(values, ddof=1),
}
_NOTE = re.compile(r":( |$)|^[*©(#]|^(source|note)s?\b", re.IGNORECASE)


class Summaries:
    def __init__(self, body: Body, top: Top) -> None:
        self.body, self.top = body, top
        typed = set(top.typed)
        self.label_columns = [j for j, name in enumerate(top.names) if j not in typed and (name or j == 0)]
        self._numbers: dict[int, np.ndarray] = {}

    def _values(self, j: int) -> np.ndarray:
        if j not in self._numbers:
            column = self.body.columns[j]
            self._numbers[j] = Numbers(evident_mark(column[:100].to_pylist()) or ".").read(column)
        return self._numbers[j]

    def _agreeing(self, i: int, rows: slice, statistic: Callable[[np.ndarray], float], tolerance: float = 1e-4) -> int:
        """In how many columns row i is this statistic of the `rows`. 0 unless in half of those that it fills."""
        row = self.body.row(i)
        filled = [j for j in self.top.typed if is_value(row.cell(j))][-COLUMNS_CHECKED:]
        count = 0
        for values in map(self._values, filled):
            above = values[rows][~np.isnan(values[rows])]
            if values[i] and above.size:
                count += bool(np.isclose(statistic(above) if above.size > 1 else above[0], values[i], tolerance, 0))
        return count if count >= len(filled) / 2 else 0

    def subtotals(self) -> list[int]:
        """Rows such as "North Total" that do add up the rows since the last one."""
        says_total = [matches(self.body.columns[j], "(?i)total") for j in self.label_columns[:3]]
        found: list[int] = []
        for i in np.flatnonzero(np.any(says_total, axis=0))[:MOST_SUBTOTALS] if says_total else []:
            if i >= 2 and self._agreeing(i, slice(found[-1] + 1 if found else 0, i), np.sum):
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

    def _is_footer(self, i: int, data_rows: int) -> bool:
        """Whether row i talks about the first `data_rows` rows."""
        row, data = self.body.row(i), slice(0, data_rows)
        words = {j: cell for j, cell in enumerate(row.cells) if not is_value(cell) and not is_gap(cell)}
        if words and self._is_note(i, row, words):
            return True
        if words and self.top.typed:
            j, word = next(iter(words.items()))
            if statistic := _ALSO_NAMES.get(_letters(word)):
                return j in self.top.typed or self._agreeing(i, data, statistic, 0.005) > 0
            if _STATISTIC.fullmatch(word):  # unless "Average" is a label like others in its column
                return pc.sum(pc.equal(self.body.columns[j], self.body.columns[j][i])).as_py() == 1
        # One column can add up by chance, so that counts only where the row is partly blank, or says "total".
        set_apart = any(not row.cell(j) for j in (*self.label_columns, *self.top.typed))
        set_apart = set_apart or any("total" in word.lower() for word in words.values())
        if data_rows < 4 or not (set_apart or i < 10_000):
            return False
        return self._agreeing(i, data, np.sum) >= (1 if set_apart else 2)

    def footer(self) -> list[int]:
        """The longest run of last rows that all talk about the rows before them."""
        count = len(self.body.lines)
        first = count
        while first > max(count - LONGEST_FOOTER, 1) and self._is_marked(first - 1):
            first -= 1
        for start in range(max(first - 1, 1), count):
            if all(self._is_footer(i, start) for i in range(start, count)):
                return list(range(start, count))
        return []

    def _is_marked(self, i: int) -> bool:
        """Whether row i could be in a footer, without working anything out."""
        row = self.body.row(i)
        lacks_values = any(not is_value(row.cell(j)) for j in self.top.typed) or row.filled < len(self.top.names)
        words = [row.cell(j) for j in self.label_columns]
        return lacks_values or any(
            _STATISTIC.search(word) or _NOTE.search(word) or _letters(word) in _ALSO_NAMES for word in words
        )


def _letters(word: str) -> str:
    return re.sub(r"\W", "", word.lower())

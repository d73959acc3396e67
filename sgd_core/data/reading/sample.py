"""A table's first rows, and what each looks like: a title, a header, units or data."""

import re
from collections import Counter
from itertools import dropwhile, pairwise
from statistics import median
from typing import NamedTuple

from sgd_core.data.reading.cells import is_gap
from sgd_core.data.reading.dates import is_date
from sgd_core.data.reading.numbers import is_number

ROWS_SAMPLED = 200
COLUMNS_SAMPLED = 200  # half from each end
LONGEST_PREAMBLE = 60
BLANK = r"^[\s,;\x1a]*$"  # a spreadsheet saved twice leaves stray separators behind
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%°$€£µ-].{0,3}|units?|[\wµ°]{1,4}[²³23]?/[\w²³^]{1,5}|[kcmµun]?(m[²³23]?|g|s|l|w|v|pa|hz|j)|"
    r"h|hrs?|min|sec|days?|years?|yrs?|lbs?|ft|in|mph|mpg|hp|psi|ppm|kwh|usd|eur|gbp|deg ?[cf]?|k|n|percent|count",
    re.IGNORECASE,
)


class Row(NamedTuple):
    line: int
    cells: list[str]  # trimmed; a blank one is ""

    @classmethod
    def of(cls, line: int, cells: list[str]) -> "Row":
        trimmed = map(str.strip, cells)
        return cls(line, [cell if cell.strip(",; \x1a") else "" for cell in trimmed])

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def reach(self) -> int:
        """The number of cells up to the last filled one."""
        return next((j for j in range(len(self.cells), 0, -1) if self.cells[j - 1]), 0)

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells[:20]))

    def cell(self, j: int) -> str:
        return self.cells[j] if j < len(self.cells) else ""


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|2[01])\d\d", cell))


class Sample:
    """The first filled rows. The later half of them is taken to be data, and shows what data looks like."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        usual = Counter(len(row.cells) for row in rows[::-1] if row.filled > 1).most_common(1)
        full = [row for row in rows if row.filled > 1 and len(row.cells) == usual[0][0]] if usual else rows
        if len(full) < len(rows) / 4:  # one column, with a comma here and there
            full = rows
        self.body = full[len(full) // 2 :][-40:]
        self.width = max(row.reach for row in self.body)
        self.filled = median(row.filled for row in self.body)
        ends = (j for j in range(self.width) if min(j, self.width - 1 - j) < COLUMNS_SAMPLED // 2)
        self.typed = [j for j in ends if self._is_typed(j)]

    def _is_typed(self, j: int) -> bool:
        cells = [row.cell(j) for row in self.body if not is_gap(row.cell(j))]
        values, words = [cell for cell in cells if is_value(cell)], {cell for cell in cells if not is_value(cell)}
        return bool(values) and (len(values) >= 0.7 * len(cells) or len(set(values)) >= 3 * len(words))

    def is_title(self, row: Row) -> bool:
        labelled_value = row.cells[0].endswith(":") and row.filled <= 2
        alone = self.width > 1 and row.filled == 1 and bool(row.cells[0]) and not is_value(row.cells[0])
        sparse = row.filled < self.filled / 2 and not (len(row.cells) >= self.width and self.is_data(row))
        comment = row.cells[0].startswith("#") and row.reach > self.width + 1
        return comment or labelled_value or alone or sparse or len(row.cells) < self.width - 1

    def is_data(self, row: Row) -> bool:
        cells = [row.cell(j) for j in self.typed if not is_gap(row.cell(j))]
        if not cells:  # all gaps: data, unless it could be units or the heading of text columns
            return any(row.cell(j) not in ("", "-") for j in self.typed) or self.repeats_below(row)
        return sum(map(is_value, cells)) > len(cells) / 2

    def below(self, row: Row, j: int) -> list[str]:
        return [other.cell(j) for other in self.rows if other.line > row.line and not is_gap(other.cell(j))]

    def repeats_below(self, row: Row) -> bool:
        """Names do not turn up again in their own columns, as labels do."""
        others = [other for other in self.rows if other.line > row.line and other.cells != row.cells]
        return any(cell and cell == other.cell(j) for other in others for j, cell in enumerate(row.cells))

    def belongs_below(self, row: Row) -> bool:
        """Whether a row with words among its numbers is data all the same: it has a number too, or its words recur."""
        return any(is_value(row.cell(j)) for j in self.typed) or self.repeats_below(row)

    def is_all_names(self, row: Row) -> bool:
        return row.filled >= self.width > 2 and not any(map(is_value, row.cells))

    def is_numeric_header(self, row: Row) -> bool:
        """A blank corner over row names, pandas' 0, 1, 2 …, years over other numbers, or names among numbers."""
        numbers = {j: row.cell(j) for j in self.typed if is_value(row.cell(j))}
        row_names = [other.cells[0] for other in self.rows if other.line > row.line]
        if not row.cells[0] and row.filled == self.width - 1 > 2 and len(set(row_names) - {""}) == len(row_names) > 4:
            return 0 not in self.typed or all(map(str.isdecimal, row_names))
        first = min(numbers, default=0)
        if len(numbers) > 1 and all(cell == str(j - first) for j, cell in numbers.items()):
            return len(numbers) > 3 or any(not cell.isdecimal() for j in numbers for cell in self.below(row, j))
        words = sum(not is_value(row.cell(j)) and not is_gap(row.cell(j)) for j in self.typed)
        if numbers and all(map(_is_year, numbers.values())):
            years, cells = list(map(int, numbers.values())), [cell for j in numbers for cell in self.below(row, j)]
            even = len({b - a for a, b in pairwise(years)} - {0}) == 1
            alike = sum(map(_is_year, cells))
            return alike < len(cells) / 2 if words or (even and len(years) > 2) else self.width > 1 and not alike
        return bool(numbers) and words > 1

    def is_units(self, row: Row) -> bool:
        cells = [cell for cell in row.cells if cell]
        if all(is_gap(row.cell(j)) or is_value(row.cell(j)) for j in self.typed):  # "M" or "n" may be labels
            return False
        return sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= len(cells) / 2

    def is_second_header(self, row: Row) -> bool:
        """Words such as a survey's "Response", over several columns whose own labels recur but never include them."""
        strangers = []
        for j, cell in enumerate(row.cells[:COLUMNS_SAMPLED]):
            labels = [label.lower() for label in self.below(row, j)] if cell and j not in self.typed else []
            if len(labels) >= 10 and len(set(labels)) <= len(labels) / 4:
                strangers.append(cell.lower() not in labels)
        if not row.cells[0]:  # where a row of data would have its id
            strangers += [True for j in self.typed if not is_gap(row.cell(j))]
        return len(strangers) >= 2 and all(strangers)

    def without_titles(self) -> list[Row]:
        """The rows from any fresh start, which is a blank line and then something like a header, less the titles."""
        early = pairwise(self.rows[: min(LONGEST_PREAMBLE, len(self.rows) // 2 + 1)])
        starts = [row for above, row in early if row.line > above.line + 1 and self.typed and row.filled >= self.filled]
        starts = [row for row in starts if not self.is_data(row) and not self.is_units(row)]
        rows = [row for row in self.rows if not starts or row.line >= starts[0].line]
        return list(dropwhile(self.is_title, rows)) or self.rows

"""Where a table starts: titles, the header, a row of units, and the first row of data."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from sgd_core.data.limits import DataError
from sgd_core.data.reading.dates import is_date
from sgd_core.data.reading.numbers import is_gap, is_number
from sgd_core.data.reading.options import Reading, counted

ROWS_SAMPLED = 200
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
        return cls(line, ["" if re.match(BLANK, cell) else cell.strip() for cell in cells])

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def reach(self) -> int:
        """The number of cells up to the last filled one."""
        return max((j + 1 for j, cell in enumerate(self.cells) if cell), default=0)

    def cell(self, j: int) -> str:
        return self.cells[j] if j < len(self.cells) else ""


@dataclass(frozen=True)
class Top:
    names: list[str]  # one a column; "" where there is none
    first_line: int  # of the data
    typed: list[int]  # the columns of numbers or dates


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(1[89]|2[01])\d\d", cell))


class _Sample:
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
        self.typed = [j for j in range(self.width) if self._is_typed(j)]

    def _is_typed(self, j: int) -> bool:
        cells = [row.cell(j) for row in self.body if not is_gap(row.cell(j))]
        return bool(cells) and sum(map(is_value, cells)) >= 0.7 * len(cells)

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

    def is_numeric_header(self, row: Row) -> bool:
        """Years over other numbers, names among numbers, or the 0, 1, 2 … of unnamed columns in pandas."""
        numbers = {j: row.cell(j) for j in self.typed if is_value(row.cell(j))}
        if len(numbers) > 1 and list(numbers.values()) == [str(j) for j in range(len(numbers))]:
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
        return sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= len(cells) / 2

    def after_preamble(self) -> list[Row]:
        """The rows from the last fresh start: a blank line, then something that looks like a header."""
        early = pairwise(self.rows[: min(LONGEST_PREAMBLE, len(self.rows) // 2 + 1)])
        starts = [row for above, row in early if row.line > above.line + 1 and self.typed and row.filled >= self.filled]
        starts = [row for row in starts if not self.is_data(row) and not self.is_units(row)]
        return [row for row in self.rows if not starts or row.line >= starts[0].line]


def _header_among(rows: list[Row], sample: _Sample) -> Row:
    """Of several rows above the data, the first full one, with units or questions under it.

    In a narrow table, though, a title with a comma can be as wide as the header, which then comes last.
    """
    fullest = max(rows, key=lambda row: row.filled)
    named = [
        row
        for row in rows
        if row.filled == fullest.filled == len(set(filter(None, row.cells))) and not sample.is_units(row)
    ]
    return named[-1] if named and sample.width <= 3 else fullest


def _search(sample: _Sample) -> tuple[Row | None, Row | None]:
    """The header and the first row of data, where there are such."""
    rows = [row for row in sample.after_preamble() if not sample.is_title(row)] or sample.rows
    if not sample.typed:
        return (None, rows[0]) if sample.repeats_below(rows[0]) else (rows[0], next(iter(rows[1:]), None))
    if sample.is_numeric_header(rows[0]):
        return rows[0], next((row for row in sample.rows if row.line > rows[0].line and sample.is_data(row)), None)
    first = next((row for row in rows if sample.is_data(row)), rows[-1])
    above = [row for row in rows if row.line < first.line]
    if not above:  # a header may be mostly blank, but then it stands right above the data
        above = [row for row in sample.rows if row.line == first.line - 1 and row.reach == sample.width > row.filled]
        return next((row for row in above if not row.cells[0]), None), first
    if sample.is_numeric_header(first):
        return first, next((row for row in rows if row.line > first.line), None)
    header = _header_among(above, sample)
    # A first row with gaps in every column of numbers is still data.
    below = [row for row in sample.rows if header.line < row.line < first.line and len(row.cells) >= sample.width]
    return header, next(
        (row for row in below if not any(map(row.cell, sample.typed)) and not sample.is_units(row)), first
    )


def _names(header: Row, sample: _Sample) -> list[str]:
    names = list(header.cells)
    if names[0] == "#" and header.reach > sample.width:  # NumPy's "# x y"
        del names[0]
    elif names[0].startswith("# ") and not names[0].lower().startswith("# of"):
        names[0] = names[0][2:]
    if len(names) == sample.width - 1:
        row_names = [row.cells[0] for row in sample.body]
        if len(set(row_names)) == len(row_names) and not any("." in name and is_number(name) for name in row_names):
            names.insert(0, "")  # R names no column for its row names
    return [" ".join(name.split()) for name in names]


def find_top(rows: list[Row], reading: Reading) -> Top:
    """`rows` are the file's first rows that are not blank."""
    if not rows:
        raise DataError("The file is empty: it has no filled cells.")
    sample = _Sample(rows)
    if reading.header is None:
        header, first = _search(sample)
    elif reading.header is False:
        header, first = None, next((row for row in rows if not sample.is_title(row)), rows[0])
    else:
        header = next((row for row in rows if row.line == reading.header), None)
        if header is None:
            raise DataError(f"Row {reading.header} cannot be the header: it is blank, or too far down.")
        later = [row for row in rows if row.line > header.line]
        units = bool(later and sample.typed) and sample.is_units(later[0]) and not sample.is_data(later[0])
        first = next(iter(later[units:]), None)
    if first is None:
        raise DataError("The file has only one row, so there is no data under its header.")
    reading.found["header"] = header.line if header else False
    if skipped := sum(row.line < first.line and row is not header for row in rows):
        reading.notes.append(f"Skipped {counted(skipped, 'row')} of titles or units above the data.")
    if header is None:
        reading.notes.append("Found no header, so the columns are numbered.")
    names = (
        _names(header, sample)
        if header
        else [""] * max(sample.width, Counter(len(r.cells) for r in sample.body).most_common(1)[0][0])
    )
    return Top(names, first.line, [j for j in sample.typed if j < len(names)])

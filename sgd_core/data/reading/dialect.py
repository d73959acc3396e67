"""How a text file separates its cells, and its lines as rows of cells."""

import csv
import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from clevercsv import Detector

from sgd_core.data.reading.body import RawRow
from sgd_core.data.reading.sample import is_value
from sgd_core.limits import DataError

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
LINES_SAMPLED = 100
CHARACTERS_SAMPLED = 30_000

# Cells lined up in columns: split at every space, or only at wider gaps so that a cell can hold a space.
_WORDS = re.compile(r'"(?:[^"]|"")*"(?=\s|$)|\S+')
_PHRASES = re.compile(r'"(?:[^"]|"")*"(?=\s|$)|\S+(?: \S+)*')

_TAB_STOPS = re.compile(r"(?:^|(?<=\t))[^\t\r\n]*")  # at every tab, whatever the quotes

UNSPLIT = "\x1f"  # a separator that no file uses, for reading each line as one cell

# Signs that a cell is really several. Between tabs, commas and spaces are usually just text.
_SEVERAL = r'[,;|\t]|\s\s|\d \d|^\W?[\d.]+\s|\s-?\d+$|" "'
_PROSE = re.compile(r"[^\W\d]+(?: [^\W\d]+){2}")  # three words in a row
_SEVERAL_AT_TABS = r"[,;|]$|\d\s+-?\d|\s\s+-?\d"


_limit_lock, _usual_limits = threading.Lock(), list[int]()


@contextmanager
def long_cells_allowed() -> Iterator[None]:
    """Python's limit on a cell's length is the whole process's, so the last reader to finish puts it back."""
    with _limit_lock:
        _usual_limits.append(csv.field_size_limit(2**30))
    try:
        yield
    finally:
        with _limit_lock:
            csv.field_size_limit(_usual_limits.pop())


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None
    lined_up: re.Pattern[str] | None = None

    def rows(self, lines: Iterable[str], skip: int = 0) -> Iterator[RawRow]:
        if self.lined_up:
            for number, line in enumerate(lines, 1 + skip):
                yield number, list(map(_unquoted, self.lined_up.findall(line)))
            return
        record: list[str] = []  # the lines of the row being read

        def recorded() -> Iterator[str]:
            for line in lines:
                record.append(line)
                yield line

        # Unless strict, one unclosed quote would swallow every later row without a word.
        style: dict[str, Any] = {"delimiter": self.separator, "quotechar": self.quote, "escapechar": self.escape}
        number = 1 + skip
        try:
            for cells in csv.reader(recorded(), skipinitialspace=True, strict=True, **style):
                if len(record) > 1 and self._swallowed_rows(record, len(cells)):
                    raise csv.Error
                yield number, cells
                number += len(record)
                record.clear()
        except csv.Error:
            raise DataError(
                f"Line {number:,} has an unclosed quote, or text right after a closing one. Close or remove it."
            ) from None

    def _swallowed_rows(self, lines: list[str], width: int) -> bool:
        """Two stray quotes enclose lines that are each a full row. A true multi-line cell hardly ever does."""
        enough = len(lines) > 2 or self.separator == "\t"
        return enough and width > 1 and all(line.count(self.separator) == width - 1 for line in lines)

    @property
    def cells_hold_spaces(self) -> bool:
        return self.lined_up is not _WORDS

    @property
    def ignores_quotes(self) -> bool:
        return self.lined_up is _TAB_STOPS

    @property
    def other_readings(self) -> list["Dialect"]:
        """Tabs are often written with no quoting at all, or doubled to line columns up."""
        return [Dialect("\t", lined_up=_TAB_STOPS), Dialect(" ", lined_up=_PHRASES)] if self.separator == "\t" else []


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _is_sentence(cell: str) -> bool:
    """Mostly words, one space apart. A number among them is no sign of a missed separator."""
    words = cell.split(" ")
    is_prose = _PROSE.search(cell) and not re.search(r"[,;|\t]|  ", cell)
    return bool(is_prose) and sum(map(is_value, words)) < len(words) / 3


def _merit(dialect: Dialect, lines: list[str]) -> tuple[float, float, bool]:
    """How evenly a dialect splits the lines, how clean the cells come out, and whether it finds a header for them."""
    rows, trust = [], 1.0
    try:
        for _, cells in dialect.rows(lines):
            rows.append(cells)
    except DataError:  # a stray quote is reported later, with its line; but it may be the dialect's fault
        trust = 0.8 if len(rows) > 1 else 0
    rows = [cells for cells in rows if any(cells)]
    width, count = Counter(map(len, rows[::-1])).most_common(1)[0] if rows else (0, 0)
    if width < 2 or not trust:
        return 0, 0, False
    cells = [cell.strip() for row in rows[-20:] if len(row) == width for cell in row[:100]] or [""]
    several = _SEVERAL_AT_TABS if dialect.separator == "\t" else _SEVERAL
    clean = sum(is_value(cell) or not re.search(several, cell) or _is_sentence(cell) for cell in cells)
    names = next(row for row in rows if len(row) in (width, max(width - 1, 2)))[:100]  # R names no row names
    has_header = not any(re.search(r"^\W*\d|[,;|\t]\S", name) for name in names) and any(map(is_value, cells))
    return trust * count / len(rows), trust * clean / len(cells), has_header


def find_dialect(lines: list[str], separator: str | None) -> Dialect:
    """`lines` are the file's first lines that are not blank."""
    share = CHARACTERS_SAMPLED // min(len(lines), 10)
    sample = "".join(line[:share].rstrip("\r\n") + "\n" for line in lines)[:CHARACTERS_SAMPLED]
    if separator == UNSPLIT:
        return Dialect(separator)
    candidates = [separator] if separator else [mark for mark in SEPARATORS if mark != " "]
    found = Detector().detect(sample.replace("\0", ""), candidates, method="consistency")
    quote, escape = (found.quotechar, found.escapechar) if found else ("", "")
    style = "'" if quote == "'" else '"', "\\" if escape == "\\" and '\\"' in sample else None
    lined_up = [Dialect(" ", lined_up=_PHRASES), Dialect(" ", lined_up=_WORDS)]
    if separator and separator != " ":
        return Dialect(separator, *style)
    choices = lined_up if separator else [*(Dialect(mark, *style) for mark in candidates), *lined_up]

    def rank(dialect: Dialect) -> tuple[float, bool, float]:
        evenness, cleanness, has_header = max(
            _merit(reading, lines) for reading in (dialect, *dialect.other_readings[:1])
        )
        if dialect.lined_up is _WORDS and evenness < 0.6 and not separator:
            return 0, False, 0  # sentences, not columns
        score = 1.5 * evenness + 2 * cleanness + has_header - 0.2 * bool(dialect.lined_up)
        return round(score, 1), bool(found and dialect.separator == found.delimiter), evenness

    return max(choices, key=rank)

"""Where a table starts: its header, if it has one, and its first row of data."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from sgd_core.data.reading.cells import is_gap
from sgd_core.data.reading.numbers import is_number
from sgd_core.data.reading.options import Reading, counted, name_key, quoted
from sgd_core.data.reading.sample import LONGEST_PREAMBLE, Row, Sample, is_value
from sgd_core.limits import DataError


@dataclass(frozen=True)
class Top:
    names: list[str]  # one a column; "" where there is none
    first_line: int  # of the data
    typed: list[int]  # the sampled columns that hold numbers or dates


def _words(row: Row) -> int:
    return len(" ".join(row.cells).split())


def _header_among(rows: list[Row], sample: Sample) -> Row:
    """Of several rows above the data, the first full one, with units or questions under it.

    In a narrow table, though, a title with a comma can be as wide as the header. It is wordier, or set apart.
    """
    fullest = max(row.filled for row in rows)
    full = [row for row in rows if row.filled == fullest]
    for row, under in pairwise(full):
        could_be_header = len(set(filter(None, under.cells))) == fullest and not sample.is_units(under)
        is_title = under.line > row.line + 1 or _words(row) > max(_words(under), fullest)
        if not (sample.width <= 3 and could_be_header and is_title and not sample.belongs_below(under)):
            return row
    return full[-1]


def _first_new_row(header: Row | None, sample: Sample, skipped: Collection[str]) -> Row | None:
    """A row to predict for may lack any value, so only units and the training file's own headings are passed over."""
    if header is None:
        return next(row for row in sample.rows if len(row.cells) >= sample.width)
    below = (row for row in sample.rows if row.line > header.line)
    return next((row for row in below if not sample.is_units(row) and row.text not in skipped), None)


def _first_data_row(header: Row | None, sample: Sample) -> Row | None:
    """The first row under the header that is neither units nor more of the header."""
    if header is None:
        return sample.without_titles()[0]
    for row in sample.rows:
        if row.line <= header.line:
            continue
        if sample.typed and sample.is_data(row):
            return row
        if len(row.cells) < sample.width or sample.is_units(row) or sample.is_second_header(row):
            continue
        # One word among the numbers, such as "absent", is a stray. Several are headings.
        words = sum(not is_gap(row.cell(j)) for j in sample.typed)
        is_lone_label = row.filled == 1 and sample.width > 3
        if sample.belongs_below(row) or (words <= 1 and not is_lone_label):
            return row
    return None


def _search(sample: Sample) -> Row | None:
    """The header, if there is one."""
    rows = sample.without_titles()
    if not sample.typed:
        return None if sample.repeats_below(rows[0]) else rows[0]
    if sample.is_numeric_header(rows[0]):
        return rows[0]
    first = next((row for row in rows if sample.is_data(row) and not sample.is_title(row)), rows[-1])
    above = [row for row in rows if row.line < first.line and not sample.is_title(row)]
    if not above:  # a header may be mostly blank, but then it stands right above the data
        above = [row for row in sample.rows if row.line == first.line - 1 and row.reach == sample.width > row.filled]
        return next((row for row in above if not row.cells[0]), None)
    if sample.is_numeric_header(first) and not any(map(sample.is_all_names, above)):
        return first
    return _header_among(above, sample)


def _search_by_name(sample: Sample, known_names: Collection[str]) -> Row | None:
    """In rows to predict, the header is the row with the model's own names, or words where it needs numbers."""
    keys, rows = set(map(name_key, known_names)), sample.rows[:LONGEST_PREAMBLE]
    names = {row.line: [cell for cell in row.cells if cell and name_key(cell) in keys] for row in rows}
    best = max(rows, key=lambda row: len(names[row.line]))
    if any(not is_value(name) for name in names[best.line]):
        if best is rows[0] or len(names[best.line]) > min(len(keys), best.filled) / 2:
            return best
    elif len(set(names[best.line])) == best.filled > 1:  # all are names such as 2019
        return best
    header = _search(sample) if sample.typed else None
    return None if header is None or any(is_value(header.cell(j)) for j in sample.typed) else header


def _names(header: Row, sample: Sample) -> list[str]:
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
    sample = Sample(rows)
    if reading.header:
        header = next((row for row in rows if row.line == reading.header), None)
        if header is None:
            raise DataError(f"Row {reading.header} cannot be the header: it is blank, or too far down.")
    elif reading.header is None:
        header = _search_by_name(sample, reading.known_names) if reading.known_names else _search(sample)
    else:
        header = None
    if reading.known_names:
        first = _first_new_row(header, sample, reading.known.get("headings", ()))
    else:
        first = _first_data_row(header, sample)
    if first is None:
        raise DataError("The file has only one row, so there is no data under its header.")
    reading.found["header"] = header.line if header else False
    if skipped := [row for row in rows if row.line < first.line and row is not header]:
        example, reading.found["headings"] = quoted(skipped[-1].text), [row.text for row in skipped]
        reading.notes.append(f"Skipped {counted(len(skipped), 'row')} of titles or units above the data: {example}.")
    if header is None and not reading.known_names:
        reading.notes.append("Found no header, so the columns are numbered.")
    names = (
        _names(header, sample)
        if header
        else [""] * max(sample.width, Counter(len(r.cells) for r in sample.body).most_common(1)[0][0])
    )
    return Top(names, first.line, [j for j in sample.typed if j < len(names)])

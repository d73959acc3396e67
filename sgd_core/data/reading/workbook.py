"""A sheet of an Excel or OpenDocument workbook to columns."""

import datetime
import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sgd_core.data.reading.body import RawRow, gather, read_top
from sgd_core.data.reading.cells import Column, clock_text
from sgd_core.data.reading.ods_merges import Merge, ods_merges
from sgd_core.data.reading.options import Reading, counted, listed, name_key, quoted
from sgd_core.data.reading.sample import LONGEST_PREAMBLE
from sgd_core.data.reading.tidying import tidy
from sgd_core.data.reading.unpacking import CHUNK, ZIP, open_zip
from sgd_core.limits import MIN_ROWS, DataError, require_table_fits


def _require_sheets_fit(data: bytes) -> None:
    """A sheet is loaded as the rectangle around its cells, so one far-flung cell could exhaust the memory."""
    archive = open_zip(data)
    for name in archive.namelist():
        if not re.match(r"xl/worksheets/[^/]+\.xml", name):
            continue
        rows = columns = 0
        with archive.open(name) as sheet:
            tail = b""
            while chunk := sheet.read(CHUNK):
                text, tail = tail + chunk, chunk[-100:]
                # Only cells with content count: formatting alone often runs to the last row.
                filled = re.findall(rb' r="([A-Z]+)(\d+)"[^>/]*>', text)
                rows = max([rows, *map(int, {row for _, row in filled})])
                for letters in {letters for letters, _ in filled}:
                    columns = max(columns, sum((letter - 64) * 26**i for i, letter in enumerate(letters[::-1])))
                require_table_fits(rows, columns, "A sheet")


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime.timedelta):
        return clock_text(cell.total_seconds())
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer():
        return str(int(cell))
    text = repr(cell)
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text  # so that 1.234 cannot be thousands


def _worksheets(book: CalamineWorkbook) -> list[str]:
    return [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]


def sheet_names(data: bytes) -> list[str]:
    return _worksheets(_open(data))


def _open(data: bytes) -> CalamineWorkbook:
    if data.startswith(ZIP):
        _require_sheets_fit(data)
    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def _choose_sheet(book: CalamineWorkbook, load: Callable[[str], CalamineSheet], reading: Reading) -> CalamineSheet:
    names = _worksheets(book)
    if reading.sheet is not None:
        name = dict(enumerate(names)).get(reading.sheet, "") if isinstance(reading.sheet, int) else reading.sheet
        if name not in names:
            raise DataError(f"There is no sheet {quoted(reading.sheet)}; the workbook has {listed(names)}.")
        return load(name)
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    known = set(map(name_key, reading.known_names))

    def promise(sheet: CalamineSheet) -> tuple[int, bool, bool, int]:
        """First the model's own columns, then a visible table of numbers rather than of notes, then size."""
        rows = sheet.to_python(nrows=min(LONGEST_PREAMBLE + 40, 100_000 // max(sheet.width, 1)))
        named = max((len(known.intersection(map(name_key, row))) for row in rows), default=0) if known else 0
        with_numbers = sum(any(isinstance(cell, int | float) for cell in row) for row in rows)
        return named, sheet.name not in hidden, sheet.width > 1 and with_numbers >= MIN_ROWS, sheet.height * sheet.width

    return max(map(load, names), key=promise)


def _filled_rows(sheet: CalamineSheet, merges: list[Merge], reading: Reading) -> Iterator[RawRow]:
    """A cell that is merged over several rows counts in each of them."""
    left = sheet.start[1] if sheet.start else 0
    last_rows: dict[int, dict[int, int]] = {}  # by first row, then by column
    for (row, column), (last_row, _) in merges:
        if last_row > row and 0 <= column - left < sheet.width:
            last_rows.setdefault(row, {})[column - left] = last_row
    if count := sum(map(len, last_rows.values())):
        reading.notes.append(f"Repeated {counted(count, 'merged cell')} in every row that they span.")
    spanning: dict[int, tuple[str, int]] = {}
    for row, values in enumerate(sheet.iter_rows() if sheet.height else []):
        cells = list(map(_as_text, values))
        spanning = {j: (text, last) for j, (text, last) in spanning.items() if last >= row}
        for j, (text, _) in spanning.items():
            cells[j] = text
        spanning |= {j: (cells[j], last) for j, last in last_rows.get(row, {}).items()}
        yield row + 1, cells


def read_workbook(data: bytes, reading: Reading) -> dict[str, Column]:
    book = _open(data)
    is_ods = data.startswith(ZIP) and "content.xml" in open_zip(data).namelist()
    sheet = _choose_sheet(book, partial(book.get_sheet_by_name, load_merged_cells=not is_ods), reading)
    reading.found["sheet"] = sheet.name
    others = len(_worksheets(book)) - 1
    reading.notes.append(f"Read the sheet {quoted(sheet.name)}{f', one of {others + 1}' if others else ''}.")
    require_table_fits(sheet.height, sheet.width, "The sheet")
    rows = _filled_rows(sheet, ods_merges(data, sheet.name) if is_ods else sheet.merged_cell_ranges, reading)
    top, sample = read_top(rows, reading)
    return tidy(gather(chain(sample, rows), top), top, reading)

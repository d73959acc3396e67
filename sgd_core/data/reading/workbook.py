"""A sheet of an Excel or OpenDocument workbook to columns."""

import io
import re
from functools import partial
from itertools import chain

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sgd_core.data.limits import DataError, require_table_fits
from sgd_core.data.reading.body import Column, gather, read_top
from sgd_core.data.reading.options import Reading, listed, quoted
from sgd_core.data.reading.tidying import tidy
from sgd_core.data.reading.unpacking import CHUNK, ZIP, open_zip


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
    if not isinstance(cell, float):
        return str(getattr(cell, "value", cell))
    if cell.is_integer():
        return str(int(cell))
    text = repr(cell)
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text  # so that 1.234 cannot be thousands


def _choose_sheet(book: CalamineWorkbook, reading: Reading) -> CalamineSheet:
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    reading.sheets = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if reading.sheet is not None:
        by_position = dict(enumerate(reading.sheets))
        name = by_position.get(reading.sheet, "") if isinstance(reading.sheet, int) else reading.sheet
        if name not in reading.sheets:
            raise DataError(f"There is no sheet {quoted(reading.sheet)}; the workbook has {listed(reading.sheets)}.")
        return load(name)
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    sheets = map(load, reading.sheets)
    return max(sheets, key=lambda sheet: (sheet.name not in hidden, sheet.height * sheet.width))


def read_workbook(data: bytes, reading: Reading) -> dict[str, Column]:
    if data.startswith(ZIP):
        _require_sheets_fit(data)
    sheet = _choose_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), reading)
    reading.found["sheet"] = sheet.name
    largest = ", the largest of " + str(len(reading.sheets)) if reading.sheet is None and reading.sheets[1:] else ""
    reading.notes.append(f"Read the sheet {quoted(sheet.name)}{largest}.")
    require_table_fits(sheet.height, sheet.width, "The sheet")
    rows = (
        (number, list(map(_as_text, cells)))
        for number, cells in enumerate(sheet.iter_rows() if sheet.height else [], 1)
    )
    top, sample = read_top(rows, reading)
    return tidy(gather(chain(sample, rows), len(top.names)), top, reading)

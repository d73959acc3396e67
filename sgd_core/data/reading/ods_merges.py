"""The merged cells of an OpenDocument sheet, which calamine reports only for Excel's formats."""

from xml.parsers import expat

from sgd_core.data.reading.unpacking import open_zip

Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell, each as a row and a column from 0


def ods_merges(data: bytes, sheet: str) -> list[Merge]:
    merges: list[Merge] = []
    current, row, next_row, column = "", 0, 0, 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal current, row, next_row, column
        if tag == "table:table":
            current, next_row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if current == sheet and (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                merges.append(((row, column), (row + height - 1, column)))
            column += int(attributes.get("table:number-columns-repeated", 1))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with open_zip(data).open("content.xml") as content:
        parser.ParseFile(content)
    return merges

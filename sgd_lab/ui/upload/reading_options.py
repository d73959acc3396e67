"""The controls for how a file is read."""

from typing import Any

import streamlit as st

from sgd_core.data.reading.dialect import SEPARATORS
from sgd_core.data.reading.labels import Labels
from sgd_core.data.reading.sample import LONGEST_PREAMBLE
from sgd_lab.session.desk import Desk, Draft
from sgd_lab.ui.widgets import showing

_CODE_PAGES = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows, Western",
    "cp1250": "Windows, Central European",
    "cp1257": "Windows, Baltic",
    "cp1251": "Windows, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "cp1255": "Windows, Hebrew",
    "cp1256": "Windows, Arabic",
    "cp874": "Windows, Thai",
    "cp1258": "Windows, Vietnamese",
    "gb18030": "Windows, simplified Chinese",
    "cp950": "Windows, traditional Chinese",
    "cp932": "Windows, Japanese",
    "cp949": "Windows, Korean",
    "mac_roman": "Mac, Western",
}
_OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "encoding": ("Encoding", _CODE_PAGES),
    "separator": ("Separator", {mark: name.capitalize() for mark, name in SEPARATORS.items()}),
    "header": ("Header row", {False: "No header"} | {row: f"Row {row}" for row in range(1, LONGEST_PREAMBLE)}),
    "decimal": ("Decimal mark", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}),
    "day_first": ("Dates", {True: "Day, then month", False: "Month, then day"}),
    "century": ("Two-digit years", {start: f"Start in the {start}s" for start in (1800, 1900, 2000)}),
    "missing_codes": ("Codes such as −999", {True: "Are gaps", False: "Are numbers"}),
    "summaries": ("Rows that look like totals", {True: "Are skipped", False: "Are data"}),
    "gap_words": ("“NA” and “-” among labels", {True: "Are gaps", False: "Are labels"}),
}
WIDTH = 215
COLUMNS_LISTED = 200


def _offered(draft: Draft) -> list[str]:
    """A table's options are those that it made use of. Without a table, those that could lead to one."""
    layout = ["header"] if draft.sheets else ["encoding", "separator", "header"]
    used = draft.table.reading.found if draft.table else layout
    return [key for key in _OPTIONS if key in used or key in draft.request.options]


def show(desk: Desk, draft: Draft) -> None:
    request, table = draft.request, draft.table
    found = table.reading.found if table else {}

    def bound(key: str, unset: Any = None) -> dict[str, Any]:
        value = request.options.get(key, unset)
        return showing(f"data-{key}", value, lambda new: desk.ask(request.with_option(key, new)))

    options = {"sheet": ("Sheet", {name: name for name in draft.sheets})} if draft.sheets else {}
    with st.container(horizontal=True):
        for key, (label, names) in (options | {key: _OPTIONS[key] for key in _offered(draft)}).items():
            automatic = f"Found: {names.get(found[key], found[key])}" if found.get(key) is not None else "Automatic"
            st.selectbox(label, list(names), None, names.__getitem__, placeholder=automatic, width=WIDTH, **bound(key))
        if not table:
            return
        for key in ("labels", "numbers"):
            others = [name for name, how in table.formats.items() if isinstance(how, Labels) == (key == "numbers")]
            if names_offered := [*request.options.get(key, []), *others[:COLUMNS_LISTED]]:
                st.multiselect(f"Read as {key}", names_offered, placeholder="Columns", width=WIDTH, **bound(key, []))

"""The Your data page's controls: the file, how to read it, and what to learn from it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from sgd_core import DataError
from sgd_core.data import profiles
from sgd_core.data.dataset import TEST_SHARE
from sgd_core.data.limits import MAX_CLASSES
from sgd_core.data.reading.dialect import SEPARATORS
from sgd_core.data.reading.header import LONGEST_PREAMBLE
from sgd_core.data.reading.table import Table
from sgd_lab.uploads.upload import Draft

COLUMNS_LISTED = 200
TASKS = {"regression": "A quantity (regression)", "classification": "A class (PEGASOS)"}

_CODE_PAGES = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows, Western",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "cp932": "Windows, Japanese",
    "gb18030": "Windows, Chinese",
    "mac_roman": "Mac, Western",
}
_OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "encoding": ("Encoding", _CODE_PAGES),
    "separator": ("Separator", {mark: name.capitalize() for mark, name in SEPARATORS.items()}),
    "header": ("Header row", {False: "No header"} | {row: f"Row {row}" for row in range(1, LONGEST_PREAMBLE)}),
    "decimal": ("Decimal mark", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}),
    "day_first": ("Dates", {True: "Day, then month", False: "Month, then day"}),
    "missing_codes": ("Codes such as −999", {True: "Are gaps", False: "Are numbers"}),
}


def take_file() -> Draft | None:
    """The uploader and the box for pasted cells. Returns the newest thing given to either."""

    def file_changed() -> None:
        if file := st.session_state["file"]:
            st.session_state["draft"] = Draft(file.name, file.getvalue())

    def pasted() -> None:
        st.session_state["draft"] = Draft("pasted.txt", st.session_state["cells"].encode("utf-8-sig", "replace"))

    file_tab, paste_tab = st.tabs(["Upload a file", "Paste cells"])
    formats = "CSV or other text, Excel, ODS, Parquet, ARFF or LIBSVM; gz, bz2 and zip too"
    file_tab.file_uploader(formats, key="file", on_change=file_changed)
    with paste_tab.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet", key="cells")
        st.form_submit_button("Use these cells", on_click=pasted)
    return st.session_state.get("draft")


def _bound(key: str, value: Any, change: Callable[[str, Any], None]) -> dict[str, Any]:
    name = f"data-{key}"
    st.session_state[name] = value
    return {"key": name, "on_change": lambda: change(key, st.session_state[name])}


def reading_options(draft: Draft) -> None:
    options = {"sheet": ("Sheet", {name: name for name in draft.sheets})} if draft.sheets else {}
    options |= {key: _OPTIONS[key] for key in _OPTIONS if not draft.sheets or key not in ("encoding", "separator")}
    found = draft.table.reading.found if draft.table else {}
    for column, (key, (label, names)) in zip(st.columns(len(options)), options.items(), strict=True):
        automatic = f"Found: {names.get(found[key], found[key])}" if key in found else "Automatic"
        bound = _bound(key, draft.options.get(key), draft.set_option)
        column.selectbox(label, list(names), format_func=names.__getitem__, placeholder=automatic, index=None, **bound)


def learning_choices(draft: Draft, table: Table) -> None:
    known, choices = table.profiles, draft.choices
    try:
        target = choices.get("target") or profiles.suggest_target(known)
    except DataError:
        return
    task = choices.get("task") or profiles.suggest_task(known[target], table.columns[target])
    first, second, third, fourth = st.columns(4)
    first.selectbox("Column to predict", list(known), **_bound("target", target, draft.set_choice))
    second.selectbox(
        "Predict it as", list(TASKS), format_func=TASKS.__getitem__, **_bound("task", task, draft.set_choice)
    )
    is_classes = task == "classification" and known[target].distinct <= MAX_CLASSES
    classes = sorted(table.columns[target].dropna().unique().tolist()) if is_classes else []
    third.selectbox(
        "Positive class",
        classes,
        index=None,
        placeholder="Each against the rest" if len(classes) > 2 else str(classes[-1]) if classes else "",
        disabled=not classes,
        help="The class whose scores are positive. Of more than two, it stands against all the others.",
        **_bound("positive", choices.get("positive"), draft.set_choice),
    )
    share = _bound("test_share", choices.get("test_share", TEST_SHARE), draft.set_choice)
    fourth.slider(
        "Test share", 0.0, 0.5, step=0.05, format="percent", help="Rows kept out of training, to judge it by.", **share
    )
    if table.matrix is None:
        others = [name for name in known if name != target]
        features = choices.get("features", profiles.suggest_features(known, target))
        if len(others) <= COLUMNS_LISTED:
            st.multiselect("Features", others, **_bound("features", features, draft.set_choice))
        else:  # too many to show one by one

            def leave_out(key: str, names: list[str]) -> None:
                draft.set_choice("features", [name for name in others if name not in set(names)])

            unused = sorted(set(others) - set(features))
            st.multiselect("Columns to leave out", others, **_bound("unused", unused, leave_out))

"""The Predict tab: for typed values, or for a second file."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from sgd_core import DataError, read_new_rows
from sgd_core.data.encoding import Encoder
from sgd_core.data.new_rows import NewRows, encoder_of
from sgd_core.data.reading.cells import column_of
from sgd_core.data.reading.options import counted, quoted
from sgd_core.data.reading.sources import sheet_names
from sgd_core.data.steps import Category, Quantity, Step
from sgd_lab.runs.run import Run
from sgd_lab.runs.source import File
from sgd_lab.runs.workspace import Workspace
from sgd_lab.session.desk import ToPredict
from sgd_lab.text import literal, number
from sgd_lab.ui.downloads import csv_button
from sgd_lab.ui.upload.uploader import uploader
from sgd_lab.ui.widgets import showing, visitor
from sgd_lab.views.exports import predictions
from sgd_lab.views.snapshot import Snapshot

BOXES_SHOWN = 100
ROWS_SHOWN = 200
NOTES_SHOWN = 20


def _kept(given: ToPredict, name: str, usual: str) -> dict[str, Any]:
    """The arguments for a box that shows what was last typed for this column, or else `usual`."""
    key = f"typed {hash((name, usual))}"
    st.session_state.setdefault(key, given.typed.get(name, usual))
    return {"key": key, "on_change": lambda: given.typed.update({name: st.session_state[key] or ""})}


def _box(given: ToPredict, name: str, step: Step) -> str:
    label = literal(name[:60])
    if isinstance(step, Quantity):
        return st.text_input(label, width=190, **_kept(given, name, step.write(step.median))) or ""
    if not isinstance(step, Category):
        return st.text_input(label, width=400, **_kept(given, name, "")) or ""
    kept = _kept(given, name, step.labels[step.shares.argmax()])
    labels = list(dict.fromkeys([*step.labels, given.typed.get(name, step.labels[0])]))
    chosen = st.selectbox(
        label, labels, format_func=lambda text: text or "(blank)", accept_new_options=True, width=190, **kept
    )
    return chosen or ""


def _as_read(encoder: Encoder, cells: pd.DataFrame) -> list[str]:
    """How the cells were understood that are not written the plainest way."""
    values = encoder.read({name: column_of(column) for name, column in cells.items()})
    return [
        f"{quoted(cells[name][0])} was read as {plain}."
        for name, step in encoder.steps.items()
        if isinstance(step, Quantity)
        and values[name].notna().all()
        and (plain := step.write(step.numbers(values[name])[0])) != cells[name][0].strip()
    ]


def _for_typed_values(workspace: Workspace, run: Run, given: ToPredict) -> None:
    data, readings = workspace.data, []
    encoder = workspace.facts.get("encoder", lambda: encoder_of(data))
    if encoder.takes_libsvm:
        pairs = st.text_input("Features, as in a line of a LIBSVM file", **_kept(given, "LIBSVM features", "1:1"))
        has_label = ":" not in (pairs.split() or [":"])[0]
        rows = read_new_rows(f"{'' if has_label else '0 '}{pairs}".encode(), data)
    elif encoder.matrix_labels or len(encoder.steps) > BOXES_SHOWN:
        st.caption("This model has too many columns to type. Use a file.")
        return
    else:
        with st.container(horizontal=True):
            cells = pd.DataFrame({name: [_box(given, name, step)] for name, step in encoder.steps.items()})
        rows, readings = read_new_rows(cells, data), _as_read(encoder, cells)

    if unreadable := [caveat.column for caveat in rows.caveats if caveat.cause == "unreadable"]:
        for name in unreadable:
            if isinstance(step := encoder.steps[name], Quantity):
                fault = f"{quoted(rows.cells[name][0])} is not clearly a {step.format.noun} for {quoted(name)}"
                st.error(literal(f"{fault}. Write it like {step.write(step.median)}."))
        return
    predictions.require_sound(run)
    answer = predictions.predict(run, rows.X)[0]
    if pd.isna(answer):
        raise DataError("These values are so large that the result overflows, so there is no prediction.")
    text = number(answer, 5) if data.task == "regression" else answer
    (st.info if rows.warnings else st.success)(f"Predicted {literal(data.target_name)}: **{literal(text)}**")
    if remarks := [*readings, *rows.warnings]:
        st.text("\n".join(remarks[:NOTES_SHOWN]))


def _read(file: File, sheet: str | None, workspace: Workspace) -> tuple[list[str], NewRows | str]:
    """The file's sheets, and its rows or what is wrong with them."""
    sheets: list[str] = []
    try:
        sheets = sheet_names(file.content)
        return sheets, read_new_rows(file.content, workspace.data, sheet)
    except DataError as error:
        return sheets, f"{file.name}: {error}"


def _for_a_file(workspace: Workspace, run: Run, given: ToPredict) -> None:
    uploader("Or a file with the same columns, in any order", given.take)
    if not (file := given.file):
        return
    sheets, rows = given.reading.get((workspace, given.sheet), partial(_read, file, given.sheet, workspace))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if sheets:
            in_use = given.sheet if isinstance(rows, str) else rows.reading.found["sheet"]
            st.selectbox(
                "Sheet", sheets, width=190, **showing("second sheet", in_use, partial(setattr, given, "sheet"))
            )
        st.button(literal(f"Remove {file.name[:40]}"), on_click=given.take, args=(None,))
    if isinstance(rows, str):
        raise DataError(rows)
    predictions.require_sound(run)
    frame = predictions.for_new_rows(rows, run)
    blank = frame.iloc[:, 0].isna().sum()
    overflow = [f"{counted(blank, 'row')} had values so large that the result overflows."] if blank else []
    if warnings := [*overflow, *rows.warnings][:NOTES_SHOWN]:
        st.warning("  \n".join(map(literal, warnings)))
    st.text(" ".join([*rows.reading.notes[:NOTES_SHOWN], f"Predicted for {counted(len(frame) - blank, 'row')}."]))
    csv_button("Download these predictions", "new_predictions.csv", lambda: frame)
    st.dataframe(frame.iloc[:ROWS_SHOWN, :BOXES_SHOWN], hide_index=True)


def show(now: Snapshot, run: Run) -> None:
    given, said = visitor().desk.to_predict, ""
    for part in (_for_typed_values, _for_a_file):
        try:
            part(now.workspace, run, given)
        except DataError as error:
            if str(error) != said:
                st.warning(literal(said := str(error)))

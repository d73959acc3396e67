"""The Predict tab: for typed values, or for a second file."""

import pandas as pd
import streamlit as st

from sgd_core import DataError, read_table
from sgd_core.data.encoding import EPOCH, Category, Encoder, Quantity
from sgd_core.data.new_rows import encoder_of, new_features
from sgd_core.data.reading.options import Reading, quoted
from sgd_core.data.reading.table import Table
from sgd_core.rows import Matrix
from sgd_lab.takeaway.downloads import csv_button
from sgd_lab.text import literal, number
from sgd_lab.workspace import Trial, Workspace

BOXES_SHOWN = 100
ROWS_SHOWN = 200


def _typed_cells(encoder: Encoder, key: str) -> Table:
    cells = {}
    with st.container(horizontal=True):
        for position, (name, step) in enumerate(encoder.steps.items()):
            label, box = literal(name[:60]), f"{key}-{position}"
            if isinstance(step, Category):
                cells[name] = st.selectbox(label, step.labels, key=box, accept_new_options=True, width=190)
            elif not isinstance(step, Quantity):
                cells[name] = st.text_input(label, key=box, width=400)
            else:
                usual = str(EPOCH + int(step.median)) if step.is_date else f"{step.median:.6g}"
                cells[name] = text = st.text_input(label, usual, key=box, width=190)
                if text.strip() and step.unknown(pd.Series([text]))[0]:
                    st.error(literal(f"{quoted(text)} is not a {'date' if step.is_date else 'number'}."), width=190)
                    cells[""] = ""
    if "" in cells:
        raise DataError("Correct the values above to see a prediction.")
    return Table(pd.DataFrame([cells]), Reading())


def _for_typed_values(workspace: Workspace, trial: Trial) -> None:
    data, key = workspace.data, f"typed-{hash(tuple(workspace.data.feature_names[:200]))}"
    encoder = workspace.facts.get("encoder", lambda: encoder_of(data))
    if encoder is None:
        table = read_table(f"0 {st.text_input('Features, as in a LIBSVM file', '1:1', key=key)}".encode())
    elif len(encoder.steps) <= BOXES_SHOWN:
        table = _typed_cells(encoder, key)
    else:
        raise DataError(f"{len(encoder.steps):,} columns are too many to type. Use a file.")
    answer = trial.model.predict(new_features(data, table)[0])[0]
    text = number(answer, 5) if data.task == "regression" else answer
    st.success(f"Predicted {literal(data.target_name)}: **{literal(text)}**")


def _second_file(workspace: Workspace) -> tuple[Table, Matrix, list[str]] | None:
    """Read once, so that a slider only has to predict."""
    file = st.file_uploader("Or a file with the same columns, in any order", key="second file")
    if file is None:
        st.session_state.pop("second table", None)
        return None
    key = file.file_id, workspace
    if st.session_state.get("second table", [None])[0] != key:
        try:
            table = read_table(file.getvalue(), **workspace.reading)
            st.session_state["second table"] = key, (table, *new_features(workspace.data, table))
        except DataError as error:
            st.session_state["second table"] = key, str(error)
    if isinstance(result := st.session_state["second table"][1], str):
        raise DataError(result)
    return result


def _for_a_file(workspace: Workspace, trial: Trial) -> None:
    if not (second := _second_file(workspace)):
        return
    table, X, notes = second
    frame = table.columns.copy(deep=False)
    name = f"predicted {workspace.data.target_name}"
    frame = frame.drop(columns=name, errors="ignore")
    frame.insert(0, name, trial.model.predict(X))
    st.text("\n".join([*table.reading.doubts.values(), *notes, f"Predicted for {len(frame):,} rows."]))
    csv_button("Download these predictions", "new_predictions.csv", lambda: frame)
    st.dataframe(frame.iloc[:ROWS_SHOWN, :BOXES_SHOWN], hide_index=True)


def show(workspace: Workspace, trial: Trial) -> None:
    for part in (_for_typed_values, _for_a_file):
        try:
            part(workspace, trial)
        except DataError as error:
            st.warning(literal(error))

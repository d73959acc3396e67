"""A table at a glance: each column's kind, gaps and distribution, the first rows, and what was done."""

import numpy as np
import pandas as pd
import streamlit as st

from sgd_core.data.reading.table import Table
from sgd_lab.charts.figures import MODEL
from sgd_lab.text import literal, number

COLUMNS_SHOWN = 100
ROWS_SHOWN = 50
ROWS_SAMPLED = 20_000
BARS = 16
NOTES_SHOWN = 60


def _summary(column: pd.Series) -> tuple[list[int], str]:
    values = column.dropna()
    sample = values.iloc[:: max(len(values) // ROWS_SAMPLED, 1)]
    if values.empty:
        return [], ""
    if values.dtype.kind not in "iufM":
        counts = sample.value_counts().head(BARS)
        return counts.tolist(), ", ".join(label[:30] for label in counts.index[:4]) + ", …" * (len(counts) > 4)
    ends = values.min(), values.max()
    low, high = (f"{end:%Y-%m-%d}" if values.dtype.kind == "M" else number(end, 4) for end in ends)
    bars = (sample - ends[0]) / (ends[1] - ends[0]) if low != high else np.zeros(1)
    return np.histogram(bars, BARS, (0, 1))[0].tolist(), f"{low} to {high}"


def _show_table(table: Table) -> None:
    frame = table.columns.iloc[:, :COLUMNS_SHOWN]
    rows: list[tuple[object, ...]] = [
        (name, table.profiles[name].kind, table.profiles[name].gaps, *_summary(frame[name])) for name in frame
    ]
    if table.matrix is not None:
        bars, values = _summary(pd.Series(table.matrix.data, copy=False))
        rows.append(
            (f"{table.matrix.shape[1]:,} features", "sparse", 0, bars, f"{table.matrix.nnz:,} non-zeros, {values}")
        )
    columns_tab, rows_tab = st.tabs(["Columns", "First rows"])
    columns_tab.dataframe(
        pd.DataFrame(rows, columns=["Column", "Kind", "Gaps", "Distribution", "Values"]),
        hide_index=True,
        column_config={"Distribution": st.column_config.BarChartColumn(y_min=0, color=MODEL)},
    )
    rows_tab.dataframe(frame.head(ROWS_SHOWN), hide_index=True)
    if table.columns.shape[1] > COLUMNS_SHOWN:
        st.caption(f"The first {COLUMNS_SHOWN} of {table.columns.shape[1]:,} columns.")


def show(table: Table, notes: list[str]) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _show_table(table)
    right.markdown("**What was done**")
    right.markdown("\n".join(f"- {literal(note)}" for note in notes[:NOTES_SHOWN]))
    if len(notes) > NOTES_SHOWN:
        right.caption(f"The first {NOTES_SHOWN} of {len(notes):,} notes.")

"""A run's results as files."""

import codecs
import contextlib
import io

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from sgd_lab.runs.run import Run

_FORMULA = r"[=@\t\r]|[+-][\s\S]"  # the start of what a spreadsheet would run, if it opened the cell
_SIGNED_NUMBER = r"[+-][$€£]?[\d.,: ]+([eE][+-]?\d+|[%$€£])?"


def to_csv(frame: pd.DataFrame) -> bytes:
    """CSV that a spreadsheet opens rightly: accents intact, and text that looks like a formula kept as text."""

    def defused(cells: pd.Series) -> pd.Series:
        if cells.dtype.kind in "iufbM":
            return cells
        text = cells.astype("str")
        with contextlib.suppress(pa.ArrowInvalid):  # the quick way for a column of numbers, kept as written
            for part in (text[:10], text):  # failing is slow too, so a few cells go first
                pa.array(part).cast(pa.float64())
            return text
        is_formula = text.str.match(_FORMULA) & ~text.str.fullmatch(_SIGNED_NUMBER)
        return text.mask(is_formula, "'" + text) if is_formula.any() else text

    names = defused(pd.Series(map(str, frame.columns))).tolist()
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    csv.write_csv(pa.table([pa.array(defused(column)) for _, column in frame.items()], names), file)
    return file.getvalue()


def coefficients(run: Run, columns: dict[str, np.ndarray]) -> pd.DataFrame:
    meaning = run.meaning_of_u(15)
    return pd.DataFrame({"feature": [*(name + meaning for name in run.term_names), "(intercept)"], **columns})


def history(run: Run) -> pd.DataFrame:
    return pd.DataFrame({"iteration": run.iterations, **run.named_curves()})

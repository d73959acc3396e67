import contextlib
import csv

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from sgd_core import DataError, load_dataset, read_table
from tests.core.test_reading import SAME, saved

NAMES = ["height", "weight kg", "größe", "cost, net", "a;b", "x", "it's", "age", "=sum"]
LABELS = ["red", "dark blue", "a,b", "c;d", 'the "best"', "o'clock", "café", "x|y", "<=50K"]


def is_gap_code(number):
    return set(str(abs(number))) == {"9"} or number == -1 or (number < 0 and number % 100 == 0)


CELLS = [
    st.integers(-(10**6), 10**6).filter(lambda number: not 1800 <= number < 2200 and not is_gap_code(number)),
    st.integers(-(10**6), 10**6).map(lambda number: number / 100 + 0.0025).map(lambda number: round(number, 4)),
    st.sampled_from(LABELS),
]


@st.composite
def tables(draw):
    rows = draw(st.integers(3, 12))
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=5, unique=True))
    kinds = [draw(st.sampled_from(CELLS)) for _ in names[1:]] + [CELLS[1]]
    frame = pd.DataFrame(
        {name: draw(st.lists(kind, min_size=rows, max_size=rows)) for name, kind in zip(names, kinds, strict=True)}
    )
    frame.loc[1, names[-1]] = draw(st.sampled_from([np.nan, 0.5]))
    return frame


@settings(max_examples=400)
@given(
    tables(),
    st.fixed_dictionaries(
        {
            "sep": st.sampled_from(",;\t| "),
            "decimal": st.sampled_from(".,"),
            "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
            "lineterminator": st.sampled_from(["\n", "\r\n", "\r"]),
            "na_rep": st.sampled_from(["NA", "?"]),
        }
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "Survey\n\n"]),
)
def test_any_table_in_any_dialect_reads_back_equal(frame, dialect, encoding, title):
    assert_frame_equal(read_table((title + frame.to_csv(index=False, **dialect)).encode(encoding)).frame, frame)


@settings(max_examples=15)
@given(tables())
def test_any_table_in_a_binary_format_reads_back_equal(frame):
    frame = frame.rename(columns={"=sum": "sum"})  # a workbook would take it for a formula
    for write in (frame.to_parquet, lambda file: frame.to_excel(file, index=False)):
        assert_frame_equal(read_table(saved(write)).frame, frame)


@st.composite
def damaged_files(draw):
    content = bytearray(SAME[draw(st.sampled_from(sorted(SAME)))])
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        content[start : start + draw(st.integers(0, 9))] = draw(
            st.binary(max_size=3) | st.sampled_from([b'"', b"\n", b",", b";"])
        )
    return bytes(content)


PIECES = [
    *"1,;\t \n\n\n\"'.-:#a%é",
    "2020",
    "1/2/2020",
    "1 2:3",
    "@relation r\n",
    "@attribute a real\n",
    "@data\n",
    "1e999",
    "sep=",
]


@settings(max_examples=600)
@given(st.binary() | damaged_files() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join).map(str.encode))
def test_arbitrary_bytes_give_a_dataset_or_our_own_error(content):
    with contextlib.suppress(DataError):
        data = load_dataset(content)
        assert data.X_train.shape == (len(data.y_train), len(data.feature_names))

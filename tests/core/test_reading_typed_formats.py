"""Workbooks, Parquet, DataFrames and ARFF: what a file declares is believed."""

import datetime
import io
import os
import shutil
import subprocess
import uuid

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal
from pyarrow import parquet
from scipy.io import arff as scipy_arff

from sgd_core import DataError, load_dataset, read_new_rows, read_table
from tests.core.test_reading import CLEAN, saved, text

TRIAL = pd.DataFrame(
    {
        "bed": ["east"] * 3 + ["west"] * 3,
        "sown": pd.to_datetime([f"2024-03-0{day}" for day in range(1, 7)]).as_unit("s"),
        "lit": [3600 * hours + 90 for hours in (2, 23, 24, 25, 49, 100)],
        "height": [1.234, 2.345, 3.456, 4.567, 5.678, 6.789],
    }
)


def trial_workbook(file):
    """Long notes on the first sheet; on the second a title, merged cells, durations and an AutoSum."""
    book = openpyxl.Workbook()
    for line in range(200):
        book.active.append([f"Note {line}: water daily"])
    sheet = book.create_sheet("Trial")
    sheet["B1"] = "Bean trial"
    sheet.merge_cells("B1:E1")
    sheet.append([None, *TRIAL])
    for bed, sown, lit, height in TRIAL.itertuples(index=False):
        sheet.append([None, bed, sown.date(), datetime.timedelta(seconds=lit), height])
    sheet.merge_cells("B3:B5")
    sheet.merge_cells("B6:B8")
    sheet["E9"] = "=SUM(E3:E8)"
    book.save(file)


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory):
    if not (program := shutil.which("soffice")):
        (pytest.fail if os.environ.get("REQUIRE_LIBREOFFICE") else pytest.skip)("needs LibreOffice's soffice on PATH")
    folder = tmp_path_factory.mktemp("libreoffice")

    def saved_as(content, kind):
        (folder / "book.xlsx").write_bytes(content)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", kind, "--outdir", "out", "book.xlsx"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=180)
        return (folder / "out" / f"book.{kind}").read_bytes()

    return saved_as


def test_a_workbook_from_openpyxl():
    assert_frame_equal(read_table(saved(trial_workbook)).frame, TRIAL)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_from_libreoffice(libreoffice, kind):
    table = read_table(libreoffice(saved(trial_workbook), kind))
    assert_frame_equal(table.frame, TRIAL)
    assert "Skipped 1 row of totals" in " ".join(table.notes)


def test_parquet_s_own_types():
    ids = [uuid.UUID(int=2**127 + i) for i in range(3)]
    columns = {
        "id": pa.array([each.bytes for each in ids], pa.uuid()),
        "wait": pa.array([1500, None, 90_000_000], pa.duration("ms")),
        "ward": pa.array(["1", "NA", "1"]).dictionary_encode(),
        "paid": [True, False, None],
        "seen": pa.array([0, 86_400, None], pa.timestamp("s", "Asia/Tokyo")),
    }
    frame = read_table(saved(lambda file: parquet.write_table(pa.table(columns), file))).frame
    assert frame["id"].tolist() == list(map(str, ids))
    np.testing.assert_array_equal(frame["wait"], [1.5, np.nan, 90_000])
    assert frame["ward"].tolist() == ["1", "NA", "1"]
    assert frame["paid"].fillna("").tolist() == ["True", "False", ""]
    assert frame["seen"][:2].tolist() == [pd.Timestamp("1970-01-01"), pd.Timestamp("1970-01-02")]


def test_a_dataframe_loads_like_its_file_and_is_left_as_it_was():
    frame = TRIAL.assign(lit=pd.to_timedelta(TRIAL["lit"], "s"), count=pd.array([1, None, 1, 4, 4, 6], "Int64"))
    before = frame.copy()
    ours, file = (load_dataset(source, "height") for source in (frame, frame.to_csv(index=False).encode()))
    assert ours.feature_names == file.feature_names == ["bed = west", "sown (days since 1970)", "lit", "count"]
    np.testing.assert_array_equal(ours.X_train, file.X_train)
    assert_frame_equal(frame, before)
    assert_frame_equal(read_table(CLEAN.set_index("town")).frame, CLEAN)
    assert list(read_table(pd.DataFrame([[1, "a"], [2, 3.5]])).frame) == ["0", "1"]


def arff(*lines):
    return text("% made by hand", "@RELATION 'a trial'", *lines)


def test_arff_agrees_with_scipy():
    content = arff(
        "@attribute 'leaf size' real", "@attribute glaze {1,2,3}", "@attribute day date 'dd/MM/yyyy'", "@data",
        "1.5,2,01/02/2031", "?,3,03/04/2031", "-2e3,1,05/06/1931",
    )  # fmt: skip
    ours, (theirs, _) = read_table(content).frame, scipy_arff.loadarff(io.StringIO(content.decode()))
    np.testing.assert_array_equal(ours["leaf size"], theirs["leaf size"])
    assert ours["glaze"].tolist() == [label.decode() for label in theirs["glaze"]]
    np.testing.assert_array_equal(ours["day"], theirs["day"])


def test_arff_as_weka_specifies_it():
    table = read_table(
        arff(
            "@attribute\tn\tINTEGER [0,9] % a range", "@attribute kind{a, A,NA,'?', 'x,%y'}", "@attribute say string",
            "@attribute at date \"yyyy-MM-dd'T'HH:mm\"", "@DATA", "% a comment",
            r"1.5,a,'it\'s',2031-02-01T10:30 % another", '2\tA\t"b c"\t?,{3}', "? NA z ?",
            "{0 4, 1 '?'}, {2}", "{1 'x,%y'}",
        )
    )  # fmt: skip
    np.testing.assert_array_equal(table.frame["n"], [1.5, 2, np.nan, 4, 0])
    assert table.frame["kind"].tolist() == ["a", "A", "NA", "?", "x,%y"]
    assert table.frame["say"][:3].tolist() == ["it's", "b c", "z"]
    assert table.frame["at"][0] == pd.Timestamp("2031-02-01 10:30")
    assert "weights" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("5%,a", "Line 7 .* 1 value, but there are 2"),
        ("x,a", "“n” is numeric, but holds “x”"),
        ("1,'100%'", "“100%” is not among the labels"),
        ("1,'a", "quote is not closed"),
        ("{2 1}", "from 0 to 1"),
    ],
)
def test_a_bad_arff_row_is_named(row, message):
    with pytest.raises(DataError, match=message):
        read_table(arff("@attribute n real", "@attribute k {a,b}", "@data", "1,a", row))


@pytest.mark.parametrize("kind", ["numeric", "{0,1}"])
def test_sparse_arff_stays_sparse(kind):
    words = [f"@attribute w{j} {kind}" for j in range(30_000)]
    rows = [f"{{0 spam, {i + 2} 1, 29000 1}}" if i % 2 else f"{{{i + 2} 1}}" for i in range(40)]
    content = arff("@attribute class {ham,spam}", *words, "@data", *rows)
    data = load_dataset(content, test_share=0)
    assert (data.target_name, data.X_train.shape, data.X_train.nnz) == ("class", (40, 29_999), 60)
    telling = data.X_train[:, [data.feature_names.index("w28999" if kind == "numeric" else "w28999 = 1")]]
    assert telling.toarray().ravel().tolist() == (data.y_train == "spam").tolist()
    assert (data.X_train != read_new_rows(content, data).X).nnz == 0

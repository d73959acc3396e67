"""The same row gets the same features, however it arrives."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from sgd_core import DataError, GradientDescentRegressor, load_dataset, read_new_rows
from tests.core.test_reading import saved, text


def numbers(spelling):
    return lambda random, rows, mark: [
        spelling.format(value).translate(str.maketrans(".,", ".," if mark == "." else ",."))
        for value in random.uniform(1, 3000, rows).round(random.choice([0, 1, 3]))
    ]


def dates(spelling):
    return lambda random, rows, _: list(
        (pd.Timestamp("1985-01-01") + pd.to_timedelta(random.integers(0, 12_000, rows), "D")).strftime(spelling)
    )


def choices(*cells):
    return lambda random, rows, _: list(random.choice(cells, rows))


COLUMNS = {
    "weight": numbers("{:g}"),
    "cost": numbers("{:,.3f}"),
    "dose": lambda random, rows, mark: [f"{n}{mark}{'250' if n % 3 else '5'}" for n in random.integers(1, 9, rows)],
    "seen": dates("%d/%m/%Y"),
    "born": dates("%m/%d/%y"),
    "paid": dates("%d.%m.%Y %H:%M"),
    "branch": choices("01", "02", "03"),
    "seat": choices("01", "02", "A4", "B7", "C2"),
    "region": choices("NA", "EU", "AS", ""),
    "who": choices("Ann", "Max", "Min", "Total", "Zoë", "Köhler, Bo"),
    "size": choices("M", "S", "L"),
    "level": choices("-999", *map(str, range(5, 30, 3))),
    "mark": choices("absent", "", *map(str, range(40, 90))),
    "disk": choices("8GB", "16GB", "512MB", "1TB"),
    "trip": choices("2h 50m", "45m", "19h", "1h 5m"),
    "lap": lambda random, rows, _: [f"{n // 60}:{n % 60:02}" for n in random.integers(60, 3000, rows)],
    "review": lambda random, rows, _: [" ".join(random.choice(["so", "good", "bad,", "not"], 7)) for _ in range(rows)],
}


def dense(X):
    return X.toarray() if sparse.issparse(X) else X


@settings(max_examples=250)
@given(
    names=st.lists(st.sampled_from(sorted(COLUMNS)), min_size=1, max_size=4, unique=True),
    separators=st.tuples(st.sampled_from(",;\t|"), st.sampled_from([None, ",", ";", "\t"])),
    mark=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    seed=st.integers(0, 10_000),
    count=st.sampled_from([1, 1, 2, 3, 40]),
    header=st.booleans(),
    with_target=st.booleans(),
)
def test_a_training_row_predicts_the_same_typed_or_in_a_file(
    names, separators, mark, encoding, seed, count, header, with_target
):
    random = np.random.default_rng(seed)
    cells = pd.DataFrame({name: COLUMNS[name](random, 40, mark) for name in names})
    cells["y"] = random.integers(0, 500, 40).astype(str)
    content = cells.to_csv(index=False, sep=separators[0]).encode(encoding)
    data = load_dataset(content, "y", "regression", features=names, test_share=0, encoding=encoding)
    model = GradientDescentRegressor(iterations=20, random_state=0).fit(data.X_train, data.y_train)

    rows = random.permutation(len(data.y_train))[:count]
    sent = cells.iloc[rows] if with_target else cells.iloc[rows][names]
    sent = sent.iloc[:, ::-1] if header else sent
    typed = read_new_rows(sent, data)
    np.testing.assert_array_equal(dense(typed.X), dense(data.X_train[rows]))
    assert not [caveat for caveat in typed.caveats if caveat.cause == "unreadable"]

    rows = rows[(sent != "").any(axis=1)]  # a file cannot hold a row that is wholly blank
    if len(rows):
        # With no header, 1,535 could be one value or a feature and its target. Only the separator can tell.
        separator = separators[0] if len(names) == 1 and not header else separators[1] or separators[0]
        file = sent.to_csv(index=False, header=header, sep=separator).encode(encoding)
        np.testing.assert_array_equal(model.predict(read_new_rows(file, data).X), model.predict(data.X_train[rows]))


def trained(cells, separator=";"):
    frame = pd.DataFrame({"x": cells, "y": np.arange(len(cells)) * 7 % 11})
    return load_dataset(frame.to_csv(index=False, sep=separator).encode(), "y", features=["x"], test_share=0)


DOSES = ["1,5", "2,25", "3", "4,75", "5,5", "6"]
DAYS = [f"{day}/11/2024" for day in range(10, 20)]


def test_a_typed_value_is_read_by_the_training_file_s_habits():
    december = (pd.Timestamp("2024-12-01") - pd.Timestamp("1970-01-01")).days
    assert read_new_rows(pd.DataFrame({"x": ["01/12/2024"]}), trained(DAYS)).X.tolist() == [[december]]
    assert read_new_rows(pd.DataFrame({"x": ["1,250"]}), trained(DOSES)).X.tolist() == [[1.25]]


@pytest.mark.parametrize("separator", ";,\t")
@pytest.mark.parametrize("content", [b"2,9\n4,5\n", b"x\n2,9\n4,5\n", b"x,y\n2.9,1\n4.5,1\n", b"2.9,1\n4.5,1\n"])
def test_one_column_of_decimal_commas_is_not_split(separator, content):
    assert read_new_rows(content, trained(DOSES, separator)).X.tolist() == [[2.9], [4.5]]


def test_a_comma_in_a_lone_text_does_not_make_a_target():
    data = trained([f"a dull film with {n} really long scenes" for n in range(9)], ",")
    assert read_new_rows(b"dull film, really long\n", data).cells.to_numpy().tolist() == [["dull film, really long"]]


def test_a_workbook_s_sheet_is_found_by_its_columns_and_its_cells_are_still_codes():
    def write(file):
        with pd.ExcelWriter(file) as book:
            pd.DataFrame({"a": range(50), "b": range(50)}).to_excel(book, sheet_name="Other", index=False)
            pd.DataFrame({"X": [3, 1]}).to_excel(book, sheet_name="New", index=False)

    data = trained(["01", "02", "03"] * 3)
    rows = read_new_rows(saved(write), data)
    assert (rows.X.tolist(), rows.warnings) == ([[0, 0, 1], [1, 0, 0]], [])
    assert "“New”" in rows.reading.notes[0]
    with pytest.raises(DataError, match="needs “x”"):
        read_new_rows(saved(write), data, sheet="Other")


@pytest.mark.parametrize(
    ("training", "cells", "said"),
    [
        (DOSES, ["2", "?"], "in 1 of 2 rows is blank, so the training median, 3,875, stood in"),
        (DOSES, ["2", "lots"], "(“lots”) in 1 of 2 rows is not clearly a number"),
        (DOSES, ["2", "900"], "far outside the training rows' range, 1,5 to 6"),
        (DOSES, ["2.5", "1.250"], "(“1.250”) in 1 of 2 rows was read as in training"),
        (DAYS, ["11/25/2024", "11/12/2024"], "(“11/12/2024”) in 1 of 2 rows was read as in training"),
        ([f"{n}%" for n in range(0, 40, 5)], ["0.2", "0"], "(“0.2”) in 1 of 2 rows was read as in training"),
        ([f"${n}" for n in range(10, 20)], ["€15", "15"], "(“€15”) in 1 of 2 rows is not clearly a number"),
        ([f"2024-11-{n}" for n in range(10, 20)], ["01/12/2024", "02/12/2024"], "2 of 2 rows is not clearly a date"),
        (["a", "b"] * 3, ["a", "c"], "(“c”) in 1 of 2 rows is new or rare, so the average of the training labels"),
        (["a", "b"] * 3 + ["z"], ["a", "c"], "the pool of rare labels stood in"),
        (["-999", "5", "8", "9", "7"], ["-999", "6"], "(“-999”) in 1 of 2 rows is blank"),
    ],
)
def test_whatever_stood_in_is_said(training, cells, said):
    assert said in " ".join(read_new_rows(text("x", *cells), trained(training)).warnings)


def test_what_training_left_open_is_settled_only_by_evidence():
    days = read_new_rows(b"x\n25/11/1970\n01/02/1970", trained([f"1970-01-{n}" for n in range(10, 20)])).X
    assert days.tolist() == [[328], [31]]
    assert read_new_rows(b"x\n20%", trained(["0.1", "0.25", "0.3", "0.05", "0.4"])).X.tolist() == [[0.2]]


def test_a_survey_sent_back_has_no_rows_for_its_headings_and_keeps_its_blank_columns():
    top = ["Q1,,y", "How old are you?,,How happy are you?"]
    data = load_dataset(text(*top, *(f"{20 + n},{'bike' * (n % 2)},{n % 5}" for n in range(12))), "y", features=[0, 1])
    assert read_new_rows(text(*top, "30,,1"), data).X.tolist() == [[30, 0]]


def test_cells_come_back_as_they_were_written():
    rows = read_new_rows(b"id;X\n000017;03/04/2024\n", trained(DAYS))
    assert rows.cells.to_dict("list") == {"id": ["000017"], "X": ["03/04/2024"]}


def test_a_short_file_has_the_training_file_s_code_page():
    data = load_dataset(
        "цвет,y\nбелый,1\nсиний,2\nбелый,3\nсиний,4\nуж,5\nуж,6\n".encode("cp1251"), encoding="cp1251", test_share=0
    )
    assert read_new_rows("уж\n".encode("cp1251"), data).X.tolist() == [[0, 0, 1]]


def test_libsvm_rows_are_matched_by_their_features_numbers():
    data = load_dataset(b"1 1:1 3:2\n-1 2:1\n" * 4)
    rows = read_new_rows(b"0 0:9 2:5 7:1\n", data)
    assert rows.X.toarray().tolist() == [[0, 5, 0]]
    assert "“feature 0”, “feature 7”" in rows.warnings[0]
    assert read_new_rows(b"0 3:5\n", data.select([2, 0])).X.toarray().tolist() == [[5, 0]]

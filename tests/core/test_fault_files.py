"""Small files that each have one trait of a real file. `faults/expected.json` gives the right results in words."""

import pytest

from sgd_core import GradientDescentClassifier, GradientDescentRegressor, PegasosClassifier, load_dataset, read_table
from tests.outside import outside


def read(name):
    return read_table(outside(f"faults/{name}"))


def load(name):
    return load_dataset(outside(f"faults/{name}"))


@pytest.mark.parametrize(
    ("name", "rows", "last_columns"),
    [
        ("first_row_absent.csv", 30, ["hours", "mark"]),
        ("same_word_count.csv", 24, ["text", "label"]),
        ("survey_second_header.csv", 20, ["Region"]),
        ("merged_cells.xlsx", 24, ["height"]),
        ("small_gbk.csv", 16, ["合格"]),
        ("arff_comment.arff", 8, ["size", "class"]),
        ("arff_range.arff", 8, ["size", "class"]),
        ("arff_weights.arff", 8, ["size", "class"]),
        ("libsvm_unsorted.txt", 8, ["feature 3"]),
        ("trailing_remark.txt", 30, ["year", "high", "rain"]),
    ],
)
def test_rows_and_columns(name, rows, last_columns):
    frame = read(name).frame
    assert (len(frame), list(frame)[-len(last_columns) :]) == (rows, last_columns)


@pytest.mark.parametrize(
    ("name", "rows", "classes"),
    [
        ("minus_class.csv", 20, {"+", "-"}),
        ("minus_class_of_three.csv", 24, {"-", "+", "++"}),
        ("na_region.csv", 24, {"NA", "EU", "AS"}),
        ("class_codes.arff", 40, set("12345")),
        ("label_first_pixels.csv", 60, set(range(10))),
    ],
)
def test_classes(name, rows, classes):
    data = load(name)
    assert (data.task, len(data.source_rows), set(data.y_train)) == ("classification", rows, classes)


def test_values():
    assert read("two_digit_years.csv").frame["built"].dt.year.tolist() == list(range(1958, 1997, 2))
    assert read("arff_date_format.arff").frame["month"].dt.month.tolist() == list(range(1, 13))
    assert read("below_limit.csv").frame["nitrate"].tolist()[-5:] == [0.2] * 5
    assert read("merged_cells.xlsx").frame["bed"].notna().all()
    assert read("ticked_boxes.csv").profiles["boxes"].kind == "category"
    assert read("unit_without_space.csv").profiles["storage"].kind == "number"
    assert read("hours_minutes.csv").profiles["trip"].kind == "duration"


def test_suggestions():
    assert (load("value_before_last.csv").target_name, load("value_before_last.csv").task) == (
        "median_flat_value",
        "regression",
    )
    assert load("row_counter_kept.csv").feature_names == ["area"]
    assert load("log_of_target.csv").giveaways[0].columns == ["logpay"]
    assert load("sign_of_target.csv").giveaways[0].columns == ["change"]


@pytest.mark.parametrize(
    ("name", "score"),
    [
        ("hours_minutes.csv", 0.95),
        ("many_labels.csv", 0.85),
        ("chinese_text.csv", 0.85),
        ("hindi_text.csv", 0.9),
        ("short_text.csv", 0.9),
        ("nearly_as_many_columns_as_rows.csv", 0.65),
    ],
)
def test_the_signal_is_kept(name, score):
    data = load(name)
    model = (GradientDescentRegressor if data.task == "regression" else PegasosClassifier)(random_state=0)
    assert model.fit(data.X_train, data.y_train).score(data.X_test, data.y_test) >= score


def test_many_classes_with_the_logistic_loss():
    data = load("many_classes.csv")
    for model in (GradientDescentClassifier(random_state=0), PegasosClassifier(loss="logistic", random_state=0)):
        assert model.fit(data.X_train, data.y_train).score(data.X_test, data.y_test) >= 0.57

import numpy as np
import pandas as pd
import pytest

from sgd_core import DataError, PegasosClassifier, load_dataset


def people(rows=400):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "customer_id": random.permutation(rows) + 1000,
            "code": [f"X-{i}" for i in range(rows)],
            "planet": "Earth",
            "fax": [1.5, 2.5] + [np.nan] * (rows - 2),
            "age": np.where(random.random(rows) < 0.1, np.nan, random.integers(18, 80, rows)),
            "city": ["Oslo", "Lima", *random.choice(["Rome", "Bern", "Riga"], rows - 2)],
            "joined": pd.date_range("1970-01-11", periods=rows),
            "plan": random.choice(["free", "paid", "trial"], rows),
        }
    )


def load(frame, *arguments, **options):
    return load_dataset(frame.to_csv(index=False).encode(), *arguments, **options)


def test_columns_become_features_and_the_notes_say_how():
    frame = people()
    frame.loc[5:7, "plan"] = None
    data = load(frame)
    assert (data.target_name, data.task) == ("plan", "classification")
    cities = ["city = Bern", "city = Riga", "city = Rome", "city = (other)"]
    assert data.feature_names == ["age", *cities, "joined (days since 1970)"]
    assert (data.X_train[:, -1] == data.source_rows[: len(data.y_train)] + 10).all()
    assert (data.y_train == frame["plan"][data.source_rows[: len(data.y_train)]]).all()
    gaps = frame.dropna(subset="plan")["age"].isna().sum()
    for fact in ("Dropped 3 rows", "2 columns (id)", "(constant)", "(nearly empty)", f"Filled {gaps} gaps", "pooled"):
        assert fact in " ".join(data.notes)


def test_nothing_is_learnt_from_the_test_rows():
    frame = people().assign(review=[f"it was not good for day {i % 150}" for i in range(400)])
    first = load(frame, "plan")
    test_rows = first.source_rows[len(first.y_train) :]
    frame.loc[test_rows, ["age", "city", "review"]] = 500, "Kyiv", "wholly new words in these rows"
    second = load(frame, "plan")
    assert first.feature_names == second.feature_names
    assert "“not”" in first.feature_names
    assert (first.X_train != second.X_train).nnz == 0


def test_new_rows_may_have_any_column_order_and_unseen_categories():
    data = load(people())
    rows = pd.DataFrame({"Joined": ["1970-01-02"] * 2, "CITY": ["bern ", "Kyiv"], "age": ["41", "?"]})
    median = np.nanmedian(people()["age"][data.source_rows[: len(data.y_train)]])
    assert data.encoder.transform(rows).tolist() == [[41, 1, 0, 0, 0, 1], [median, 0, 0, 0, 1, 1]]
    assert data.select([3, 0]).encoder.transform(rows.drop(columns="Joined")).tolist() == [[0, 41], [0, median]]
    with pytest.raises(DataError, match="“age”"):
        data.encoder.transform(rows.drop(columns="age"))


def test_the_positive_class_is_the_one_trained_as_plus_one():
    frame = pd.DataFrame({"x": np.arange(30.0) + 0.5, "kind": ["a"] * 10 + ["b"] * 10 + ["c"] * 10})
    data = load(frame, positive="A", test_share=0)
    model = PegasosClassifier(positive=data.positive).fit(data.X_train, data.y_train)
    assert model.predict([[0], [29]]).tolist() == ["a", "not a"]
    assert model.prepare(data.X_train, data.y_train).targets[0, 0] == 1


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (people(), {"target": "planet"}, "only one class"),
        (people(3), {}, "Too few rows"),
        (people(), {"target": "code"}, "400 classes; the limit is 100"),
        (people(), {"target": "city", "task": "regression"}, "Regression needs numbers"),
        (people(), {"target": "height"}, "no column “height”"),
        (people()[["code", "plan"]], {}, "No column is left.*“code” is different in every row"),
        (people(), {"features": ["code"]}, "No label of “code” recurs"),
        (people(50), {"target": "joined"}, "holds dates"),
        (people(50), {"target": "code"}, "no classes to learn"),
    ],
)
def test_a_refusal_names_the_cause(frame, options, message):
    with pytest.raises(DataError, match=message):
        load(frame, **options)


def test_a_shuffled_index_and_serial_numbers_are_ids_and_durations_are_numbers():
    times = [f"{1 + i // 30}:{i % 60:02}:30" for i in range(50)]
    frame = pd.DataFrame({"Roll No": np.arange(50) * 7 + 100, "time": times, "y": np.arange(50) / 3}).sample(
        frac=1, random_state=0
    )
    data = load_dataset(frame.to_csv().encode())
    assert data.feature_names == ["time"]
    assert data.encoder.transform(pd.DataFrame({"time": ["1:01:30"]})).tolist() == [[3690]]

"""Public files as learners really have them."""

import json

import numpy as np
import pytest
from sklearn.preprocessing import scale
from sklearn.svm import LinearSVC

from sgd_core import GradientDescentRegressor, PegasosClassifier, least_squares, load_dataset, read_table
from tests.outside import outside


@pytest.fixture(params=range(14))
def expected(request):
    return json.loads(outside("uploads/expected.json").read_text())[request.param]


def test_it_reads_as_expected(expected):
    table = read_table(outside(f"uploads/{expected['file']}"))
    frame = table.frame
    assert frame.shape == (expected["n_rows"], expected["n_columns"])
    numeric = [j for j, (_, column) in enumerate(frame.items()) if column.dtype.kind in "if" and column.notna().any()]
    assert numeric == expected["numeric_indexes"]
    assert [
        j for j, p in enumerate(table.profiles.values()) if p.kind == "id" and j in expected.get("id_columns", [])
    ] == expected.get("id_columns", [])
    target = frame.iloc[:, expected["target_index"]]
    assert target.name == expected["target"] or not expected["has_header"]
    assert target.isna().sum() == expected["target_missing"]
    if expected["task"] == "classification":
        assert target.astype(str).value_counts().to_dict() == expected["class_counts"]
    else:
        assert target.mean() == pytest.approx(expected["target_mean"], abs=1e-6)
    assert bool(table.reading.doubts) == (
        "target_mean_alternative" in expected or "missing-value code" in expected["quirk"]
    )


def test_it_trains_with_default_settings(expected):
    data = load_dataset(outside(f"uploads/{expected['file']}"), expected["target"])
    X, y = data.X_train, data.y_train
    assert data.task == expected["task"]
    if data.task == "regression":
        model = GradientDescentRegressor(random_state=0).fit(X, y)
        is_close = np.mean((model.predict(X) - y) ** 2) <= 1.01 * least_squares(model.prepare(X, y)).value
        assert is_close or (model.lam_ > 0 and len(y) < 20 * X.shape[1])
        assert model.score(data.X_test, data.y_test) > 0.25
    else:
        Z = scale(X, with_mean=isinstance(X, np.ndarray))
        assert PegasosClassifier(random_state=0).fit(X, y).score(X, y) >= LinearSVC().fit(Z, y).score(Z, y) - 0.02


@pytest.mark.parametrize(
    ("name", "accuracy"), [("reference/sentiment_sentences.csv", 0.8), ("rcv1/rcv1_ccat.svm.bz2", 0.93)]
)
def test_text_trains_with_no_settings_at_all(name, accuracy):
    data = load_dataset(outside(name))
    assert not isinstance(data.X_train, np.ndarray)
    assert PegasosClassifier(random_state=0).fit(data.X_train, data.y_train).score(data.X_test, data.y_test) >= accuracy

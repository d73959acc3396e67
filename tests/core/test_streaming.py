import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.base import clone

from sgd_core import GradientDescentClassifier, GradientDescentRegressor, PegasosClassifier

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(6000, 5))
Y = X @ np.arange(1, 6) + 20 + RANDOM.normal(size=len(X))
LABELS = np.digitize(Y, [14, 20]) % 3


def stream(model, rows, y, size):
    classes = {} if isinstance(model, GradientDescentRegressor) else {"classes": np.unique(y)}
    for start in range(0, len(y), size):
        model.partial_fit(rows[start : start + size], y[start : start + size], **classes)
    return model


@pytest.mark.parametrize("layout", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(
    "model",
    [
        GradientDescentRegressor(0.01, lam=0.1, average=0.5),
        GradientDescentRegressor(0.01, schedule="cosine", momentum=0.8),
        GradientDescentClassifier(0.01, rule="adam", lam=0.01, average=True),
        PegasosClassifier(0.01, average=True),
    ],
)
def test_a_stream_in_pieces_is_the_same_run_as_one_fit(model, layout):
    model = clone(model).set_params(batch_size=4, iterations=150, sampling="in_order", standardize=False)
    rows, y = layout(X[:600]), (Y if isinstance(model, GradientDescentRegressor) else LABELS)[:600]
    streamed, fitted = stream(clone(model), rows, y, 40), model.fit(rows, y)
    assert streamed.n_iter_ == 150
    assert_allclose(streamed.coef_, fitted.coef_, atol=1e-10)
    assert_allclose(streamed.intercept_, fitted.intercept_, atol=1e-10)


@pytest.mark.parametrize("size", [1, 37, 1000])
@pytest.mark.parametrize("estimator", [GradientDescentRegressor, GradientDescentClassifier, PegasosClassifier])
def test_defaults_learn_from_a_stream(estimator, size):
    rows, y = X[: 1500 * min(size, 4)], (Y if estimator is GradientDescentRegressor else Y > 20)[: 1500 * min(size, 4)]
    assert stream(estimator(random_state=0), rows, y, size).score(rows, y) > 0.85


@pytest.mark.parametrize("sampling", ["shuffled", "in_order"])
def test_a_pass_uses_each_row_once_even_if_the_last_batch_is_short(sampling):
    model = GradientDescentRegressor(1e-9, 4, 3, schedule="constant", standardize=False, sampling=sampling)
    steps = np.sort(model.partial_fit(np.eye(10), np.ones(10)).coef_)
    assert_allclose(steps, [2e-9 / 4] * 8 + [2e-9 / 2] * 2, rtol=1e-6)


def test_memory_stays_level():
    model = stream(GradientDescentClassifier(average=True), X[:100], LABELS[:100], 50)
    early = len(pickle.dumps(model))
    assert len(pickle.dumps(stream(model, X, LABELS, 50))) < early + 50


def test_a_stream_carries_on_from_a_fit():
    model = GradientDescentRegressor(random_state=0).fit(X[:3000], Y[:3000])
    done = model.n_iter_
    assert model.partial_fit(X[3000:], Y[3000:] + 5).n_iter_ == done + 3000
    assert model.intercept_ == pytest.approx(25, abs=0.5)
    with pytest.raises(ValueError, match="no step can be replayed"):
        model.batch(1)


@pytest.mark.parametrize(("classes", "message"), [(None, "classes must be passed"), ([0, 1], "not among the classes")])
def test_the_classes_must_be_known(classes, message):
    with pytest.raises(ValueError, match=message):
        PegasosClassifier().partial_fit(X, LABELS, classes)


@pytest.mark.parametrize("settings", [{"rule": "adam"}, {"loss": "huber"}, {"loss": "absolute"}])
def test_any_part_reaches_a_distant_target(settings):
    assert stream(GradientDescentRegressor(random_state=0, **settings), X, Y + 100, 500).score(X, Y + 100) > 0.9


def test_weights_compare_rows_across_the_whole_stream():
    model = GradientDescentRegressor(random_state=0).partial_fit(X[:3000], Y[:3000], 5)
    before = model.coef_
    for weight in (1e-9, 0):
        assert_allclose(model.partial_fit(X[3000:], -Y[3000:], weight).coef_, before, atol=1e-4)


def test_parameters_may_change_between_calls_and_are_checked():
    model = GradientDescentRegressor(random_state=0).partial_fit(X, Y)
    assert np.abs(model.set_params(lam=50).partial_fit(X, Y).coef_).max() < 1
    with pytest.raises(ValueError, match="rule"):
        model.set_params(rule="newton").partial_fit(X, Y)

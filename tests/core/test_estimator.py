import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_breast_cancer
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from sgd_core import GradientDescentClassifier, GradientDescentRegressor, KernelPegasosClassifier, PegasosClassifier

X, Y = [[0.0], [1.0], [2.0], [3.0]], [0, 0, 1, 1]


@parametrize_with_checks(
    [
        GradientDescentRegressor(),
        GradientDescentClassifier(),
        PegasosClassifier(),
        PegasosClassifier(loss="logistic"),
        KernelPegasosClassifier(),
    ]
)
def test_the_scikit_learn_protocol(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [GradientDescentRegressor, PegasosClassifier])
@pytest.mark.parametrize(
    ("rows", "targets", "message"),
    [
        ([[np.nan], *X[1:]], Y, "X contains NaN"),
        (X, [np.nan, 0, 1, 1], "y contains NaN"),
        (np.empty((0, 1)), [], "0 sample"),
        (X, Y[:3], "inconsistent numbers of samples"),
    ],
)
def test_bad_data_is_named(estimator, rows, targets, message):
    with pytest.raises(ValueError, match=message):
        estimator().fit(rows, targets)


def test_one_class_is_named():
    with pytest.raises(ValueError, match=r"only one class \(cat\)"):
        PegasosClassifier().fit(X, ["cat"] * 4)


@pytest.mark.parametrize(
    ("estimator", "name", "values"),
    [
        (PegasosClassifier, "lam", [0, -1, np.nan, np.inf, "big", None]),
        (PegasosClassifier, "batch_size", [0, 1.5, True]),
        (PegasosClassifier, "projection", ["no"]),
        (GradientDescentRegressor, "learning_rate", [0, np.nan]),
        (GradientDescentRegressor, "iterations", [0, None]),
        (GradientDescentRegressor, "schedule", ["sine", []]),
        (GradientDescentRegressor, "init", ["ones", [1, 2, 3], [np.nan, 1], 3]),
        (GradientDescentRegressor, "momentum", [1, -0.1]),
        (GradientDescentRegressor, "loss", ["hinge", None]),
        (GradientDescentClassifier, "loss", ["squared"]),
        (PegasosClassifier, "loss", ["perceptron"]),
        (GradientDescentRegressor, "rule", ["pegasos"]),
        (GradientDescentRegressor, "penalty", ["l0"]),
        (GradientDescentRegressor, "lam", [-1, np.inf]),
        (GradientDescentRegressor, "sampling", ["sorted"]),
        (GradientDescentRegressor, "average", [2, "half"]),
        (GradientDescentRegressor, "standardize", ["yes"]),
    ],
)
def test_a_bad_parameter_is_named(estimator, name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            estimator(**{name: value}).fit(X, Y)


CLASSIFIERS = [GradientDescentClassifier, PegasosClassifier, KernelPegasosClassifier]


@pytest.mark.parametrize("estimator", CLASSIFIERS)
def test_positive_leaves_the_classes_sorted_and_the_scores_as_scikit_learn_expects(estimator):
    rows, labels = load_breast_cancer(return_X_y=True)
    usual, turned = (estimator(iterations=300, random_state=0, positive=label) for label in (None, 0))
    assert cross_val_score(turned, rows, labels, scoring="roc_auc", cv=2).mean() > 0.95
    assert CalibratedClassifierCV(turned, cv=2).fit(rows, labels).score(rows, labels) > 0.9
    assert turned.fit(rows, labels).classes_.tolist() == [0, 1]
    assert_allclose(turned.decision_function(rows), usual.fit(rows, labels).decision_function(rows), atol=1e-8)
    assert_allclose(turned.run_.weights, -usual.run_.weights, atol=1e-8)


@pytest.mark.parametrize("estimator", [GradientDescentRegressor, *CLASSIFIERS])
def test_duplicate_entries_of_a_csr_matrix_are_added_up(estimator):
    whole = sparse.random_array((200, 30), density=0.2, rng=0, format="csr") * 5
    parts = sparse.csr_array((np.repeat(whole.data / 4, 4), np.repeat(whole.indices, 4), whole.indptr * 4), whole.shape)
    y = (whole @ np.arange(-15, 15) > 0).astype(int)
    first, second = (estimator(iterations=300, random_state=0).fit(rows, y) for rows in (whole, parts))
    assert_allclose(first.run_.weights, second.run_.weights, atol=1e-9)
    assert parts.nnz == 4 * whole.nnz


@pytest.mark.parametrize("estimator", [GradientDescentRegressor, *CLASSIFIERS])
def test_a_problem_is_immutable_and_can_be_shared(estimator):
    rows, labels = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 2)), columns=["a", "b"]), np.arange(50) % 2
    base = estimator(iterations=100, random_state=0)
    fitted = clone(base).fit(rows, labels)
    before = fitted.predict(rows), fitted.history(rows, labels)
    fitted.prepare(100 * np.ones((6, 5)).cumsum(axis=0), [7, 8, 9] * 2)
    assert (fitted.predict(rows) == before[0]).all()
    pd.testing.assert_frame_equal(fitted.history(rows, labels), before[1])

    problem = base.prepare(rows, labels)
    assert (clone(base).fit_problem(problem).predict(rows) == before[0]).all()
    with pytest.raises(FrozenInstanceError):
        problem.X = rows
    assert not any(array.flags.writeable for array in (problem.X, problem.targets, problem.scaling.scale))


@pytest.mark.parametrize("layout", [np.array, sparse.csr_array])
def test_a_problem_does_not_follow_its_caller_s_arrays(layout):
    rows, targets = layout(np.array(X)), np.array(Y, float)
    problem = GradientDescentRegressor(standardize=False).prepare(rows, targets)
    rows *= 2
    targets += 1
    assert (problem.X.sum(), problem.y.tolist()) == (6, Y)


def test_another_kind_of_problem_is_refused():
    with pytest.raises(ValueError, match="its own kind"):
        PegasosClassifier().fit_problem(KernelPegasosClassifier().prepare(X, Y))


@pytest.mark.parametrize(
    "model",
    [GradientDescentRegressor(50, iterations=99), GradientDescentClassifier(50, iterations=999, lam=1)],
)
def test_a_diverged_fit_warns(model):
    with pytest.warns(ConvergenceWarning, match="diverged"):
        assert model.fit(X, Y).status_ == "diverged"


def test_a_wide_model_pickles_small_and_keeps_its_ends():
    rows, labels = sparse.random_array((300, 50_000), density=1e-3, rng=0, format="csr"), np.arange(300) % 2
    model = PegasosClassifier(iterations=1000).fit(rows, labels)
    saved = pickle.dumps(model)
    assert len(saved) < 8e6
    assert len(model.history(rows, labels)) == 201
    kept = pickle.loads(saved).history(rows, labels)
    pd.testing.assert_frame_equal(kept, model.history(rows, labels).loc[kept.index], rtol=1e-5)
    assert (kept.index[0], kept.index[-1]) == (0, 1000)


def test_a_failed_fit_leaves_no_half_of_a_model():
    model = PegasosClassifier().fit(X, Y)
    with pytest.raises(ValueError, match="lam"):
        model.set_params(lam=-1).fit(X, list("bbaa"))
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_a_weighted_history_agrees_with_a_weighted_score():
    model, labels, weights = PegasosClassifier().fit(X, Y), [0, 1, 1, 1], [1, 5, 1, 1]
    assert model.history(X, labels, sample_weight=weights)["error"].iloc[-1] == 1 - model.score(X, labels, weights)

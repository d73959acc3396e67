import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from sgd_core import GradientDescentRegressor, KernelPegasosClassifier, PegasosClassifier

X, Y = [[0.0], [1.0], [2.0], [3.0]], [0, 0, 1, 1]


@parametrize_with_checks([GradientDescentRegressor(), PegasosClassifier(), KernelPegasosClassifier(iterations=2000)])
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
        (GradientDescentRegressor, "schedule", ["cosine", []]),
        (GradientDescentRegressor, "init", ["ones", [1, 2, 3], [np.nan, 1], 3]),
        (GradientDescentRegressor, "momentum", [1, -0.1]),
        (GradientDescentRegressor, "standardize", ["yes"]),
    ],
)
def test_a_bad_parameter_is_named(estimator, name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            estimator(**{name: value}).fit(X, Y)

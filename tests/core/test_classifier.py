import numpy as np
import pytest
from scipy import sparse
from sklearn import datasets
from sklearn.preprocessing import scale
from sklearn.svm import LinearSVC

from sgd_core import PegasosClassifier, generate, load_sample, svm_optimum
from tests.outside import rcv1

layouts = pytest.mark.parametrize("layout", [np.asarray, sparse.csr_array])


@layouts
@pytest.mark.parametrize("name", ["penguins", "breast_cancer", "iris", "wine", "digits"])
def test_defaults_match_a_standardised_linear_svc(name, layout):
    if name in ("penguins", "breast_cancer"):
        data = load_sample(name, "classification")
        X, y = data.X_train, data.y_train
    else:
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    reference = LinearSVC().fit(scale(X), y).score(scale(X), y)
    accuracy = PegasosClassifier(random_state=0).fit(layout(X), y).score(layout(X), y)
    assert accuracy >= reference - (0.03 if name == "digits" else 0.02)


@layouts
@pytest.mark.parametrize(
    "spoil",
    [
        lambda X: X + 1e8,
        lambda X: X * 1e-9,
        lambda X: np.c_[X, np.full(len(X), 0.1), X[:, 0], X[:, 1] + 1e-6 * X[:, 2]],
        lambda X: np.r_[X[:1] * 1e6, X[1:]],
        lambda X: np.r_[X[:1] * -1e6, X[1:]],
    ],
)
def test_awkward_features_give_a_sound_model(spoil, layout):
    X = np.random.default_rng(0).normal(size=(5000, 4))
    y = X @ [1, 2, 3, 4] > 1
    assert PegasosClassifier(random_state=0).fit(layout(spoil(X)), y).score(layout(spoil(X)), y) > 0.98


def test_a_price_column_does_not_drown_tf_idf():
    X, y = rcv1()
    X = sparse.hstack([X, np.random.default_rng(0).uniform(1e3, 1e5, (len(y), 1))], format="csr")
    assert PegasosClassifier(random_state=0).fit(X, y).score(X, y) > 0.94


def test_a_million_single_rows_reach_the_rcv1_optimum():
    X, y = rcv1()
    model = PegasosClassifier(1e-4, 1, 10**6, fit_intercept=False, checkpoints=0, random_state=0).fit(X, y)
    optimum = svm_optimum(model.prepare(X, y), 1e-4)
    assert optimum.certified
    assert optimum.value == pytest.approx(0.19492, abs=1e-5)  # LIBLINEAR's value
    assert model.history(X, y)["objective"].iloc[-1] <= 1.01 * 0.19492


@layouts
@pytest.mark.parametrize("columns", [3, 600])
@pytest.mark.parametrize("balanced", [False, True])
def test_the_optimum_agrees_with_linear_svc(columns, balanced, layout):
    random = np.random.default_rng(1)
    X = random.normal(size=(150, columns))
    y = X[:, 0] + random.normal(size=150) > 0.7
    weighting = "balanced" if balanced else None
    svc = LinearSVC(loss="hinge", C=1 / (0.1 * 150), class_weight=weighting, tol=1e-9, max_iter=10**6).fit(X, y)
    optimum = svm_optimum(PegasosClassifier(standardize=False, balanced=balanced).prepare(layout(X), y), 0.1)
    assert optimum.certified
    np.testing.assert_allclose(optimum.weights[0], [*svc.coef_[0], *svc.intercept_], atol=3e-3)


@pytest.mark.parametrize("name", ["blobs", "overlapping", "off_origin"])
@pytest.mark.parametrize("lam", [1e-8, 1e-4, 10])
def test_the_optimum_is_certified_at_any_lambda(name, lam):
    data = generate(name)
    assert svm_optimum(PegasosClassifier().prepare(data.X_train, data.y_train), lam).certified


@pytest.mark.parametrize("labels", [("no", "yes"), (False, True), (-1, 1), (0.5, 2.5), (3, 7)])
def test_any_two_labels_work(labels):
    y = [labels[0], labels[0], labels[1], labels[1]]
    model = PegasosClassifier(random_state=0).fit([[0], [1], [4], [5]], y)
    assert model.predict([[0], [1], [4], [5]]).tolist() == y
    assert (model.coef_.shape, model.intercept_.shape) == ((1, 1), (1,))


def test_a_label_that_training_never_saw_counts_as_an_error():
    model = PegasosClassifier(random_state=0).fit([[0], [1], [4], [5]], list("aabb"))
    assert model.history([[0], [0], [5], [5]], list("accb"))["error"].iloc[-1] == 0.5

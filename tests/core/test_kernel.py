import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from sgd_core import KernelPegasosClassifier, generate, svm_optimum


@given(st.integers(0, 999), st.integers(1, 25), st.sampled_from([1.3e-4, 0.13]), st.sampled_from([0.3, 2.0]))
def test_every_step_agrees_with_the_formula(seed, size, lam, width):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(20, 3)), np.r_[-1, 1, random.choice([-1, 1], 18)]
    model = KernelPegasosClassifier(lam, size, 30, width, standardize=False, random_state=seed).fit(X, y)
    gram = np.exp(-((X[:, None] - X) ** 2).sum(axis=2) / (2 * width**2)) + 1
    counts, shares, objectives = np.zeros(20), np.zeros(20), []
    for t in range(1, 31):
        batch = model.batch(t)
        counts[batch] += y[batch] * (gram[batch] @ shares) < 1
        shares = counts * y / (lam * t * len(batch))
        assert_allclose(model.run_.weights[t, 0, :-1], shares)
        objectives.append(lam / 2 * shares @ gram @ shares + np.maximum(0, 1 - y * (gram @ shares)).mean())
    assert_allclose(model.decision_function(X), gram @ shares, atol=1e-9)
    assert_allclose(model.history(X, y)["objective"][1:], objectives)


@pytest.mark.parametrize("name", ["moons", "rings", "xor"])
def test_it_agrees_with_scikit_learn_s_svc(name):
    data, lam = generate(name, noise=1.5), 0.003
    X, y = data.X_train, data.y_train
    model = KernelPegasosClassifier(lam, random_state=0).fit(X, y)
    scale = StandardScaler().fit(X).transform
    svc = SVC(C=1 / (lam * len(y)), gamma="scale").fit(scale(X), y)
    assert (model.predict(data.X_test) == svc.predict(scale(data.X_test))).mean() >= 0.98
    assert_allclose(model.decision_function(X), svc.decision_function(scale(X)), atol=0.25)
    optimum = svm_optimum(model.prepare(X, y), lam)
    assert optimum.certified
    assert model.curves(model.prepare(X, y), optimum.weights[None])["objective"] == pytest.approx(optimum.value)
    assert optimum.value <= model.history(X, y)["objective"].iloc[-1] <= 1.01 * optimum.value


def test_the_row_limit():
    with pytest.raises(ValueError, match="at most 3,000 training rows"):
        KernelPegasosClassifier().fit(np.zeros((3001, 1)), np.arange(3001) % 2)


@pytest.mark.parametrize("standardize", [True, False])
def test_the_automatic_width_is_scikit_learn_s_scale(standardize):
    X = np.random.default_rng(0).normal(size=(40, 3)) * [1, 2, 3] + [0, 10, 50]
    model = KernelPegasosClassifier(iterations=1, standardize=standardize).fit(X, np.arange(40) % 2)
    svc = SVC(gamma="scale").fit(StandardScaler().fit_transform(X) if standardize else X, np.arange(40) % 2)
    assert 0.5 / model.width_**2 == pytest.approx(svc._gamma)

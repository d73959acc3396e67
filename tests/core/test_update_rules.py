"""Every step of the compiled kernels, against the formulas written out in NumPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse

from sgd_core import GradientDescentRegressor, PegasosClassifier

LAYOUTS = st.sampled_from([np.asarray, np.asfortranarray, sparse.csr_matrix, sparse.csc_array])
SHARES = {
    "constant": lambda t, T: 1,
    "linear": lambda t, T: 1 - (t - 1) / T,
    "inverse": lambda t, T: 1 / t,
    "inverse_sqrt": lambda t, T: t**-0.5,
}


def table(seed, n=24, d=11):
    random = np.random.default_rng(seed)
    return random.normal(size=(n, d)) * (random.random((n, d)) < 0.6), random


def running_means(path):
    return np.concatenate([path[:1], np.cumsum(path[1:], axis=0) / np.arange(1, len(path))[:, None]])


@given(
    st.integers(0, 999),
    LAYOUTS,
    st.integers(1, 30),
    st.sampled_from(list(SHARES)),
    st.sampled_from([0, 0.6]),
    st.booleans(),
)
def test_regression_steps(seed, layout, size, schedule, momentum, average):
    X, random = table(seed)
    y, w = random.normal(size=len(X)), random.normal(size=12)
    model = GradientDescentRegressor(
        0.01, size, 40, schedule, w, standardize=False, random_state=seed, momentum=momentum, average=average
    ).fit(layout(X), y)

    ones, velocity, path = np.c_[X, np.ones(len(X))], 0, [w]
    for t in range(1, 41):
        batch = model.batch(t)
        e = y[batch] - ones[batch] @ w
        velocity = momentum * velocity + 0.01 * SHARES[schedule](t, 40) * 2 / len(batch) * e @ ones[batch]
        w = w + velocity
        path.append(w)
    assert_allclose(model.run_.weights[:, 0], path, atol=1e-12)
    result = running_means(np.array(path)) if average else np.array(path)
    assert_allclose([*model.coef_, model.intercept_], result[-1], atol=1e-12)
    assert_allclose(model.history(layout(X), y)["mse"], ((result @ ones.T - y) ** 2).mean(axis=1))


def naive_pegasos(model, rows, y, costs):
    lam, w = model.lam, np.zeros(rows.shape[1])
    path = [w]
    for t in range(1, model.iterations + 1):
        batch, eta = model.batch(t), 1 / (lam * t)
        V = batch[y[batch] * (rows[batch] @ w) < 1]
        w = (1 - eta * lam) * w + eta / len(batch) * (costs * y)[V] @ rows[V]
        if model.projection and w.any():
            w = min(1, 1 / (np.sqrt(lam) * np.linalg.norm(w))) * w
        path.append(w)
    return np.array(path)


@given(
    st.integers(0, 999),
    LAYOUTS,
    st.integers(1, 30),
    st.sampled_from([1.37e-9, 1.37e-3, 0.37]),
    st.integers(2, 4),
    st.fixed_dictionaries(dict.fromkeys(["projection", "fit_intercept", "balanced", "average"], st.booleans())),
)
def test_pegasos_steps(seed, layout, size, lam, classes, options):
    X, random = table(seed)
    labels = np.r_[np.arange(classes), random.integers(classes, size=len(X) - classes)]
    model = PegasosClassifier(lam, size, 60, standardize=False, random_state=seed, **options).fit(layout(X), labels)

    rows, objective, violations, scores = np.c_[X, np.full(len(X), float(model.fit_intercept))], [], [], []
    for m, positive in enumerate(range(classes) if classes > 2 else [1]):
        y = np.where(labels == positive, 1, -1)
        costs = 0.5 / np.where(y > 0, (y > 0).mean(), (y < 0).mean()) if model.balanced else np.ones(len(y))
        path = naive_pegasos(model, rows, y, costs)
        assert_allclose(model.run_.weights[:, m], path, atol=1e-9 * np.abs(path).max())
        path = running_means(path) if model.average else path
        scores.append(path @ rows.T)
        objective.append(lam / 2 * (path**2).sum(axis=1) + (costs * np.maximum(0, 1 - y * scores[-1])).mean(axis=1))
        violations.append((y * scores[-1] < 1).mean(axis=1))
    history = model.history(layout(X), labels)
    assert_allclose(history["objective"], np.mean(objective, axis=0), rtol=1e-7)
    assert_allclose(history["margin_violations"], np.mean(violations, axis=0))
    assert history["error"].iloc[-1] == pytest.approx(1 - model.score(layout(X), labels))
    if classes == 2:
        assert_allclose(history["error"], ((scores[0] > 0) != labels).mean(axis=1))


def test_large_sparse_history_agrees_with_plain_products():
    X = sparse.random_array((20_000, 3_000), density=0.01, rng=0, format="csr")
    y = np.sign(X @ np.random.default_rng(0).normal(size=3_000) + 1e-9)
    model = PegasosClassifier(1e-4, 100, 120, fit_intercept=False, random_state=0).fit(X, y)
    margins = y[:, None] * (X @ model.run_.weights[:, 0, :-1].T)
    assert_allclose(model.history(X, y)["margin_violations"], (margins < 1).mean(axis=0), atol=2e-4)


def test_any_iteration_of_a_long_run_can_be_replayed():
    X, random = table(0)
    y = random.normal(size=len(X))
    few, every = (GradientDescentRegressor(0.01, 3, 500, checkpoints=c, random_state=1).fit(X, y) for c in (5, 500))
    assert (few.weights_at(few.prepare(X, y), [332, 333]) == every.run_.weights[332:334]).all()


def test_the_full_batch_path_needs_no_rows():
    X, random = table(0, d=3)
    y = random.normal(size=len(X))
    noisy, full = (GradientDescentRegressor(0.1, K, 50, momentum=0.5).fit(X, y) for K in (2, None))
    assert_allclose(noisy.full_batch_path(noisy.prepare(X, y)), full.run_.weights[:, 0], atol=1e-12)

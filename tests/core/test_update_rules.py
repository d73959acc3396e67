"""Every step of the compiled loops, against the formulas written out in NumPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.special import expit

from sgd_core import GradientDescentClassifier, GradientDescentRegressor, PegasosClassifier
from sgd_core.losses import LOSSES
from sgd_core.steps import descent_step

LAYOUTS = st.sampled_from([np.asarray, np.asfortranarray, sparse.csr_matrix, sparse.csc_array])
SHARES = {
    "constant": lambda t, T: 1,
    "linear": lambda t, T: 1 - (t - 1) / T,
    "inverse": lambda t, T: 1 / t,
    "inverse_sqrt": lambda t, T: t**-0.5,
    "step": lambda t, T: 0.1 ** ((t > T / 2) + (t > 3 * T / 4)),
    "cosine": lambda t, T: t / 4 if t <= 4 else np.cos(np.pi / 2 * (t - 4) / (T - 3)) ** 2,  # for T = 40
}
SLOPES = {
    "squared": lambda s, y: 2 * (s - y),
    "huber": lambda s, y: np.clip(s - y, -1, 1),
    "absolute": lambda s, y: np.where(s > y, 1, -1),
    "hinge": lambda s, y: np.where(y * s < 1, -y, 0),
    "logistic": lambda s, y: expit(s) - (y > 0),
    "perceptron": lambda s, y: np.where(y * s > 0, 0, -y),
}


def table(seed, n=24, d=11):
    random = np.random.default_rng(seed)
    return random.normal(size=(n, d)) * (random.random((n, d)) < 0.6), random


def running_means(path, share=1):
    first = len(path) - round(share * (len(path) - 1))
    return np.array([path[first : t + 1].mean(axis=0) if t >= first else w for t, w in enumerate(path)])


@pytest.mark.parametrize("name", LOSSES)
def test_each_slope_by_finite_differences(name):
    loss, random = LOSSES[name], np.random.default_rng(0)
    scores = 3 * random.normal(size=500)
    y = random.normal(size=500) if loss.task == "regression" else random.choice([-1, 1], 500)
    rise = (loss.value(scores + 1e-6, y) - loss.value(scores - 1e-6, y)) / 2e-6
    assert_allclose(loss.slope(scores, y), rise, atol=1e-6)
    bend = (loss.slope(scores + 1e-6, y) - loss.slope(scores - 1e-6, y)) / 2e-6
    assert bend.max() == pytest.approx(loss.curvature or 0, abs=1e-3)
    if loss.hinges:
        assert_allclose(sum(np.maximum(0, b - a * scores) for a, b in loss.hinges(y)), loss.value(scores, y))


def naive_descent(model, rows, y, costs, w):
    """The rules as torch.optim documents them, but for SGD's momentum, which holds the rate inside it."""
    beta, lam = model.momentum, np.r_[np.full(len(w) - 1, model.lam), 0]
    m, s, path = 0, 0, [w]
    for t in range(1, 41):
        batch, r = model.batch(t), model.learning_rate * SHARES[model.schedule](t, 40)
        g = costs[batch] * SLOPES[model.loss](rows[batch] @ w, y[batch]) @ rows[batch] / len(batch)
        g = g + lam * w if model.penalty == "l2" else g
        if model.rule == "sgd":
            m = beta * m - r * g
            w, reach = w + m, r / (1 - beta)
        elif model.rule == "nesterov":
            m = beta * m + g
            w, reach = w - r * (g + beta * m), r / (1 - beta)
        elif model.rule == "adam":
            m, s = 0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g * g
            reach = r / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
            w = w - reach * m / (1 - 0.9**t)
        else:
            s = s + g * g if model.rule == "adagrad" else 0.99 * s + 0.01 * g * g
            reach = r / (np.sqrt(s) + (1e-10 if model.rule == "adagrad" else 1e-8))
            w = w - reach * g
        if model.penalty == "l1":
            w = w - np.clip(w, -reach * lam, reach * lam)
        path.append(w)
    return np.array(path)


# Each combination is compiled apart, so these cover every rule and loss rather than every pair.
PARTS = [
    ("squared", "sgd", "l2"),
    ("squared", "sgd", "l1"),
    ("huber", "nesterov", "l2"),
    ("absolute", "adagrad", "l1"),
    ("logistic", "adam", "l2"),
    ("logistic", "adam", "l1"),
    ("hinge", "rmsprop", "l2"),
    ("perceptron", "sgd", "l2"),
]


@pytest.mark.parametrize(("loss", "rule", "penalty"), PARTS)
@given(
    seed=st.integers(0, 999),
    layout=LAYOUTS,
    is_weighted=st.booleans(),
    options=st.fixed_dictionaries(
        {
            "batch_size": st.sampled_from([1, 2, 7, 30]),
            "schedule": st.sampled_from(list(SHARES)),
            "momentum": st.sampled_from([0, 0.6]),
            "average": st.sampled_from([False, True, 0.25]),
            "lam": st.sampled_from([0, 0.3, 100]),  # at this rate, the last shrinks every weight to 0
            "sampling": st.sampled_from(["random", "shuffled", "in_order"]),
        }
    ),
)
def test_descent_steps(loss, rule, penalty, seed, layout, is_weighted, options):
    X, random = table(seed)
    is_regression, start = LOSSES[loss].task == "regression", random.normal(size=12)
    y = random.normal(size=len(X)) if is_regression else np.r_[-1, 1, random.choice([-1, 1], len(X) - 2)]
    weights = random.uniform(0, 2, len(X)) if is_weighted else np.ones(len(X))
    model = (GradientDescentRegressor if is_regression else GradientDescentClassifier)(
        0.01, iterations=40, init=start, standardize=False, random_state=seed, loss=loss, rule=rule, penalty=penalty
    )
    model.set_params(**options).fit(layout(X), y, weights)

    rows = np.c_[X, np.ones(len(X))]
    path = naive_descent(model, rows, y, weights / weights.mean(), start)
    assert_allclose(model.run_.weights[:, 0], path, atol=1e-9)
    result = running_means(path, model.average) if model.average else path
    assert_allclose(np.append(model.coef_, model.intercept_), result[-1], atol=1e-9)
    sizes = (result[:, :-1] ** 2 / 2 if penalty == "l2" else np.abs(result[:, :-1])).sum(axis=1)
    objective = LOSSES[loss].value(result @ rows.T, y).mean(axis=1) + model.lam * sizes
    history = model.history(layout(X), y)
    assert_allclose(history["mse" if loss == "squared" and not model.lam else "objective"], objective, atol=1e-9)
    step = descent_step(model, model.prepare(layout(X), y, weights), 9)
    slopes = SLOPES[loss](rows[step.batch] @ path[8], y[step.batch]) * weights[step.batch] / weights.mean()
    assert_allclose(step.moved if penalty == "l2" else step.after, path[9], atol=1e-9)
    assert_allclose(step.gradient, slopes @ rows[step.batch] / len(step.batch), atol=1e-9)


def naive_pegasos(model, rows, y, costs):
    lam, w = model.lam, np.zeros(rows.shape[1])
    path = [w]
    for t in range(1, model.iterations + 1):
        batch, eta = model.batch(t), 1 / (lam * t)
        slopes = costs[batch] * SLOPES[model.loss](rows[batch] @ w, y[batch])
        w = (1 - eta * lam) * w - eta / len(batch) * slopes @ rows[batch]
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
    st.fixed_dictionaries(
        dict.fromkeys(["projection", "fit_intercept", "balanced"], st.booleans())
        | {"average": st.sampled_from([False, True, 0.5]), "loss": st.sampled_from(["hinge", "logistic"])}
    ),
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
        path = running_means(path, model.average) if model.average else path
        scores.append(path @ rows.T)
        objective.append(
            lam / 2 * (path**2).sum(axis=1) + (costs * LOSSES[model.loss].value(scores[-1], y)).mean(axis=1)
        )
        violations.append((y * scores[-1] < 1).mean(axis=1))
    history = model.history(layout(X), labels)
    assert_allclose(history["objective"], np.mean(objective, axis=0), rtol=1e-7)
    assert_allclose(history["margin_violations"], np.mean(violations, axis=0))
    assert history["error"].iloc[-1] == pytest.approx(1 - model.score(layout(X), labels))
    if classes == 2:
        assert_allclose(history["error"], ((scores[0] > 0) != labels).mean(axis=1))


def test_a_long_sparse_average_loses_nothing_to_rounding():
    X, random = table(0)
    y = np.sign(random.normal(size=len(X)))
    model = PegasosClassifier(1e-7, 1, 20_000, standardize=False, random_state=0, average=True)
    path = naive_pegasos(model.fit(sparse.csr_array(X), y), np.c_[X, np.ones(len(X))], y, np.ones(len(y)))
    assert_allclose(model.run_.averages[-1, 0], path[1:].mean(axis=0), rtol=1e-7)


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

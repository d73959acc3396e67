"""Converged fits and exact references, against scikit-learn's solvers for the same objectives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, QuantileRegressor, Ridge
from sklearn.svm import SVC, SVR

from sgd_core import GradientDescentClassifier, GradientDescentRegressor, PegasosClassifier, svm_optimum
from sgd_core.losses import LOSSES
from sgd_core.rules import RULES

layouts = pytest.mark.parametrize("layout", [np.asarray, sparse.csr_array])

N, LAM = 300, 0.05
RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(N, 6)) + 0.3
Y = X @ [3, -2, 1, 0, 0, 0] + 5 + RANDOM.normal(size=N) / 5
LABELS = (Y + 2 * RANDOM.normal(size=N) > 7).astype(int)
WEIGHTS = RANDOM.uniform(0, 2, N)
WEIGHTS /= WEIGHTS.mean()


def ours(loss, **settings):
    if LOSSES[loss].task == "regression":
        return GradientDescentRegressor(loss=loss, standardize=False, random_state=0, **settings), Y
    return GradientDescentClassifier(loss=loss, standardize=False, random_state=0, **settings), LABELS


def weights_of(model):
    return np.append(model.coef_, model.intercept_)


PEERS = {
    ("squared", "l2", 0): LinearRegression(),
    ("squared", "l2", LAM): Ridge(LAM * N / 2),
    ("squared", "l1", LAM): Lasso(LAM / 2, tol=1e-12),
    ("absolute", "l2", 0): QuantileRegressor(alpha=0),
    ("absolute", "l1", LAM): QuantileRegressor(alpha=LAM / 2),
    ("absolute", "l2", LAM): SVR(kernel="linear", C=1 / (LAM * N), epsilon=0, tol=1e-8),
    ("logistic", "l2", 0): LogisticRegression(C=np.inf, tol=1e-12),
    ("logistic", "l2", LAM): LogisticRegression(C=1 / (LAM * N), tol=1e-12),
    ("logistic", "l1", LAM): LogisticRegression(C=1 / (LAM * N), l1_ratio=1, solver="saga", tol=1e-9, max_iter=10**5),
    ("hinge", "l2", LAM): SVC(kernel="linear", C=1 / (LAM * N), tol=1e-8),
}


@layouts
@pytest.mark.parametrize("weights", [None, WEIGHTS])
@pytest.mark.parametrize(("loss", "penalty", "lam"), PEERS)
def test_the_optimum_is_scikit_learn_s(loss, penalty, lam, weights, layout):
    model, y = ours(loss, penalty=penalty, lam=lam, iterations=1, learning_rate=1e-9)
    best = model.fit(X, y).optimum(model.prepare(layout(X), y, weights))
    assert best.certified
    assert_allclose(best.weights[0], weights_of(PEERS[loss, penalty, lam].fit(X, y, weights)), atol=0.01)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("loss", "penalty"), [("squared", "l2"), ("squared", "l1"), ("logistic", "l2")])
def test_every_rule_converges_to_scikit_learn_s_fit(loss, penalty, rule):
    model, y = ours(loss, rule=rule, penalty=penalty, lam=LAM, momentum=0.5, batch_size=None, iterations=4000)
    model.set_params(schedule="constant" if rule == "sgd" else "linear")  # its momentum lags behind a falling rate
    theirs = weights_of(PEERS[loss, penalty, LAM].fit(X, y, WEIGHTS))
    assert_allclose(weights_of(model.fit(X, y, WEIGHTS)), theirs, atol=1e-3)
    assert ((weights_of(model) == 0) == (theirs == 0)).all()
    assert (theirs == 0).any() == (penalty == "l1")


@pytest.mark.parametrize("loss", ["squared", "huber", "absolute", "hinge", "logistic"])
@pytest.mark.parametrize(("rule", "penalty"), [("sgd", "l2"), ("sgd", "l1"), ("adam", "l2")])
def test_automatic_settings_end_near_a_certified_optimum(loss, rule, penalty):
    model, y = ours(loss, rule=rule, penalty=penalty, lam=LAM)
    best = model.fit(X, y).optimum(model.prepare(X, y))
    assert best.certified
    assert 0.9999 * best.value <= model.history(X, y)["objective"].iloc[-1] <= 1.01 * best.value


def test_l1_alone_gives_exact_zeros():
    assert (GradientDescentRegressor(penalty="l1", lam=LAM).fit(X, Y).coef_ == 0).tolist() == [False] * 3 + [True] * 3
    assert GradientDescentRegressor(penalty="l1").fit(X, Y).lam_ > 0


@pytest.mark.parametrize("loss", ["huber", "absolute"])
@pytest.mark.parametrize("scale", [1e-3, 1, 1e6])
def test_a_robust_loss_finds_a_target_of_any_size_at_its_defaults(loss, scale):
    y = scale * (Y + 1000)
    assert GradientDescentRegressor(loss=loss, random_state=0).fit(X, y).score(X, y) > 0.99


def test_a_linear_program_s_optimum_scales_with_its_target():
    model = GradientDescentRegressor(loss="absolute", penalty="l1", lam=0.01, iterations=1)
    usual, tiny = (model.fit(X, y).optimum(model.prepare(X, y)).value for y in (Y, 1e-9 * Y))
    assert tiny / 1e-9 == pytest.approx(usual)


def test_separable_classes_have_no_logistic_optimum_without_a_penalty():
    model = GradientDescentClassifier(lam=0, iterations=10).fit(X, X[:, 0] > 0)
    assert model.optimum(model.prepare(X, X[:, 0] > 0)).name == "best known"


def test_a_wide_svm_with_a_free_bias():
    rows = np.random.default_rng(1).normal(size=(120, 600)) + 0.2
    labels = rows[:, :9].sum(axis=1) > 3
    model = GradientDescentClassifier(loss="hinge", lam=2, standardize=False, iterations=1).fit(rows, labels)
    best = model.optimum(model.prepare(rows, labels))
    assert best.certified
    assert_allclose(best.weights[0], weights_of(SVC(kernel="linear", C=1 / 240, tol=1e-8).fit(rows, labels)), atol=0.01)


@pytest.mark.parametrize("lam", [1e-7, 1e-3, 3])
def test_a_tall_svm_is_certified_from_any_start(lam):
    random = np.random.default_rng(2)
    rows = random.normal(size=(12_000, 5))
    problem = PegasosClassifier().prepare(rows, rows[:, 0] + random.normal(size=12_000) > 0.5)
    cold, misled = svm_optimum(problem, lam), svm_optimum(problem, lam, start=np.full((1, 6), -50.0))
    assert cold.certified
    assert misled.value == pytest.approx(cold.value, rel=1e-3)


@pytest.mark.parametrize("rule", ["sgd", "nesterov"])
@pytest.mark.filterwarnings("ignore:The run diverged")
def test_the_stability_limit_with_momentum_and_a_penalty(rule):
    model, y = ours("squared", rule=rule, lam=1.5, momentum=0.6, batch_size=None, iterations=4000, schedule="constant")
    limit = model.stability_limit(model.prepare(X, y))
    statuses = [model.set_params(learning_rate=share * limit).fit(X, y).status_ for share in (0.99, 1.01)]
    assert statuses == ["finished", "diverged"]


@pytest.mark.parametrize(
    ("settings", "has_safe_rate"),
    [({"loss": "huber"}, True), ({"loss": "absolute"}, False), ({"rule": "adam"}, False), ({"penalty": "l1"}, True)],
)
def test_theory_is_offered_only_where_it_holds(settings, has_safe_rate):
    model = GradientDescentRegressor(lam=0.1, **settings)
    problem = model.prepare(X, Y)
    assert (model.stability_limit(problem), model.safe_rate(problem) is not None) == (None, has_safe_rate)


@pytest.mark.parametrize("estimator", [GradientDescentClassifier, PegasosClassifier])
def test_probabilities(estimator):
    theirs = LogisticRegression(C=1 / (1e-3 * N)).fit(X, LABELS).predict_proba(X)
    model = estimator(loss="logistic", lam=1e-3, standardize=False, random_state=0).fit(X, LABELS)
    assert_allclose(model.predict_proba(X), theirs, atol=0.03)
    three = model.fit(X, np.digitize(Y, [3, 8])).predict_proba(1e6 * X)
    assert_allclose(three.sum(axis=1), 1)
    assert not hasattr(estimator(loss="hinge"), "predict_proba")

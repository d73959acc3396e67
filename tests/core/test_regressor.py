import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.datasets import load_diabetes
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from sgd_core import GradientDescentRegressor, least_squares, load_sample
from tests.outside import nist, outside

layouts = pytest.mark.parametrize("layout", [np.asarray, sparse.csr_array])
diverges = pytest.mark.filterwarnings("ignore:The run diverged")


def plain(n=2000):
    random = np.random.default_rng(0)
    X = random.normal(size=(n, 5))
    return X, X @ np.arange(1, 6) + random.normal(size=n)


def best_mse(X, y):
    Z = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
    return np.mean((Z @ np.linalg.lstsq(Z, y - y.mean())[0] + y.mean() - y) ** 2)


def real_table(name):
    if name == "boston":
        frame = pd.read_csv(outside("reference/boston.csv"))
        return frame.drop(columns="MEDV").to_numpy(), frame["MEDV"].to_numpy()
    if name == "diabetes":
        return load_diabetes(return_X_y=True, scaled=False)
    data = load_sample(name, "regression")
    return data.X_train, data.y_train


def one_extreme_row(X, y):
    X, y = plain(50_000)
    X[0] *= 1e5
    return X, y


AWKWARD = {
    "far from the origin": lambda X, y: (X + 1e8, y + 1e6),
    "tiny target": lambda X, y: (X, y * 1e-12),
    "constant and duplicated columns": lambda X, y: (np.c_[X, np.full(len(X), 0.1), X[:, 0]], y),
    "collinear, beside a constant": lambda X, y: (np.c_[X[:, :2], np.ones(len(X)), X[:, 0] + 1e-3 * X[:, 4]], y),
    "rather collinear": lambda X, y: (np.c_[X[:, :4], X[:, 0] + 0.03 * X[:, 4]], y),
    "nearly collinear": lambda X, y: (np.c_[X[:, :4], X[:, 0] + 1e-5 * X[:, 4]], y),
    "one extreme row": one_extreme_row,
}


@layouts
@pytest.mark.parametrize("name", ["boston", "diabetes", "penguins", "auto_mpg", "concrete", *AWKWARD])
def test_defaults_come_within_one_percent_of_least_squares(name, layout):
    X, y = AWKWARD[name](*plain()) if name in AWKWARD else real_table(name)
    model = GradientDescentRegressor(random_state=0).fit(layout(X), y)
    mse = np.mean((model.predict(layout(X)) - y) ** 2)
    assert mse <= 1.01 * best_mse(X, y)
    assert_allclose(model.history(layout(X), y)["mse"].iloc[-1], mse, rtol=1e-6)
    assert_allclose(least_squares(model.prepare(layout(X), y)).value, best_mse(X, y), rtol=1e-6)


@layouts
@pytest.mark.parametrize("columns", [120, 600])
def test_more_columns_than_rows(layout, columns):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(40, columns)), random.normal(size=40)
    assert GradientDescentRegressor(lam=0, random_state=0).fit(layout(X), y).score(layout(X), y) > 0.9999


@layouts
@pytest.mark.parametrize(("rows", "columns", "noise"), [(30, 28, 1), (60, 40, 3), (40, 200, 1), (1200, 1000, 1.5)])
def test_on_few_rows_a_column_the_default_predicts_as_well_as_ridge(rows, columns, noise, layout):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows + 2000, 5)) @ random.normal(size=(5, columns))
    X += random.normal(size=X.shape)
    y = X @ random.normal(size=columns)
    y += noise * y.std() / 2 * random.normal(size=len(y))
    ridge = make_pipeline(StandardScaler(), RidgeCV(np.logspace(-3, 5, 25))).fit(X[:rows], y[:rows])
    model = GradientDescentRegressor(random_state=0).fit(layout(X[:rows]), y[:rows])
    assert model.lam_ > 0
    assert model.score(layout(X[rows:]), y[rows:]) >= ridge.score(X[rows:], y[rows:]) - 0.05


def test_auto_changes_nothing_once_the_iterations_are_set():
    X, y = plain(8)
    model = GradientDescentRegressor(iterations=50).fit(X, y)
    assert (model.lam_, model.sampling_, model.n_iter_, model.start_.any()) == (0, "random", 50, False)


def test_full_batch_reaches_the_certified_norris_coefficients():
    X, y, certified = nist("Norris")
    model = GradientDescentRegressor(batch_size=None).fit(X, y)
    assert_allclose([model.intercept_, *model.coef_], certified, rtol=1e-9)


def test_least_squares_reaches_the_certified_longley_coefficients():
    X, y, certified = nist("Longley")
    weights = least_squares(GradientDescentRegressor(standardize=False).prepare(X, y)).weights[0]
    assert_allclose(np.roll(weights, 1), certified, rtol=1e-9)


@diverges
@layouts
@pytest.mark.parametrize(("share", "status"), [(0.99, "finished"), (1.01, "diverged")])
def test_the_stability_limit(share, status, layout):
    X, y = plain(200)
    ones = np.c_[X, np.ones(200)]
    limit = 2 / np.linalg.eigvalsh(2 * ones.T @ ones / 200)[-1]
    model = GradientDescentRegressor(share * limit, None, 3000, "constant", standardize=False).fit(layout(X), y)
    losses = model.history(layout(X), y)["mse"]
    assert model.status_ == status
    assert model.stability_limit(model.prepare(layout(X), y)) == pytest.approx(limit)
    if status == "finished":
        assert losses.iloc[-1] == pytest.approx(best_mse(X, y))
    else:
        assert losses.index[-1] == model.n_iter_ < 3000
        assert losses.iloc[-2] <= 1e6 * losses.iloc[0] < losses.iloc[-1] < np.inf


@diverges
@layouts
@pytest.mark.parametrize("rate", [1e5, 1e150, 1e308])
@pytest.mark.parametrize("iterations", [1, 50])
def test_an_absurd_rate_keeps_a_finite_history(rate, iterations, layout):
    X, y = plain(50)
    model = GradientDescentRegressor(rate, 1, iterations, random_state=0).fit(layout(X), y)
    assert model.status_ == "diverged"
    assert np.isfinite(model.history(X, y)["mse"]).all()


def test_the_stop_rule_watches_the_gradient_not_the_step():
    X, y = plain()
    settled = GradientDescentRegressor(0.1, None, 5000, "constant", tolerance=1e-6).fit(X, y)
    crawling = GradientDescentRegressor(1e-12, None, 500, "constant", tolerance=1e-6).fit(X, y)
    assert (settled.status_, crawling.status_) == ("settled", "finished")
    assert settled.n_iter_ < 100
    assert np.mean((settled.predict(X) - y) ** 2) == pytest.approx(best_mse(X, y))


def test_a_seed_fixes_the_start_and_more_iterations_extend_the_run():
    X, y = plain()
    short, long, faster = (
        GradientDescentRegressor(rate, 4, T, "constant", "random", random_state=5).fit(X, y)
        for rate, T in [(0.01, 50), (0.01, 100), (0.02, 50)]
    )
    assert (short.run_.weights == long.run_.weights[:51]).all()
    assert (short.start_ == faster.start_).all()
    assert (short.batch(9) == faster.batch(9)).all()


def test_a_given_start_is_in_the_callers_units():
    X, y = plain()
    model = GradientDescentRegressor(init=([1, 2, 3, 4, 5], 7), iterations=1).fit(X * 9 + 3, y)
    assert model.history(X, y)["mse"][0] == pytest.approx(np.mean((X @ [1, 2, 3, 4, 5] + 7 - y) ** 2))


def test_wide_sparse_data_stays_sparse():
    X = sparse.random_array((20_000, 200_000), density=5e-5, rng=0, format="csr") * 50
    y = np.random.default_rng(0).normal(size=20_000)
    tracemalloc.start()
    GradientDescentRegressor(iterations=100, checkpoints=5).fit(X, y).history(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6  # a dense copy would take 32 GB


@pytest.mark.parametrize(("rows", "columns", "least"), [(100, 100, 0.85), (7000, 301, 0.85)])
def test_defaults_descend_a_long_valley(rows, columns, least):
    random = np.random.default_rng(0)
    X = random.normal(size=(2 * rows, columns)).cumsum(axis=1) + 30 * random.normal(size=(2 * rows, 1))
    y = X[:, 40] - 2 * X[:, 50] + X[:, 60] + 0.3 * random.normal(size=2 * rows)
    assert GradientDescentRegressor(random_state=0).fit(X[:rows], y[:rows]).score(X[rows:], y[rows:]) > least


@pytest.mark.parametrize("rule", ["adagrad", "rmsprop", "adam"])
def test_an_adaptive_rule_s_automatic_rate_reaches_a_distant_intercept(rule):
    X, y = plain()
    assert GradientDescentRegressor(rule=rule, iterations=1000, random_state=0).fit(X, y + 100).score(X, y + 100) > 0.97


@pytest.mark.parametrize("loss", ["huber", "absolute"])
def test_a_robust_loss_shrugs_off_a_wild_target_and_copes_with_a_constant_one(loss):
    X, y = plain(500)
    model = GradientDescentRegressor(loss=loss, random_state=0)
    assert model.fit(X, np.r_[1e7, y[1:]]).score(X, y) > 0.97
    assert_allclose(model.fit(X, np.full(500, 0.1)).predict(X), 0.1)


def test_a_penalty_means_the_same_on_a_problem_that_another_estimator_whitened():
    x = np.random.default_rng(0).uniform(0, 10, (200, 1))
    X, y = x ** np.arange(1, 7), np.sin(x[:, 0])
    shared, ridge = GradientDescentRegressor().prepare(X, y), GradientDescentRegressor(lam=0.1, random_state=0)
    assert shared.scaling.rotation is not None
    alone = ridge.fit(X, y).predict(X), ridge.optimum(ridge.prepare(X, y)).value
    assert_allclose(ridge.fit_problem(shared).predict(X), alone[0], atol=1e-6)
    assert ridge.optimum(shared).value == pytest.approx(alone[1])

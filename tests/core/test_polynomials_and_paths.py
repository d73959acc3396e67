import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.linear_model import Lasso, QuantileRegressor, Ridge

from sgd_core import GradientDescentRegressor, generate
from sgd_core.losses import ABSOLUTE
from sgd_core.penalties import L1
from sgd_core.problems.objective import Objective
from sgd_core.theory.lambda_path import lambda_path


@pytest.mark.parametrize("layout", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("degree", [2, 5, 12])
def test_a_polynomial_agrees_with_numpy_s_even_far_from_zero(degree, layout):
    data = generate("wave")
    years, new = data.X_train + 2000, data.X_test + 2000
    model = GradientDescentRegressor(0.4, None, 100, standardize="whiten", degree=degree).fit(
        layout(years), data.y_train
    )
    theirs = Polynomial.fit(years[:, 0], data.y_train, degree)  # which also maps x onto −1 to 1
    assert_allclose([model.intercept_, *model.coef_], theirs.coef, atol=1e-4)
    assert_allclose(model.predict(layout(new)), theirs(new[:, 0]), atol=1e-6)
    assert model.history(new, data.y_test)["mse"].iloc[-1] == pytest.approx(
        np.mean((theirs(new[:, 0]) - data.y_test) ** 2)
    )


def test_a_polynomial_works_with_the_defaults_and_in_a_stream():
    data = generate("wave", rows=2000)
    X, y, streamed = data.X_train, data.y_train, GradientDescentRegressor(degree=3, random_state=0)
    for _ in range(5):
        streamed.partial_fit(X, y)
    assert GradientDescentRegressor(degree=5, random_state=0).fit(X, y).score(data.X_test, data.y_test) > 0.85
    assert streamed.score(data.X_test, data.y_test) > 0.8


@pytest.mark.parametrize(
    ("objective", "peer"),
    [
        (Objective(), lambda lam, n: Ridge(lam * n / 2)),
        (Objective(penalty=L1), lambda lam, n: Lasso(lam / 2, tol=1e-12)),
        (Objective(ABSOLUTE, L1), lambda lam, n: QuantileRegressor(alpha=lam / 2)),
    ],
)
def test_the_path_of_lambda_agrees_with_scikit_learn(objective, peer):
    data, lams = generate("three_matter", rows=100), [0.01, 0.2, 1.5, 9]
    problem = GradientDescentRegressor(standardize=True).prepare(data.X_train, data.y_train)
    theirs = np.array([peer(lam, problem.n_rows).fit(problem.X, problem.y).coef_ for lam in lams])
    ours = lambda_path(problem, objective, lams)
    assert_allclose(ours, theirs, atol=1e-6)
    assert ((ours == 0) == (np.abs(theirs) < 1e-10)).all()

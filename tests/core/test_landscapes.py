import numpy as np
import pytest
from scipy.optimize import approx_fprime

from sgd_core import GradientDescentRegressor
from sgd_core.landscapes import LANDSCAPES, walk


@pytest.mark.parametrize("name", LANDSCAPES)
def test_gradients_agree_with_finite_differences(name):
    shape = LANDSCAPES[name]
    for point in np.random.default_rng(0).uniform(-2, 2, (20, len(shape.box))):
        np.testing.assert_allclose(shape.gradient(point), approx_fprime(point, shape.height), atol=1e-5, rtol=1e-5)


def test_every_minimum_is_found():
    counts = {name: len(shape.minima) for name, shape in LANDSCAPES.items()}
    assert counts == {
        "bowl": 1,
        "wells": 2,
        "ripples": 5,
        "plateau": 1,
        "valley": 1,
        "rosenbrock": 1,
        "saddle": 2,
        "pits": 3,
    }
    np.testing.assert_allclose(LANDSCAPES["wells"].minima.ravel(), np.sort(np.roots([1, 0, -2, 0.5]))[::2], atol=1e-6)


@pytest.mark.parametrize("rate", [0.1, 0.9, 1.05])
def test_a_walk_down_the_bowl_is_a_geometric_series(rate):
    path = walk(LANDSCAPES["bowl"], (3,), rate, 20)[0]
    np.testing.assert_allclose(path.ravel(), 3 * (1 - 2 * rate) ** np.arange(21))


@pytest.mark.parametrize("rule", ["sgd", "nesterov", "adagrad", "rmsprop", "adam"])
def test_a_walk_takes_the_same_steps_as_training(rule):
    """With x = ±1 and y = 0, the mean squared error is w² + b², so each weight walks down the bowl."""
    model = GradientDescentRegressor(0.1, None, 30, "constant", (4, 0), momentum=0.5, rule=rule).fit(
        [[-1], [1]], [0, 0]
    )
    path, _ = walk(LANDSCAPES["bowl"], (4.0,), 0.1, 30, momentum=0.5, rule=rule)
    np.testing.assert_allclose(model.run_.weights[:, 0, 0], path[:, 0], atol=1e-12)

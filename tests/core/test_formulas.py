import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from sgd_core.formulas import landscape
from sgd_core.landscapes import walk

X, Y = 0.7, -1.3


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x^2", X**2),
        ("-x**2", -(X**2)),
        ("f(x, y) = X² + 3Y³", X**2 + 3 * Y**3),
        ("y = 2x^2 − 3x", 2 * X**2 - 3 * X),
        ("2^3^x", 2 ** (3**X)),
        ("x^2y", X**2 * Y),
        ("e^-x^2", math.exp(-(X**2))),
        ("1/2x - 1 - y/2/4", X / 2 - 1 - Y / 8),
        ("0,5 × (x - 1)(y + 2)", 0.5 * (X - 1) * (Y + 2)),
        ("|x - abs(y)|", abs(X - abs(Y))),
        ("x^2 + 2|x| - 3|y - 1|", X**2 + 2 * abs(X) - 3 * abs(Y - 1)),
        ("sin(πx)cos(y)^2 + tanh(x)/tan(y)", math.sin(math.pi * X) * math.cos(Y) ** 2 + math.tanh(X) / math.tan(Y)),
        ("x ln(x) + sqrt(x^2 + y^2) + 1e-2exp(y)", X * math.log(X) + math.hypot(X, Y) + 0.01 * math.exp(Y)),
    ],
)
def test_a_formula_means_what_people_mean_and_has_that_gradient(text, value):
    shape = landscape(text)
    point = np.array([X, Y][: len(shape.box)])
    assert shape.height(point) == pytest.approx(value)
    np.testing.assert_allclose(shape.gradient(point), approx_fprime(point, shape.height), atol=1e-5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x + * 2", "x +  ▸*◂  2"),
        ("floor(x)", "▸floor◂"),
        ("x2", "x ▸2◂"),
        ("__import__('os').getcwd()", "▸__import__◂"),
        ("x.real", "▸.◂"),
        ("(x + 1", "leaves a bracket open"),
        ("x^", "ends too soon"),
        ("x^21", "powers of at most 20"),
        ("x + 9^9^9^9", "powers of at most 20"),
        ("x+" * 60 + "x", "at most 120 characters"),
        ("3", "with x in it"),
        ("sqrt(-1 - x^2)", "has values"),
    ],
)
def test_a_mistake_is_pointed_at(text, message):
    with pytest.raises(ValueError, match=r"^at? ") as error:
        landscape(text)
    assert message in str(error.value)


@given(st.lists(st.sampled_from([*"xy2-+*/^()|e. ²", "log(", "exp(", "sqrt(", "1e99", "0"]), max_size=12).map("".join))
def test_any_text_is_refused_or_can_be_walked(text):
    try:
        shape = landscape(text)
    except ValueError:
        return
    path = walk(shape, (1.5,) * len(shape.box), 0.1, 5, rule="adam")[0]
    assert np.isfinite(shape.height(path[1:].T)).all()


@pytest.mark.parametrize(
    ("text", "minima"),
    [("x ln(x)", [1 / math.e]), ("|x - 1|", [1]), ("x^4", [0]), ("x^3", []), ("1/x", []), ("log(x^2)", []), ("xy", [])],
)
def test_corners_and_flat_bottoms_are_minima_but_poles_and_edges_are_not(text, minima):
    assert landscape(text).minima.ravel() == pytest.approx(minima, abs=1e-3)

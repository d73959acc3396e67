"""This step, pins, averages and presenter mode. Each step is redone by hand from the numbers on the page."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.lab.pages import View, Visit


def table_rows(visit):
    rows = re.findall(r"<tr>(<td.*?)</tr>", visit.tables.replace("−", "-"))
    return [re.findall(r"<td.*?>(.*?)</td>", row) for row in rows]


def numbers(latex):
    return [float(text) for text in re.findall(r"-?\d+\.?\d*", latex.replace(r"\,", ""))]


@pytest.mark.parametrize(("at", "momentum"), [(1, 0), (7, 0.5), (54_321, 0.5)])
def test_a_regression_step_can_be_redone_by_hand(at, momentum):
    visit = Visit("regression", k=4, iterations=100_000, schedule="linear", momentum=momentum, at=at, tab="step")
    assert f"Step {at:,} " in visit.tables
    _, x, y, _, shown_residuals = np.array(table_rows(visit), float).T
    updates = [numbers(line.split("=", 1)[1]) for line in visit.equations[2:]]
    w, b, rate = updates[0][0], updates[1][0], 0.03 * (1 - (at - 1) / 100_000)
    e = y - w * x - b
    assert_allclose(shown_residuals, e, atol=0.02)
    for shown, gradient in zip(updates, (-2 / 4 * e @ x, -2 / 4 * e.sum()), strict=True):
        assert shown[1:3] == pytest.approx([rate, gradient], rel=2e-3, abs=0.03 * (at > 7))
        carried = momentum * shown[-2] if momentum else 0
        assert shown[-1] == pytest.approx(shown[0] - rate * gradient + carried, abs=0.011)
    frame = list(visit.curve("loss", "training", "x")).index(at)
    drawn = [visit.curve("path", "this run", axis)[frame] for axis in "xy"]
    assert_allclose([shown[-1] for shown in updates], drawn, rtol=1e-3)


@pytest.mark.parametrize("at", [1, 2, 9, 777])
def test_a_pegasos_step_can_be_redone_by_hand(at):
    visit = Visit("pegasos", k=5, lam=0.05, iterations=5000, at=at, tab="step")
    rows = table_rows(visit)
    cells = np.array([row[1:4] for row in rows], float)
    X, y = np.c_[cells[:, :2], np.ones(5)], cells[:, 2]
    before, shrunk, pull, added, after = map(numbers, re.findall(r"\(([-\d.]+,\\ [^()]*)\)", visit.latex))
    violates = y * (X @ before) < 1
    assert [row[-1] == "yes" for row in rows] == violates.tolist()
    w = (1 - 1 / at) * np.array(before)
    assert_allclose(shrunk, w, atol=2e-3)
    assert_allclose(pull, y[violates] @ X[violates], atol=2e-3)
    w += y[violates] @ X[violates] / (0.05 * at * 5)
    assert_allclose(added, w, rtol=2e-3, atol=5e-3)
    w *= min(1, 0.05**-0.5 / np.linalg.norm(w))
    assert_allclose(after, w, atol=3e-3)
    drawn = [visit.curve("arrows", "after", axis)[0] for axis in "xy"]
    assert np.hypot(*drawn) == pytest.approx(np.linalg.norm(w), abs=3e-3)
    assert visit.curve("arrows", "the ball, ‖w‖ = 1/√λ", "x")[0] == pytest.approx(0.05**-0.5)


@pytest.mark.parametrize("link", [{"dataset": "corpus"}, {"dataset": "penguins"}, {"dataset": "xor"}])
def test_wide_many_class_and_kernel_steps_are_shown(link):
    visit = Visit("pegasos", at=3, tab="step", **link)
    assert "Step 3 looks at a batch" in visit.tables
    assert r"\lambda t" in visit.latex


@pytest.mark.parametrize(
    ("page", "change", "chart", "curve", "label"),
    [
        ("regression", {"rate": 0.2}, "loss", "training", "pinned: rate 0.03"),
        ("pegasos", {"kernel": "on"}, "objective", "this run", "pinned: kernel off"),
        ("gradient-descent", {"start": 2}, "height", "this run", "pinned: start -4.5"),
    ],
)
def test_a_pin_keeps_the_run_and_travels_in_the_link(page, change, chart, curve, label):
    visit = Visit(page)
    pinned = visit.curve(chart, curve)
    shared = Visit(page, **visit.click("Pin this run").move(**change).link)
    assert_allclose(shared.curve(chart, label), pinned)
    assert "pin" not in shared.click("Unpin").link


@pytest.mark.parametrize(
    ("page", "chart", "curve"), [("regression", "loss", "training"), ("pegasos", "objective", "this run")]
)
def test_the_average_stands_beside_the_last_iterate(page, chart, curve):
    plain, both = (View(page, k=1, iterations=5000, average=average) for average in ("off", "on"))
    assert_allclose(both.curve(chart, curve), plain.curve(chart, curve))
    assert both.curve(chart, "its average")[-30:].std() < both.curve(chart, curve)[-30:].std()


def test_kernel_widths_can_be_compared():
    visit = Visit("compare", model="pegasos", dataset="rings", vary="width", values="0.5,50")
    assert visit.curve("error", "width 0.5")[-1] < 0.03 < 0.3 < visit.curve("error", "width 50")[-1]


def test_too_many_rows_for_a_kernel_is_a_message():
    assert "at most 3,000 training rows" in View("pegasos", dataset="moons", rows=10_000).verdict


def test_descent_takes_over_from_the_line_fitted_by_hand():
    visit = Visit("regression", hand="on").move(slope=1, intercept=3)
    loss = np.mean((visit.curve("fit", "data") - visit.curve("fit", "data", "x") - 3) ** 2)
    assert f"{loss:.4g}" in visit.verdict
    assert visit.click("Let descent take over from here").curve("loss", "training")[0] == pytest.approx(loss)


@pytest.mark.parametrize("page", ["regression", "pegasos"])
def test_too_few_drawn_points_ask_for_more(page):
    assert Visit(page, dataset="drawn", points="1_1_A").verdict.startswith("Draw some data")
    assert "at most 100 points" in Visit(page, dataset="drawn", points="~".join(["1_1_A"] * 101)).notices


def test_a_dropped_pin_no_longer_says_unpin():
    visit = Visit("regression", dataset="drawn").click("Pin this run").click("Clear")
    assert "pin" not in visit.link
    assert "Pin this run" in [button.label for button in visit.app.button]


def test_undo_takes_back_one_gesture_at_a_time():
    visit = Visit("pegasos", dataset="drawn", points="1_1_A~2_2_B")
    clicks = [{"x": 3, "y": 3, "point": None}, *({"x": x, "y": 0, "point": "0", "drag": 7} for x in (-1, -2))]
    for click in clicks:
        visit.visitor.click("pegasos", {"chart": "boundary"} | click)
    assert visit.run().link["points"] == "-2_0_A~2_2_B~3_3_A"
    drawings = [visit.click(label).link.get("points") for label in ("Clear", "Undo", "Undo", "Undo")]
    assert drawings == ["", "-2_0_A~2_2_B~3_3_A", "1_1_A~2_2_B~3_3_A", "1_1_A~2_2_B"]


@pytest.mark.parametrize("loss", ["huber", "absolute"])
def test_a_step_by_another_loss_and_rule_can_be_redone_by_hand(loss):
    visit = Visit("regression", k=4, loss=loss, rule="adagrad", rate=0.5, at=1, tab="step")
    _, x, y, scores, shown_slopes = np.array(table_rows(visit), float).T
    e = y - scores
    slopes = -np.sign(e) if loss == "absolute" else -np.clip(e, -1, 1)
    assert_allclose(shown_slopes, slopes, atol=0.011)
    gradient, (_, before, move, after, size) = numbers(visit.equations[1])[-1], numbers(visit.equations[-2])
    assert gradient == pytest.approx(slopes @ x / 4, abs=5e-3)
    assert (move, after, size) == pytest.approx((-0.5 * np.sign(gradient), before + move, 0.5 / abs(gradient)), 2e-3)

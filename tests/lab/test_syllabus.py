"""Each loss, rule, penalty, sampling, polynomial, race and typed function, in every part of the app."""

import base64
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import Lasso, Perceptron

from sgd_lab.settings import pins
from sgd_lab.text import number
from sgd_lab.views import training
from sgd_lab.views.exports.script import of_a_walk, script
from tests.lab.pages import View, Visit
from tests.lab.test_classroom import numbers, table_rows

METHODS = [
    ("regression", {"loss": "huber", "rule": "adam", "sampling": "shuffled", "epochs": 7}),
    ("regression", {"rule": "nesterov", "lam": 0.5}),
    ("regression", {"dataset": "three_matter", "penalty": "l1"}),
    ("regression", {"dataset": "wave", "degree": 7}),
    ("regression", {"dataset": "wave", "penalty": "l2", "loss": "absolute"}),
    ("regression", {"dataset": "drawn", "degree": 4}),
    ("regression", {"race": "adam,sgd,nesterov", "rates": "adam:0.5,sgd:0.1"}),
    ("pegasos", {"loss": "logistic", "sampling": "in_order", "epochs": 2.5}),
    ("pegasos", {"loss": "perceptron", "average": "on"}),
    ("pegasos", {"dataset": "penguins", "loss": "logistic", "rule": "rmsprop"}),
    ("pegasos", {"dataset": "moons", "sampling": "shuffled", "epochs": 20}),
]
ANOTHER = {"regression": {"loss": "squared", "rule": "adagrad", "degree": 2, "penalty": "l1", "race": ""}}
ANOTHER["pegasos"] = {"loss": "hinge", "rule": "nesterov", "kernel": "off"}


def frames(trace, axis):
    array = trace["frames"][axis]
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]).reshape(
        int(array["shape"].split(",")[0]), -1
    )


def holds(trace, points):
    """Whether each point is inside the last frame's polygons, by the crossings of a ray."""
    x, y = (frames(trace, axis)[-1][:, None] for axis in "xy")
    with np.errstate(all="ignore"):
        crossing = x[:-1] + (points[:, 1] - y[:-1]) / (y[1:] - y[:-1]) * (x[1:] - x[:-1])
    return (((y[:-1] > points[:, 1]) != (y[1:] > points[:, 1])) & (crossing > points[:, 0])).sum(axis=0) % 2 == 1


def arrival(iterations, gaps):
    return next(t for j, t in enumerate(iterations) if gaps[j] <= 1 and gaps[j:].max() <= 5)


@pytest.mark.parametrize(("page", "link"), METHODS)
def test_its_link_its_pin_and_its_script_repeat_a_run(page, link):
    view = View(page, **link)
    view.check_figures()
    run = view.trained
    assert not view.notices
    assert View(page, **view.link).charts == view.charts

    exported = {}
    exec(script(view.settings, view.now.workspace, run), exported)
    assert_allclose(exported["model"].run_.result, run.estimator.run_.result)

    view.visitor.change(page, pins.toggled)
    moved = View(page, **view.move(**ANOTHER[page], epochs=0, sampling="random").link)
    [ghost] = training.ghosts(moved.now)
    assert_allclose(ghost.run.estimator.run_.result, run.estimator.run_.result)


@pytest.mark.parametrize("rule", ["sgd", "nesterov", "adagrad", "rmsprop", "adam"])
@pytest.mark.parametrize(
    ("page", "loss"),
    [("regression", "squared"), ("regression", "huber"), ("pegasos", "hinge"), ("pegasos", "logistic")],
)
def test_every_rule_opens_on_a_rate_that_converges(page, loss, rule):
    assert View(page, loss=loss, rule=rule).title == "Converged"


def test_epochs_set_the_length_and_the_axis():
    view = View("regression", epochs=4, k=25)
    assert (view.trained.iterations[-1], view.curve("loss", "training", "x")[-1]) == (36, 4)
    assert [slider["key"] for slider in view.scene["sliders"]] == ["rate", "k", "epochs"]
    equal_work = View("compare", vary="k", values="5,45", epochs=3, x="epochs")
    assert [equal_work.curve("mse", name, "x")[-1] for name in ("K = 5", "K = 45")] == [3, 3]


def test_the_perceptron_is_one_choice_away_and_is_scikit_learn_s():
    visit = Visit("pegasos").set("selectbox", "Loss", "perceptron").move(sampling="in_order", epochs=3)
    rows = visit.trained.rows.train
    theirs = Perceptron(max_iter=3, tol=None, shuffle=False).fit(rows.X, rows.targets[0])
    assert_allclose(visit.trained.estimator.run_.result[-1, 0], [*theirs.coef_[0], *theirs.intercept_])
    assert [slider["key"] for slider in visit.scene["sliders"]] == ["rate", "k", "epochs"]
    assert visit.set("selectbox", "Loss", "hinge").settings["rule"] == "pegasos"


@pytest.mark.parametrize(
    "link", [{}, {"dataset": "penguins"}, {"dataset": "moons"}, {"dataset": "penguins", "kernel": "on"}]
)
def test_the_shaded_regions_are_those_that_decide_the_prediction(link):
    view = View("pegasos", **link)
    X, model = view.trained.data.X_train, view.trained.estimator
    points = np.random.default_rng(0).uniform(X.min(axis=0), X.max(axis=0), (500, 2))
    shaded = [trace for trace in view.charts["boundary"]["traces"] if trace.get("fill")]
    regions = [trace for trace in shaded if trace.get("meta") != "margin"]
    for label, region in zip(model.classes_, regions, strict=True):
        assert np.mean(holds(region, points) == (model.predict(points) == label)) > 0.985  # a kernel's come from a grid
    for band in [trace for trace in shaded if trace not in regions]:
        assert np.mean(holds(band, points) == (np.abs(model.decision_function(points)) < 1)) > 0.985


def test_the_logistic_loss_shades_its_probabilities():
    view = View("pegasos", loss="logistic", rule="adam")
    points = np.random.default_rng(0).uniform(-3, 3, (500, 2))
    layers = sum(holds(trace, points) for trace in view.charts["boundary"]["traces"] if trace.get("fill"))
    assert (
        layers == np.digitize(view.trained.estimator.predict_proba(points).max(axis=1), [0.5, 0.75, 0.9, 0.99])
    ).all()


def test_the_batch_is_ringed_only_while_stepping():
    def last_rings(**link):
        traces = View("pegasos", **link).charts["boundary"]["traces"]
        return [np.isfinite(frames(trace, "x")[-2:]).sum(axis=1) for trace in traces if "passing" in trace]

    assert sum(last_rings()).tolist() == [16, 0]
    assert sum(last_rings(tab="step")).tolist() == [16, 16]


def test_the_weights_against_lambda_are_lasso_s():
    view = View("regression", dataset="three_matter", penalty="l1", lam=1)
    rows, lams, weights = view.trained.rows.train, view.curve("lambda", "x3", "x"), view.curve("lambda", "x3")
    assert_allclose(weights[::9], [Lasso(lam / 2).fit(rows.X, rows.y).coef_[2] for lam in lams[::9]], atol=1e-3)
    assert weights[-1] == 0
    assert "9 of the run's 12 end at exactly 0" in view.charts["lambda"]["title"]


def test_a_penalty_is_never_on_whitened_weights():
    view = View("regression", dataset="wave", standardize="whiten", lam=0.1)
    assert view.trained.estimator.scaling_.rotation is None
    assert "Whitening is off" in view.notices


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_a_penalised_step_can_be_redone_by_hand(penalty):
    visit = Visit("regression", k=4, penalty=penalty, lam=2, at=9, tab="step")
    _, x, _, _, e = np.array(table_rows(visit), float).T
    w, *_, after = numbers(visit.equations[2].split("=", 1)[1])
    moved = w - 0.03 * (-2 / 4 * e @ x + (2 * w if penalty == "l2" else 0))
    assert after == pytest.approx(moved - (0.06 * np.sign(moved) if penalty == "l1" else 0), abs=3e-3)


@pytest.mark.parametrize("rule", ["pegasos", "sgd"])
def test_a_logistic_step_shows_each_row_s_slope(rule):
    visit = Visit("pegasos", loss="logistic", rule=rule, k=9, at=5, tab="step")
    _, _, _, y, score, slopes = np.array(table_rows(visit), float).T
    assert len(y) == 9
    assert_allclose(slopes, -y * expit(-score if rule == "pegasos" else -y * score), atol=1e-3)


@pytest.mark.parametrize(
    ("page", "link", "parts"),
    [
        ("regression", {}, ["(z - y)^2$", r"w - r\,g"]),
        (
            "regression",
            {"loss": "absolute", "penalty": "l1", "rule": "adam"},
            ["|z - y|", r"\lambda\|w\|_1", "0.999^t"],
        ),
        ("pegasos", {"loss": "logistic"}, [r"\log(1 + e^{-yz})", r"\lambda t"]),
        ("pegasos", {"loss": "perceptron"}, [r"\max(0, -yz)$", r"w - r\,g"]),
        (
            "gradient-descent",
            {"function": "typed", "formula": "x^4/2", "momentum": 0.5},
            [r"\frac{{x}^{4}}{2}", r"\beta"],
        ),
    ],
)
def test_the_formulas_follow_the_choices(page, link, parts):
    [formulas] = [each.value for each in Visit(page, **link).app.markdown if "Minimise" in each.value]
    assert all(part in formulas for part in parts)


@pytest.mark.parametrize(("page", "chart"), [("regression", "loss"), ("gradient-descent", "height")])
def test_a_race_is_of_the_runs_that_each_rule_makes_alone(page, chart):
    link = {"seed": 3, "rate": 0.05, "k": 4, "noise": 1}
    race = View(page, race="sgd,nesterov,adam", **link)
    for rule, name in (("sgd", "Gradient descent"), ("nesterov", "Nesterov"), ("adam", "Adam")):
        alone = View(page, rule=rule, **link)
        assert_allclose(race.curve(chart, name), alone.curve(chart, "training" if page == "regression" else "this run"))


@pytest.mark.parametrize(
    ("page", "chart", "link"),
    [
        ("regression", "loss", {"race": "sgd,adagrad,adam"}),
        ("compare", "mse", {"vary": "rule", "values": "sgd,adagrad,adam"}),
        ("gradient-descent", "height", {"race": "sgd,adagrad,adam", "function": "valley", "iterations": 200}),
    ],
)
def test_one_click_makes_a_race_fair_and_the_verdict_reads_its_curves(page, chart, link):
    view = View(page, **link)
    [values] = view.cures.values()
    assert "Each has the best rate" in view.move(**values).verdict
    assert not View(page, **view.link).cures
    *names, target = view.names(chart)
    best = view.curve(chart, target)[0]
    goal = best + (0.004 if page == "gradient-descent" else 0.01 * best)
    arrivals = [
        arrival(view.curve(chart, name, "x"), (view.curve(chart, name) - best) / (goal - best)) for name in names
    ]
    assert list(map(int, re.findall(r"by (?:iteration )?(\d+)", view.verdict))) == sorted(arrivals)
    assert view.title.startswith(names[np.argmin(arrivals)].split(" (")[0])


def test_following_another_rule_leaves_the_race_as_it_was():
    for link in ({}, {"rates": "sgd:0.1,adam:0.5"}):
        visit = Visit("regression", race="sgd,adam", tab="step", **link)
        curves = {name: visit.curve("loss", name).tolist() for name in visit.names("loss")}
        visit.set("selectbox", "Rule", "adam")
        assert {name: visit.curve("loss", name).tolist() for name in visit.names("loss")} == curves
        assert "step size" in visit.latex


def test_the_scripts_repeat_a_race():
    view, exported = View("regression", race="sgd,nesterov", rates="nesterov:0.004"), {}
    exec(script(view.settings, view.now.workspace, view.trained), exported)
    data = exported["data"]
    theirs = exported["rivals"]["nesterov"].history(data.X_train, data.y_train)["mse"]
    assert_allclose(theirs, view.curve("loss", "Nesterov (r = 0.004)"))

    view = View("gradient-descent", function="typed", formula="x² + |y|", race="sgd,adam", noise=1)
    exec(of_a_walk(view.settings), exported)
    assert_allclose(exported["path"][:, 1], view.curve("function", "Adam"))


@pytest.mark.parametrize(
    ("formula", "link", "verdict"),
    [
        ("(x - 1)^2 + 3", {}, "Converged. It reached the lowest minimum in view at x = 1."),
        ("x^2/1000000", {}, "Stalled"),
        ("(x - 3)^2 + (y - 40)^2", {}, "Converged. It reached the lowest minimum in view at (3, 40)."),
        ("e^x", {"start": 5, "rate": 0.001}, "No minimum in view"),
        ("(x - 7)^2", {"rate": 1.1}, "Diverged"),
        ("1/(1 + exp(-10x))", {}, "No minimum in view"),
        ("x^x", {}, "Too slow"),
        ("x^3", {}, "No minimum in view"),
        ("x^3 - 3x", {"start": -2}, "Below every minimum in view"),
        ("log(x)", {}, "Off the function"),
        ("x^2", {"rate": 2}, "Diverged"),
        ("xy", {"race": "sgd,adam"}, "No finishing line"),
    ],
)
def test_the_verdict_claims_no_more_than_is_known_of_a_typed_function(formula, link, verdict):
    assert View("gradient-descent", function="typed", formula=formula, **link).verdict.startswith(verdict)


def test_a_mistyped_formula_stays_in_its_box_and_the_last_one_on_the_stage():
    visit = (
        Visit("gradient-descent", function="typed", formula="x^2")
        .move(rate=0.3)
        .set("text_input", "Formula", "x^2 + z")
    )
    assert "▸z◂" in visit.messages("error")
    assert (visit.value("text_input", "Formula"), visit.link["formula"], visit.link["rate"]) == (
        "x^2 + z",
        "x^2",
        "0.3",
    )
    assert not visit.set("text_input", "Formula", "x^2 + y").messages("error")
    assert "▸z◂" in View("gradient-descent", function="typed", formula="z").notices


def test_no_best_rate_wins_by_a_leap_off_the_chart():
    view = View("gradient-descent", function="valley", race="sgd,rmsprop")
    view.move(**next(iter(view.cures.values())))
    assert max(view.curve("height", name).max() for name in view.names("height")) < 100


def test_the_method_outlasts_a_change_of_data_and_goes_to_compare():
    visit = Visit("regression", loss="huber", race="adam,sgd", lam=0.01).set("selectbox", "Dataset", "outliers")
    assert [visit.link[key] for key in ("loss", "rule", "race")] == ["huber", "adam", "adam,sgd"]
    link = visit.go("compare").link
    assert [link[key] for key in ("dataset", "loss", "vary", "values")] == ["outliers", "huber", "rule", "adam,sgd"]


def test_compared_losses_each_get_a_rate_that_suits_them():
    gaps = [row[-3] for row in table_rows(Visit("compare", dataset="outliers", vary="loss"))]
    assert len(gaps) == 3
    assert all(float(gap.removesuffix("%")) < 1 for gap in gaps)


def test_switching_to_epochs_keeps_the_length():
    assert Visit("regression", k=45, iterations=60).unfold().set("toggle", "Epochs", True).link["epochs"] == "12"


def test_adam_s_step_can_be_redone_by_hand():
    visit = Visit("regression", rule="adam", rate=0.1, at=7, tab="step")
    m, s, before, move, after, size = numbers(visit.equations[-2])
    assert size == pytest.approx(0.1 / np.sqrt(s / (1 - 0.999**7)), 2e-3)
    assert (move, after) == pytest.approx((-size * m / (1 - 0.9**7), before + move), 2e-3)


@pytest.mark.parametrize(
    "link",
    [
        {"vary": "rule"},
        {"vary": "degree"},
        {"vary": "lam"},
        {"vary": "k", "lam": 0.02},
        {"model": "pegasos", "vary": "rule"},
    ],
)
def test_a_cell_of_the_heat_map_opens_its_own_run(link):
    view = View("compare", map="on", **link)
    cell = view.charts["map"]["traces"][0]["text"][3][2]
    opened = view.visitor.click("compare", {"chart": "map", "x": 2, "y": 3})
    run = View(opened.page, **view.visitor.snapshot(opened.page)[0].settings.link()).trained
    assert cell == (f"{run.test['error'][-1]:.1%}" if "%" in cell else number(run.test["mse"][-1]))


@pytest.mark.parametrize(
    ("link", "change", "label"),
    [
        ({"race": "sgd,nesterov"}, {"race": "", "momentum": 0.8, "rate": 0.02}, "β = 0"),
        ({}, {"epochs": 10}, "200 iterations"),
    ],
)
def test_a_pin_is_named_by_what_its_run_used(link, change, label):
    assert f"pinned: {label}" in Visit("regression", **link).click("Pin this run").move(**change).names("loss")


def test_each_rule_in_a_race_keeps_the_rate_that_it_was_given():
    visit = Visit("gradient-descent", race="sgd,adam", rates="sgd:0.1,adam:0.5").move(rate=0.3)
    visit.set("multiselect", "Race against", ["adam", "rmsprop"]).set("selectbox", "Rule", "adam").move(rate=0.7)
    assert visit.names("height")[:3] == ["Adam (r = 0.7)", "Gradient descent (r = 0.3)", "RMSProp (r = 0.3)"]


def test_too_many_rows_for_a_polynomial_is_a_message():
    assert "at most 100,000 training rows" in View("compare", rows=200_000, vary="degree").verdict


def test_a_link_needs_only_the_formula_and_drops_it_with_the_function():
    visit = Visit("gradient-descent", formula="(x - 1)^2")
    assert "at x = 1." in visit.verdict
    assert "formula" not in visit.set("selectbox", "Function", "bowl").link
    assert visit.set("selectbox", "Function", "typed").link["formula"] == "(x - 1)^2"


def test_a_link_can_average_the_last_half():
    visit = Visit("pegasos", average=0.5)
    path = visit.trained.estimator.run_
    assert visit.link["average"] == "0.5"
    assert_allclose(path.result[-1], path.weights[101:].mean(axis=0))

"""Each title against the curve on its own chart, and each cure against the run that its button gives."""

import re

import numpy as np
import pytest
from scipy.stats import spearmanr

from sgd_core import GradientDescentClassifier, generate
from sgd_core.landscapes import LANDSCAPES
from sgd_core.losses import LOSSES
from sgd_core.rules import RULES
from sgd_lab.views.verdicts.shapes import Curve
from tests.lab.pages import View

CHARTS = {
    "regression": ("loss", "training"),
    "pegasos": ("objective", "this run"),
    "gradient-descent": ("height", "this run"),
}


@pytest.mark.parametrize(
    ("page", "link", "verdict", "cure"),
    [
        (
            "regression",
            "rate=0.9&k=1&iterations=10",
            "Diverged. The training loss grew from 168 to 16,727,957",
            "K = 225",
        ),
        ("regression", "average=on&rate=0.003", "Too slow.*average's.*still falling.*too short", "rate 0.3"),
        ("regression", "rate=1.5", "Diverged.*too long", "rate 0.07"),
        ("regression", "dataset=penguins&rate=0.1&momentum=0.99", "Oscillating.*momentum", "β = 0"),
        ("regression", "dataset=outliers&rate=0.01&k=1&momentum=0.9", "At the noise floor", "K = 16"),
        ("regression", "dataset=outliers&rate=1.05&k=225&iterations=5&schedule=linear", "Converged", None),
        ("regression", "dataset=penguins&loss=absolute", "Too slow.*too short", "rate "),
        ("regression", "dataset=penguins&rule=adagrad", "Stalled.*too short", "rate 300"),
        ("regression", "dataset=auto_mpg&standardize=off&rate=1e-8", "Stalled", "Standardise on"),
        ("regression", "dataset=drawn&points=-1_1~-1_-1~1_1~1_-1&init=zeros&k=1", "At the noise floor", "K = 4"),
        ("regression", "rate=1.01&k=225&average=on", ".*The run itself ends at 447,892", "rate 0.5"),
        ("regression", "noise=0", r"Converged.*within [\d.]+ of the optimum", None),
        ("pegasos", "dataset=xor&kernel=off", "Converged.*always answering.*curved", "kernel on"),
        ("regression", "rate=0.15&k=1", "At the noise floor.*too noisy", "K = 16"),
        ("regression", "rate=0.995&k=999", "Oscillating.*to and fro.*too long", "rate 0.5"),
        ("regression", "schedule=inverse", "Too slow.*decays", "linear schedule"),
        ("regression", "dataset=penguins&standardize=off&rate=2e-5", ".*units", "Standardise on"),
        ("regression", "rate=0.1&k=999&stop=0.0001", "Converged.*stop rule fired", None),
        ("pegasos", "dataset=moons&lam=1e-5", "Too slow.*still falling.*more steps", "6,000 iterations"),
        ("pegasos", "dataset=rings&kernel=off", "A class is never predicted.*curved boundary", "kernel on"),
        ("pegasos", "dataset=off_origin&bias=off&lam=5", "A class is never predicted.*origin", "bias on"),
        ("pegasos", "dataset=breast_cancer&standardize=off", "Oscillating.*units", "Standardise on"),
        ("pegasos", "dataset=corpus", r"Too slow.*error is [\d.]+%\.$", None),
        ("gradient-descent", "function=plateau&rate=5", "Stalled.*stopped changing", "rate 1"),
        ("gradient-descent", "function=saddle&momentum=0.99", "Oscillating.*swings.*momentum", "β = 0.5"),
        ("gradient-descent", "function=saddle&start=-2,0", "Stalled", "noise 1"),
        ("gradient-descent", "rate=1", "Oscillating", "rate 0.5"),
        ("gradient-descent", "rate=1.05", "Diverged", "rate 0.5"),
        ("gradient-descent", "function=wells", "Stuck in a local minimum.*x = 1.27.*x = −1.53", "noise 8"),
        ("gradient-descent", "function=wells&start=-0.5", "Converged.*global minimum at x = −1.53", None),
        *(("gradient-descent", f"function={name}", "Converged", None) for name in ("bowl", "plateau", "saddle")),
        ("gradient-descent", "function=valley&surface=on", "Converged", None),
    ],
)
def test_a_known_case(page, link, verdict, cure):
    view = View(page, **dict(pair.split("=") for pair in link.split("&")))
    assert re.match(verdict, view.verdict)
    assert next(iter(view.cures)).startswith(f"Try {cure}") if cure else not view.cures
    view.check_figures()


def on_screen(view):
    """The curve that the verdict is about, and the level of the optimum."""
    chart, name = CHARTS[view.settings.page]
    name = "training, of the average" if view.settings.get("average") else name
    [level] = {"optimum", "best known", "global minimum"} & set(view.names(chart))
    return view.curve(chart, name, "x"), view.curve(chart, name), view.curve(chart, level)[0]


def fits(title, t, values, best, near):
    """Whether someone looking at the curve could agree with the title. It shares no code with the app's own test."""
    late = values[min(np.searchsorted(t, t[-1] / 2), max(len(t) - 6, 0)) :]
    goes_up, goes_down, gap = (np.diff(late) > 0).any(), (np.diff(late) < 0).any(), values[-1] - best
    has_arrived = np.abs(late - best).max() <= near
    order = spearmanr(np.arange(len(late)), late).statistic if np.ptp(late) and len(late) > 1 else 0
    return {
        "Converged": gap <= near,
        "Diverged": values[-1] > 10 * abs(values[0]) or len(values) < 3,
        "Too slow": not has_arrived and late[-1] < late[0] and order < 0,
        "Climbing": not has_arrived and late[-1] > late[0] and order > 0,
        "Stalled": gap > near and np.ptp(late) <= 0.1 * gap,
        "Rattling": not has_arrived and goes_up and goes_down and late.mean() < max(values[0], 1e3 * best, 30),
        "Oscillating": not has_arrived and goes_up and goes_down,
    }[title.replace("At the noise floor", "Rattling")]


def random_link(page, random):
    def one(*options):
        return options[random.integers(len(options))]

    def log(low, high):
        return float(f"{10 ** random.uniform(low, high):.1g}")

    link = {"iterations": one(1, 3, 10, 40, 200, 1000), "seed": random.integers(100)}
    descent = {"rule": one("sgd", *RULES), "momentum": one(0, 0, 0.5, 0.9, 0.99), "rate": log(-3.5, 0.7)}
    if page == "gradient-descent":
        return link | descent | {"function": one(*LANDSCAPES), "noise": one(0, 0, 0.5, 4)}
    link |= {"k": one(1, 4, 32, 1000), "average": one("off", "off", "on"), "standardize": one("on", "on", "off")}
    if page == "regression":
        losses = [name for name, loss in LOSSES.items() if loss.task == "regression"]
        data = {
            "dataset": one("line", "outliers", "scaled", "twenty", "auto_mpg", "drawn"),
            "loss": one("squared", *losses),
        }
        return link | descent | data | {"schedule": one("constant", "constant", "linear", "inverse", "inverse_sqrt")}
    data = {"dataset": one("blobs", "overlapping", "off_origin", "moons", "rings", "penguins"), "rows": 120}
    return link | data | {"lam": log(-6, 1), **{key: one("on", "off") for key in ("kernel", "bias", "projection")}}


def nearness(view, best):
    if view.settings.page == "regression":
        return max(0.01 * best, 1e-5 * np.var(view.trained.data.y_train))
    return max(0.02 * best, 0.001) if view.settings.page == "pegasos" else 0.004


def misclassified(run):
    """The mean of the classes' error rates."""
    X, y = run.data.X_train, run.data.y_train
    return np.mean([np.mean(run.estimator.predict(X[y == label]) != label) for label in set(y)])


@pytest.mark.parametrize("page", CHARTS)
@pytest.mark.parametrize("seed", range(60))
def test_the_title_fits_its_curve_and_each_cure_helps(page, seed):
    link = random_link(page, np.random.default_rng(seed))
    view = View(page, **link)
    t, values, best = on_screen(view)
    near = nearness(view, best)
    if view.title == "A class is never predicted":
        assert set(view.trained.estimator.predict(view.trained.data.X_train)) < set(view.trained.data.y_train)
    elif view.title == "Stuck in a local minimum":
        shape = LANDSCAPES[link["function"]]
        assert values[-1] - best > near > np.abs(shape.height(shape.minima.T) - values[-1]).min()
    elif "to and fro" in view.verdict:
        steps = np.diff(view.curve("function", "steps", "x")) if page == "gradient-descent" else None
        if page != "gradient-descent":
            steps = np.diff(view.trained.estimator.run_.result[len(t) // 2 - 1 :], axis=0)
        elif link["function"] in ("valley", "saddle", "pits"):
            steps = np.column_stack([steps, np.diff(view.curve("function", "steps"))])
        assert (np.minimum(steps.max(axis=0), -steps.min(axis=0)) > 0).any()
    else:
        assert fits(view.title, t, values, best, near), view.verdict

    for label, change in view.cures.items():
        assert all(view.link.get(key) != text for key, text in change.items())
        cured = View(page, **link).move(**change)
        assert not cured.notices
        _, new_values, new_best = on_screen(cured)
        if "training error" in label:
            assert f"{cured.trained.train['error'][-1]:.1%} training error" in label
            assert misclassified(cured.trained) < misclassified(view.trained)
        else:
            gap = (new_values[-1] - new_best) / nearness(cured, new_best)
            assert cured.title == "Converged" or gap < (values[-1] - best) / near / 2 or view.title == "Diverged"
            assert label.split(": ")[1].replace("reaches", "reached") in cured.verdict or "Stuck" in cured.title


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("loss", [name for name, loss in LOSSES.items() if loss.task == "classification"])
def test_the_shapes_serve_a_classifier_s_losses_too(loss, rule):
    data = generate("overlapping")
    for rate in (1e-3, 0.1, 3):
        model = GradientDescentClassifier(
            rate, 4, 200, "constant", "random", random_state=0, loss=loss, rule=rule, lam=0.01
        )
        values = model.fit(data.X_train, data.y_train).history(data.X_train, data.y_train)["objective"]
        t, best = values.index.to_numpy(), model.optimum(model.prepare(data.X_train, data.y_train)).value
        near = max(0.02 * best, 0.001)
        curve = Curve(t, values.to_numpy(), best, "optimum", near, 1, is_noisy=True, doubles_back=False, blew_up=False)
        assert fits(curve.shape.title, t, values.to_numpy(), best, near)

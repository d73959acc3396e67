"""Each title against the curve on its own chart, and each cure against the run that its button gives."""

import re

import numpy as np
import pytest
from scipy.stats import spearmanr

from sgd_core.landscapes import LANDSCAPES
from sgd_core.losses import LOSSES
from sgd_core.rules import RULES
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
        ("regression", "dataset=outliers", "Converged.*Those few pull the fit", "Huber loss"),
        ("regression", "dataset=sorted&sampling=in_order&k=1&rate=0.01&epochs=6", "Rattling.*order", "Shuffled rows"),
        ("regression", "epochs=3", "Too slow.*more steps", "9 epochs"),
        ("pegasos", "loss=perceptron&iterations=3000", "Still making.*No line separates", "averaging on"),
        ("pegasos", "loss=perceptron&dataset=blobs&noise=0.6", "No mistakes left.*by iteration 146", None),
        ("regression", "dataset=penguins&loss=absolute&rate=0.03", "Too slow.*too short", "rate "),
        ("regression", "dataset=penguins&rule=adagrad&rate=0.03", "Stalled.*too short", "rate 300"),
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
    name = "its average" if view.settings.get("average") else name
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
        return link | descent | {"function": one(*LANDSCAPES), "log": "off", "noise": one(0, 0, 0.5, 4)}
    link |= {"k": one(1, 4, 32, 1000), "average": one("off", "off", "on"), "standardize": one("on", "on", "off")}
    link["sampling"] = one("random", "random", "shuffled", "in_order")
    if page == "regression":
        losses = [name for name, loss in LOSSES.items() if loss.task == "regression"]
        data = {
            "dataset": one("line", "outliers", "sorted", "wave", "scaled", "twenty", "auto_mpg", "drawn"),
            "penalty": one("none", "none", "l2", "l1"),
            "loss": one("squared", *losses),
        }
        return link | descent | data | {"schedule": one("constant", "constant", "linear", "inverse", "inverse_sqrt")}
    data = {"dataset": one("blobs", "overlapping", "off_origin", "moons", "rings", "penguins"), "rows": 120}
    data |= one({}, descent) | {"loss": one("hinge", "logistic")}
    return link | data | {"lam": log(-6, 1), **{key: one("on", "off") for key in ("kernel", "bias", "projection")}}


def nearness(view, best):
    if view.settings.page == "regression":
        return max(0.01 * best, 1e-5 * np.var(view.trained.data.y_train))
    return max(0.02 * best, 0.001) if view.settings.page == "pegasos" else 0.004


def misclassified(run):
    """The mean of the classes' error rates."""
    X, y = run.data.X_train, run.data.y_train
    return np.mean([np.mean(run.estimator.predict(X[y == label]) != label) for label in set(y)])


def typical_miss(run):
    return np.median(np.abs(run.estimator.predict(run.data.X_train) - run.data.y_train))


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
        steps = np.diff(view.curve("function", "this run", "x")) if page == "gradient-descent" else None
        if page != "gradient-descent":
            steps = np.diff(view.trained.estimator.run_.result[len(t) // 2 - 1 :], axis=0)
        elif link["function"] in ("valley", "rosenbrock", "saddle", "pits"):
            steps = np.column_stack([steps, np.diff(view.curve("function", "this run"))])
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
        elif "typical miss" in label:
            assert f"typical miss of {typical_miss(cured.trained):.2g}" in label or typical_miss(cured.trained) > 99
            assert typical_miss(cured.trained) < typical_miss(view.trained)
        else:
            gap = (new_values[-1] - new_best) / nearness(cured, new_best)
            assert cured.title == "Converged" or gap < (values[-1] - best) / near / 2 or view.title == "Diverged"
            assert label.split(": ")[1].replace("reaches", "reached") in cured.verdict or "Stuck" in cured.title

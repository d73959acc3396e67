"""The one specification of each setting. Controls, links, pins, Reset and Compare all follow from it."""

from dataclasses import replace
from typing import Any

from sgd_core.data import rcv1
from sgd_core.data.dataset import Task
from sgd_core.data.generators import GENERATORS
from sgd_core.landscapes import LANDSCAPES
from sgd_core.limits import MAX_CLASSES, MAX_KERNEL_ROWS
from sgd_core.losses import LOSSES
from sgd_core.rules import RULES
from sgd_lab.settings.datasets import FIRST_DATASET, titles
from sgd_lab.settings.kinds import Choice, Flag, Number, Points, Position, Setting, Several, Word
from sgd_lab.settings.stops import even_stops, log_stops

Table = dict[str, Setting]  # by the setting's key in a link

MAX_ITERATIONS = 100_000
TABS = {"results": "Results", "step": "This step", "predict": "Predict", "download": "Download"}

# What suits one dataset may diverge on the next, so most settings follow the data.
_DATASET = ("model", "dataset", "function")
_FEATURES = (*_DATASET, "features")
_MAIN_SLIDER: dict[str, Any] = {"place": "stage", "follows": _FEATURES, "in_link": "always"}


def _has_one_line(settings: Any) -> bool:
    """Each line is then a point in a round or oval bowl."""
    return settings.n_features == 1 and settings["loss"] == "squared"


def _is_linear(settings: Any) -> bool:
    return not settings["kernel"] and settings.get("vary") != "width"


# fmt: off
def _data(task: Task) -> Table:
    return {
        "dataset": Choice(
            "Dataset", FIRST_DATASET[task], options=titles(task), about="data", follows=("model",), in_link="always",
            place="top", is_offered=lambda name: name != "rcv1" or rcv1.is_fetched()),
        "rows": Number(
            "Rows", 300, "A quarter of them are held out for testing.", low=8, high=1_400_000, whole=True,
            stops=(20, 50, 100, 300, 1_000, 3_000, 10_000, 100_000, 1_000_000),
            about="data", applies=lambda settings: settings["dataset"] in GENERATORS),
        "noise": Number(
            "Noise", 1.0, "How far points stray from the pattern.", low=0, high=3, stops=even_stops(0, 3, 0.1),
            about="data", applies=lambda settings: settings["dataset"] in GENERATORS),
        "features": Several(
            "Features", (), "The columns that the model may use. With none chosen, it uses all of them.",
            item=Number("", 1, low=1, high=5_000_000, whole=True), most=200, about="data", follows=_DATASET),
        "points": Points("Drawn points", (), about="data", place="stage", follows=("model",)),
    }


_RATE = Number(
    "Learning rate", 0.03, "The size of a step. Too small creeps; too large overshoots the minimum and can diverge.",
    low=1e-30, high=1e6, short="rate {}", compared=(), **_MAIN_SLIDER)
_K = Number(
    "Batch size K", 32, "The rows that each step looks at. Few rows make a step cheap, but its direction noisy.",
    low=1, high=100_000_000, whole=True, short="K = {}", compared=(), **_MAIN_SLIDER)
_ITERATIONS = Number(
    "Iterations", 200, "The number of steps taken.", low=1, high=MAX_ITERATIONS, whole=True,
    stops=log_stops(1, MAX_ITERATIONS, whole=True), short="{} iterations", **_MAIN_SLIDER)
_SEED = Number(
    "Seed", 0, "Fixes all that is random, so a run can be repeated.", low=0, high=999_999, whole=True,
    place="more", in_link="always")
_RULE = Choice(
    "Rule", "sgd", "How a gradient becomes a step. This step shows the formula.",
    options={name: rule.title or name for name, rule in RULES.items()},
    place="more", follows=_FEATURES, short="{label}", compared=tuple(RULES))
_MOMENTUM = Number(
    "Momentum β", 0.0, "The share of the last step that is added to the next. It builds speed along a valley's floor.",
    low=0, high=0.99, stops=even_stops(0.01, 0.99, 0.01), switch=0.8, place="sidebar", follows=_FEATURES,
    applies=lambda settings: not RULES[settings["rule"]].is_adaptive, short="β = {}", compared=(0, 0.5, 0.8, 0.95))
_AVERAGE = Flag(
    "Average the iterates", False, "The mean of all the weights so far cancels much of the batch noise.",
    place="more", short="averaging {}", compared=(False, True))
_STANDARDISE = Choice(
    "Standardise", "on", "Put the features on one scale, so that one step size suits them all.",
    options={"on": "On", "off": "Off"}, place="sidebar", follows=_FEATURES, reshapes=True, short="Standardise {}")
_LOG = Flag(
    "Log axis", False, "On a log axis, a steady rate of convergence is a straight line.", about="view", place="heading")
_REGRESSION_LOSSES = {name: name.capitalize() for name, loss in LOSSES.items() if loss.task == "regression"}

_REGRESSION_RUN: Table = {
    "rate": _RATE,
    "k": _K,
    "iterations": _ITERATIONS,
    "schedule": Choice(
        "Schedule", "constant", "A rate that falls over time lets a noisy run settle.",
        options={"constant": "Constant", "linear": "Linear, to zero", "inverse": "1 / t", "inverse_sqrt": "1 / √t"},
        place="sidebar", follows=_FEATURES, short="{} schedule",
        compared=("constant", "linear", "inverse", "inverse_sqrt")),
    "standardize": replace(
        _STANDARDISE, help=f"{_STANDARDISE.help} Whitening also removes their correlation.",
        options={**_STANDARDISE.options, "whiten": "On, and whiten"}),
    "momentum": _MOMENTUM,
    "loss": Choice(
        "Loss", "squared", "What a miss costs. The squared loss heeds outliers most.", options=_REGRESSION_LOSSES,
        place="more", follows=_FEATURES, reshapes=True, short="{label} loss", compared=tuple(_REGRESSION_LOSSES)),
    "rule": _RULE,
    "average": _AVERAGE,
    "init": Choice(
        "Start", "random", "The weights before the first step. With one feature, a click on the contours chooses them.",
        options={"random": "Random", "zeros": "Zeros", "point": "A chosen line"}, place="more", follows=_FEATURES),
    "slope": Number(
        "Slope", 0.0, "How much the line rises for one unit of the feature.", low=-1e30, high=1e30,
        place="stage", follows=_FEATURES),
    "intercept": Number(
        "Intercept", 0.0, "The line's height where the feature is 0.", low=-1e30, high=1e30,
        place="stage", follows=_FEATURES),
    "stop": Choice(
        "Stop rule", "off", "Stop once the gradient over all rows has shrunk to this share of its starting size.",
        options={"off": "Off"} | {f"{10**-n:.{n}f}": f"Gradient at {10 ** (2 - n):g}%" for n in (2, 4, 6)},
        place="more"),
    "seed": _SEED,
}

_PEGASOS_RUN: Table = {
    "lam": Number(
        "Lambda λ", 0.02,
        "The price of large weights. A larger λ widens the margin and shrinks every step, as η = 1/(λt).",
        low=1e-12, high=1e12, stops=log_stops(1e-8, 100), reshapes=True,
        short="λ = {}", compared=(1, 0.1, 0.01, 1e-3, 1e-4, 1e-6), **_MAIN_SLIDER),
    "k": _K,
    "iterations": _ITERATIONS,
    "standardize": _STANDARDISE,
    "kernel": Flag(
        "RBF kernel", False, f"Let the boundary curve. It takes at most {MAX_KERNEL_ROWS:,} training rows.",
        place="sidebar", follows=_DATASET, reshapes=True, short="kernel {}",
        applies=lambda settings: settings.get("vary") != "width"),
    "width": Number(
        "Kernel width", 0.7, "How far each point's influence reaches. A narrow kernel can wrap single points.",
        low=1e-3, high=1e6, stops=log_stops(0.05, 20), place="stage", follows=_DATASET, reshapes=True,
        applies=lambda settings: not _is_linear(settings), short="width {}", compared=(0.1, 0.3, 0.7, 2, 10)),
    "projection": Flag(
        "Projection", True, "After each step, pull w back into the ball of radius 1/√λ.",
        place="sidebar", follows=_DATASET, applies=_is_linear),
    "bias": Flag(
        "Bias", True, "Without a bias, the boundary must pass through the origin.",
        place="sidebar", follows=_DATASET, reshapes=True, applies=_is_linear),
    "balanced": Flag(
        "Balance the classes", False, "Weigh the rows so that a rare class counts as much as the rest.",
        place="sidebar", reshapes=True, short="balancing {}"),
    "average": _AVERAGE,
    "seed": _SEED,
}

_AUDIENCE: Table = {
    "present": Flag("Presenter mode", False, about="audience"),
    "show": Several(
        "Controls to show", ("rate", "lam", "k", "iterations", "timeline", "verdict"),
        "The link holds this choice. Space plays, and the arrow keys step.", most=40, about="audience"),
    "lesson": Word("Lesson", "", about="audience"),
    "step": Number("Step of the lesson", 1, low=1, high=99, whole=True, about="audience"),
    "answer": Flag("Show the answer", False, about="audience"),
}

_AT = Position("Timeline", None, low=0, high=MAX_ITERATIONS, whole=True, about="view", place="stage", follows=_FEATURES)
_PIN = Several("Pinned run", (), most=20, about="view", follows=_DATASET)

_TRAINING_VIEW: Table = {
    "at": _AT,
    "log": _LOG,
    "tab": Choice("Tab", "results", options=TABS, about="view"),
    "tool": Choice("Drawing tool", "a", options={"a": "Add A", "b": "Add B", "remove": "Remove"}, about="view"),
    "undo": Setting("Earlier drawings", (), about="view", place="stage", follows=_DATASET, in_link="never"),
    "pin": replace(_PIN, follows=tuple(_data("regression"))),  # it is redone from its settings, on the same data
    **_AUDIENCE,
}

TABLES: dict[str, Table] = {
    "regression": _data("regression") | _REGRESSION_RUN | {
        "hand": Flag(
            "Fit by hand", False, "Move the line yourself and watch its loss. Then let descent take over.",
            about="view", place="heading", follows=_DATASET, applies=_has_one_line),
        "fan": Flag(
            "Gradient fan", False, "On the contours: where other batches of this size would send the next step.",
            about="view", place="sidebar", applies=_has_one_line),
    } | _TRAINING_VIEW,
    "pegasos": _data("classification") | _PEGASOS_RUN | {
        "class": Number(
            "Class whose step is shown", 1, low=1, high=MAX_CLASSES, whole=True, about="view", follows=_DATASET),
    } | _TRAINING_VIEW,
    "gradient-descent": {
        "function": Choice(
            "Function", "bowl", options={name: shape.title for name, shape in LANDSCAPES.items()},
            about="data", place="sidebar", in_link="always"),
        "rate": replace(_RATE, stops=log_stops(1e-3, 5)),
        "iterations": replace(_ITERATIONS, default=20, high=1000, stops=log_stops(1, 1000, whole=True)),
        "noise": Number(
            "Noise", 0.0,
            "A random error in each slope, like that of a small batch. It fades to nothing by the last step.",
            low=0, high=20, stops=even_stops(0, 10, 0.1), place="stage", follows=_DATASET),
        "momentum": _MOMENTUM,
        "rule": _RULE,
        "start": Several("Start", (), item=Number("", 0, low=-1000, high=1000), most=2, follows=_DATASET),
        "seed": _SEED,
        "surface": Flag(
            "3-D surface", False, about="view", place="heading", applies=lambda settings: settings.n_features == 2),
        "at": _AT,
        "pin": _PIN,
        **_AUDIENCE,
    },
}


def _compare(task: Task, run: Table, curves: dict[str, str]) -> Table:
    variables = {key: setting.label for key, setting in run.items() if setting.compared is not None}
    return {
        "model": Choice(
            "Model", "regression", options={"regression": "Regression", "pegasos": "PEGASOS"},
            about="data", place="top"),
        **_data(task),
        **run,
        "vary": Choice(
            "Compare values of", next(iter(variables)), options=variables,
            about="view", follows=("model",), in_link="always"),
        "values": Several(
            "Values", (), "Up to eight, with a comma and a space between them.", most=40,
            about="view", follows=("model", "vary")),
        "suit": Flag(
            "Suit the rate to each K", False,
            "Lower the rate for a small batch, to aim at a noise floor within 1% of the optimum.",
            place="sidebar", applies=lambda settings: settings["vary"] == "k" and "rate" in run),
        "repeats": Number(
            "Seeds", 1, "With several, a curve is their median, in a band that holds them all.",
            low=1, high=15, whole=True, place="sidebar"),
        "curve": Choice("Curve", next(iter(curves)), options=curves, about="view", follows=("model",)),
        "part": Choice("Rows", "training", options={"training": "Training", "test": "Test"}, about="view"),
        "x": Choice(
            "Against", "iterations", options={"iterations": "Iterations", "examples": "Examples seen"}, about="view"),
        "map": Flag(
            "Heat map", False, "Try a grid of two settings. A click on a cell opens that run.",
            about="view", place="heading"),
        "log": _LOG,
        **_AUDIENCE,
    }
# fmt: on


_SVM_CURVES = {"margin_violations": "Margin violations", "error": "Error", "objective": "Objective"}

# Compare has the settings of whichever model it is comparing.
COMPARE_TABLES = {
    "regression": _compare("regression", _REGRESSION_RUN, {"mse": "Squared error", "objective": "Loss"}),
    "pegasos": _compare("classification", _PEGASOS_RUN, _SVM_CURVES),
}

"""Which settings each page has. Controls, links, pins, Reset and Compare all follow from these tables."""

from dataclasses import replace

from sgd_core.data.dataset import Task
from sgd_core.landscapes import LANDSCAPES
from sgd_core.limits import MAX_CLASSES
from sgd_lab.settings import method, specs
from sgd_lab.settings.kinds import Choice, Flag, Formula, Number, Position, Setting, Several, Word
from sgd_lab.settings.specs import DATASET, FEATURES, Table
from sgd_lab.settings.stops import even_stops, log_stops

TABS = {"results": "Results", "step": "This step", "predict": "Predict", "download": "Download"}

# fmt: off
_AUDIENCE: Table = {
    "present": Flag("Presenter mode", False, about="audience"),
    "show": Several(
        "Controls to show", ("rate", "lam", "k", "iterations", "timeline", "verdict"),
        "The link holds this choice. Space plays, the arrow keys step, and Escape leaves.", most=40, about="audience"),
    "lesson": Word("Lesson", "", about="audience"),
    "step": Number("Step of the lesson", 1, low=1, high=99, whole=True, about="audience"),
    "answer": Flag("Show the answer", False, about="audience"),
}

_AT = Position("Timeline", None, low=0, high=1e9, whole=True, about="view", place="stage", follows=FEATURES)
_MAIN = Word("Main chart", "", about="view", place="stage")
_PIN = Several("Pinned run", (), item=Word("", "", longest=150), most=30, about="view", follows=DATASET)
_LOG = Flag(
    "Log axis", False, "On a log axis, a steady rate of convergence is a straight line.", about="view", place="heading")
_AGAINST = Choice("Against", "iterations", options={"iterations": "Iterations", "epochs": "Epochs"}, about="view")

_TRAINING_VIEW: Table = {
    "at": _AT,
    "main": _MAIN,
    "log": _LOG,
    "x": replace(_AGAINST, label="Draw the curves against", place="more"),
    "tab": Choice("Tab", "results", options=TABS, about="view"),
    "tool": Choice("Drawing tool", "a", options={"a": "Add A", "b": "Add B", "remove": "Remove"}, about="view"),
    "undo": Setting("Earlier drawings", (), about="view", place="stage", follows=DATASET, in_link="never"),
    "pin": replace(_PIN, follows=tuple(specs.data("regression"))),  # it is redone from its settings, on the same data
    **_AUDIENCE,
}

TABLES: dict[str, Table] = {
    "home": {
        "rate": replace(specs.RATE, default=0.07, stops=log_stops(0.002, 0.9), applies=lambda settings: True),
        "at": _AT,
        "main": _MAIN,
    },
    "regression": specs.data("regression") | specs.REGRESSION_RUN | specs.RACE | {
        "hand": Flag(
            "Fit by hand", False, "Move the line yourself and watch its loss. Then let descent take over.",
            about="view", place="heading", follows=DATASET, applies=method.is_least_squares_line),
        "fan": Flag(
            "Gradient fan", False, "On the contours: where other batches of this size would send the next step.",
            about="view", place="more", applies=method.is_least_squares_line),
    } | _TRAINING_VIEW,
    "pegasos": specs.data("classification") | specs.PEGASOS_RUN | {
        "class": Number(
            "Class whose step is shown", 1, low=1, high=MAX_CLASSES, whole=True, about="view", follows=DATASET),
    } | _TRAINING_VIEW,
    "gradient-descent": {
        "function": Choice(
            "Function", "bowl", about="data", place="top", in_link="always",
            options={name: shape.title for name, shape in LANDSCAPES.items()} | {"typed": "Type your own"}),
        "formula": Formula(
            "Formula", "x^2/4 + sin(2x) + y^2", "In x, or in x and y. Press Enter to draw it.", about="data",
            place="top", in_link="always", applies=lambda settings: settings["function"] == "typed"),
        "draft": Setting("A formula with a mistake", "", about="view", follows=DATASET, in_link="never"),
        "rate": replace(specs.RATE, stops=log_stops(1e-4, 10)),
        "iterations": replace(specs.ITERATIONS, default=20, high=1000, stops=log_stops(1, 1000, whole=True)),
        "noise": Number(
            "Noise", 0.0,
            "A random error in each slope, like that of a small batch. It fades to nothing by the last step.",
            low=0, high=20, stops=even_stops(0, 10, 0.1), place="stage", follows=DATASET),
        "rule": specs.RULE,
        **specs.RACE,
        "momentum": replace(specs.MOMENTUM, place="sidebar"),
        "start": Several("Start", (), item=Number("", 0, low=-1000, high=1000), most=2, follows=DATASET),
        "seed": specs.SEED,
        "surface": Flag(
            "3-D surface", False, about="view", place="heading", applies=lambda settings: settings.n_features == 2),
        "log": _LOG,
        "at": _AT,
        "main": _MAIN,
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
        **specs.data(task),
        **run | {key: replace(setting, place="more") for key, setting in run.items() if setting.place == "sidebar"},
        "rates": replace(specs.RATES, follows=(*specs.RATES.follows, "vary", "rate")),
        "vary": Choice(
            "Compare values of", next(iter(variables)), options=variables,
            about="view", follows=("model",), in_link="always"),
        "values": Several(
            "Values", (), "Up to eight, with a comma and a space between them.", most=40,
            about="view", follows=("model", "vary")),
        "suit": Flag(
            "Suit the rate to each run", False,
            "Give each loss the rate that it opens on, or a small batch a rate whose noise floor is within 1%.",
            place="sidebar", applies=lambda settings: settings["vary"] in ("k", "loss") and task == "regression"),
        "repeats": Number(
            "Seeds", 1, "With several, a curve is their median, in a band that holds them all.",
            low=1, high=15, whole=True, place="more"),
        "curve": Choice("Curve", next(iter(curves)), options=curves, about="view", follows=("model",)),
        "part": Choice("Rows", "training", options={"training": "Training", "test": "Test"}, about="view"),
        "x": replace(_AGAINST, options={**_AGAINST.options, "examples": "Examples seen"}),
        "map": Flag(
            "Heat map", False, "Try a grid of two settings. A click on a cell opens that run.",
            about="view", place="heading"),
        "log": _LOG,
        "main": _MAIN,
        **_AUDIENCE,
    }
# fmt: on


_SVM_CURVES = {"margin_violations": "Margin violations", "error": "Error", "objective": "Objective"}

# Compare has the settings of whichever model it is comparing.
COMPARE_TABLES = {
    "regression": _compare("regression", specs.REGRESSION_RUN, {"mse": "Squared error", "objective": "Objective"}),
    "pegasos": _compare("classification", specs.PEGASOS_RUN, _SVM_CURVES),
}

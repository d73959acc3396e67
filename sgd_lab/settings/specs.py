"""The one specification of each setting about the data or a run. `table.py` deals them out to the pages."""

from dataclasses import replace
from typing import Any

from sgd_core.data import rcv1
from sgd_core.data.dataset import Task
from sgd_core.data.generators import GENERATORS
from sgd_core.limits import MAX_KERNEL_ROWS
from sgd_core.losses import LOSSES
from sgd_core.rules import RULES
from sgd_lab.settings import method
from sgd_lab.settings.datasets import FIRST_DATASET, titles
from sgd_lab.settings.kinds import Choice, Flag, FlagOrShare, Number, Pairs, Points, Setting, Several
from sgd_lab.settings.stops import even_stops, log_stops

Table = dict[str, Setting]  # by the setting's key in a link

MAX_ITERATIONS = 100_000

# What suits one dataset may diverge on the next, so all but the choice of method follows the data.
_MODEL = ("model",)
DATASET = (*_MODEL, "dataset", "function", "formula")
FEATURES = (*DATASET, "features")
_MAIN_SLIDER: dict[str, Any] = {"place": "stage", "follows": FEATURES, "in_link": "always"}


def _is_generated(settings: Any) -> bool:
    return settings["dataset"] in GENERATORS


# fmt: off
def data(task: Task) -> Table:
    return {
        "dataset": Choice(
            "Dataset", FIRST_DATASET[task], options=titles(task), about="data", follows=("model",), in_link="always",
            place="top", is_offered=lambda name: name != "rcv1" or rcv1.is_fetched()),
        "rows": Number(
            "Rows", 300, "A quarter of them are held out for testing.", low=8, high=1_400_000, whole=True,
            stops=(20, 50, 100, 300, 1_000, 3_000, 10_000, 100_000, 1_000_000),
            about="data", place="data", applies=_is_generated),
        "noise": Number(
            "Noise", 1.0, "How far points stray from the pattern.", low=0, high=3, stops=even_stops(0, 3, 0.1),
            about="data", place="data", applies=_is_generated),
        "features": Several(
            "Features", (), "The columns that the model may use. With none chosen, it uses all of them.",
            item=Number("", 1, low=1, high=5_000_000, whole=True), most=200, about="data", follows=DATASET),
        "points": Points("Drawn points", (), about="data", place="stage", follows=("model",)),
    }


def _loss(task: Task, default: str, hint: str) -> Choice:
    options = {name: name.capitalize() for name, loss in LOSSES.items() if loss.task == task}
    return Choice(
        "Loss", default, hint, options=options, place="sidebar", follows=_MODEL, resets=("rate",), reshapes=True,
        applies=method.is_linear, short="{label} loss", compared=tuple(options))


RATE = Number(
    "Learning rate r", 0.03, "The size of a step. Too small creeps; too large overshoots the minimum and can diverge.",
    low=1e-30, high=1e6, applies=method.has_a_rate, short="rate {}", compared=(), **_MAIN_SLIDER)
_K = Number(
    "Batch size K", 32, "The rows that each step looks at. Few rows make a step cheap, but its direction noisy.",
    low=1, high=100_000_000, whole=True, short="K = {}", compared=(), **_MAIN_SLIDER)
ITERATIONS = Number(
    "Iterations T", 200, "The number of steps taken.", low=1, high=MAX_ITERATIONS, whole=True,
    stops=log_stops(1, MAX_ITERATIONS, whole=True), applies=lambda settings: not settings.get("epochs"),
    short="{} iterations", **_MAIN_SLIDER)
_EPOCHS = Number(
    "Epochs", 0.0, "Set the run's length in passes over the training rows. One epoch is n/K iterations.",
    low=0, high=10_000, stops=log_stops(0.1, 1000), switch=method.epochs_run, place="more", follows=FEATURES,
    short="{} epochs")
_SAMPLING = Choice(
    "Sampling", "random", "Which rows a batch gets. Shuffled, each row has its turn once an epoch.",
    options={"random": "Random rows", "shuffled": "Shuffled rows", "in_order": "Rows in order"},
    place="more", short="{label}", compared=("random", "shuffled", "in_order"))
SEED = Number(
    "Seed", 0, "Fixes all that is random, so a run can be repeated.", low=0, high=999_999, whole=True,
    place="more", in_link="always")
RULE = Choice(
    "Rule", "sgd", "How a gradient becomes a step.", options={name: method.title(name) for name in RULES},
    place="sidebar", follows=_MODEL, applies=method.is_linear, short="{label}", compared=tuple(RULES))
RATES = Pairs(
    "Each rule's rate", (), name=RULE, item=RATE, place="stage", follows=(*FEATURES, "loss"))
RACE: Table = {
    "race": Several(
        "Race against", (), "Other rules, from the same start and with the same batches.", item=RULE, most=len(RULES),
        place="sidebar"),
    "rates": replace(RATES, applies=lambda settings: bool(settings["race"])),
}
MOMENTUM = Number(
    "Momentum β", 0.0, "The share of the last step that is added to the next. It builds speed along a valley's floor.",
    low=0, high=0.99, stops=even_stops(0.01, 0.99, 0.01), switch=lambda settings: method.USUAL_MOMENTUM,
    place="more", follows=FEATURES,
    applies=method.takes_momentum, short="β = {}", compared=(0, 0.5, 0.8, 0.95))
_SCHEDULE = Choice(
    "Schedule", "constant", "A rate that falls over time lets a noisy run settle.",
    options={"constant": "Constant", "linear": "Linear, to zero", "inverse": "1 / t", "inverse_sqrt": "1 / √t"},
    place="more", follows=FEATURES, applies=method.has_a_rate, short="{} schedule",
    compared=("constant", "linear", "inverse", "inverse_sqrt"))
_AVERAGE = FlagOrShare(
    "Average the iterates", False, "The mean of all the weights so far cancels much of the batch noise.",
    place="more", short="averaging {}", compared=(False, True))
_STANDARDISE = Choice(
    "Standardise", "on", "Put the features on one scale, so that one step size suits them all.",
    options={"on": "On", "off": "Off"}, place="data", follows=FEATURES, reshapes=True, short="Standardise {}")

REGRESSION_RUN: Table = {
    "rate": RATE,
    "k": _K,
    "iterations": ITERATIONS,
    "epochs": _EPOCHS,
    "momentum": MOMENTUM,
    "degree": Number(
        "Polynomial degree", 1, "Fit a curve with this many terms: x, x², and so on.", low=1, high=12, whole=True,
        stops=tuple(range(2, 13)), switch=lambda settings: 3, place="more", follows=FEATURES, reshapes=True,
        applies=lambda settings: settings.n_features == 1, short="degree {}", compared=(1, 3, 6, 9)),
    "lam": Number(
        "Lambda λ", 0.0, "The price of large weights.", low=0, high=1e12, place="stage", follows=FEATURES,
        reshapes=True, applies=lambda settings: settings["penalty"] != "none",
        short="λ = {}", compared=(0, 0.01, 0.1, 1, 10)),
    "schedule": _SCHEDULE,
    "sampling": _SAMPLING,
    "standardize": replace(
        _STANDARDISE, help=f"{_STANDARDISE.help} Whitening also removes their correlation.",
        options={**_STANDARDISE.options, "whiten": "On, and whiten"}),
    "loss": _loss("regression", "squared", "What a miss costs. The squared loss heeds outliers most."),
    "penalty": Choice(
        "Penalty", "none", "Large weights cost λ times this. Ridge shrinks them all, and lasso makes some exactly 0.",
        options={"none": "No penalty", "l2": "L2 (ridge)", "l1": "L1 (lasso)"}, place="sidebar",
        resets=("lam",), reshapes=True, short="{label}", compared=("none", "l2", "l1")),
    "rule": RULE,
    "average": _AVERAGE,
    "init": Choice(
        "Start", "random", "The weights before the first step. With one feature, a click on the contours chooses them.",
        options={"random": "Random", "zeros": "Zeros", "point": "A chosen line"}, place="more", follows=FEATURES),
    "slope": Number(
        "Slope", 0.0, "How much the line rises for one unit of the feature.", low=-1e30, high=1e30,
        place="stage", follows=FEATURES),
    "intercept": Number(
        "Intercept", 0.0, "The line's height where the feature is 0.", low=-1e30, high=1e30,
        place="stage", follows=FEATURES),
    "stop": Choice(
        "Stop rule", "off", "Stop once the gradient over all rows has shrunk to this share of its starting size.",
        options={"off": "Off"} | {f"{10**-n:.{n}f}": f"Gradient at {10 ** (2 - n):g}%" for n in (2, 4, 6)},
        place="more"),
    "seed": SEED,
}

PEGASOS_RUN: Table = {
    "lam": Number(
        "Lambda λ", 0.02,
        "The price of large weights. A larger λ widens the margin. In PEGASOS it also shrinks every step.",
        low=1e-12, high=1e12, stops=log_stops(1e-8, 100), reshapes=True,
        applies=lambda settings: not method.is_perceptron(settings) or settings.get("vary") == "loss",
        short="λ = {}", compared=(1, 0.1, 0.01, 1e-3, 1e-4, 1e-6), **_MAIN_SLIDER),
    "rate": RATE,
    "k": _K,
    "iterations": ITERATIONS,
    "epochs": _EPOCHS,
    "momentum": MOMENTUM,
    "schedule": _SCHEDULE,
    "sampling": _SAMPLING,
    "standardize": _STANDARDISE,
    "loss": _loss(
        "classification", "hinge",
        "The hinge makes an SVM, the logistic loss gives probabilities, and the perceptron heeds only mistakes."),
    "rule": replace(
        RULE, default="pegasos", options={"pegasos": "PEGASOS", **RULE.options}, reshapes=True,
        compared=("pegasos", *RULES)),
    "kernel": Flag(
        "RBF kernel", False,
        f"Let the boundary curve, with the hinge and PEGASOS. It takes at most {MAX_KERNEL_ROWS:,} training rows.",
        place="sidebar", follows=DATASET, reshapes=True, short="kernel {}",
        applies=lambda settings: settings.get("vary") != "width"),
    "width": Number(
        "Kernel width", 0.7, "How far each point's influence reaches. A narrow kernel can wrap single points.",
        low=1e-3, high=1e6, stops=log_stops(0.05, 20), place="stage", follows=DATASET, reshapes=True,
        applies=lambda settings: not method.is_linear(settings), short="width {}", compared=(0.1, 0.3, 0.7, 2, 10)),
    "projection": Flag(
        "Projection", True, "After each step, pull w back into the ball of radius 1/√λ.",
        place="more", follows=DATASET, applies=method.is_linear_pegasos),
    "bias": Flag(
        "Bias", True, "Without a bias, the boundary must pass through the origin.",
        place="more", follows=DATASET, reshapes=True, applies=method.is_linear_pegasos),
    "balanced": Flag(
        "Balance the classes", False, "Weigh the rows so that a rare class counts as much as the rest.",
        place="data", reshapes=True, short="balancing {}"),
    "average": replace(_AVERAGE, place="sidebar"),
    "seed": SEED,
}
# fmt: on

"""Every setting: its key in a link, label, default, help text and range. Controls and links come from here."""

from sgd_lab.catalogue import titles
from sgd_lab.settings.kinds import Choice, Flag, Number, Position, Setting, Several

MAX_ITERATIONS = 100_000

_DATA: dict[str, Setting] = {
    "rows": Number("Rows", 300, "A quarter of them are held out for testing.", low=8, high=1_400_000, whole=True),
    "noise": Number("Noise", 1.0, "How far points stray from the pattern.", low=0, high=3, step=0.1),
    "features": Several(
        "Features",
        (),
        "The columns that the model may use. With none chosen, it uses all of them.",
        item=Number("Feature", 1, low=1, high=5_000_000, whole=True),
        most=200,
    ),
}

_RUN: dict[str, Setting] = {
    "k": Number(
        "Batch size K",
        32,
        "The rows that each step looks at. Few rows make a step cheap, but its direction noisy.",
        low=1,
        high=100_000_000,
        whole=True,
    ),
    "iterations": Number("Iterations", 200, "The number of steps taken.", low=1, high=MAX_ITERATIONS, whole=True),
    "seed": Number(
        "Seed",
        0,
        "Fixes the random start and every batch, so a run can be repeated.",
        low=0,
        high=999_999,
        whole=True,
    ),
}

_VIEW: dict[str, Setting] = {
    "at": Position("Timeline position", None, low=0, high=MAX_ITERATIONS, whole=True),
    "log": Flag("Log axis", False, "On a log axis, a steady rate of convergence is a straight line."),
}

_STANDARDISE_HELP = "Put the features on one scale, so that one step size suits them all."

REGRESSION: dict[str, Setting] = {
    "dataset": Choice("Dataset", "line", options=titles("regression")),
    **_DATA,
    "rate": Number(
        "Learning rate",
        0.03,
        "The size of a step. Too small creeps; too large overshoots the minimum and can diverge.",
        low=1e-30,
        high=1e6,
    ),
    **_RUN,
    "schedule": Choice(
        "Schedule",
        "constant",
        "A rate that falls over time lets a noisy run settle.",
        options={
            "constant": "Constant",
            "linear": "Linear, to zero",
            "inverse": "1 / t",
            "inverse_sqrt": "1 / √t",
        },
    ),
    "standardize": Choice(
        "Standardise",
        "on",
        f"{_STANDARDISE_HELP} Whitening also removes their correlation.",
        options={"on": "On", "off": "Off", "whiten": "On, and whiten"},
    ),
    "init": Choice(
        "Start",
        "random",
        "The weights before the first step. With one feature, a click on the contours chooses them.",
        options={"random": "Random", "zeros": "Zeros", "point": "A chosen line"},
    ),
    "slope": Number("Slope", 0.0, "How much the line rises for one unit of the feature.", low=-1e30, high=1e30),
    "intercept": Number("Intercept", 0.0, "The line's height where the feature is 0.", low=-1e30, high=1e30),
    "stop": Choice(
        "Stop rule",
        "off",
        "Stop once the gradient over all rows has shrunk to this share of its starting size.",
        options={
            "off": "Off",
            "0.01": "Gradient at 1%",
            "0.0001": "Gradient at 0.01%",
            "0.000001": "Gradient at 0.0001%",
        },
    ),
    **_VIEW,
}

PEGASOS: dict[str, Setting] = {
    "dataset": Choice("Dataset", "overlapping", options=titles("classification")),
    **_DATA,
    "lam": Number(
        "Lambda λ",
        0.02,
        "The price of large weights. A larger λ widens the margin and shrinks every step, as η = 1/(λt).",
        low=1e-12,
        high=1e12,
    ),
    **_RUN,
    "projection": Flag("Projection", True, "After each step, pull w back into the ball of radius 1/√λ."),
    "bias": Flag("Bias", True, "Without a bias, the boundary must pass through the origin."),
    "standardize": Flag("Standardise", True, _STANDARDISE_HELP),
    "balanced": Flag("Balance the classes", False, "Weigh the rows so that a rare class counts as much as the rest."),
    **_VIEW,
}

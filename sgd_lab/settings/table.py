"""Every setting: its key in a link, label, default, help text and range. Controls and links come from here."""

from dataclasses import replace

from sgd_core.landscapes import LANDSCAPES
from sgd_core.limits import MAX_CLASSES, MAX_KERNEL_ROWS
from sgd_lab.catalogue import FIRST_DATASET, titles
from sgd_lab.lessons.catalogue import LESSONS
from sgd_lab.settings.kinds import Choice, Flag, Number, Points, Position, Setting, Several, Word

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
    "points": Points("Drawn points", ()),
    "tool": Choice("Drawing tool", "a", options={"a": "Add A", "b": "Add B", "remove": "Remove"}),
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

TABS = {"results": "Results", "step": "This step", "predict": "Predict", "download": "Download"}

LESSON: dict[str, Setting] = {
    "lesson": Choice("Lesson", "", options={name: lesson.title for name, lesson in LESSONS.items()}),
    "step": Number("Step of the lesson", 1, low=1, high=99, whole=True),
    "answer": Flag("Show the answer", False),
}

_CLASSROOM: dict[str, Setting] = {
    "pin": Several("Pinned run", (), item=Word("Setting", ""), most=20),
    "present": Flag("Presenter mode", False),
    "show": Several(
        "Controls to show",
        ("rate", "lam", "k", "iterations", "timeline", "verdict"),
        "The link holds this choice. Space plays, and the arrow keys step.",
        item=Word("Control", ""),
        most=40,
    ),
    **LESSON,
}

_VIEW: dict[str, Setting] = {
    "at": Position("Timeline position", None, low=0, high=MAX_ITERATIONS, whole=True),
    "log": Flag("Log axis", False, "On a log axis, a steady rate of convergence is a straight line."),
    "tab": Choice("Tab", "results", options=TABS),
    **_CLASSROOM,
}

_MOMENTUM = Number(
    "Momentum β",
    0.0,
    "The share of the last step that is added to the next. It builds speed along a valley's floor.",
    low=0,
    high=0.99,
)
_AVERAGE = Flag("Average the iterates", False, "The mean of all the weights so far cancels much of the batch noise.")

_STANDARDISE_HELP = "Put the features on one scale, so that one step size suits them all."

REGRESSION: dict[str, Setting] = {
    "dataset": Choice("Dataset", FIRST_DATASET["regression"], options=titles("regression")),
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
    "momentum": _MOMENTUM,
    "average": _AVERAGE,
    "hand": Flag("Fit by hand", False, "Move the line yourself and watch its loss. Then let descent take over."),
    "fan": Flag("Gradient fan", False, "On the contours: where other batches of this size would send the next step."),
    **_VIEW,
}

PEGASOS: dict[str, Setting] = {
    "dataset": Choice("Dataset", FIRST_DATASET["classification"], options=titles("classification")),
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
    "standardize": Choice("Standardise", "on", _STANDARDISE_HELP, options={"on": "On", "off": "Off"}),
    "balanced": Flag("Balance the classes", False, "Weigh the rows so that a rare class counts as much as the rest."),
    "average": _AVERAGE,
    "kernel": Flag("RBF kernel", False, f"Let the boundary curve. It takes at most {MAX_KERNEL_ROWS:,} training rows."),
    "width": Number(
        "Kernel width",
        0.7,
        "How far each point's influence reaches. A narrow kernel can wrap single points.",
        low=1e-3,
        high=1e6,
    ),
    "class": Number("Class whose step is shown", 1, low=1, high=MAX_CLASSES, whole=True),
    **_VIEW,
}

COMPARE: dict[str, Setting] = {
    "model": Choice("Model", "regression", options={"regression": "Regression", "pegasos": "PEGASOS"}),
    **{
        key: setting
        for key, setting in (PEGASOS | REGRESSION).items()
        if key not in ("at", "pin", "tab", "hand", "fan", "tool", "class")
    },
    "dataset": Choice("Dataset", FIRST_DATASET["regression"], options=titles("regression", "classification")),
    "vary": Choice(
        "Compare values of",
        "rate",
        options={
            "rate": "Learning rate",
            "lam": "Lambda λ",
            "k": "Batch size K",
            "schedule": "Schedule",
            "momentum": "Momentum β",
            "average": "Averaging",
            "width": "Kernel width",
        },
    ),
    "values": Several("Values", (), "Up to eight, with commas between them.", item=Word("Value", ""), most=8),
    "suit": Flag(
        "Suit the rate to each K",
        False,
        "Lower the rate for a small batch, until its noise floor is within 1% of the optimum.",
    ),
    "repeats": Number(
        "Seeds", 1, "With several, a curve is their median, in a band that holds them all.", low=1, high=15, whole=True
    ),
    "curve": Choice(
        "Curve",
        "mse",
        options={"mse": "Loss", "objective": "Objective", "error": "Error", "margin_violations": "Margin violations"},
    ),
    "part": Choice("Rows", "training", options={"training": "Training", "test": "Test"}),
    "x": Choice("Against", "iterations", options={"iterations": "Iterations", "examples": "Examples seen"}),
    "map": Flag("Heat map", False, "Try a grid of two settings. A click on a cell opens that run."),
}

GRADIENT_DESCENT: dict[str, Setting] = {
    "function": Choice("Function", "bowl", options={name: shape.title for name, shape in LANDSCAPES.items()}),
    "rate": REGRESSION["rate"],
    "iterations": Number("Iterations", 20, "The number of steps taken.", low=1, high=1000, whole=True),
    "noise": Number(
        "Noise",
        0.0,
        "A random error in each slope, like that of a small batch. It fades to nothing by the last step.",
        low=0,
        high=20,
    ),
    "momentum": _MOMENTUM,
    "start": Several("Start", (), item=Number("Start", 0, low=-1000, high=1000), most=2),
    "surface": Flag("3-D surface", False),
    "seed": replace(_RUN["seed"], help="Fixes the noise, so a run can be repeated."),
    "at": _VIEW["at"],
    **_CLASSROOM,
}

"""The datasets on offer, and the settings that each opens on."""

from dataclasses import dataclass
from typing import Any

from sgd_core.data.dataset import Task
from sgd_lab.settings.kinds import Points

_points = Points("", ()).parse


@dataclass(frozen=True)
class Entry:
    title: str
    about: str
    settings: dict[Task, dict[str, Any]]  # for each task that it serves


# A margin wide enough to see, reached in few enough steps to follow.
_WIDE_MARGIN: dict[str, Any] = {"lam": 0.02, "k": 16, "iterations": 200}
_CURVED: dict[str, Any] = {"kernel": True, "lam": 0.02, "k": 32, "iterations": 600}
CORPUS_SETTINGS: dict[str, Any] = {"lam": 1e-6, "k": 1000, "iterations": 100, "bias": False, "log": True}


def _regression(title: str, about: str, **settings: Any) -> Entry:
    return Entry(title, about, {"regression": settings})


def _classification(title: str, about: str, **settings: Any) -> Entry:
    return Entry(title, about, {"classification": _WIDE_MARGIN | settings})


CATALOGUE: dict[str, Entry] = {
    "line": _regression("A noisy line", "Generated: y = 2x + 5, plus noise."),
    "outliers": _regression("A line with outliers", "Generated: a few stray points pull the line toward them."),
    "sorted": _regression("Sorted rows", "Generated: a bent line, with its rows in order of x. Try the samplings."),
    "wave": _regression("A wave", "Generated: no line fits it. With few rows, a high degree fits the noise.", degree=3),
    "scaled": _regression(
        "Badly scaled features",
        "Generated: one feature is thousands of times the other. Try Standardise off.",
    ),
    "three_matter": _regression("Three of twelve", "Generated: only x1, x2 and x3 affect y. Try the lasso."),
    "twenty": _regression("Twenty features", "Generated: twenty independent features, for trying many rows."),
    "blobs": _classification("Two blobs", "Generated: two classes that a line can nearly separate."),
    "overlapping": _classification("Overlapping blobs", "Generated: no line gets every point right."),
    "off_origin": _classification("Blobs off the origin", "Generated: a boundary through the origin cannot work."),
    "moons": _classification("Two moons", "Generated: the classes curl around each other.", **_CURVED),
    "rings": _classification("Rings", "Generated: one class surrounds the other.", **_CURVED),
    "xor": _classification("XOR", "Generated: opposite corners belong together.", **_CURVED),
    "drawn": Entry(
        "Draw your own",
        "Points that you place. All of them are used for training.",
        {
            "regression": {
                "points": _points("-4_-2.5~-3_-3~-2_-0.5~-0.5_-1~0.5_1.5~2_1~3_3.5~4_2.5"),
                "iterations": 200,
            },
            "classification": _WIDE_MARGIN
            | {
                "points": _points(
                    "-3_1_A~-2_-2_A~-1_-3.5_A~-3.5_-1_A~-0.5_-0.5_A~1_3_B~3_0.5_B~2_2_B~3.5_-1.5_B~-0.5_4_B"
                ),
                "iterations": 1000,
            },
        },
    ),
    "penguins": Entry(
        "Palmer penguins",
        "342 penguins of three species, measured by Kristen Gorman at Palmer Station, Antarctica (CC0).",
        {
            "regression": {"features": (3,)},
            "classification": _WIDE_MARGIN | {"features": (1, 2), "iterations": 500},
        },
    ),
    "auto_mpg": _regression("Auto MPG", "The fuel use of 392 cars, 1970 to 1982 (StatLib, UCI).", features=(4,)),
    "concrete": _regression("Concrete strength", "1,030 mixes tested by I-Cheng Yeh (UCI, CC BY 4.0).", features=(1,)),
    "breast_cancer": _classification(
        "Breast cancer",
        "Cell nuclei from 569 biopsies, by Wolberg, Street and Mangasarian (UCI, CC BY 4.0).",
        lam=0.01,
        k=32,
        iterations=2000,
    ),
    "corpus": _classification(
        "Synthetic corpus",
        "Synthetic: generated documents over 47,236 words, built to behave like Reuters' RCV1.",
        **CORPUS_SETTINGS,
    ),
    "rcv1": _classification(
        "Reuters RCV1",
        "Real news stories (Lewis, Yang, Rose and Li, 2004): corporate news against the rest.",
        **CORPUS_SETTINGS,
    ),
    "upload": Entry("Your own data", "", {"regression": {}, "classification": {}}),
}


FIRST_DATASET: dict[Task, str] = {"regression": "line", "classification": "overlapping"}


def titles(task: Task) -> dict[str, str]:
    return {name: entry.title for name, entry in CATALOGUE.items() if task in entry.settings}

"""What the "This step" panels share: finding the step, and typesetting its numbers."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from sgd_core.progress import Progress
from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Scene
from sgd_lab.text import number
from sgd_lab.workspace import Trial

Step = TypeVar("Step")

ROWS_SHOWN = 6
FEATURES_SHOWN = 3


def tex(value: float) -> str:
    r"""Four digits: enough to follow on a calculator. Thousands get a thin space, as commas part a vector's entries.

    >>> tex(-0.5), tex(1.5e-7), tex(12345.6)
    ('-0.5', '1.5 \\cdot 10^{-7}', '12\\,346')
    """
    text = number(value if abs(value) > 1e-14 else 0, 4).replace("−", "-").replace(",", r"\,")
    return re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", text)


def factor(value: float) -> str:
    """A number that follows an operator."""
    return f"({tex(value)})" if tex(value).startswith("-") else tex(value)


def vector(values: np.ndarray, places: list[int]) -> str:
    """The entries at these places, with dots if there are others."""
    entries = [tex(values[j]) for j in places] + [r"\ldots"] * (len(places) < len(values) - 1)
    return "(" + r",\ ".join(entries) + ")"


def places_shown(before: np.ndarray, after: np.ndarray) -> list[int]:
    """Every feature if there are few, or else those whose weights moved most."""
    moves = np.abs(after - before)[:-1]
    return sorted(np.argpartition(-moves, min(FEATURES_SHOWN, len(moves)) - 1)[:FEATURES_SHOWN].tolist())


def lines(*equations: str) -> None:
    st.latex(r"\begin{aligned}" + r"\\".join(equations) + r"\end{aligned}", width="content")


def find_step(
    scene: Scene, settings: Settings, trial: Trial | None, take_apart: Callable[[Trial, int, Progress], Step], *key: Any
) -> Step | None:
    """The step that led to the timeline's position, if the panel is open. The timeline then reports as it plays."""
    if not (trial and scene.timeline and settings.open_tab() == "step"):
        return None
    scene.timeline.follow = True
    t = trial.model.n_iter_ if settings["at"] is None else min(settings["at"], trial.model.n_iter_)
    if t == 0:
        return None
    job = settings.jobs.start("step", (trial, t, *key), lambda progress: take_apart(trial, t, progress))
    step = job.result(patience=0.1)
    scene.waiting = scene.waiting or ("" if step else "Replaying to this step…")
    return step


def batch_caption(trial: Trial, t: int, size: int) -> str:
    rows = f"all {size:,} rows" if size == trial.model.n_rows_ else f"a batch of {size:,}"
    shown = f" (the first {ROWS_SHOWN} are shown)" if size > ROWS_SHOWN else ""
    units = "" if trial.rows.train.scaling.is_identity else ", with standardised features"
    return f"Step {t:,} looks at {rows}{shown}{units}."


def no_step_yet() -> None:
    st.container(key="step").caption("Step forward on the timeline to see the arithmetic of an update.")

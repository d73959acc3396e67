"""What Python tells the stage to show."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

Trace = dict[str, Any]  # a Plotly trace; `moving` and `revealed` add a key each, and "passing" ones vanish at the end
Click = dict[str, Any]  # the chart's id, x and y, and `point` if one was under the pointer
Tone = Literal["good", "warning", "bad", "plain"]


@dataclass(frozen=True)
class Slider:
    key: str
    label: str
    help: str
    stops: list[str]
    index: int
    text: str
    marks: dict[str, float]  # a label, and its place along the track from 0 to 1
    names: list[str] = field(default_factory=list)  # a word for each stop


@dataclass
class Chart:
    id: str
    title: str
    alt: str  # the chart in words, for those who cannot see it
    traces: list[Trace]
    layout: dict[str, Any]
    pointer: Literal["click", "edit"] | None = None  # "edit" also drags the points of traces with `ids`
    note: str = ""  # at the end of its legend, while it is the main chart


@dataclass(frozen=True)
class Cure:
    label: str
    values: dict[str, str]  # what its button sets, as a link spells it


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    title: str
    text: str  # what was seen
    cause: str = ""  # what experiments found
    cures: tuple[Cure, ...] = ()


@dataclass(frozen=True)
class Timeline:
    iterations: np.ndarray
    at: int | None = None  # None is the end
    follow: bool = False  # report the position during playback too
    hidden: bool = False  # the keys still work
    owns_space: bool = False  # the space bar plays even when a control has the focus
    loop: bool = False  # play by itself, over and over


@dataclass(frozen=True)
class Scene:
    charts: list[Chart] | None = None  # the main one first. None dims those on screen.
    timeline: Timeline | None = None
    verdict: Verdict | None = None
    live: bool = True  # quick enough to redraw during a drag
    sliders: list[Slider] = field(default_factory=list)
    view: str = ""  # zoom survives until this changes

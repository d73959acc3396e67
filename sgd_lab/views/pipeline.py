"""The one way from settings to what the stage shows, for every page."""

from dataclasses import replace
from typing import Protocol

from sgd_core import DataError
from sgd_lab.charts.scene import Click, Scene, Slider, Verdict
from sgd_lab.runs.work import Work
from sgd_lab.runs.workspace import Refusal
from sgd_lab.settings import pins
from sgd_lab.settings.values import Settings
from sgd_lab.views import audience, home, landscape, training
from sgd_lab.views.compare import page as compare
from sgd_lab.views.data import OwnData, open_data
from sgd_lab.views.snapshot import Snapshot


class View(Protocol):
    """The functions of a page's module."""

    def settled(self, now: Snapshot) -> Settings:
        """With what else suits this page, and without what makes no sense on it."""

    def sliders(self, now: Snapshot) -> list[Slider]: ...

    def scene(self, now: Snapshot) -> Scene: ...

    def clicked(self, now: Snapshot, click: Click) -> Settings:
        """The settings after a click on a chart. They may be another page's."""


VIEWS: dict[str, View] = {
    "home": home,
    "gradient-descent": landscape,
    "regression": training,
    "pegasos": training,
    "compare": compare,
}


_NEW_AXES = ("dataset", "function", "formula", "features", "standardize", "hand", "x", "vary")


def snapshot(settings: Settings, own_data: OwnData, work: Work) -> Snapshot:
    workspace = None
    try:
        if "dataset" in settings.table:
            settings, workspace = open_data(settings, own_data)
        settings = VIEWS[settings.page].settled(Snapshot(settings, work, workspace))
    except DataError as error:
        return Snapshot(replace(settings, suited={}, n_features=None), work, missing=str(error))
    return Snapshot(pins.checked(settings), work, workspace)


def clicked(now: Snapshot, click: Click) -> Settings:
    """A chart may still be on screen after its settings were refused."""
    try:
        return now.settings if now.missing else VIEWS[now.settings.page].clicked(now, click)
    except Refusal:
        return now.settings


def scene(now: Snapshot) -> Scene:
    if now.missing:
        return Scene(charts=[])
    view, sliders = VIEWS[now.settings.page], []
    try:
        sliders = view.sliders(now)
        result = view.scene(now)
    except Refusal as refusal:
        result = Scene(verdict=Verdict("bad", "Not run", str(refusal)))
    charts = result.charts and sorted(result.charts, key=lambda chart: chart.id != now.settings["main"])
    result = replace(result, charts=charts, sliders=sliders, view=str(list(map(now.settings.get, _NEW_AXES))))
    return audience.shown(result, now.settings) if "present" in now.settings.table else result

"""The home page's moving example, with its one slider."""

from functools import cache

from sgd_core import GradientDescentRegressor, load_sample
from sgd_lab.charts import contours, one_feature
from sgd_lab.charts import sliders as slider
from sgd_lab.charts.picture import Picture
from sgd_lab.charts.scene import Click, Scene, Slider, Timeline
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings.values import Settings
from sgd_lab.views.snapshot import Snapshot

START = (-35, 10_500)  # slope and intercept


@cache
def _penguins() -> Workspace:
    return Workspace(load_sample("penguins", "regression").select([2]))


def settled(now: Snapshot) -> Settings:
    return now.settings


def sliders(now: Snapshot) -> list[Slider]:
    return slider.sliders(now.settings)


def scene(now: Snapshot) -> Scene:
    run = _penguins().run(GradientDescentRegressor(now.settings["rate"], 1, 80, "constant", START, random_state=0))
    picture = Picture(run, run.rows.optimum(run.objective))
    path, line = contours.path(picture), one_feature.fitted_line(picture)
    path.title, path.pointer = "Each step sees one penguin, and so staggers downhill", None
    line.title = "Each point of that path is a line"
    return Scene([path, line], Timeline(run.iterations, now.settings["at"], loop=True))


def clicked(now: Snapshot, click: Click) -> Settings:
    return now.settings

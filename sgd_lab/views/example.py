"""The home page's moving example."""

from functools import cache

from sgd_core import GradientDescentRegressor, load_sample
from sgd_lab.charts import one_feature
from sgd_lab.charts.scene import Scene, Timeline
from sgd_lab.runs.workspace import Workspace


@cache
def example() -> Scene:
    workspace = Workspace(load_sample("penguins", "regression").select([2]))
    run = workspace.run(GradientDescentRegressor(0.04, 4, 80, "constant", (-35, 10_500), random_state=0))
    line, path = one_feature.fitted_line(run, run.rows.optimum(run.objective), []), one_feature.path(run, [])
    line.title = "A line learns penguins' weight, four at a time"
    path.title, path.pointer = "Its path down the loss", None
    return Scene([line, path], Timeline(run.iterations, loop=True))

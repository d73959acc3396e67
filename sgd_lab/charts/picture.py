"""A run with all that is drawn around it: the optimum, its running average, its rivals, and a pinned ghost."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import figures as f
from sgd_lab.charts.scene import Trace
from sgd_lab.runs.run import Run, curve


@dataclass(frozen=True)
class Overlay:
    label: str
    run: Run
    color: str | None  # a ghost has none of its own. It stands still, while the others follow the timeline.

    @property
    def weights(self) -> np.ndarray:
        """One set for each frame that it has."""
        path = self.run.estimator.run_.result
        return path if self.color else path[-1:]

    def path(self, x: Any, y: Any) -> Trace:
        """A line with a point for each of its checkpoints."""
        return f.revealed(f.line(self.label, x, y, self.color)) if self.color else f.ghost(self.label, x, y)

    def shape(self, x: np.ndarray, y: np.ndarray) -> Trace:
        """A line with a row of points for each of its `weights`."""
        return f.moving(f.line(self.label, x, y, self.color) if self.color else f.ghost(self.label, x, y))


@dataclass(frozen=True)
class Picture:
    run: Run
    best: Optimum | None = None
    others: list[Overlay] = field(default_factory=list)
    rule: str = ""  # the run's name in a race
    box: f.Range | None = None  # fixes the axes of the data
    log: bool = False
    in_epochs: bool = False
    is_stepping: bool = False  # even at the end of the run

    @property
    def name(self) -> str:
        return self.rule or "this run"

    def times(self, run: Run) -> np.ndarray:
        return run.epochs if self.in_epochs else run.iterations

    @property
    def end(self) -> float:
        return max(self.times(run)[-1] for run in (self.run, *(other.run for other in self.others)))

    def time_axis(self) -> dict[str, Any]:
        return f.iteration_axis(self.end, "epoch" if self.in_epochs else "iteration")

    def other_curves(self, name: str) -> list[Trace]:
        """The objective of another loss is in other units, so it is left out."""
        alike = [
            other for other in self.others if name != "objective" or other.run.objective.loss == self.run.objective.loss
        ]
        return [other.path(self.times(other.run), curve(other.run.train, name)) for other in alike]

    def optimum_level(self) -> list[Trace]:
        return [f.level(self.best.name, self.end, self.best.value)] if self.best else []

    def rings(self, name: str, x: np.ndarray, y: np.ndarray, color: str = f.BATCH, symbol: str = "circle") -> Trace:
        """Round the rows of each frame's batch. There are none before the first step, or on a run at rest."""
        x, y = f.after_start(x), f.after_start(y)
        if not self.is_stepping:
            x[-1] = y[-1] = np.nan
        trace = f.moving(f.points(name, x, y, color, 18 if self.box else 13, f"{symbol}-open"))
        # The legend counts the rows. Plotly's name does not, or each new K would have the whole chart drawn again.
        return trace | {"name": name.partition(" (")[0], "passing": not self.is_stepping}

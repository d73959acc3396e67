"""Runs drawn over the main one: its running average, and a pinned ghost."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sgd_lab.charts import figures as f
from sgd_lab.charts.scene import Trace
from sgd_lab.runs.run import Run, curve


@dataclass(frozen=True)
class Overlay:
    label: str
    run: Run
    is_ghost: bool  # a ghost stands still; the average follows the timeline

    @property
    def weights(self) -> np.ndarray:
        """One set for each frame that it has."""
        path = self.run.estimator.run_.result
        return path[-1:] if self.is_ghost else path

    def path(self, x: Any, y: Any, label: str = "average") -> Trace:
        """A line with a point for each of its checkpoints."""
        return f.ghost(self.label, x, y) if self.is_ghost else f.revealed(f.line(label, x, y, f.AVERAGE, 4))

    def curve(self, name: str) -> Trace:
        return self.path(self.run.iterations, curve(self.run.train, name), "training, of the average")

    def shape(self, x: np.ndarray, y: np.ndarray) -> Trace:
        """A line with a row of points for each of its `weights`."""
        return f.moving(f.ghost(self.label, x, y) if self.is_ghost else f.line(self.label, x, y, f.AVERAGE))


def last_iteration(run: Run, others: list[Overlay]) -> int:
    return max(each.iterations[-1] for each in (run, *(other.run for other in others)))

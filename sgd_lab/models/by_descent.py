"""The classifiers that gradient descent trains, by any rule."""

from typing import Any

from sgd_core import Dataset, GradientDescentClassifier
from sgd_core.progress import Progress
from sgd_core.steps import descent_step
from sgd_lab.models import formulas
from sgd_lab.models.arithmetic import Arithmetic
from sgd_lab.models.classifier import Linear
from sgd_lab.models.descent_step import arithmetic
from sgd_lab.runs.run import Run
from sgd_lab.runs.workspace import Workspace


class ByDescent(Linear):
    step_size = "rate"

    def estimator(self, data: Dataset) -> GradientDescentClassifier:
        return GradientDescentClassifier(**self._parameters(data) | self._descent_parameters())

    def suited_to_the_method(self, workspace: Workspace) -> dict[str, Any]:
        settling = ByDescent(self.settings.suiting(schedule="linear"))
        return {"schedule": "linear", "rate": settling._rate_by_trial(workspace)}

    def step_sizes(self, workspace: Workspace) -> list[float]:
        return [1e-4, 1e-3, 0.01, 0.1, 1, 10, 100]

    def formulas(self) -> str:
        return f"{formulas.objective(self.settings)} {formulas.descent(self.settings)}"

    def step(self, run: Run, t: int, progress: Progress) -> Arithmetic:
        if t == 0:
            return Arithmetic("", [])
        which = self._which(run)
        return arithmetic(run, descent_step(run.estimator, run.rows.train, t, which, progress), which)


class Perceptron(ByDescent):
    def suited_to_the_method(self, workspace: Workspace) -> dict[str, Any]:
        """Rosenblatt's: a row at a time. From w = 0, the rate changes only the scale of w."""
        return {"rate": 1.0, "k": 1, "iterations": min(max(1000, workspace.n_rows), 100_000)}

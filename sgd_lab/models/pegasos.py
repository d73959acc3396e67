"""The models that PEGASOS trains: linear, or with a kernel."""

from typing import Any

import numpy as np

from sgd_core import Dataset, KernelPegasosClassifier, PegasosClassifier
from sgd_core.fast.rows import BIAS
from sgd_core.progress import Progress
from sgd_core.steps import PegasosStep, pegasos_step
from sgd_lab.charts.arrows import arrows
from sgd_lab.models import formulas
from sgd_lab.models.arithmetic import Arithmetic, places_shown
from sgd_lab.models.by_descent import ByDescent
from sgd_lab.models.classifier import Classifier, Linear
from sgd_lab.models.pegasos_step import batch_table, equations, kernel_equations
from sgd_lab.runs.run import Run
from sgd_lab.runs.workspace import Workspace

KERNEL_CHECKPOINTS = 40  # each has a curved boundary to trace and to send


class Pegasos(Linear):
    def estimator(self, data: Dataset) -> PegasosClassifier:
        projection, bias, loss = (self.settings[key] for key in ("projection", "bias", "loss"))
        return PegasosClassifier(projection=projection, fit_intercept=bias, loss=loss, **self._parameters(data))

    def suited_to_the_method(self, workspace: Workspace) -> dict[str, Any]:
        """On Compare, the rules beside it need a rate."""
        if not self.settings.applies("rate"):
            return {}
        return ByDescent(self.settings.choose(rule="sgd")).suited_to_the_method(workspace)

    def formulas(self) -> str:
        settings = self.settings
        update = r"$g$ is its gradient on $K$ rows, and $w \leftarrow w - g/(\lambda t)$"
        within = r", kept within $1/\sqrt\lambda$ of 0" if settings["projection"] else ""
        objective = formulas.objective(settings, r"w \cdot (x, 1)" if settings["bias"] else r"w \cdot x")
        return f"{objective} {formulas.repeat(settings)} {update}{within}."

    def step(self, run: Run, t: int, progress: Progress) -> Arithmetic:
        estimator, origin = run.estimator, np.zeros(3)
        if t == 0:
            return Arithmetic("", [], arrows(PegasosStep(1, np.ones(1), origin, 0, *[origin] * 3), estimator.lam_))
        step = pegasos_step(estimator, run.rows.train, t, self._which(run), progress)
        places = places_shown(step.before, step.after)
        shown = [*places, BIAS] if estimator.fit_intercept else places
        lines = equations(step, shown, run.objective, estimator.projection)
        return Arithmetic(batch_table(run, step, places, self._which(run)), lines, arrows(step, estimator.lam_))


class KernelSvm(Classifier):
    def formulas(self) -> str:
        objective = formulas.objective(self.settings, r"\sum_j \alpha_j y_j (k(x_j, x) + 1) / (\lambda t K)", "hinge")
        return f"{objective} {formulas.repeat(self.settings)} of $K$ rows, each with $yz < 1$ adds 1 to its $\\alpha$."

    def estimator(self, data: Dataset) -> KernelPegasosClassifier:
        width = self.settings["width"]
        return KernelPegasosClassifier(width=width, checkpoints=KERNEL_CHECKPOINTS, **self._parameters(data))

    def prepared_size(self, workspace: Workspace) -> int:
        return workspace.n_rows * max(workspace.n_rows, workspace.n_features)

    def step(self, run: Run, t: int, progress: Progress) -> Arithmetic:
        if t == 0:
            return Arithmetic("", [])
        step = pegasos_step(run.estimator, run.rows.train, t, self._which(run), progress)
        return Arithmetic(batch_table(run, step, [], self._which(run)), kernel_equations(step, run.estimator.lam_))

"""The verdict on a model's run."""

from collections.abc import Iterator

from sgd_core.progress import Progress
from sgd_core.theory.optimum import Optimum
from sgd_core.theory.work import WORK_PER_SECOND
from sgd_lab.charts.scene import Verdict
from sgd_lab.models import model_of
from sgd_lab.models.model import Model, Remark
from sgd_lab.runs.run import History, Prepared, Run, curve
from sgd_lab.runs.workspace import Refusal, Workspace
from sgd_lab.settings.values import Settings
from sgd_lab.text import percent
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import experiments
from sgd_lab.views.verdicts.experiments import Attempt, Experiment, Finding
from sgd_lab.views.verdicts.shapes import CONVERGED, SWINGING, Curve

BUDGET = WORK_PER_SECOND / 2  # for all the experiments on one run
SMALL_PROBLEM = 500_000  # values; a larger one takes too long to prepare or to solve afresh
BETTER_FIT = 0.75  # of the misfit
WORSE_SCORE = 0.02  # more training error than this, and converging on another problem is no cure


def best_known(run: Run, best: Optimum) -> Optimum:
    """Where the optimum cannot be certified, the run itself may have done better."""
    values = curve(run.train)
    if best.certified or values.min() >= best.value:
        return best
    return Optimum(run.estimator.run_.result[values.argmin()], values.min(), certified=False)


def curve_of(model: Model, history: History, rows: Prepared, best: Optimum) -> Curve:
    values, baseline = curve(history.train), model.baseline(rows, history.objective)
    return Curve(
        history.iterations,
        values,
        best.value,
        best.name,
        tolerance=max(model.converged_gap * best.value, model.negligible * (baseline or values[0]), 1e-300),
        baseline=baseline,
        is_noisy=history.batch_size < rows.train.n_rows,
        doubles_back=history.doubles_back,
        blew_up=history.status == "diverged",
        can_diverge=model.can_diverge,
    )


class _Bench:
    """Runs the experiments on one run, until its budget is spent."""

    def __init__(self, model: Model, workspace: Workspace, run: Run, seen: Curve, remark: Remark) -> None:
        self.model, self.workspace, self.run, self.seen, self.remark = model, workspace, run, seen, remark
        self.budget = BUDGET

    def _train(self, model: Model, progress: Progress) -> Run | None:
        workspace, ours = self.workspace, self.model.settings
        changed = {key for key, value in model.settings.about("run").items() if value != ours[key]}
        if any(ours.table[key].reshapes for key in changed) and model.prepared_size(workspace) > SMALL_PROBLEM:
            return None
        estimator = model.estimator(workspace.data)
        try:
            cost = workspace.cost(estimator)
        except Refusal:
            return None
        if cost > self.budget / 2:
            return None
        self.budget -= cost
        return workspace.run(estimator, progress=progress)

    def _converges(self, settings: Settings, progress: Progress) -> Finding | None:
        if not (run := self._train(model := model_of(settings), progress)):
            return None
        if (
            run.objective != self.run.objective
            and run.train[model.score][-1] > self.run.train[model.score][-1] + WORSE_SCORE
        ):
            return None
        best = best_known(run, run.rows.optimum(run.objective, progress))
        return experiments.improvement(self.seen, curve_of(model, run, run.rows, best))

    def _fits(self, settings: Settings, progress: Progress) -> Finding | None:
        if not (run := self._train(model := model_of(settings), progress)):
            return None
        remark = model.remark(run, None, has_converged=False)
        if remark.title or remark.misfit > BETTER_FIT * self.remark.misfit:
            return None
        words = f"{percent(run.train[model.score][-1])} training error"
        return Finding(
            remark.misfit / 1e3 if remark.is_poor else 0,
            f"predicts every class, with {words}" if self.remark.title else words,
        )

    def trials(self) -> Iterator[tuple[Experiment, Attempt]]:
        settings, shape = self.model.settings, self.seen.shape
        if self.remark.is_poor and shape is not SWINGING:
            yield from ((experiment, self._fits) for experiment in experiments.to_fit(settings))
        if shape is not CONVERGED:
            known = self.workspace.n_rows, self.model.safe_rate(self.workspace)
            yield from (
                (experiment, self._converges) for experiment in experiments.to_converge(settings, shape, *known)
            )


def verdict(now: Snapshot, run: Run, best: Optimum) -> Verdict:
    model = model_of(now.settings)
    seen = curve_of(model, run, run.rows, best)
    shape, subject = seen.shape, "The average's" if run.is_average else "The"
    sentences = [seen.described(f"{subject} training {model.minimises}")]
    if run.status == "settled":
        sentences.append(f"The stop rule fired at iteration {run.iterations[-1]:,}.")
    remark = Remark() if seen.blew_up else model.remark(run, best, shape is CONVERGED)
    text = " ".join(filter(None, (*sentences, remark.text)))
    if remark.title and not remark.is_poor:
        return Verdict("good", remark.title, text)
    if remark.title and shape is not SWINGING:
        result = Verdict("bad", remark.title, text)
    else:
        result = Verdict("warning" if remark.is_poor and shape is CONVERGED else shape.tone, shape.title, text)
    if result.tone == "good":
        return result
    return experiments.advised(now, result, _Bench(model, now.workspace, run, seen, remark).trials())

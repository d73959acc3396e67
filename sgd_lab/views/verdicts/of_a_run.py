"""The verdict on a model's run."""

from dataclasses import dataclass

from sgd_core.progress import Progress
from sgd_core.theory.optimum import Optimum
from sgd_core.theory.work import WORK_PER_SECOND
from sgd_lab.charts.scene import Verdict
from sgd_lab.models import model_of
from sgd_lab.models.model import Model, Remark
from sgd_lab.runs.run import History, Prepared, Run, curve
from sgd_lab.settings.values import Settings
from sgd_lab.text import percent
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import experiments
from sgd_lab.views.verdicts.experiments import Finding
from sgd_lab.views.verdicts.shapes import CONVERGED, SWINGING, Curve

BUDGET = WORK_PER_SECOND / 2  # for all the experiments on one run
SMALL_PROBLEM = 500_000  # values; a larger one takes too long to prepare or to solve afresh
BETTER_FIT = 0.85  # of the misfit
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


@dataclass
class _Bench:
    """Runs the experiments on one run, until its budget is spent."""

    now: Snapshot
    run: Run
    seen: Curve
    remark: Remark
    budget: float = BUDGET

    def _train(self, model: Model, progress: Progress) -> Run | None:
        workspace, ours = self.now.workspace, self.now.settings
        reshapes = any(ours.table[key].reshapes and model.settings[key] != ours[key] for key in ours.table)
        if reshapes and model.prepared_size(workspace) > SMALL_PROBLEM:  # which includes all that would be refused
            return None
        estimator = model.estimator(workspace.data)
        if (cost := workspace.cost(estimator)) > self.budget / 2:
            return None
        self.budget -= cost
        return workspace.run(estimator, progress=progress)

    def converges(self, settings: Settings, progress: Progress) -> Finding | None:
        model = model_of(settings)
        if not (run := self._train(model, progress)):
            return None
        scores_worse = run.train[model.score][-1] > self.run.train[model.score][-1] + WORSE_SCORE
        if (run.objective != self.run.objective and scores_worse) or model.remark(run).title:
            return None
        best = best_known(run, run.rows.optimum(run.objective, progress))
        return experiments.improvement(self.seen, curve_of(model, run, run.rows, best))

    def fits(self, settings: Settings, progress: Progress) -> Finding | None:
        model = model_of(settings)
        if not (run := self._train(model, progress)):
            return None
        remark, words = model.remark(run), f"{percent(run.train[model.score][-1])} training error"
        is_lucky = curve(run.train)[-1] > model.baseline(run.rows, run.objective)  # it is still being thrown about
        if is_lucky or remark.title or remark.misfit > BETTER_FIT * self.remark.misfit:
            return None
        words = f"predicts every class, with {words}" if self.remark.title else words
        return Finding(remark.misfit if remark.is_poor else 0, words)


def verdict(now: Snapshot, run: Run, best: Optimum) -> Verdict:
    model = model_of(now.settings)
    seen = curve_of(model, run, run.rows, best)
    shape, subject = seen.shape, "The average's" if run.is_average else "The"
    sentences = [seen.described(f"{subject} training {model.minimises}")]
    if run.is_average:
        sentences.append(f"The run itself ends {seen.distance(curve(run.last_iterate[0])[-1])}.")
    if run.status == "settled":
        sentences.append(f"The stop rule fired at iteration {run.iterations[-1]:,}.")
    remark = Remark() if seen.blew_up else model.remark(run, None if shape is CONVERGED else best)
    text, trials, bench = " ".join([*sentences, remark.text]).strip(), [], _Bench(now, run, seen, remark)
    if remark.title and not remark.is_poor:
        return Verdict("good", remark.title, text)
    result = Verdict(shape.tone, shape.title, text)
    if remark.is_poor and shape is not SWINGING:  # a swinging run is poor by chance
        result = Verdict("bad" if remark.title else "warning", remark.title or shape.title, text)
        trials += [(experiment, bench.fits) for experiment in experiments.to_fit(now.settings)]
    if shape is not CONVERGED:
        to_try = experiments.to_converge(now.settings, shape, now.workspace.n_rows, model.safe_rate(now.workspace))
        trials += [(experiment, bench.converges) for experiment in to_try]
    return experiments.advised(now, result, trials) if trials else result

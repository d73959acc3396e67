"""The verdict on a model's run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from sgd_core.progress import Progress
from sgd_core.theory.optimum import Optimum
from sgd_core.theory.work import WORK_PER_SECOND
from sgd_lab.charts.scene import Tone, Verdict
from sgd_lab.models import model_of
from sgd_lab.models.model import Experiment, Model, Remark
from sgd_lab.runs.run import History, Prepared, Run, curve
from sgd_lab.settings import method, race
from sgd_lab.settings.values import Settings
from sgd_lab.views.data import suited
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import experiments, of_a_race
from sgd_lab.views.verdicts.experiments import Attempt, Finding
from sgd_lab.views.verdicts.shapes import CONVERGED, SWINGING, Curve

BUDGET = WORK_PER_SECOND / 2  # for all the experiments on one run
RACE_BUDGET = 5 * WORK_PER_SECOND  # for finding every rule's best rate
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
class Bench:
    """Runs the experiments on one run, until its budget is spent."""

    now: Snapshot
    run: Run
    budget: float = BUDGET

    def train(self, settings: Settings, progress: Progress) -> Run | None:
        workspace, ours = self.now.workspace, self.now.settings
        reshapes = any(ours.table[key].reshapes and settings[key] != ours[key] for key in ours.table)
        if (
            reshapes and model_of(settings).prepared_size(workspace) > SMALL_PROBLEM
        ):  # which includes all that would be refused
            return None
        estimator = model_of(suited(settings, workspace)).estimator(workspace.data)  # as its button will leave them
        if (cost := workspace.cost(estimator)) > self.budget / 2:
            return None
        self.budget -= cost
        return workspace.run(estimator, progress=progress)

    def converges(self, seen: Curve, settings: Settings, progress: Progress) -> Finding | None:
        model = model_of(settings)
        if not (run := self.train(settings, progress)):
            return None
        scores_worse = run.train[model.score][-1] > self.run.train[model.score][-1] + WORSE_SCORE
        if (
            (run.objective != self.run.objective and scores_worse)
            or run.status == "diverged"
            or model.remark(run).title
        ):
            return None
        best = best_known(run, run.rows.optimum(run.objective, progress))
        return experiments.improvement(seen, curve_of(model, run, run.rows, best))

    def fits(self, before: Remark, settings: Settings, progress: Progress) -> Finding | None:
        model = model_of(settings)
        if not (run := self.train(settings, progress)) or run.status == "diverged":
            return None
        remark = model.remark(run)
        is_lucky = curve(run.train)[-1] > model.baseline(run.rows, run.objective)  # it is still being thrown about
        if is_lucky or remark.title or remark.misfit > BETTER_FIT * before.misfit:
            return None
        words = f"predicts every class, with {remark.fit}" if before.title else remark.fit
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
    text, bench = " ".join([*sentences, remark.text]).strip(), Bench(now, run)
    if remark.title and not remark.is_poor:
        return Verdict("good", remark.title, text)
    is_poor = remark.is_poor and shape is not SWINGING  # a swinging run is poor by chance
    if shape is CONVERGED and not is_poor:
        return Verdict(shape.tone, shape.title, text)

    def trials() -> Iterator[tuple[Experiment, Attempt]]:
        if is_poor:
            yield from ((one, partial(bench.fits, remark)) for one in model.to_fit(now.workspace))
        if shape is not CONVERGED:
            to_try = experiments.to_converge(now.settings, shape, run.n_rows, model.safe_rate(now.workspace))
            yield from ((one, partial(bench.converges, seen)) for one in to_try)

    tone: Tone = shape.tone if not is_poor else "bad" if remark.title else "warning"
    return experiments.advised(
        now, Verdict(tone, remark.title if is_poor and remark.title else shape.title, text), trials()
    )


def made_fair(now: Snapshot, result: Verdict, optima: Mapping[str, Optimum], checkpoints: int = 200) -> Verdict:
    """For a race of models. `optima` has the one that each rule aims at."""
    workspace, model = now.workspace, model_of(now.settings)
    rates = [float(stop) for slider in model.sliders(workspace) if slider.key == "rate" for stop in slider.stops]

    def trial(entrant: Settings, progress: Progress) -> Curve:
        estimator = model_of(entrant).estimator(workspace.data).set_params(checkpoints=checkpoints)
        run = workspace.run(estimator, progress=progress)
        return curve_of(model, run, run.rows, optima[method.rule(entrant)])

    cost = of_a_race.trials_needed(now.settings, rates) * workspace.cost(model.estimator(workspace.data))
    return of_a_race.made_fair(now, result, rates, trial if cost <= RACE_BUDGET else None)


def of_several(now: Snapshot, runs: list[Run], best: Optimum) -> Verdict:
    for run in runs:
        best = best_known(run, best)
    model, entrants = model_of(now.settings), race.entrants(now.settings)
    curves = {race.name(one): curve_of(model, run, run.rows, best) for one, run in zip(entrants, runs, strict=True)}
    return made_fair(now, of_a_race.result(curves), dict.fromkeys(method.rules(now.settings), best))

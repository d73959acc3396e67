"""The Regression and PEGASOS pages: one run of any model."""

from dataclasses import replace

import numpy as np

from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import figures as f
from sgd_lab.charts import sliders as slider
from sgd_lab.charts.picture import Overlay, Picture
from sgd_lab.charts.scene import Click, Scene, Slider, Timeline, Verdict
from sgd_lab.models import model_of
from sgd_lab.models.arithmetic import Arithmetic
from sgd_lab.runs.run import Run
from sgd_lab.runs.work import LIVE_SECONDS
from sgd_lab.runs.workspace import Refusal, identity, require_affordable
from sgd_lab.settings import method, pins, race
from sgd_lab.settings.values import Settings
from sgd_lab.views import by_hand, drawing
from sgd_lab.views.data import suited
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import of_a_perceptron, of_a_run

OPTIMUM_PATIENCE = 0.04  # seconds; after that, the charts go out without it
TRAINING = "Training… {:.0%}"


def settled(now: Snapshot) -> Settings:
    return by_hand.starting_level(now) if by_hand.is_on(now.settings) else now.settings


def sliders(now: Snapshot) -> list[Slider]:
    settings, workspace = now.settings, now.workspace
    if drawing.lacking(now):
        return []
    if by_hand.is_on(settings):
        return by_hand.sliders(now)
    own = model_of(settings).sliders(workspace)
    return slider.sliders(settings, slider.batch_slider(settings, workspace.n_rows), *own)


def _run(now: Snapshot, settings: Settings, slot: str, saying: str, keep: tuple[int, ...] = ()) -> Run | None:
    model, workspace = model_of(settings), now.workspace
    estimator, look_back = model.estimator(workspace.data), model.looks_back(workspace)
    key = workspace, identity(estimator), keep
    return now.work.result(
        slot, key, lambda progress: workspace.run(estimator, keep, progress, look_back), saying=saying
    )


def run_of(now: Snapshot) -> Run | None:
    """None while it trains, or if there is nothing to train."""
    if drawing.lacking(now) or by_hand.is_on(now.settings):
        return None
    return _run(now, now.settings, "run 0", TRAINING)


def open_tabs(settings: Settings) -> list[str]:
    """Presenter mode has no tabs, but shows what they hold if asked to."""
    return list(filter(settings.shows, ("step", "results"))) if settings["present"] else [settings["tab"]]


def this_step(now: Snapshot, run: Run) -> Arithmetic | None:
    """The step that led to the timeline's position."""
    model, last = model_of(now.settings), int(run.iterations[-1])
    t = last if now.settings["at"] is None else min(now.settings["at"], last)
    key, saying = (run, t, now.settings.get("class")), "Replaying to this step…"
    return now.work.result("step", key, lambda progress: model.step(run, t, progress), 0.1, saying)


def _optimum(now: Snapshot, run: Run) -> Optimum | None:
    start = None if run.status == "diverged" else run.estimator.run_.result[-1]
    best = run.rows.optima.peek(run.objective) or now.work.result(
        "optimum",
        (run.rows, run.objective),
        lambda progress: run.rows.optimum(run.objective, progress, start),
        OPTIMUM_PATIENCE,
        "Finding the exact optimum, to judge this run by…",
    )
    return best and of_a_run.best_known(run, best)


def ghosts(now: Snapshot) -> list[Overlay]:
    if not now.settings["pin"]:
        return []
    then = suited(pins.pinned(now.settings), now.workspace)
    try:
        ghost = _run(now, then, "pin", "Training the pinned run…")
    except Refusal as refusal:
        raise Refusal(f"The pinned run cannot be shown, so unpin it. {refusal}") from None
    return [Overlay(pins.label(then, now.settings), ghost, None)] if ghost else []


def _runs(now: Snapshot, slot: str, saying: str, keep: tuple[int, ...] = ()) -> list[Run] | None:
    """The run, then its rivals. None until all are done."""
    entrants = race.entrants(now.settings)
    require_affordable(sum(now.workspace.cost(model_of(one).estimator(now.workspace.data)) for one in entrants))
    runs = [_run(now, one, f"{slot} {place}", saying, keep) for place, one in enumerate(entrants)]
    return None if None in runs else list(filter(None, runs))


def _picture(now: Snapshot, runs: list[Run], best: Optimum | None) -> Picture:
    settings, (run, *rivals) = now.settings, runs
    name, *names = map(race.label, race.entrants(settings)) if rivals else [""]
    others = [Overlay("its average", run, f.AVERAGE)] if run.is_average else []
    others += map(Overlay, names, rivals, map(f.rival_color, method.rules(settings)[1:]))
    return Picture(
        run,
        best,
        others + ghosts(now),
        rule=name,
        box=drawing.box(settings),
        log=settings["log"],
        in_epochs=settings["x"] == "epochs",
        is_stepping="step" in open_tabs(settings),
    )


def _judged(now: Snapshot, runs: list[Run]) -> tuple[Optimum | None, Verdict | None]:
    if method.is_perceptron(now.settings):
        return None, of_a_perceptron.verdict(now, runs[0])
    if not (best := _optimum(now, runs[0])):
        return None, None
    return best, of_a_run.of_several(now, runs, best) if runs[1:] else of_a_run.verdict(now, runs[0], best)


def _longest(runs: list[Run]) -> np.ndarray:
    """The checkpoints of one that did not end early."""
    return max((run.iterations for run in runs), key=lambda iterations: iterations[-1])


def _scene_of_a_run(now: Snapshot) -> Scene:
    settings, at = now.settings, now.settings["at"]
    drawn = runs = _runs(now, "run", TRAINING)
    if runs and at is not None and at < _longest(runs)[-1] and at not in _longest(runs):
        drawn = _runs(now, "run with this frame", "Replaying to this step…", keep=(at,))
    if not (runs and drawn):
        return Scene(live=False)
    best, verdict = _judged(now, runs)
    picture = _picture(now, drawn, best)
    charts = model_of(settings).charts(picture, now.work)
    if picture.is_stepping and (step := this_step(now, runs[0])) and step.chart:
        charts[2] = step.chart
    if picture.is_stepping:  # a fourth chart would stand between the timeline and the arithmetic
        charts = charts[:3] + [chart for chart in charts[3:] if chart.id == settings["main"]]
    is_quick = sum(run.seconds for run in runs) < LIVE_SECONDS
    return Scene(charts, Timeline(_longest(drawn), at, picture.is_stepping), verdict, live=is_quick)


def scene(now: Snapshot) -> Scene:
    if drawing.lacking(now):
        return drawing.empty_scene(now, model_of(now.settings).chart_ids)
    result = by_hand.scene(now) if by_hand.is_on(now.settings) else _scene_of_a_run(now)
    if result.charts and drawing.box(now.settings):
        of_the_data = model_of(now.settings).chart_ids[0]
        return replace(result, charts=[drawing.as_canvas(c, now) if c.id == of_the_data else c for c in result.charts])
    return result


def clicked(now: Snapshot, click: Click) -> Settings:
    if click["chart"] != "path":
        return drawing.edited(now.settings, click)
    scaling = model_of(now.settings).problem(now.workspace).scaling
    slope, intercept = scaling.to_caller(np.array([click["x"], click["y"]]))
    return now.settings.read({"init": "point", "slope": f"{slope:.6g}", "intercept": f"{intercept:.6g}"})

"""The Regression and PEGASOS pages: one run of any model."""

from dataclasses import replace

import numpy as np

from sgd_core.theory.optimum import Optimum
from sgd_lab.charts import sliders as slider
from sgd_lab.charts.overlays import Overlay
from sgd_lab.charts.scene import Click, Scene, Slider, Timeline
from sgd_lab.models import model_of
from sgd_lab.models.arithmetic import Arithmetic
from sgd_lab.runs.run import Run
from sgd_lab.runs.work import LIVE_SECONDS
from sgd_lab.runs.workspace import Refusal, identity
from sgd_lab.settings import pins
from sgd_lab.settings.values import Settings
from sgd_lab.views import by_hand, drawing
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import of_a_run

OPTIMUM_PATIENCE = 0.04  # seconds; after that, the charts go out without it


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
    return _run(now, now.settings, "run", "Training… {:.0%}")


def open_tab(settings: Settings) -> str:
    """Presenter mode has no tabs, but shows what one of them holds if asked to."""
    return next(filter(settings.shows, ("step", "results")), "") if settings["present"] else settings["tab"]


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


def _overlays(now: Snapshot, run: Run) -> list[Overlay]:
    result = [Overlay("average", run, is_ghost=False)] if run.is_average else []
    if now.settings["pin"]:
        try:
            ghost = _run(now, pins.pinned(now.settings), "pin", "Training the pinned run…")
        except Refusal as refusal:
            raise Refusal(f"The pinned run cannot be shown, so unpin it. {refusal}") from None
        result += [Overlay(pins.label(now.settings), ghost, is_ghost=True)] if ghost else []
    return result


def _scene_of_a_run(now: Snapshot) -> Scene:
    settings, at = now.settings, now.settings["at"]
    drawn = run = run_of(now)
    if run and at is not None and at < run.iterations[-1] and at not in run.iterations:
        drawn = _run(now, settings, "run with this frame", "Replaying to this step…", keep=(at,))
    if not (run and drawn):
        return Scene(live=False)
    best, follows_steps = _optimum(now, run), open_tab(settings) == "step"
    charts = model_of(settings).charts(drawn, best, _overlays(now, drawn), drawing.box(settings))
    if follows_steps and (step := this_step(now, run)) and step.chart:
        charts[2] = step.chart
    verdict = of_a_run.verdict(now, run, best) if best else None
    return Scene(charts, Timeline(drawn.iterations, at, follows_steps), verdict, live=run.seconds < LIVE_SECONDS)


def scene(now: Snapshot) -> Scene:
    if drawing.lacking(now):
        return drawing.empty_scene(now, model_of(now.settings).chart_ids)
    result = by_hand.scene(now) if by_hand.is_on(now.settings) else _scene_of_a_run(now)
    if result.charts and drawing.box(now.settings):
        return replace(result, charts=[drawing.as_canvas(result.charts[0], now), *result.charts[1:]])
    return result


def clicked(now: Snapshot, click: Click) -> Settings:
    if click["chart"] != "path":
        return drawing.edited(now.settings, click)
    scaling = model_of(now.settings).problem(now.workspace).scaling
    slope, intercept = scaling.to_caller(np.array([click["x"], click["y"]]))
    return now.settings.read({"init": "point", "slope": f"{slope:.6g}", "intercept": f"{intercept:.6g}"})

"""Trains a comparison's runs, and puts its stage together. Each run is shown as soon as it is done."""

from contextlib import suppress
from typing import Any

import numpy as np

from sgd_core import DataError
from sgd_core.fast.threads import in_threads
from sgd_core.progress import Progress
from sgd_core.theory.work import WORK_PER_SECOND
from sgd_lab.charts.scene import Click, Scene, Slider, Verdict
from sgd_lab.lessons.progress import closed
from sgd_lab.models import model_of
from sgd_lab.runs.run import History
from sgd_lab.runs.work import LIVE_SECONDS
from sgd_lab.runs.workspace import Refusal, Workspace, identity, require_affordable
from sgd_lab.settings import method, race
from sgd_lab.settings.values import Settings
from sgd_lab.views import drawing, training
from sgd_lab.views.compare import charts, plan
from sgd_lab.views.compare.conclusion import conclude
from sgd_lab.views.compare.series import SHARES, Series, have_a_margin, is_minimised
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import of_a_race, of_a_run

WORTH_THREADS = WORK_PER_SECOND / 200  # a shorter run spends its time in Python, where threads only queue

Histories = dict[tuple[Any, ...], History]  # by their estimators' identities


def settled(now: Snapshot) -> Settings:
    if lack := drawing.lacking(now):
        raise DataError(lack)
    settings = plan.with_usable_values(now.settings)
    if settings["vary"] not in ("loss", "lam", "penalty") and settings.model == "regression":
        is_least_squares = settings["loss"] == "squared" and not method.lam(settings)
        settings = settings.suiting(curve="mse" if is_least_squares else "objective")
    elif (
        settings.model == "pegasos"
        and method.is_linear(settings)
        and (settings["loss"] != "hinge" or settings["vary"] == "loss")
    ):
        settings = settings.suiting(curve="error")  # only the hinge has a margin
    if settings["vary"] == "loss" and settings.applies("suit"):
        settings = settings.suiting(suit=True)
    with suppress(Refusal):  # the scene says why
        settings = settings.suiting(values=plan.usual_values(now.workspace, settings))
        if "iterations" not in settings.chosen and settings.applies("iterations"):
            settings = settings.suiting(iterations=plan.affordable_iterations(now.workspace, settings))
    return settings


def sliders(now: Snapshot) -> list[Slider]:
    settings = now.settings
    each_has_its_own = ["rate"] if settings["vary"] == "loss" and settings.applies("suit") and settings["suit"] else []
    return [slider for slider in training.sliders(now) if slider.key not in (settings["vary"], *each_has_its_own)]


def train_all(workspace: Workspace, estimators: list[Any], progress: Progress) -> Histories:
    def one(estimator: Any) -> History:
        progress(0)
        return workspace.histories.get(identity(estimator), lambda: workspace.run(estimator, (), progress).history())

    require_affordable(cost := sum(map(workspace.cost, estimators)))
    each = in_threads if cost > WORTH_THREADS * len(estimators) else map
    return dict(zip(map(identity, estimators), each(one, estimators), strict=True))


def results(now: Snapshot, planned: plan.Plan) -> tuple[list[Series], Histories, bool]:
    """What is done so far, and whether that is all."""
    workspace, wanted, variants = now.workspace, planned.estimators, planned.variants
    keys = tuple(map(identity, wanted))
    finished = now.work.result("run", (workspace, keys), lambda progress: train_all(workspace, wanted, progress))
    done = finished or {key: history for key in keys if (history := workspace.histories.peek(key))}
    if finished is None:
        now.work.waiting.append(f"Training… {len(done)} of {len(set(keys))} runs are done.")
    compared = [
        Series(variant, place / max(len(variants) - 1, 1), runs, workspace.prepare(variant.estimators[0]))
        for place, variant in enumerate(variants)
        if (runs := [done[key] for key in map(identity, variant.estimators) if key in done])
    ]
    # The exact optima wait their turn, so that they do not slow the curves down.
    problems = tuple((series.rows, series.runs[0].objective) for series in compared)
    if finished and not all(series.optimum for series in compared):
        now.work.result("optimum", problems, lambda progress: [r.optimum(o, progress) for r, o in problems], 0.06)
    return compared, done, bool(finished)


def _verdict(now: Snapshot, compared: list[Series], part: str, key: object) -> Verdict | None:
    settings, optima = now.settings, {series.variant.value: series.optimum for series in compared if series.optimum}
    is_a_race = race.is_on(settings) and len(optima) == len(compared) and not method.is_perceptron(settings)
    if is_a_race and is_minimised(compared, part, settings["curve"]):
        model = model_of(settings)
        curves = {s.label: of_a_run.curve_of(model, s.as_one_run(), s.rows, optima[s.variant.value]) for s in compared}
        verdict = of_a_race.result(curves)
    elif text := conclude(now, compared, part, key):
        verdict = Verdict(
            "plain", "On the synthetic corpus" if settings["dataset"] == "corpus" else "What the runs show", text
        )
    else:
        return None
    return of_a_run.made_fair(now, verdict, optima, plan.CHECKPOINTS) if is_a_race else verdict


def scene(now: Snapshot) -> Scene:
    settings, workspace = now.settings, now.workspace
    planned = plan.of(workspace, settings)
    compared, done, is_finished = results(now, planned)
    has_test = len(workspace.data.y_test) > 0
    part = settings["part"] if has_test else "training"
    name = settings["curve"]
    has_both = name == "margin_violations" or (name == "error" and have_a_margin(compared))
    names = [name, *(other for other in SHARES if has_both and other != name)]
    shown = [charts.overlay(compared, part, name, settings) for name in names]
    if grid := planned.grid:
        cells = [[done.get(identity(estimator)) for estimator in row] for row in grid.estimators]
        shown.append(charts.heat_map(grid, cells, settings, has_test))
    if not is_finished:
        return Scene(shown, live=False)
    is_quick = sum(history.seconds for history in done.values()) < 2 * LIVE_SECONDS
    return Scene(shown, verdict=_verdict(now, compared, part, (workspace, *done)), live=is_quick)


def clicked(now: Snapshot, click: Click) -> Settings:
    """The heat map's cell, on its model's own page."""
    settings, grid = now.settings, plan.grid(now.workspace, now.settings)
    value, size = (
        options[int(np.clip(round(click[axis]), 0, len(options) - 1))]
        for axis, options in (("y", grid.values), ("x", grid.sizes))
    )
    # What comparing implied must be stated, or the page would suit itself.
    stated = {"momentum": method.momentum(settings), "penalty": method.penalty(settings), grid.key: value, "k": size}
    stated |= {key: settings[key] for key in ("schedule", "standardize", "init") if key in settings.table}
    link = closed(settings).link() | {key: str(each) for key, each in stated.items()}
    return Settings(settings.model).read(link | ({"kernel": "on"} if settings.applies("width") else {}))

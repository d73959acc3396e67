"""Puts the PEGASOS page's stage together."""

from functools import partial

from sgd_core.theory.optimum import Optimum
from sgd_lab import drawing, figures, live, models
from sgd_lab.companions import companions
from sgd_lab.pegasos import charts, results, step
from sgd_lab.pegasos.boundary import boundary
from sgd_lab.pegasos.verdict import judge
from sgd_lab.settings import sliders
from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Scene, Slider
from sgd_lab.workspace import Trial, Workspace

OPTIMUM_PATIENCE = 0.04  # seconds; after that, the charts go out without it


def _optimum(trial: Trial, settings: Settings) -> Optimum | None:
    """The exact SVM, if it is ready in time. Where it cannot be certified, the run itself may be the best known."""
    rows, lam, start = trial.rows, trial.model.lam_, trial.model.run_.result[-1]
    job = settings.jobs.start("optimum", (rows, lam), lambda progress: rows.optimum(lam, progress, start))
    best = job.result(OPTIMUM_PATIENCE)
    frame = trial.train["objective"].argmin()
    if best and not best.certified and trial.train["objective"][frame] < best.value:
        return Optimum(trial.model.run_.result[frame], trial.train["objective"][frame], certified=False)
    return best


def main_sliders(workspace: Workspace, settings: Settings) -> list[Slider]:
    return [
        sliders.slider(settings, "lam", sliders.log_stops(1e-8, 100)),
        sliders.batch_slider(settings, max(workspace.n_rows, 1)),
        sliders.iterations_slider(settings),
        *([sliders.slider(settings, "width", sliders.log_stops(0.05, 20))] if settings["kernel"] else []),
    ]


def _scene(workspace: Workspace, settings: Settings) -> tuple[Scene, Trial | None]:
    data, scene = workspace.data, Scene(main_sliders(workspace, settings))
    box = drawing.BOX if drawing.is_drawn(settings) else None
    if box and drawing.lacking(data):
        return drawing.wait_for_points(scene, data, ("boundary", "errors", "objective")), None
    flat = workspace.n_features == 2 and workspace.n_classes <= len(figures.CLASSES)
    if trial := live.run(scene, workspace, models.classifier(settings.values(), data), settings, look_back=flat):
        best, others = _optimum(trial, settings), companions(scene, workspace, settings, trial)
        if best is None:
            scene.waiting = "Solving the exact SVM, to judge this run by…"
        curves = [charts.errors(trial, others), charts.objective(trial, best, others, settings["log"])]
        if flat:
            chart = boundary(trial, best, others, box)
            scene.charts = [
                drawing.make_editable(chart, data, drawing.is_editable(settings)) if box else chart,
                *curves,
            ]
        else:
            scores = trial.facts.get("scores", lambda: charts.scores(trial))
            scene.charts = [scores, *curves, *([] if trial.is_kernel else [charts.weights(trial, best)])]
        scene.verdict = judge(trial, best, results.confusion(trial, trial.rows.train))
    return scene, trial


def build(workspace: Workspace, settings: Settings) -> tuple[Scene, live.Tabs]:
    scene, trial = _scene(workspace, settings)
    this_step = step.find(scene, settings, trial)
    return scene, live.Tabs(trial, results.show, partial(step.show, settings, step=this_step))

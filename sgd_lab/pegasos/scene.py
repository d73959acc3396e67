"""Puts the PEGASOS page's stage together."""

from sgd_core.exact_regression import Optimum
from sgd_lab import background, figures, live, models
from sgd_lab.pegasos import charts
from sgd_lab.pegasos.boundary import boundary
from sgd_lab.pegasos.results import confusion
from sgd_lab.pegasos.verdict import judge
from sgd_lab.settings import sliders
from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Scene, Slider
from sgd_lab.workspace import Prepared, Trial, Workspace

OPTIMUM_PATIENCE = 0.03  # seconds; after that, the charts go out without it


def optimum(rows: Prepared, lam: float) -> Optimum | None:
    """The exact SVM, if it is ready in time."""
    job = background.job("optimum", (rows, lam), lambda progress: rows.optimum(lam, progress))
    return job.result(OPTIMUM_PATIENCE)


def lambda_slider(settings: Settings) -> Slider:
    return sliders.slider(settings, "lam", sliders.log_stops(1e-8, 100))


def build(workspace: Workspace, settings: Settings) -> tuple[Scene, Trial | None]:
    model = models.classifier(settings.values(), workspace.data)
    scene = Scene(
        [
            lambda_slider(settings),
            sliders.batch_slider(settings, workspace.n_rows),
            sliders.iterations_slider(settings),
        ]
    )
    flat = workspace.n_features == 2 and len(workspace.prepare(model).train.classes) <= len(figures.CLASSES)
    if trial := live.run(scene, workspace, model, settings, look_back=flat):
        best = optimum(trial.rows, settings["lam"])
        if best is None:
            scene.waiting = "Solving the exact SVM, to judge this run by…"
        elif not best.certified:  # then the run itself may be the best known
            best = min(best, _best_checkpoint(trial), key=lambda candidate: candidate.value)
        curves = [charts.errors(trial), charts.objective(trial, best, settings["log"])]
        if flat:
            scene.charts = [boundary(trial, best), *curves]
        else:
            scene.charts = [charts.scores(trial), *curves, charts.weights(trial, best)]
        scene.verdict = judge(trial, best, confusion(trial.rows.train, trial.model.run_.result[-1]))
    return scene, trial


def _best_checkpoint(trial: Trial) -> Optimum:
    frame = trial.train["objective"].argmin()
    return Optimum(trial.model.run_.result[frame], trial.train["objective"][frame], certified=False)

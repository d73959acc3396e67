"""Gets the run that a page's settings describe, without ever keeping the stage waiting."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sgd_core.training.loop import checkpoint_iterations
from sgd_lab import models
from sgd_lab.settings.state import Settings
from sgd_lab.stage.scene import Scene, Timeline, Verdict
from sgd_lab.workspace import Trial, Workspace

LIVE_SECONDS = 0.3  # a slower run waits for the slider's release, and shows its progress


class Tabs(NamedTuple):
    """What goes under a training page's scene: its run, and how to show that in the page's own two tabs."""

    trial: Trial | None
    results: Callable[[Trial], None]
    step: Callable[[Trial], None]


def refused(scene: Scene, reason: ValueError) -> Scene:
    scene.verdict = Verdict("bad", "Not run", str(reason))
    return scene


def run(scene: Scene, workspace: Workspace, model: Any, settings: Settings, look_back: bool = False) -> Trial | None:
    """The finished run, whose timeline joins the scene. Without one, the scene says why."""
    at = settings["at"]
    keep = () if at is None or at in checkpoint_iterations(model.iterations, model.checkpoints) else (at,)
    key = workspace, models.identity(model), keep
    job = settings.jobs.start("run", key, lambda progress: workspace.run(model, keep, progress, look_back))
    scene.view = str([settings[key] for key in ("dataset", "features", "standardize")])
    try:
        trial = job.result(patience=LIVE_SECONDS)
    except ValueError as refusal:
        refused(scene, refusal)
        return None
    scene.live = trial is not None and trial.seconds < LIVE_SECONDS
    if trial is None:
        scene.waiting = f"Training… {job.share_done:.0%}"
    else:
        scene.timeline = Timeline(trial.iterations, at)
    return trial

"""From settings to the data that they name, and to the other settings that suit it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sgd_core import Dataset, generate, load_rcv1, load_sample, synthetic_corpus
from sgd_core.data.generators import GENERATORS
from sgd_lab.memo import Memo
from sgd_lab.models import model_of
from sgd_lab.runs.workspace import Refusal, Workspace
from sgd_lab.settings import method, race
from sgd_lab.settings.datasets import CATALOGUE
from sgd_lab.settings.values import Settings
from sgd_lab.text import call_text

OwnData = Callable[[Settings], Workspace]  # a visitor's upload or drawing

SHARED_CELLS = 30_000_000

# Built-in data is the same for every visitor, so they share it. No entry counts for under a fortieth.
_shared = Memo(SHARED_CELLS, lambda workspace: max(workspace.data.X_train.size, SHARED_CELLS // 40))


def _built_in(load: Callable[..., Dataset], *arguments: Any, **options: Any) -> Workspace:
    source = call_text(load.__name__, *arguments, **options)
    return _shared.get(source, lambda: Workspace(load(*arguments, **options), source))


def all_features(settings: Settings, own_data: OwnData) -> Workspace:
    name = settings["dataset"]
    if name in ("upload", "drawn"):
        return own_data(settings)
    if name in ("corpus", "rcv1"):
        return _built_in(synthetic_corpus if name == "corpus" else load_rcv1)
    if name in GENERATORS:
        return _built_in(generate, name, rows=settings["rows"], noise=settings["noise"])
    return _built_in(load_sample, name, model_of(settings).task)


def _catalogued(settings: Settings) -> dict[str, Any]:
    return CATALOGUE[settings["dataset"]].settings[model_of(settings).task]


def suited(settings: Settings, workspace: Workspace) -> Settings:
    """With what suits the data, and then the loss and the rule, for all that was not chosen."""
    given = _catalogued(settings)
    if settings["dataset"] != "drawn" and settings["features"] != given.get("features", ()):
        given = {"features": given.get("features", ())}  # the catalogue's settings are for its own features
    settings = method.implied(replace(settings, suited=given, n_features=workspace.n_features, n_rows=workspace.n_rows))
    with suppress(Refusal):  # the scene says why
        if "iterations" not in given or method.degree(settings) > 1:
            settings = settings.suiting(**model_of(settings).suited_settings(workspace))
        settings = settings.suiting(**model_of(settings).suited_to_the_method(workspace))
    return race.with_its_own_rate(settings)


def open_data(settings: Settings, own_data: OwnData) -> tuple[Settings, Workspace]:
    """The dataset, cut to the chosen features."""
    settings = replace(settings, suited=_catalogued(settings))
    workspace = all_features(settings, own_data)
    if settings["dataset"] != "drawn":
        if max(settings["features"], default=0) > workspace.n_features:
            notice = f"Ignored the choice of features: this dataset has {workspace.n_features}."
            settings = settings.without("features").noting(notice)
        workspace = workspace.with_features(tuple(dict.fromkeys(number - 1 for number in settings["features"])))
    return suited(settings, workspace), workspace

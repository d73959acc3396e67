"""Which runs a comparison needs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sgd_core.theory.stability import least_squares_limit
from sgd_lab import models
from sgd_lab.settings.sliders import log_stops
from sgd_lab.settings.state import Settings
from sgd_lab.workspace import Workspace

CHECKPOINTS = 100
NOISE_FLOOR = 0.004  # what "suit the rate to each K" aims at, relative to the optimal loss

VARIABLES = {
    "regression": ("rate", "k", "schedule", "momentum", "average"),
    "classification": ("lam", "k", "average", "width"),
}
CURVES = {"regression": ("mse",), "classification": ("margin_violations", "error", "objective")}
SYMBOLS = {
    "rate": "rate ",
    "lam": "λ = ",
    "k": "K = ",
    "momentum": "β = ",
    "average": "averaging ",
    "width": "width ",
    "schedule": "",
}


@dataclass(frozen=True)
class Series:
    """One value of the varied setting, with a model for each seed."""

    value: Any
    label: str
    models: list[Any]


@dataclass(frozen=True)
class Grid:
    """The heat map's runs: `models[i][j]` has the i-th value of `key`, and the j-th batch size."""

    key: str
    values: list[float]
    sizes: list[int]
    models: list[list[Any]]


def _spread(low: float, high: float, count: int) -> list[float]:
    """Round numbers, about evenly spaced on a log scale."""
    return sorted({log_stops(value / 2, 1.01 * value)[-1] for value in np.geomspace(low, high, count)})


def _batch_sizes(n_rows: int, count: int) -> list[int]:
    largest = min(n_rows, 10_000)
    return sorted({round(size) for size in _spread(1, largest, count)[:-1]} | {largest})


def _limit(workspace: Workspace, settings: Settings) -> float:
    return least_squares_limit(workspace.prepare(models.regressor(settings.values(), workspace.data)).train)


def usual_values(workspace: Workspace, settings: Settings) -> list[Any]:
    match settings["vary"]:
        case "rate":
            return _spread(_limit(workspace, settings) / 1000, 1.25 * _limit(workspace, settings), 5)
        case "lam":
            return [1, 0.1, 0.01, 1e-3, 1e-4, 1e-6]
        case "k":
            return _batch_sizes(workspace.n_rows, 4)
        case "schedule":
            return ["constant", "linear", "inverse", "inverse_sqrt"]
        case "width":
            return [0.1, 0.3, 0.7, 2, 10]
        case "momentum":
            return [0, 0.5, 0.8, 0.95]
    return [False, True]


def settle(workspace: Workspace, settings: Settings) -> None:
    """Make the varied setting, its values and the curve fit the model, with a notice for any that did not."""
    task = workspace.data.task
    settings.opening = settings.opening | {"vary": VARIABLES[task][0], "curve": CURVES[task][0]}
    for key, allowed in (("vary", VARIABLES[task]), ("curve", CURVES[task])):
        if settings[key] not in allowed:
            settings.notices.append(f"Ignored {key} = {settings[key]}: this model has {', '.join(allowed)}.")
            settings.forget(key)
    if settings["vary"] == "width":
        settings.chosen["kernel"] = True
    varied = settings.table[settings["vary"]]
    try:
        usable = [varied.parse(text) for text in settings["values"]]
    except ValueError as error:
        settings.notices.append(f"Ignored the values: each must be {error}.")
        usable = []
    if not usable:
        settings.forget("values")
    settings.opening["values"] = tuple(map(varied.format, usual_values(workspace, settings)))


def _model(workspace: Workspace, values: dict[str, Any], checkpoints: int) -> Any:
    model = models.model_for(values, workspace.data)
    model.checkpoints = checkpoints
    return model


def _suited_rate(workspace: Workspace, values: dict[str, Any]) -> float:
    """At a constant rate r, batch noise leaves r·tr(H)/(2K) of the optimal loss."""
    problem = workspace.prepare(models.regressor(values, workspace.data)).train
    noise = (problem.squared_norms.mean() + 1) * max(1 / values["k"] - 1 / problem.n_rows, 1e-30)
    return min(values["rate"], _spread(NOISE_FLOOR / noise, NOISE_FLOOR / noise, 1)[0])


def series(workspace: Workspace, settings: Settings) -> list[Series]:
    key, result = settings["vary"], []
    varied = settings.table[key]
    for value in dict.fromkeys(map(varied.parse, settings["values"])):
        values, label = settings.values() | {key: value}, SYMBOLS[key] + varied.format(value)
        if key == "k":
            label = "full batch" if value >= workspace.n_rows else f"K = {value:,}"
            if settings["suit"] and workspace.data.task == "regression":
                values["rate"] = _suited_rate(workspace, values)
        seeds = range(settings["seed"], settings["seed"] + settings["repeats"])
        result.append(Series(value, label, [_model(workspace, values | {"seed": seed}, CHECKPOINTS) for seed in seeds]))
    return result


def grid(workspace: Workspace, settings: Settings) -> Grid:
    if workspace.data.task == "regression":
        key, values = "rate", _spread(_limit(workspace, settings) / 1000, 2 * _limit(workspace, settings), 7)
    else:
        key, values = "lam", [1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 1]
    sizes, shared = _batch_sizes(workspace.n_rows, 5), settings.values()
    return Grid(key, values, sizes, [[_model(workspace, shared | {key: v, "k": k}, 0) for k in sizes] for v in values])

"""Which runs a comparison needs."""

import re
from dataclasses import dataclass
from typing import Any

from sgd_lab.models import model_of
from sgd_lab.runs.workspace import MAX_WORK, Workspace
from sgd_lab.settings.stops import round_down, spread
from sgd_lab.settings.table import MOST_VALUES
from sgd_lab.settings.values import Settings

CHECKPOINTS = 100
NOISE_FLOOR = 0.004  # what "suit the rate to each K" aims at, relative to the optimal loss
OPENING_WORK = MAX_WORK / 10  # for the comparison that a dataset opens on


@dataclass(frozen=True)
class Variant:
    """One value of the varied setting, with an estimator for each seed."""

    value: Any
    label: str
    estimators: list[Any]


@dataclass(frozen=True)
class Grid:
    """The heat map's runs: `estimators[i][j]` has the i-th value of `key`, and the j-th batch size."""

    key: str
    values: list[float]
    sizes: list[int]
    estimators: list[list[Any]]


def typed_values(text: str) -> tuple[str, ...]:
    """The items of a list as people type it. Where spaces part the items, a comma may lie inside a number.

    >>> typed_values("32, 7,500; 0,5"), typed_values("1,100,1,000")
    (('32', '7,500', '0,5'), ('1', '100', '1,000'))
    """
    parts = [part for part in re.split(r"[,;]*\s+[,;]*|;", text.strip(" ,;")) if part]
    one_number = re.compile(r"[1-9]\d{0,2}(,\d{3})+|0,\d+")
    items = [[part] if parts[1:] and one_number.fullmatch(part) else re.split(r",(?!0\d\d\b)", part) for part in parts]
    return tuple(item[:40] for group in items for item in group if item)


def _batch_sizes(n_rows: int, count: int) -> list[int]:
    largest = min(n_rows, 10_000)
    return sorted({round(size) for size in spread(1, largest, count)[:-1]} | {largest})


def usual_values(workspace: Workspace, settings: Settings) -> tuple[str, ...]:
    varied = settings.table[settings["vary"]]
    values: Any = varied.compared
    if settings["vary"] == "k":
        values = _batch_sizes(workspace.n_rows, 4)
    elif settings["vary"] == "rate":
        rates = model_of(settings).step_sizes(workspace)
        values = spread(rates[0], 0.625 * rates[-1], 5)  # the last is just past the limit
    return tuple(map(varied.format, values))


def with_usable_values(settings: Settings) -> Settings:
    """Each bad value is left out, with a notice."""
    varied, usable = settings.table[settings["vary"]], list[str]()
    for text in settings.chosen.get("values", ()):
        try:
            if len(usable) == MOST_VALUES:
                raise ValueError(f"among the first {MOST_VALUES}")
            usable.append(varied.format(varied.parse(text)))
        except ValueError as error:
            settings = settings.noting(f"Left out “{text}”: each value must be {error}.")
    return settings.choose(values=tuple(usable)).noting(*settings.notices) if usable else settings.without("values")


def affordable_iterations(workspace: Workspace, settings: Settings) -> int:
    """What suits one run on large data may be too much for a dozen."""
    usual = settings.without("values", "repeats", "k")
    while usual["iterations"] > 1 and sum(map(workspace.cost, wanted(workspace, usual))) > OPENING_WORK:
        usual = usual.suiting(iterations=int(round_down(usual["iterations"] / 2)) or 1)
    return usual["iterations"]


def _estimator(workspace: Workspace, settings: Settings, checkpoints: int) -> Any:
    estimator = model_of(settings).estimator(workspace.data)
    estimator.checkpoints = checkpoints
    return estimator


def _suited_rate(workspace: Workspace, settings: Settings) -> float:
    """At a constant rate r, batch noise leaves r·tr(H)/(2K) of the optimal loss."""
    problem = workspace.prepare(model_of(settings).estimator(workspace.data)).train
    noise = (problem.squared_norms.mean() + 1) * max(1 / settings["k"] - 1 / problem.n_rows, 1e-30)
    return min(settings["rate"], round_down(1.01 * NOISE_FLOOR / noise))


def variants(workspace: Workspace, settings: Settings) -> list[Variant]:
    key, result = settings["vary"], {}
    for value in map(settings.table[key].parse, settings["values"]):
        own = settings.choose(**{key: value})
        label = "full batch" if key == "k" and value >= workspace.n_rows else settings.table[key].named(value)
        if settings["suit"] and settings.applies("suit"):
            own = own.choose(rate=_suited_rate(workspace, own))
        seeds = range(settings["seed"], settings["seed"] + settings["repeats"])
        result[label] = Variant(value, label, [_estimator(workspace, own.choose(seed=s), CHECKPOINTS) for s in seeds])
    return list(result.values())


def grid(workspace: Workspace, settings: Settings) -> Grid:
    model = model_of(settings)
    key, values, sizes = model.step_size, model.step_sizes(workspace), _batch_sizes(workspace.n_rows, 5)
    cells = [[_estimator(workspace, settings.choose(**{key: v, "k": k}), 0) for k in sizes] for v in values]
    return Grid(key, values, sizes, cells)


def wanted(workspace: Workspace, settings: Settings) -> list[Any]:
    groups = [variant.estimators for variant in variants(workspace, settings)]
    return [
        each for group in groups + (grid(workspace, settings).estimators if settings["map"] else []) for each in group
    ]

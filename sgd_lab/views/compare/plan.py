"""Which runs a comparison needs."""

import re
from typing import Any, NamedTuple

from sgd_lab.models import model_of
from sgd_lab.runs.workspace import MAX_WORK, Workspace
from sgd_lab.settings import race
from sgd_lab.settings.stops import multiples, round_down, spread
from sgd_lab.settings.values import Settings
from sgd_lab.views.data import suited

MOST_VALUES = 8
CHECKPOINTS = 100
NOISE_FLOOR = 0.004  # what "suit the rate to each K" aims at, relative to the optimal loss
OPENING_WORK = MAX_WORK / 10  # for the comparison that a dataset opens on


class Variant(NamedTuple):
    """One value of the varied setting, with an estimator for each seed."""

    value: Any
    label: str
    estimators: list[Any]


class Grid(NamedTuple):
    """The heat map's runs: `estimators[i][j]` has the i-th value of `key`, and the j-th batch size."""

    key: str
    values: list[float]
    sizes: list[int]
    estimators: list[list[Any]]


class Plan(NamedTuple):
    variants: list[Variant]
    grid: Grid | None

    @property
    def estimators(self) -> list[Any]:
        groups = [variant.estimators for variant in self.variants] + (self.grid.estimators if self.grid else [])
        return [estimator for group in groups for estimator in group]


def _items(text: str) -> tuple[str, ...]:
    """The items of a list as people type it. Where spaces part the items, a comma may lie inside a number.

    >>> _items("32, 7,500; 0,5"), _items("1,100,1,000")
    (('32', '7,500', '0,5'), ('1', '100', '1,000'))
    """
    parts, items = re.findall(r"[^\s;]*[^\s;,]", text), []
    for part in parts:
        is_one_number = len(parts) > 1 and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+|0,\d+", part)
        items += [part] if is_one_number else re.split(r",(?!0\d\d\b)", part)  # no item starts like 000
    return tuple(item[:40] for item in items if item)


def retyped(settings: Settings, text: str) -> Settings:
    """If nothing in the text is usable, the old values stay. An empty box asks for the usual ones."""
    new = with_usable_values(settings.choose(values=_items(text)))
    return settings.saying(*new.notices) if new.notices and "values" not in new.chosen else new


def _batch_sizes(n_rows: int, count: int) -> list[int]:
    largest = min(n_rows, 10_000)
    return sorted({round(size) for size in spread(1, largest, count)[:-1]} | {largest})


def usual_values(workspace: Workspace, settings: Settings) -> tuple[str, ...]:
    varied = settings.table[settings["vary"]]
    values: Any = varied.compared
    if settings["vary"] == "k":
        values = _batch_sizes(workspace.n_rows, 4)
    elif settings["vary"] == "lam" and settings.get("penalty") == "l1":
        values = [0, *multiples(settings.unchosen("lam"), 0.1, 1, 3, 8)]
    elif settings["vary"] == "rate":
        rates = model_of(settings).step_sizes(workspace)
        values = spread(rates[0], 0.625 * rates[-1], 5)  # the last is just past the limit
    return tuple(map(varied.format, values))


def with_usable_values(settings: Settings) -> Settings:
    """Each bad value is left out, with a notice."""
    if not settings.applies(key := settings["vary"]):
        return settings.without("vary", "values").noting(f"Ignored vary = {key}: it has no effect on these runs.")
    varied, usable, notices = settings.table[key], list[str](), list(settings.notices)
    for text in settings.chosen.get("values", ()):
        try:
            usable.append(varied.format(varied.parse(text)))
        except ValueError as error:
            notices.append(f"Left out “{text}”: each value must be {error}.")
    if len(usable := list(dict.fromkeys(usable))) > MOST_VALUES:
        notices.append(f"Only the first {MOST_VALUES} values are compared.")
    settings = settings.choose(values=tuple(usable[:MOST_VALUES])) if usable else settings.without("values")
    return settings.saying(*notices)


def affordable_iterations(workspace: Workspace, settings: Settings) -> int:
    """What suits one run on large data may be too much for a dozen."""
    usual = settings.without("values", "repeats", "k")
    while usual["iterations"] > 1 and sum(map(workspace.cost, of(workspace, usual).estimators)) > OPENING_WORK:
        usual = usual.suiting(iterations=int(round_down(usual["iterations"] / 2)) or 1)
    return usual["iterations"]


def _estimator(workspace: Workspace, settings: Settings, checkpoints: int) -> Any:
    estimator = model_of(settings).estimator(workspace.data)
    estimator.checkpoints = checkpoints
    return estimator


def _suited_rate(workspace: Workspace, settings: Settings) -> float:
    """At a constant rate r, batch noise leaves r·tr(H)/(2K) of the optimal loss."""
    problem = model_of(settings).problem(workspace)
    noise = (problem.squared_norms.mean() + 1) * max(1 / settings["k"] - 1 / problem.n_rows, 1e-30)
    return min(settings["rate"], round_down(1.01 * NOISE_FLOOR / noise))


def _variants(workspace: Workspace, settings: Settings) -> list[Variant]:
    key, result = settings["vary"], {}
    for value in map(settings.table[key].parse, settings["values"]):
        own = race.entrant(settings, value) if key == "rule" else settings.choose(**{key: value})
        label = "full batch" if key == "k" and value >= workspace.n_rows else settings.table[key].named(value)
        label = race.label(own) if key == "rule" else label
        if settings["suit"] and settings.applies("suit"):
            rate = _suited_rate(workspace, own) if key == "k" else suited(own, workspace).unchosen("rate")
            own = own.choose(rate=rate)
        seeds = range(settings["seed"], settings["seed"] + settings["repeats"])
        result[label] = Variant(value, label, [_estimator(workspace, own.choose(seed=s), CHECKPOINTS) for s in seeds])
    return list(result.values())


def grid(workspace: Workspace, settings: Settings) -> Grid:
    model = model_of(settings)
    key, values, sizes = model.step_size, model.step_sizes(workspace), _batch_sizes(workspace.n_rows, 5)
    cells = [[_estimator(workspace, settings.choose(**{key: v, "k": k}), 0) for k in sizes] for v in values]
    return Grid(key, values, sizes, cells)


def of(workspace: Workspace, settings: Settings) -> Plan:
    return Plan(_variants(workspace, settings), grid(workspace, settings) if settings["map"] else None)

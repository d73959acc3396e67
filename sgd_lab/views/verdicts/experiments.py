"""Causes and cures. Each is a change of settings, and is mentioned only once it has been tried and has helped."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from sgd_core.progress import Progress
from sgd_lab.charts.scene import Cure, Verdict
from sgd_lab.models.model import Experiment
from sgd_lab.settings import method
from sgd_lab.settings.stops import multiples, round_down
from sgd_lab.settings.values import Settings
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts.shapes import CONVERGED, DIVERGED, FALLING, RATTLING, STALLED, Curve, Shape

REST_SECONDS = 0.2  # for which the sliders must be still
MOST_CURES = 2
BATCH_NOISE = "Batches this small are too noisy."
NO_ONE_CAUSE = ""  # for going back to the settings that suit the data


class Finding(NamedTuple):
    """An experiment that helped."""

    shortfall: float  # 0 if it cured the run outright
    words: str


Attempt = Callable[[Settings, Progress], Finding | None]


def improvement(before: Curve, after: Curve) -> Finding | None:
    """It must converge, or else halve the gap by either measure and end below where it began."""
    words = f"ends {after.distance(after.values[-1])}"
    if after.shape is CONVERGED:
        return Finding(0, words)
    has_helped = max(after.gaps) < min(before.gaps) / 2 and after.values[-1] < after.values[0]
    return Finding(max(after.gaps), words) if has_helped else None


def each(cause: str, key: str, values: Iterable[Any]) -> list[Experiment]:
    return [(cause, {key: value}) for value in values]


def _times(settings: Settings, key: str, *factors: float) -> list[float]:
    return multiples(settings.get(key) or 0, *factors)


def longer(settings: Settings) -> list[Experiment]:
    key = "epochs" if settings.get("epochs") else "iterations"
    return each("It needs more steps.", key, _times(settings, key, 3, 10, 100))


def to_converge(settings: Settings, shape: Shape, n_rows: int = 0, safe_rate: float | None = None) -> list[Experiment]:
    """The likeliest first. Those that are set already, or do not apply to the page, are skipped later."""
    rate, size, momentum = (settings.get(key) or 0 for key in ("rate", "k", "momentum"))
    safe = [round_down(safe_rate), round_down(safe_rate / 10)] if safe_rate else []
    rates = [*_times(settings, "rate", 1 / 2, 1 / 5, 1 / 20, 1 / 200, 3, 10, 100, 1e3, 1e4), *safe]
    is_slow = shape in (FALLING, STALLED)
    too_long = "Shorter steps do better." if is_slow else "The steps are too long."
    shorter = each(too_long, "rate", (other for other in rates if other < rate))
    faster = each("The steps are too short.", "rate", (other for other in rates if other > rate))
    quieter = each(BATCH_NOISE, "k", (min(factor * size, n_rows) for factor in (16, 256) if size < n_rows))
    if "function" in settings.table:
        quieter = each("The noise holds it back.", "noise", [0.0])
    lam = ["lam"] if settings.model == "pegasos" else []  # a regression's is part of the question
    usual: dict[str, Any] = {key: settings.unchosen(key) for key in ("rate", *lam, "k") if settings.applies(key)}
    more = [] if shape.title == DIVERGED.title else longer(settings)
    larger = _times(settings, "lam", 10, 100) if lam and method.rule(settings) == "pegasos" else []
    last_resorts = more + each("A larger λ shortens every step.", "lam", (value for value in larger if value <= 1))
    is_in_order = settings.get("sampling") == "in_order"
    reordered = each("The order of the rows misleads it.", "sampling", ["shuffled"] if is_in_order else [])
    if settings.get("standardize") == "off":  # the rate that suited the old units will not suit the new
        with_its_rate = {key: value for key, value in usual.items() if key == "rate"}
        last_resorts.insert(0, ("The features' units hold it back.", {"standardize": "on"} | with_its_rate))
    schedule = settings.get("schedule") or ""
    if is_slow:
        return [
            *reordered,
            ("The stop rule ends it too soon.", {"stop": "off"}),
            ("The average still counts the early steps.", {"average": False}),
            *each("The rate decays before it arrives.", "schedule", ["linear"] if "inverse" in schedule else []),
            *faster,
            *shorter,
            *last_resorts,
            *each("It is too slow without momentum.", "momentum", [] if momentum else [0.8]),
            *quieter,
            (NO_ONE_CAUSE, usual),
        ]
    calmer = each("The momentum carries it too far.", "momentum", (less for less in (0.5, 0.0) if less < momentum))
    settling = each("A falling rate lets it settle.", "schedule", ["linear"] if schedule == "constant" else [])
    first = quieter + calmer + shorter if shape is RATTLING else calmer + shorter + quieter
    return reordered + first + settling + last_resorts + (faster if more else []) + [(NO_ONE_CAUSE, usual)]


def _tried(settings: Settings, trials: Iterable[tuple[Experiment, Attempt]], progress: Progress) -> dict[str, Cure]:
    """The best cure for each cause that has one, best first."""
    found: dict[str, tuple[float, Cure]] = {}
    for (cause, changes), attempt in trials:
        progress(0)
        cured = [known for known, (shortfall, _) in found.items() if shortfall == 0]
        if len(cured) == MOST_CURES or (found and cause == NO_ONE_CAUSE):
            break
        if cause in cured or not all(map(settings.applies, changes)):
            continue
        texts = {key: settings.table[key].format(value) for key, value in changes.items() if value != settings[key]}
        changed = settings.read(texts)  # a value out of range gets a notice
        finding = attempt(changed, progress) if texts and not changed.notices else None
        if finding and (cause not in found or finding.shortfall < found[cause][0]):
            name = " and ".join(settings.table[key].named(changed[key]) for key in texts)
            found[cause] = finding.shortfall, Cure(f"Try {name}: {finding.words}", texts)
    return {cause: found[cause][1] for cause in sorted(found, key=lambda cause: found[cause][0])}


def advised(now: Snapshot, verdict: Verdict, trials: Iterable[tuple[Experiment, Attempt]]) -> Verdict:
    """The verdict with whatever the experiments have found, once they are done."""
    key = now.data, *now.settings.about("data", "run").values()
    cures = now.work.result("advice", key, lambda p: _tried(now.settings, trials, p), 0.02, rest=REST_SECONDS) or {}
    cause = next(iter(cures), "")
    title = "At the noise floor" if (verdict.title, cause) == (RATTLING.title, BATCH_NOISE) else verdict.title
    return replace(verdict, title=title, cause=cause, cures=tuple(cures.values())[:MOST_CURES])

"""What a comparison shows, in words worked out from the curves on the page."""

from dataclasses import replace
from functools import partial

import numpy as np

from sgd_core.progress import Progress
from sgd_lab.models import model_of
from sgd_lab.runs.workspace import Workspace
from sgd_lab.text import number, percent
from sgd_lab.views.compare.series import NAMES, SHARES, Series, have_a_margin, is_minimised, lowest, of_whom
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts.experiments import REST_SECONDS
from sgd_lab.views.verdicts.of_a_run import BUDGET, curve_of

ARRIVED = 0.02  # within this share of the optimum
MOST_WEIGHTS = 2_000_000  # to keep, in looking at every iteration
FLAT = 0.01  # a share of the rows that moves less than this has not moved
SWING = 0.05  # a typical late jump this large is an oscillation
AS_GOOD = 0.025  # in margin violations
VIOLATIONS = "margin_violations"


def _labels(compared: list[Series]) -> str:
    return ", ".join(series.label for series in compared)


def _arrivals(workspace: Workspace, compared: list[Series], progress: Progress) -> dict[str, int]:
    """The first iteration at which each comes close, which is seldom a checkpoint. Empty if that costs too much."""
    found, budget = {}, BUDGET
    for series in compared:
        assert series.optimum
        goal, estimators = (1 + ARRIVED) * series.optimum.value, series.variant.estimators
        close = series.iterations[series.median("training") <= goal]
        until = int(close[0] if len(close) else series.iterations[-1])
        budget -= len(estimators) * (workspace.cost(estimators[0]) + 2 * until * series.rows.train.curve_work)
        if budget < 0 or until * series.rows.train.n_models * series.rows.train.X.shape[1] > MOST_WEIGHTS:
            return {}
        every_step = replace(series, runs=[workspace.run(each, range(until), progress) for each in estimators])
        if len(close := every_step.iterations[every_step.median("training") <= goal]):
            found[series.label] = int(close[0])
    return found


def _work_to_arrive(small: Series, large: Series, arrivals: dict[str, int], by_examples: bool) -> str:
    opening = f"To first come within {ARRIVED:.0%} of the optimum, {small.label}"
    if not by_examples:
        return f"{opening} takes {arrivals[small.label]:,} iterations, and {large.label} {arrivals[large.label]:,}."
    seen = [arrivals[series.label] * series.runs[0].batch_size for series in (small, large)]
    saving = f"{number(max(seen) / min(seen), 2)} times {'less' if seen[0] < seen[1] else 'more'} work"
    text = (
        f"{opening} takes {arrivals[small.label]:,} iterations against {arrivals[large.label]:,} for {large.label}, "
        f"and sees {seen[0]:,} examples against {seen[1]:,}: {saving}."
    )
    ours, theirs = small.runs[0].final_weights, large.runs[0].final_weights
    if ours is None or theirs is None:
        return text
    apart = float(np.linalg.norm(ours - theirs) / (np.linalg.norm(theirs) or 1))
    return f"{text} Their weights end {percent(apart)} apart."


def _by_shape(now: Snapshot, compared: list[Series], key: object) -> str:
    model, groups = model_of(now.settings), dict[str, list[Series]]()
    for series in compared:
        if series.optimum is None:
            return ""
        shape = curve_of(model, series.as_one_run(), series.rows, series.optimum).shape
        groups.setdefault(shape.title.lower(), []).append(series)
    shapes = "; ".join(f"{title} for {_labels(group)}" for title, group in groups.items())
    text = f"Judged by the training {model.minimises}{of_whom(compared)}: {shapes}."
    arrivals = now.work.result("advice", key, partial(_arrivals, now.workspace, compared), 0.02, rest=REST_SECONDS)
    if not arrivals or len(arrivals) < 2 or not (soonest := min(arrivals.values())):
        return text
    if now.settings["vary"] == "k":
        arrived = sorted((series for series in compared if series.label in arrivals), key=lambda s: s.variant.value)
        return f"{text} {_work_to_arrive(arrived[0], arrived[-1], arrivals, now.settings['x'] != 'iterations')}"
    first = ", ".join(label for label, iteration in arrivals.items() if iteration == soonest)
    return f"{text} First within {ARRIVED:.0%} of the optimum: {first}, at iteration {soonest:,}."


def _swings(values: np.ndarray) -> bool:
    jumps = np.abs(np.diff(values))
    return len(jumps) >= 4 and bool(np.median(jumps[len(jumps) * 3 // 4 :]) > SWING)


def _by_violations(compared: list[Series], part: str) -> str:
    groups = {
        "stay flat": [series for series in compared if np.ptp(series.median(part, VIOLATIONS)) < FLAT],
        "oscillate": [series for series in compared if _swings(series.median(part, VIOLATIONS))],
    }
    clauses = [f"{words} for {_labels(group)}" for words, group in groups.items() if group]
    clauses.append(f"end lowest for {lowest(compared, part, VIOLATIONS)}")
    return f"On the {part} rows, the margin violations{of_whom(compared)} {'; '.join(clauses)}."


def _by_batch(compared: list[Series], part: str, name: str) -> str:
    ordered = sorted(compared, key=lambda series: series.variant.value)
    ends = {series.label: series.median(part, name)[-1] for series in ordered}
    enough = next(series for series in ordered if ends[series.label] <= min(ends.values()) + AS_GOOD)
    largest, opening = ordered[-1], f"Judged by the {part} {NAMES[name]}{of_whom(compared)},"
    small, large = (f"{series.label} ({percent(ends[series.label])})" for series in (enough, largest))
    if enough is largest:
        return f"{opening} no smaller batch here does as well as {large}."
    relation = "better than" if ends[enough.label] < ends[largest.label] - AS_GOOD else "about as good as"
    saving = number(largest.examples[-1] / enough.examples[-1], 2)
    return f"{opening} {small} is {relation} {large}, for {saving} times less work."


def conclude(now: Snapshot, compared: list[Series], part: str, key: object) -> str:
    """`key` is equal for the same runs. The text is empty while it waits for an optimum."""
    name = now.settings["curve"]
    if is_minimised(compared, part, name):
        return _by_shape(now, compared, key)
    if name in SHARES and now.settings["vary"] == "k" and len(compared) > 1:
        return _by_batch(compared, part, name)
    opening = ""
    if name == VIOLATIONS or (name in SHARES and have_a_margin(compared)):
        name, opening = "error", _by_violations(compared, part)
    return (
        f"{opening} The {part} {NAMES[name]}{of_whom(compared)} ends lowest for {lowest(compared, part, name)}.".strip()
    )

"""What a comparison shows, in words worked out from its own runs."""

import numpy as np

from sgd_lab.compare.summary import Result
from sgd_lab.text import number, percent

ARRIVED = 0.02  # within this share of the optimal loss
FLAT = 0.01  # a curve that moves less than this has not moved
SWING = 0.05  # a typical late jump this large is an oscillation
AS_GOOD = 0.025  # in margin violations


def _labels(results: list[Result]) -> str:
    return ", ".join(result.label for result in results)


def arrival(result: Result) -> int | None:
    """The first checkpoint at which the loss is close to the optimum."""
    if result.optimum is None:
        return None
    close = np.flatnonzero(result.median("training", "mse") <= (1 + ARRIVED) * result.optimum.value)
    return int(close[0]) if len(close) else None


def _by_verdict(results: list[Result]) -> str:
    groups: dict[str, list[Result]] = {}
    for result in results:
        verdicts = [run.verdict for run in result.runs]
        groups.setdefault(max(verdicts, key=verdicts.count), []).append(result)
    text = " ".join(f"{word}: {_labels(group)}." for word, group in groups.items())
    arrivals = {
        result.label: result.iterations[at] for result in groups.get("Converged", []) if (at := arrival(result))
    }
    if len(arrivals) > 1:
        first = min(arrivals, key=arrivals.__getitem__)
        text += f" First within {ARRIVED:.0%} of the optimum: {first}, at iteration {arrivals[first]:,}."
    return text


def _by_work(results: list[Result]) -> str:
    arrived = [(result, at) for result in sorted(results, key=lambda result: result.value) if (at := arrival(result))]
    if len(arrived) < 2 or arrived[0][0].runs[0].coefficients is None:
        return _by_verdict(results)
    (small, small_at), (large, large_at) = arrived[0], arrived[-1]
    ours, theirs = np.array([small.runs[0].coefficients, large.runs[0].coefficients])
    apart = float(np.linalg.norm(ours - theirs) / (np.linalg.norm(theirs) or 1))
    ratio = large.examples[large_at] / small.examples[small_at]
    saving = f"{number(max(ratio, 1 / ratio), 2)} times {'less' if ratio > 1 else 'more'} work"
    return (
        f"The weights of {small.label} and {large.label} end {percent(apart)} apart. "
        f"To come within {ARRIVED:.0%} of the optimum, {small.label} takes {small.iterations[small_at]:,} iterations "
        f"against {large.iterations[large_at]:,}, and looks at {small.examples[small_at]:,} examples against "
        f"{large.examples[large_at]:,}: {saving}."
    )


def level(result: Result, name: str = "margin_violations") -> float:
    return float(result.median("training", name)[-1])


def _swings(result: Result) -> bool:
    jumps = np.abs(np.diff(result.median("training", "margin_violations")))
    return len(jumps) >= 4 and bool(np.median(jumps[len(jumps) * 3 // 4 :]) > SWING)


def _by_violations(results: list[Result]) -> str:
    flat = [result for result in results if np.ptp(result.median("training", "margin_violations")) < FLAT]
    swinging = list(filter(_swings, results))
    lowest, surest = min(results, key=level), min(results, key=lambda result: level(result, "error"))
    parts = [f"stay flat for {_labels(flat)}"] * bool(flat) + [f"oscillate for {_labels(swinging)}"] * bool(swinging)
    parts.append(f"end lowest for {lowest.label} ({percent(level(lowest))})")
    ranking = "also lowest there" if surest is lowest else f"lowest for {surest.label} instead"
    return f"Margin violations {'; '.join(parts)}. The true error is {ranking} ({percent(level(surest, 'error'))})."


def _by_batch(results: list[Result]) -> str:
    ordered, best = sorted(results, key=lambda result: result.value), min(results, key=level)
    enough = next(result for result in ordered if level(result) <= level(best) + AS_GOOD)
    text = f"Margin violations end at {percent(level(ordered[0]))} for {ordered[0].label}"
    if enough is ordered[-1]:
        return f"{text} and {percent(level(enough))} for {enough.label}: no smaller batch does as well."
    small, large = (f"{result.label} ({percent(level(result))})" for result in (enough, ordered[-1]))
    saving = number(ordered[-1].examples[-1] / enough.examples[-1], 2)
    return f"{text}. {small} is about as good as {large}, for {saving} times less work."


def conclude(results: list[Result], varied: str) -> str:
    if results[0].is_regression:
        return (_by_work if varied == "k" else _by_verdict)(results)
    return (_by_batch if varied == "k" else _by_violations)(results)

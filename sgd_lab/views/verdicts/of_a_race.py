"""Who wins a race, and the search for each rule's own best rate."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sgd_core.progress import Progress
from sgd_lab.charts.scene import Cure, Verdict
from sgd_lab.settings import method, race
from sgd_lab.settings.values import Settings
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts.experiments import REST_SECONDS
from sgd_lab.views.verdicts.shapes import DIVERGED, Curve

STRIDE = 6  # of a slider's stops, between the rates that are tried first

Trial = Callable[[Settings, Progress], Curve]


def _best_rate(entrant: Settings, rates: Sequence[float], trial: Trial, progress: Progress) -> float:
    def standing(place: int) -> tuple[bool, float, float]:
        progress(0)
        curve = trial(entrant.choose(rate=rates[place]), progress)
        return curve.leaps, *curve.standing  # a leap off the chart can land on the minimum by luck

    rough = min(range(0, len(rates), STRIDE), key=standing)
    return rates[min(range(max(rough - STRIDE + 1, 0), min(rough + STRIDE, len(rates))), key=standing)]


def trials_needed(settings: Settings, rates: Sequence[float]) -> int:
    return len(method.rules(settings)) * (len(rates) // STRIDE + 2 * STRIDE)


def made_fair(now: Snapshot, verdict: Verdict, rates: Sequence[float], trial: Trial | None) -> Verdict:
    """With a button that gives each rule its best rate, unless it has it. With no `trial`, that costs too much."""
    settings = now.settings
    if not trial:
        return replace(verdict, cause="Trying rates for each rule would take too long here.")
    entrants = {method.rule(each): each for each in race.entrants(settings) if method.rule(each) != "pegasos"}

    def search(progress: Progress) -> dict[str, float]:
        return {rule: _best_rate(entrant, rates, trial, progress) for rule, entrant in entrants.items()}

    terms = (
        value for key, value in settings.about("data", "run").items() if key not in ("rate", "rates", "rule", "race")
    )
    key = now.data, frozenset(entrants), *terms
    if not (best := now.work.result("fair rates", key, search, 0.02, rest=REST_SECONDS)):
        return verdict
    if all(entrant["rate"] == best[rule] for rule, entrant in entrants.items()):
        return replace(verdict, cause="Each has the best rate that trials found for it.")
    values = {"rates": settings.table["rates"].format(tuple(best.items()))}
    if settings.page != "compare":
        values["rate"] = settings.table["rate"].format(best[settings["rule"]])
    cure = Cure("Make it fair: give each rule its own best rate", values)
    return replace(verdict, cures=(cure,))


def result(curves: dict[str, Curve], blows_up: str = "diverges") -> Verdict:
    """`curves` is by name. To arrive is to come close to the best, and not stray again."""
    ranked = sorted(curves.items(), key=lambda entry: entry[1].standing)
    times = [(name, curve.arrival) for name, curve in ranked if curve.arrival is not None]
    winners, sentences = [name for name, time in times if time == times[0][1]], []
    if times:
        (first, soonest), target = times[0], ranked[0][1].best_name
        later = "".join(f", {name} by {time:,}" for name, time in times[1:])
        sentences.append(f"{first if winners[1:] else 'It'} reaches the {target} by iteration {soonest:,}{later}.")
    for name, curve in ranked[len(times) :]:
        still = "is still swinging, but " if curve.gaps[0] <= 1 else ""
        ends = f"{still}ends {curve.distance(curve.values[-1])}"
        sentences.append(f"{name} {blows_up if curve.shape.title == DIVERGED.title else ends}.")
    title = "None arrives" if not winners else "A tie" if winners[1:] else f"{winners[0]} wins"
    return Verdict("plain", title, " ".join(sentences))

"""A race is several runs that differ only in their rule, and perhaps their rate."""

from sgd_lab.settings import method
from sgd_lab.settings.values import Settings
from sgd_lab.text import number


def is_on(settings: Settings) -> bool:
    return len(method.rules(settings)) > 1


def entrant(settings: Settings, rule: str) -> Settings:
    """On a page that follows one rule, the slider is that rule's rate."""
    if settings.page != "compare" and rule == method.rule(settings):
        return settings
    own = {"rule": rule, "rate": dict(settings["rates"]).get(rule, settings["rate"]), "rates": settings["rates"]}
    return settings.choose(**own, race=tuple(method.rules(settings)))


def entrants(settings: Settings) -> list[Settings]:
    return [entrant(settings, rule) for rule in method.rules(settings)]


def _with_rates_noted(settings: Settings) -> Settings:
    """Once the rules have rates of their own, each keeps the one that it has now."""
    rates = tuple((one["rule"], one["rate"]) for one in entrants(settings))
    return settings.choose(rates=rates if rates[1:] and settings["rates"] else ())


def against(settings: Settings, rivals: tuple[str, ...]) -> Settings:
    race = (settings["rule"], *rivals) if rivals else ()
    return _with_rates_noted(settings.choose(race=race, rule=settings["rule"], rate=settings["rate"]))


def following(settings: Settings, rule: str) -> Settings:
    """In a race, every rule keeps its rate. Otherwise the new one gets a rate that suits it."""
    if not settings.get("race"):
        return settings.without("rate").choose(rule=rule)
    return entrant(_with_rates_noted(settings), rule)


def with_its_own_rate(settings: Settings) -> Settings:
    own = dict(settings["rates"]) if settings.get("race") else {}
    return settings.suiting(rate=own[settings["rule"]]) if settings.get("rule") in own else settings


def name(settings: Settings) -> str:
    has_momentum = method.rule(settings) == "sgd" and method.momentum(settings)
    return "Momentum" if has_momentum else method.title(method.rule(settings))


def label(settings: Settings) -> str:
    """For a legend."""
    has_own_rate = settings.get("rates") and method.rule(settings) != "pegasos"
    return f"{name(settings)} (r = {number(settings['rate'])})" if has_own_rate else name(settings)

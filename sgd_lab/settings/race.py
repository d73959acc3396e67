"""A race is several runs that differ only in their rule, and perhaps their rate."""

from sgd_lab.settings import method
from sgd_lab.settings.values import Settings
from sgd_lab.text import number


def is_on(settings: Settings) -> bool:
    return len(method.rules(settings)) > 1


def entrant(settings: Settings, rule: str) -> Settings:
    """On a page that follows one rule, the slider is that rule's rate."""
    if settings.page == "compare":
        own = settings.choose(rule=rule, rate=dict(settings["rates"]).get(rule, settings["rate"]))
        return own.choose(rates=settings["rates"])  # which a new rate gives up
    if rule == method.rule(settings):
        return settings
    rate = dict(settings["rates"]).get(rule, settings["rate"])
    return settings.choose(rule=rule, rate=rate, race=tuple(method.rules(settings)))


def entrants(settings: Settings) -> list[Settings]:
    return [entrant(settings, rule) for rule in method.rules(settings)]


def against(settings: Settings, rivals: tuple[str, ...]) -> Settings:
    return settings.choose(race=(settings["rule"], *rivals) if rivals else (), rule=settings["rule"])


def following(settings: Settings, rule: str) -> Settings:
    """Another rule gets a rate that suits it, unless it is in a race whose rules all have one rate."""
    if settings.get("race") and not settings["rates"]:
        return settings.choose(rule=rule, rate=settings["rate"])
    return settings.without("rate").choose(rule=rule)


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

"""A pin is a run's settings, so it travels in the link like any other."""

from sgd_lab.settings.specs import RACE
from sgd_lab.settings.values import Settings


def toggled(settings: Settings) -> Settings:
    run = settings.about("run")
    stated = (f"{key}:{text.replace(',', ';')}" for key, text in settings.link().items() if key in run)
    return settings.choose(pin=() if settings["pin"] else tuple(stated))


def pinned(settings: Settings) -> Settings:
    """The pinned run's settings. They have notices if the pin makes no sense."""
    stated = (part.replace(";", ",").partition(":") for part in settings["pin"])
    run = settings.about("run")
    return settings.only("data").read({key: text for key, _, text in stated if key in run})


def checked(settings: Settings) -> Settings:
    if settings.get("pin") and pinned(settings).notices:
        return settings.without("pin").noting("Ignored the pin, whose settings make no sense.")
    return settings


def label(then: Settings, now: Settings) -> str:
    """How the pinned run differs from the run on show. What it is matters more than how it is tuned."""
    keys = [key for key in then.about("run") if then.applies(key) and then[key] != now[key] and key not in RACE]
    keys.sort(key=lambda key: key not in ("loss", "rule", "penalty", "degree"))
    differences = [then.table[key].named(then[key]) for key in keys]
    return f"pinned: {', '.join(differences[:3]) or 'this run'}"

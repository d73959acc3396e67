"""A pin is a run's settings, so it travels in the link like any other."""

from typing import Any

from sgd_lab.settings import method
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


def _in_effect(settings: Settings) -> dict[str, Any]:
    values = {key: value for key, value in settings.about("run").items() if settings.applies(key) and key not in RACE}
    if "momentum" in values:
        values["momentum"] = method.momentum(settings)
    return {key: value for key, value in values.items() if key != "epochs" or value}


def label(then: Settings, now: Settings) -> str:
    """How the pinned run differs from the run on show. What it is matters more than how it is tuned."""
    old, new = _in_effect(then), _in_effect(now)
    keys = [key for key in old if old[key] != new.get(key, None if key == "iterations" else now[key])]
    keys.sort(key=lambda key: key not in ("loss", "rule", "penalty", "degree"))
    differences = [then.table[key].named(old[key]) for key in keys]
    while differences[3:] or (differences[1:] and len(", ".join(differences)) > 40):  # a legend has little room
        differences.pop()
    return f"pinned: {', '.join(differences) or 'this run'}"

"""A pin is a run's settings, so it travels in the link like any other."""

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


def label(settings: Settings) -> str:
    """How the pinned run differs from the run on show."""
    then, now = pinned(settings), settings.about("run")
    differences = [settings.table[key].named(then[key]) for key in now if then[key] != now[key]]
    return f"pinned: {', '.join(differences[:3]) or 'this run'}"

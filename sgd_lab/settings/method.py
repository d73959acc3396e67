"""What the choices of loss, rule and penalty come to, taken together.

A run uses these values, which are not always the settings of the same name.
"""

from typing import Any

from sgd_core.rules import RULES

Settings = Any  # that class is built on the table of settings, which needs these functions

USUAL_MOMENTUM = 0.8


def title(rule: str) -> str:
    return (RULES[rule].title or rule) if rule in RULES else rule.upper()


def is_linear(settings: Settings) -> bool:
    return not settings.get("kernel") and settings.get("vary") != "width"


def is_perceptron(settings: Settings) -> bool:
    """Its loss is 0 at w = 0, so a penalty, or PEGASOS, would only shrink it to that."""
    return is_linear(settings) and settings.get("loss") == "perceptron"


def rule(settings: Settings) -> str:
    if not is_linear(settings):
        return "pegasos"
    return "sgd" if settings["rule"] == "pegasos" and is_perceptron(settings) else settings["rule"]


def rules(settings: Settings) -> list[str]:
    """All that are drawn side by side. Outside Compare, the first is the one that the page follows."""
    if settings.get("vary") == "rule" and is_linear(settings):
        known = settings.table["rule"]
        return [word.lower() for word in settings["values"] if word.lower() in known.options] or list(known.compared)
    return list(dict.fromkeys([rule(settings), *(settings.get("race") or ())]))


def has_a_rate(settings: Settings) -> bool:
    return rules(settings) != ["pegasos"]


def is_linear_pegasos(settings: Settings) -> bool:
    return is_linear(settings) and "pegasos" in rules(settings)


def takes_momentum(settings: Settings) -> bool:
    return any(name in RULES and not RULES[name].is_adaptive for name in rules(settings))


def momentum(settings: Settings) -> float:
    """Side by side with Nesterov, the momentum is that rule's alone, and gradient descent is plain."""
    name = rule(settings)
    is_plain = name == "sgd" and "nesterov" in rules(settings)
    return 0.0 if is_plain or name not in RULES or RULES[name].is_adaptive else settings["momentum"]


def penalty(settings: Settings) -> str:
    """A classifier's is always L2, unless it is the perceptron."""
    return "none" if is_perceptron(settings) else settings.get("penalty") or "l2"


def lam(settings: Settings) -> float:
    return 0.0 if penalty(settings) == "none" else settings["lam"]


def degree(settings: Settings) -> int:
    return settings["degree"] if settings.applies("degree") else 1


def epochs_run(settings: Settings) -> float:
    """By the iterations."""
    return float(f"{min(settings['iterations'] * min(settings['k'] / settings.n_rows, 1), 10_000):.3g}")


def is_least_squares_line(settings: Settings) -> bool:
    """Each line is then a point in a round or oval bowl."""
    is_least_squares = settings["loss"] == "squared" and settings["penalty"] == "none"
    return is_least_squares and settings.n_features == 1 and settings["degree"] == 1


def _with_implied_penalty(settings: Settings) -> Settings:
    is_compared = settings.get("vary") in ("lam", "penalty")
    if is_compared and settings["penalty"] == "none":
        settings = settings.without("penalty")
    # A link to Compare from the first release has a λ whatever its model, so there a λ implies nothing.
    if is_compared or (settings.chosen.get("lam") and settings.page != "compare"):
        settings = settings.suiting(penalty="l2")
    if settings["penalty"] != "none" and settings["standardize"] == "whiten":
        notice = "Whitening is off, as the penalty would then be on mixtures of the features."
        settings = settings.without("standardize", "rate").noting(notice)
    return settings


def implied(settings: Settings) -> Settings:
    """With what other choices imply for those that were not made."""
    if settings.get("race"):
        settings = settings.suiting(rule=settings["race"][0])
    if "penalty" in settings.table:
        settings = _with_implied_penalty(settings)
    if is_perceptron(settings) and settings.page != "compare":
        if settings.chosen.get("rule") == "pegasos":
            notice = "PEGASOS would shrink a perceptron to nothing, so the rule is gradient descent."
            settings = settings.without("rule").noting(notice)
        settings = settings.suiting(rule="sgd")
    if settings.get("epochs") and settings.page != "compare":
        settings = settings.suiting(x="epochs")
    if "nesterov" in rules(settings):  # with none, it is gradient descent
        settings = settings.suiting(momentum=USUAL_MOMENTUM)
    return settings

"""The objective and the update rule, as Markdown with LaTeX. Each slider's symbol is in them."""

import re

from sgd_core.losses import LOSSES
from sgd_core.penalties import PENALTIES
from sgd_core.rules import RULES
from sgd_lab.settings import method
from sgd_lab.settings.values import Settings


def objective(settings: Settings, score: str = r"w \cdot x + b", loss: str = "") -> str:
    penalty = PENALTIES.get(method.penalty(settings))
    cost, its_meaning = (r"c\,", " and $c$ the weight of the row's class") if settings.get("balanced") else ("", "")
    mean = rf"\tfrac1n \sum {cost}{LOSSES[loss or settings['loss']].formula}"
    return f"**Minimise** ${mean}{f' + {penalty.formula}' if penalty else ''}$, with $z = {score}${its_meaning}."


def repeat(settings: Settings) -> str:
    return "**For each epoch's** $n/K$ **steps:**" if settings.get("epochs") else "**Repeat** $T$ **times:**"


def update(settings: Settings, moved: str = "w") -> str:
    """In LaTeX, for a gradient g. A rule's own formula calls what is `moved` w."""
    is_plain = method.rule(settings) == "sgd" and not method.momentum(settings)
    formula = r"w \leftarrow w - r\,g" if is_plain else RULES[method.rule(settings)].formula
    return re.sub(r"\bw\b", moved, formula)


def descent(settings: Settings) -> str:
    has_corner = method.penalty(settings) == "l1"
    gradient = "the loss's gradient" if has_corner else "its gradient"
    shrink = r", and $w$ moves toward 0 by $\lambda$ times its step size" if has_corner else ""
    falling = "" if settings["schedule"] == "constant" else ", as $r$ falls"
    return f"{repeat(settings)} $g$ is {gradient} on $K$ rows, and ${update(settings)}${shrink}{falling}."

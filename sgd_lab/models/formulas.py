"""The objective and the update rule, as Markdown with LaTeX. Each slider's symbol is in them."""

from sgd_core.losses import LOSSES
from sgd_core.penalties import PENALTIES
from sgd_core.rules import RULES
from sgd_lab.settings import method
from sgd_lab.settings.values import Settings


def _penalty(settings: Settings) -> str:
    """Its name, if there is one."""
    has_none = method.is_perceptron(settings) or settings.get("penalty") == "none"
    return "" if has_none else settings.get("penalty") or "l2"


def objective(settings: Settings, score: str = r"w \cdot x + b", loss: str = "") -> str:
    penalty = f" + {PENALTIES[name].formula}" if (name := _penalty(settings)) else ""
    mean = rf"\tfrac1n \sum {LOSSES[loss or settings['loss']].formula}"
    return f"**Minimise** ${mean}{penalty}$, with $s = {score}$."


def repeat(settings: Settings) -> str:
    return "**For each epoch's** $n/K$ **steps:**" if settings.get("epochs") else "**Repeat** $T$ **times:**"


def update(settings: Settings) -> str:
    """In LaTeX, for a gradient g."""
    is_plain = method.rule(settings) == "sgd" and not method.momentum(settings)
    return r"w \leftarrow w - r\,g" if is_plain else RULES[method.rule(settings)].formula


def descent(settings: Settings) -> str:
    has_corner = _penalty(settings) and PENALTIES[_penalty(settings)].corner
    gradient = "the loss's gradient" if has_corner else "its gradient"
    shrink = r", and $w$ moves toward 0 by $\lambda$ times its step size" if has_corner else ""
    falling = "" if settings["schedule"] == "constant" else ", as $r$ falls"
    return f"{repeat(settings)} $g$ is {gradient} on $K$ rows, and ${update(settings)}${shrink}{falling}."

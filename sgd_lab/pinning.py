"""Pinning a run. The pin is that run's settings, so it travels in the link like any other."""

import streamlit as st

from sgd_lab.settings.state import Settings

_MAIN = {"rate": "rate ", "lam": "λ = ", "k": "K = "}
_PINNED = (
    *_MAIN, "iterations", "seed", "schedule", "standardize", "init", "slope", "intercept", "stop", "momentum",
    "average", "projection", "bias", "balanced", "kernel", "width", "start",
)  # fmt: skip


def _keys(settings: Settings) -> list[str]:
    noise = ["noise"] if "function" in settings.table else []  # elsewhere, noise belongs to the data
    return [key for key in (*_PINNED, *noise) if key in settings.table]


def button(settings: Settings) -> None:
    def toggle() -> None:
        stated = {key: text for key, text in settings.link().items() if key in _keys(settings)}
        settings.choose(
            "pin", () if settings["pin"] else tuple(f"{k}:{v.replace(',', ';')}" for k, v in stated.items())
        )

    label, hint = "Unpin" if settings["pin"] else "Pin this run", "Keep this run as a ghost while the sliders move."
    st.button(label, on_click=toggle, help=hint, type="tertiary", icon=":material/keep:", key="pin")


def pinned(settings: Settings) -> tuple[str, Settings] | None:
    """The pinned run's label, which says how it differs from the run on show, and its settings."""
    if not settings["pin"]:
        return None
    keys, then = _keys(settings), Settings(settings.page, settings.table)
    then.opening = settings.opening
    then.chosen = {key: value for key, value in settings.chosen.items() if key not in keys}
    stated = (part.replace(";", ",").partition(":") for part in settings["pin"])
    then.read({key: text for key, _, text in stated if key in keys})
    if then.notices:
        settings.notices.append("Ignored the pin, whose settings make no sense.")
        settings.forget("pin")
        return None
    named = [key for key in keys if then[key] != settings[key]] or [key for key in keys if key in _MAIN]
    parts = [_MAIN.get(key, f"{key} ") + settings.table[key].format(then[key]) for key in named[:3]]
    return f"pinned: {', '.join(parts)}", then

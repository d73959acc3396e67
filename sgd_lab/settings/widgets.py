"""Native Streamlit widgets for settings."""

from collections.abc import Callable, Container
from typing import Any

import streamlit as st

from sgd_lab.settings.kinds import Choice, Flag, Number
from sgd_lab.settings.state import Settings

USUAL_MOMENTUM = 0.8


def bound(settings: Settings, key: str, convert: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
    """The arguments that make any widget show this setting and change it."""
    name, setting, value = f"{settings.page}-{key}", settings.table[key], settings[key]
    st.session_state[name] = list(value) if isinstance(value, tuple) else value

    def changed() -> None:
        settings.choose(key, convert(st.session_state[name]))

    return {"label": setting.label, "help": setting.help or None, "key": name, "on_change": changed}


def text(settings: Settings, key: str) -> None:
    """A box for the setting as a link spells it."""
    arguments = bound(settings, key)
    name = arguments["key"]
    st.session_state[name] = settings.table[key].format(settings[key]).replace(",", ", ")
    arguments["on_change"] = lambda: settings.read({key: st.session_state[name]})
    st.text_input(**arguments)


def _momentum_switch(settings: Settings) -> None:
    arguments = bound(settings, "momentum", lambda on: USUAL_MOMENTUM * on)
    st.session_state[arguments["key"]] = bool(settings["momentum"])
    arguments["label"] = "Momentum"
    st.toggle(**arguments)


def show(settings: Settings, *keys: str, only: Container[str] | None = None, compact: bool = False) -> None:
    """`only` narrows the options of a choice. `compact` suits a row of controls."""
    box: dict[str, Any] = {"label_visibility": "collapsed", "width": 230} if compact else {}
    for key in keys:
        match settings.table[key]:
            case _ if key == "momentum":  # its slider is on the stage
                _momentum_switch(settings)
            case Flag():
                st.toggle(**bound(settings, key))
            case Choice(options=options):
                offered = [word for word in options if only is None or word in only or word == settings[key]]
                st.selectbox(options=offered, format_func=options.__getitem__, **box, **bound(settings, key))
            case Number(whole=True, low=low, high=high):
                st.number_input(min_value=int(low), max_value=int(high), **box, **bound(settings, key))
            case Number(low=low, high=high, step=step):
                st.slider(min_value=float(low), max_value=float(high), step=step, **bound(settings, key))

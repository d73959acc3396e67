"""Native Streamlit widgets for settings."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from sgd_lab.settings.kinds import Choice, Flag, Number
from sgd_lab.settings.state import Settings


def bound(settings: Settings, key: str, convert: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
    """The arguments that make any widget show this setting and change it."""
    name, setting, value = f"{settings.page}-{key}", settings.table[key], settings[key]
    st.session_state[name] = list(value) if isinstance(value, tuple) else value

    def changed() -> None:
        settings.choose(key, convert(st.session_state[name]))

    return {"label": setting.label, "help": setting.help or None, "key": name, "on_change": changed}


def show(settings: Settings, *keys: str) -> None:
    for key in keys:
        match settings.table[key]:
            case Flag():
                st.toggle(**bound(settings, key))
            case Choice(options=options):
                st.selectbox(options=list(options), format_func=options.__getitem__, **bound(settings, key))
            case Number(whole=True, low=low, high=high):
                st.number_input(min_value=int(low), max_value=int(high), **bound(settings, key))
            case Number(low=low, high=high, step=step):
                st.slider(min_value=float(low), max_value=float(high), step=step, **bound(settings, key))

"""Native Streamlit widgets for settings."""

from collections.abc import Callable, Container
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from sgd_lab.settings.kinds import Choice, Flag, Number
from sgd_lab.settings.state import Settings

USUAL_MOMENTUM = 0.8


def showing(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make any widget show a value that is kept elsewhere, and report a new one."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def _arguments(settings: Settings, key: str, shown: Any, take: Callable[[Any], None], live: bool) -> dict[str, Any]:
    name, setting = f"{settings.page}-{key}", settings.table[key]

    def changed(value: Any) -> None:
        # The stage's reruns carry every widget's value, even one that the browser is just about to be told is old.
        context = get_script_run_ctx()
        if context and context.fragment_ids_this_run and not live:
            st.session_state[name] = shown
        else:
            take(value)

    return {"label": setting.label, "help": setting.help or None, **showing(name, shown, changed)}


def bound(
    settings: Settings,
    key: str,
    convert: Callable[[Any], Any] = lambda value: value,
    shown: Any = None,
    live: bool = False,
) -> dict[str, Any]:
    """The arguments that make any widget show this setting and change it.

    `shown` is the widget's value, where that is not the setting's, and `convert` leads back.
    `live` is for a widget inside the page's fragment.
    """
    shown = settings[key] if shown is None else shown
    shown = list(shown) if isinstance(shown, tuple) else shown
    return _arguments(settings, key, shown, lambda value: settings.choose(key, convert(value)), live)


def text(settings: Settings, key: str) -> None:
    """A box for the setting as a link spells it."""
    shown = settings.table[key].format(settings[key]).replace(",", ", ")
    st.text_input(**_arguments(settings, key, shown, lambda typed: settings.read({key: typed}), live=False))


def _momentum_switch(settings: Settings) -> None:
    arguments = bound(settings, "momentum", lambda on: USUAL_MOMENTUM * on, shown=bool(settings["momentum"]))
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

"""Streamlit's widgets, as views of state that is kept elsewhere. They only ever send it changes."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from sgd_lab.session.visitor import Change, Visitor
from sgd_lab.settings import method, race
from sgd_lab.settings.kinds import Choice, Flag, Formula, Number, Several
from sgd_lab.settings.values import Settings
from sgd_lab.text import literal

_ITS_OWN_CHANGE = object()


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor()
    return st.session_state["visitor"]


def sending(settings: Settings, change: Change) -> Callable[[], None]:
    """A callback that changes this page's settings, as they are by the time that it is called."""

    def send() -> None:
        visitor().change(settings.page, change)

    return send


def showing(name: str, value: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make any widget show a value, and report a new one.

    Every rerun carries every widget's value, even one that the browser is just about to be told is old. So a value
    that was changed from elsewhere gets a new widget, and what the old one reports is ignored.
    """
    memory = st.session_state.setdefault("widgets", {})
    generation, shown = memory.get(name, (0, value))
    if shown is not _ITS_OWN_CHANGE and shown != value:
        generation += 1
    key, memory[name] = f"{name}-{generation}", (generation, value)
    st.session_state[key] = value

    def changed() -> None:
        if memory[name][0] == generation:
            memory[name] = generation, _ITS_OWN_CHANGE
            change(st.session_state[key])

    return {"key": key, "on_change": changed}


def bound(
    settings: Settings, key: str, shown: Any = None, take: Callable[[Settings, Any], Settings] | None = None
) -> dict[str, Any]:
    """The same for a setting. Where the widget's value is not the setting's, it is `shown`, and `take` leads back."""
    setting, shown = settings.table[key], settings[key] if shown is None else shown

    def choose(old: Settings, value: Any) -> Settings:
        return old.without(*setting.resets).choose(**{key: value})

    def change(value: Any) -> None:
        value = tuple(value) if isinstance(value, list) else value
        visitor().change(settings.page, lambda old: (take or choose)(old, value))

    arguments = showing(f"{settings.page}-{key}", list(shown) if isinstance(shown, tuple) else shown, change)
    return {"label": setting.label, "help": setting.help or None, **arguments}


def _switch(settings: Settings, key: str, setting: Number) -> None:
    """Its slider is on the stage."""

    def take(old: Settings, is_on: bool) -> Settings:
        return old.choose(**{key: setting.switch(old) if is_on and setting.switch else setting.default})

    st.toggle(**bound(settings, key, setting.is_on(settings[key]), take))


def _formula(settings: Settings, key: str, box: dict[str, Any]) -> None:
    """A formula with a mistake stays in the box, to be mended, while the last good one stays on the stage."""

    def take(old: Settings, text: str) -> Settings:
        new = old.without("draft").read({key: text})
        return old.choose(draft=text[:1000]) if new.notices else new

    st.text_input(**bound(settings, key, settings["draft"] or settings[key], take), **box)
    try:
        settings.table[key].parse(settings["draft"] or settings[key])
    except ValueError as error:
        st.error(literal(f"It must be {error}."))


def show(settings: Settings, *keys: str, compact: bool = False) -> None:
    """Those of these settings that apply. `compact` suits a row of controls."""
    box: dict[str, Any] = {"label_visibility": "collapsed", "width": 230} if compact else {}
    for key in filter(settings.applies, keys):
        match setting := settings.table[key]:
            case Flag():
                st.toggle(**bound(settings, key, bool(settings[key])))
            case Choice():
                offered = [word for word in setting.options if setting.is_offered(word) or word == settings[key]]
                arguments = bound(settings, key, take=race.following if key == "rule" else None)
                st.selectbox(options=offered, format_func=setting.options.__getitem__, **box, **arguments)
            case Several(item=Choice(options=rules)):
                followed, *rivals = method.rules(settings)
                arguments = bound(settings, key, rivals, race.against) | box
                others = [rule for rule in rules if rule != followed]
                st.multiselect(options=others, format_func=rules.__getitem__, placeholder="No other rule", **arguments)
            case Formula():
                _formula(settings, key, box)
            case Number() if setting.switch:
                _switch(settings, key, setting)
            case Number(stops=()):
                st.number_input(min_value=int(setting.low), max_value=int(setting.high), **box, **bound(settings, key))
            case Number():
                stops = sorted({*setting.stops, settings[key]})
                st.select_slider(options=stops, format_func="{:,}".format, **bound(settings, key))


def placed(settings: Settings, *places: str) -> list[str]:
    """Compare's varied setting has no control of its own."""
    return [key for key, setting in settings.table.items() if setting.place in places and key != settings.get("vary")]

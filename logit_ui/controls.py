"""A widget for any setting, made from the table of settings."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from logit_core.settings.kinds import Choice, Name, Names, Number, Switch, with_auto
from logit_core.settings.table import SETTINGS
from logit_core.wording import number
from logit_ui import state

MOST_SLIDER_STEPS = 500  # a longer range is typed


def control(
    name: str,
    *,
    obstacle: str = "",
    options: Sequence[Any] | None = None,
    shown: Any = None,
    describe: Callable[[Any], str] | None = None,
    buttons: bool = False,
    typed: bool = False,
    auto: float | None = None,
    placeholder: str = "None",
    place: str = "page",
) -> None:
    """Draw the widget of a setting. Moving it adopts the value.

    obstacle: why the setting does not apply; the widget is then disabled and says so.
    options: what to choose among, for names from the data or a part of a choice.
    shown: the value to show, where the setting leaves it to the app.
    describe: the text for an option.
    buttons, typed: a row of buttons for a choice, or a box for a number.
    auto: the number that "auto" stands for now. A slider shows it, at its place among the stops.
    placeholder: what an empty list of names means.
    place: tells apart two widgets of one setting on one screen.
    """
    entry, key = SETTINGS[name], f"{place}:{name}"
    kind, value = entry.kind, state.settings()[name] if shown is None else shown
    value = list(value or ()) if isinstance(kind, Names) else value
    # The value is also the widget's default, which is what the browser shows if it mounts the widget anew.
    # The state is written only when it differs, or a quick second move of the widget would be pulled back.
    # A change of page loses the state while the browser keeps the old value, which it would then send as a move.
    if not state.is_new_session() and (key not in st.session_state or st.session_state[key] != value):
        st.session_state[key] = value

    def adopt() -> None:
        picked = st.session_state[key]
        if isinstance(kind, Number) and isinstance(picked, float):
            picked = float(f"{picked:.12g}")  # sliders add up their steps in floating point
        state.adopt(**{name: tuple(picked) if isinstance(picked, list) else picked})

    obstacle = "The task locks this." if name in state.locked() else obstacle
    help_text = f"{obstacle} {entry.help}".strip()
    common: dict[str, Any] = {"key": key, "help": help_text, "disabled": bool(obstacle), "on_change": adopt}
    if isinstance(kind, Choice):
        options, describe = options or list(kind.labels), describe or kind.labels.__getitem__
    choices, describe = list(options or ()), describe or str
    if isinstance(kind, Switch):
        st.toggle(entry.label, bool(value), **common)
    elif isinstance(kind, Names):
        picked = [name for name in value if name in choices]
        st.multiselect(entry.label, choices, picked, describe, placeholder=placeholder, **common)
    elif buttons:
        default = value if value in choices else None
        st.segmented_control(
            entry.label, choices, default=default, format_func=describe, required=True, width="stretch", **common
        )
    elif isinstance(kind, Name) or options is not None:
        st.selectbox(entry.label, choices, choices.index(value) if value in choices else 0, describe, **common)
    elif isinstance(kind, Number):
        _number(entry.label, kind, value, typed, auto, common)
    else:
        raise TypeError(f"{name} has no widget")

    # A page that has reconnected may hold a move which its old session never heard. Streamlit calls no callback for it.
    can_show_value = value in choices or (isinstance(kind, Switch | Number) and not choices)
    if state.is_new_session() and can_show_value and st.session_state[key] != value:
        adopt()
        st.rerun()


def _number(label: str, kind: Number, value: Any, typed: bool, auto: float | None, common: dict[str, Any]) -> None:
    cast: Any = int if kind.whole else float
    low, high, step = cast(kind.low), cast(kind.high), cast(kind.step)
    if kind.stops and not typed:
        # A link or a search may have set a value between the stops.
        numbers, labels = sorted({*map(cast, kind.stops), value} - kind.words.keys()), dict(kind.words)
        stops = [*numbers, *labels]
        if auto is not None:
            stops, labels["auto"] = with_auto(numbers, auto), f"{number(auto)} (auto)"
        st.select_slider(label, stops, value, format_func=lambda stop: labels.get(stop) or number(stop, 7), **common)
    elif typed or (high - low) / step > MOST_SLIDER_STEPS:
        st.number_input(label, low, high, cast(value), step=step, format="%d" if kind.whole else "%g", **common)
    else:
        st.slider(label, low, high, cast(value), step=step, **common)

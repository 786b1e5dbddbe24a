"""What the views of the Model, Optimizers and Evaluation pages share.

Each view is a module with EXPERIMENTS, and a `draw(lab)` that returns what writes its maths.
"""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

import streamlit as st

from logit_core.studies.explaining.focus import focus_of
from logit_core.wording import number, quoted
from logit_ui import state
from logit_ui.charts.panel import Picker
from logit_ui.footer import the_maths, try_this
from logit_ui.lab import Lab

Maths = Callable[[], None]


def show(view: ModuleType, lab: Lab) -> None:
    maths = view.draw(lab)
    try_this(view.EXPERIMENTS)
    the_maths(maths)


def formulas(*pairs: tuple[str, str]) -> Maths:
    """Each pair is a sentence in Markdown and its formula. Neither may hold users' text."""

    def write() -> None:
        for sentence, formula in pairs:
            st.markdown(sentence)
            st.latex(formula)

    return write


def tex(value: float, digits: int = 4) -> str:
    return rf"\text{{{number(value, digits)}}}"


def tex_factor(value: float, digits: int = 4) -> str:
    return f"({tex(value, digits)})" if value < 0 else tex(value, digits)


def focus(lab: Lab) -> int:
    return focus_of(lab.dataset, lab.settings.explaining.focus_class)


def class_picker(names: Sequence[str], setting: str, chosen: int, label: str) -> Picker:
    return Picker(setting, names[chosen], [(name, label.format(name)) for name in names], "Class")


def focus_pickers(lab: Lab) -> list[Picker]:
    names = lab.dataset.class_names
    return [class_picker(names, "focus_class", focus(lab), "{} against the rest")] if len(names) > 2 else []


def focus_note(lab: Lab) -> str:
    return f" This is {quoted(lab.dataset.class_names[focus(lab)])} against the rest." * (lab.dataset.classes > 2)


def unless_locked(*settings: str, **style: Any) -> dict[str, Any]:
    """A widget's style, disabled with the reason if a task locks one of the settings that it changes."""
    return style if state.locked().isdisjoint(settings) else style | {"disabled": True, "help": "The task locks this."}


def offer(label: str, values: Mapping[str, Any], **style: Any) -> None:
    """A button that adopts some settings."""
    moved = [name for name, value in values.items() if state.settings()[name] != value]
    st.button(label, on_click=state.adopt, kwargs=dict(values), **unless_locked(*moved, **style))


def mirrored(key: str, value: Any) -> str:
    """The key of a widget that shows a part of a setting."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    return key


def number_boxes(setting: str, labels: Sequence[str], values: Sequence[float], largest: float, help: str) -> None:
    """A box for each number of a setting that holds several. Call it inside a horizontal container."""
    shown = [max(-largest, min(largest, float(value))) for value in values]
    keys = [mirrored(f"{setting}:{at}", value) for at, value in enumerate(shown)]

    def adopt() -> None:
        state.adopt(**{setting: tuple(float(f"{st.session_state[key]:.12g}") for key in keys)})

    style = unless_locked(setting, help=help, width=135)
    for label, key, value in zip(labels, keys, shown, strict=False):
        # An emptied box returns to its default, so that is the value it has now.
        st.number_input(label, -largest, largest, value, step=0.1, format="%.6g", key=key, on_change=adopt, **style)


def toolbar() -> Any:
    """One compact row of controls."""
    return st.container(horizontal=True, vertical_alignment="bottom")

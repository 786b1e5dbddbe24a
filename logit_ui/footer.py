"""What ends every page: one-click experiments, and the maths folded away."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from logit_core.settings.table import Settings
from logit_ui import state, undo


@dataclass(frozen=True)
class Experiment:
    """A prepared state. It starts from the defaults, so that its claim holds whatever was set before."""

    label: str
    claim: str
    values: Mapping[str, Any]

    @property
    def settings(self) -> Settings:
        return state.changed(Settings(), self.values)

    def open(self) -> None:
        undo.start_from(self.settings)


def try_this(experiments: Sequence[Experiment]) -> None:
    st.html('<h2 class="lab-heading">Try this</h2>')
    for column, experiment in zip(st.columns(len(experiments)), experiments, strict=True):
        column.button(experiment.label, on_click=experiment.open, width="stretch")
        column.caption(experiment.claim)


def the_maths(draw: Callable[[], None]) -> None:
    """`draw` runs only while the fold is open."""
    with (fold := st.expander("The maths", key="fold:maths", on_change="rerun")):
        if fold.open:
            draw()

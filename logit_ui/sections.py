"""A page with several views shows one at a time, and computes only that one."""

import streamlit as st

from logit_ui import state
from logit_ui.controls import control


def section(setting: str) -> str:
    """A row of buttons for a choice among views. Returns the chosen one, which links carry."""
    with st.container(key="sections"):
        control(setting, buttons=True)
    return str(state.settings()[setting])

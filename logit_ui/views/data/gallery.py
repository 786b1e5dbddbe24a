"""Every simulated shape and bundled table, as a picture to pick."""

import base64
from html import escape

import streamlit as st

from logit_core.data.bundled import BUNDLED
from logit_core.settings.data import EXAMPLES
from logit_core.settings.table import Settings
from logit_ui import state
from logit_ui.cache import cached
from logit_ui.charts.data import thumbnail
from logit_ui.lab import Lab


def _picture(name: str) -> str:
    lab = Lab(state.changed(Settings(), {"dataset": name}))
    return base64.b64encode(thumbnail(lab.window, lab.dataset.y).encode()).decode()


def draw(lab: Lab) -> None:
    with st.container(horizontal=True, key="gallery"):
        for name, entry in EXAMPLES.items():
            with st.container(border=True, key=f"card-{name}", gap=None):
                st.html(f'<img alt="" src="data:image/svg+xml;base64,{cached(_picture, name)}">')
                chosen = name == lab.settings.data.dataset
                values = {"dataset": name, "data_view": "load"}
                st.button(
                    entry.label,
                    on_click=state.adopt,
                    kwargs=values,
                    type="primary" if chosen else "secondary",
                    width="stretch",
                )
                credit = f"<small>{escape(BUNDLED[name].credit)}</small>" if name in BUNDLED else ""
                st.html(f'<p class="lab-aside">{escape(entry.teaches)}{credit}</p>')

"""Share, Export and Present: the buttons at the top right of every page."""

import streamlit as st

from logit_ui import state
from logit_ui.export.dialog import export_dialog
from logit_ui.sharing.dialog import share_dialog


def draw() -> None:
    if st.button("Share", icon=":material/link:", type="tertiary"):
        share_dialog()
    if st.button("Export", icon=":material/download:", type="tertiary"):
        export_dialog()
    presenting = state.settings().lecture.presenter
    label = "Stop presenting" if presenting else "Present"
    st.button(
        label, icon=":material/co_present:", type="tertiary", on_click=state.adopt, kwargs={"presenter": not presenting}
    )

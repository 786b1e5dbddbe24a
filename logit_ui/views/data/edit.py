"""A small table, cell by cell. The edited table is read like any upload."""

import streamlit as st

from logit_core.data.source import resolve
from logit_core.wording import counted
from logit_ui import state, workspace
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.views.data import bringing

MOST_ROWS, MOST_COLUMNS = 2_000, 70


def draw(lab: Lab) -> None:
    source = lab.table
    rows, columns = source.frame.shape
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        notice(
            f"This table has {counted(rows, 'row')} and {counted(columns, 'column')}. Up to {MOST_ROWS:,} rows and "
            f"{MOST_COLUMNS} columns can be edited here: download it, edit it in a spreadsheet and upload it again."
        )
        st.button("Edit the penguins", on_click=state.adopt, kwargs={"dataset": "penguins"})
        return
    bringing.offer_status()
    drafts, key = workspace.current().drafts, f"edit:{hash(source.key)}:{st.session_state.get('edit:round', 0)}"
    # The editor holds its changes as differences from the table that it began with, until it leaves the screen.
    if key not in st.session_state:
        # As floats, or a column that happens to hold whole numbers would refuse 2.5.
        numbers = {name: float for name, profile in source.profiles.items() if profile.numeric}
        st.session_state["edit:start"] = drafts.get(source.key, source.frame.astype(numbers))
    buttons = st.container(horizontal=True, vertical_alignment="center")
    start = st.session_state["edit:start"]
    edited = st.data_editor(start, num_rows="dynamic", height=500, key=key, placeholder="missing")
    if any(st.session_state[key].values()):
        drafts[source.key] = edited.reset_index(drop=True)

    def discard() -> None:
        drafts.pop(source.key, None)
        st.session_state["edit:round"] = st.session_state.get("edit:round", 0) + 1

    with buttons:
        use = st.button("Use the edited table", type="primary")
        st.button("Discard changes", on_click=discard, disabled=source.key not in drafts)
        aside("Type in cells, add rows at the end, or tick rows and delete them. Changes wait here until you use them.")
    if use:
        upload = bringing.in_use()
        name = upload.name if upload else lab.settings.data.dataset
        csv = edited.to_csv(index=False).encode(errors="replace")
        bringing.offer_edit(f"{name.removesuffix(', edited')}, edited", csv, source, resolve(source, lab.columns))
        if bringing.take_offer():
            discard()
        st.rerun()

"""A small table, cell by cell. The edited table is read like any upload."""

import streamlit as st

from logit_core.data.source import resolve
from logit_core.wording import counted
from logit_ui import state
from logit_ui.lab import Lab
from logit_ui.messages import notice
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
    # As floats, or a column that happens to hold whole numbers would refuse 2.5.
    frame = source.frame.astype({name: float for name, profile in source.profiles.items() if profile.numeric})
    with st.form("edit", border=False):
        use = st.form_submit_button(
            "Use the edited table",
            type="primary",
            help="Type in cells, add rows at the end, or tick rows and delete them.",
        )
        edited = st.data_editor(
            frame, num_rows="dynamic", height=500, key=f"edit:{hash(source.key)}", placeholder="missing"
        )
    if use:
        columns_in_use = resolve(source, lab.columns)
        bringing.offer_edit(edited.to_csv(index=False).encode(errors="replace"), columns_in_use)
        bringing.take_offer()
        st.rerun()

"""The tables that the app is keeping for this tab, and the way to have it forget them."""

import streamlit as st

from logit_core.settings.table import Settings
from logit_core.wording import counted
from logit_ui import cache, sessions, state, workspace
from logit_ui.messages import aside
from logit_ui.views.data import bringing

_HOLDING_DATA = ("offer", "edit:start", "data:paste")


def draw() -> None:
    kept = workspace.current()
    if not (kept.uploads or kept.settings.own.painting or kept.drafts or bringing.offered()):
        return
    st.html('<h2 class="lab-heading">Your data</h2>')
    aside(
        "Your tables and your painting stay in this server's memory, for this tab alone. They survive a reload, and "
        f"are dropped {counted(round(workspace.LIFETIME / 60), 'minute')} after the tab was last connected."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if kept.uploads:
            _table_menu(kept)
        with st.popover("Forget my data", icon=":material/delete:"):
            aside("This drops your tables, your painting and your settings from the server. It cannot be undone.")
            if st.button("Forget it all now", type="primary"):
                _forget()
                st.rerun()


def _table_menu(kept: workspace.Workspace) -> None:
    def label(table_id: str) -> str:
        upload, number = kept.uploads[table_id], list(kept.uploads).index(table_id) + 1
        return f"{number}. {upload.name}, {counted(len(upload.source.frame), 'row')}"

    def adopt() -> None:
        if upload := kept.uploads.get(st.session_state["data:table"]):
            options = upload.offer.options if upload.offer else Settings().own.table_options
            state.adopt(dataset="upload", table_id=upload.table_id, table_options=options)

    in_use = bringing.in_use()
    st.session_state["data:table"] = in_use and in_use.table_id
    st.selectbox(
        "Table in use",
        list(kept.uploads),
        None,
        label,
        key="data:table",
        on_change=adopt,
        placeholder="Choose one of your tables",
        width=360,
    )


def _forget() -> None:
    workspace.forget()
    cache.forget_own()
    sessions.drop_widget_data()
    for name in _HOLDING_DATA:
        st.session_state.pop(name, None)
    st.session_state["times_forgotten"] = st.session_state.get("times_forgotten", 0) + 1
    st.session_state["heard_secret"] = True  # or the tab would offer the secret of what it has just forgotten
    state.replace_settings(Settings())

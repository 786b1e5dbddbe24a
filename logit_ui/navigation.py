"""The row of pages, with its buttons, and the watch on the connection to the server.

The row is one small component, because the browser redraws Streamlit's own bar and buttons at every
change, ahead of the chart.
"""

import streamlit as st

from logit_ui import state, undo, workspace
from logit_ui.export.dialog import export_dialog
from logit_ui.paths import PACKAGE, PAGES
from logit_ui.sharing.dialog import share_dialog

_SCRIPT = "".join((PACKAGE / "live" / name).read_text(encoding="utf-8") for name in ("navigation.js", "focus.js"))
_CONNECTION_SCRIPT = (PACKAGE / "live" / "connection.js").read_text(encoding="utf-8")
_DIALOGS = {"share": share_dialog, "export": export_dialog}


def _on_page() -> None:
    state.go_to(str(st.session_state["navigation"].get("page")))


def _on_tool() -> None:
    tool = st.session_state["navigation"].get("tool")
    if tool == "present":
        state.adopt(presenter=not state.settings().lecture.presenter)
    elif tool == "restore":
        undo.restore_work()


def _on_secret() -> None:
    state.resume(st.session_state["connection"].get("secret"))
    st.session_state["heard_secret"] = True


def draw() -> None:
    present = "Stop presenting" if state.settings().lecture.presenter else "Present"
    tools = [("share", "Share"), ("export", "Export"), ("present", present)]
    if workspace.current().replaced and not state.settings().lecture.lesson:
        tools.append(("restore", "Restore my work"))
    pressed = st.components.v2.component("navigation", js=_SCRIPT, isolate_styles=False)(
        key="navigation",
        data={"pages": list(PAGES.items()), "current": state.page(), "tools": tools},
        on_page_change=_on_page,
        on_tool_change=_on_tool,
    )
    st.components.v2.component("connection", js=_CONNECTION_SCRIPT, isolate_styles=False)(
        key="connection",
        data={"secret": workspace.hold(), "heard": st.session_state.get("heard_secret", False)},
        on_secret_change=_on_secret,
    )
    if dialog := _DIALOGS.get(str(pressed.get("tool"))):
        dialog()

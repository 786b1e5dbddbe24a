"""The live component: a grid of panels with one scrubber, filled in as many parts as the page likes.

A page sends what is quick first. Until its part arrives, a panel from before the change stays dimmed.
"""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.components.v1 import declare_component

from logit_core.studies.reading import Reading
from logit_ui import chrome, state, turns
from logit_ui.charts.marks import PerFrame
from logit_ui.charts.panel import Panel, Scrub, Stat
from logit_ui.charts.wire import to_json
from logit_ui.paths import PACKAGE

# Seconds. While more messages keep coming, the browser puts off drawing the first.
HEAD_START = 0.06
PARTS_LEAD = 0.025  # later parts go so much sooner than the sidebar, which is dearer to draw

_LOADER = (PACKAGE / "live" / "loader.js").read_text(encoding="utf-8")


def dragged() -> Mapping[str, Any]:
    """The settings under a drag that has not ended. Adopting each would flood the browser's history."""
    values: Mapping[str, Any] = st.session_state.pop("dragged", {})
    return values


class Board:
    def __init__(self, name: str, rows: Sequence[str], columns: str = "", height: int | None = None) -> None:
        """rows: the panels' names as in CSS grid areas, such as ["boundary roc", "boundary cv"].
        columns: their widths, such as "2fr 1fr"; equal by default.
        height: of the grid in pixels; by default the board fills the rest of the screen.
        """
        self._name, self._parts = name, 0
        self._sent: set[str] = set()
        self._listening: dict[str, Panel] = {}  # these stay in memory until the next run
        self._wanted, self._quiet_until = set(" ".join(rows).split()) - {"."}, 0.0
        self._frame = {"name": name, "rows": list(rows), "columns": columns, "height": height}
        self._run = st.session_state["board_runs"] = st.session_state.get("board_runs", 0) + 1
        # Declaring a folder is how Streamlit serves files from a package. The browser then loads each once.
        declare_component("live", path=PACKAGE / "live")
        declare_component("plotly", path=str(files("plotly") / "package_data"))
        self._mount = st.components.v2.component("board", js=_LOADER, isolate_styles=False)

    def send(
        self,
        panels: Mapping[str, Panel],
        *,
        scrub: Scrub | None = None,
        stats: Sequence[Stat] | None = None,
        reading: Reading | PerFrame | None = None,
    ) -> None:
        """Draw these panels now. Frames in this part and later ones belong to the last scrub sent."""
        is_first = bool(panels) and not self._sent
        self._sent |= panels.keys()
        self._listening |= {name: own for name, own in panels.items() if own.on_click or own.on_drag or own.on_stroke}
        part = {
            "board": self._frame,
            "session": st.session_state.setdefault("board_session", uuid4().hex),
            "run": self._run,
            "index": self._parts,
            "panels": panels,
            "scrub": scrub and replace(scrub, locked=scrub.setting in state.locked()),
            "stats": stats,
            "reading": reading,
        }
        key = f"board-{self._name}" if self._parts == 0 else f"feed-{self._name}-{self._parts}"
        self._parts += 1
        data = {"part": to_json(part)}
        turns.pause(self._quiet_until - PARTS_LEAD - time.monotonic())
        self._mount(key=key, data=data, on_event_change=self._on_event)
        if is_first and not st.session_state.pop("scrubbed", False):
            self._quiet_until = time.monotonic() + HEAD_START
        # If panels are still to come, they are computed during the head start.
        if self._wanted <= self._sent or not self._quiet_until:
            chrome.release(self._quiet_until)

    def _on_event(self) -> None:
        event = st.session_state[f"board-{self._name}"].get("event") or {}
        if "set" in event:
            st.session_state["scrubbed"] = event.get("scrubbed", False)
            state.adopt_texts(event["set"])
            return
        panel = self._listening.get(event.get("panel", ""))
        if panel and panel.on_stroke and "stroke" in event:
            state.adopt(**panel.on_stroke(event["stroke"]) or {})
        elif panel and panel.on_drag and "handles" in event:
            if event.get("released"):
                state.adopt(**panel.on_drag(event["handles"]))
            else:
                st.session_state["dragged"] = panel.on_drag(event["handles"])
        elif panel and panel.on_click and "click" in event:
            state.adopt(**panel.on_click(*event["click"]) or {})

"""Long work shows a progress bar, and stops as soon as the user changes anything."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logit_core.progress import watched
from logit_ui import chrome, turns

PATIENCE = 0.4  # seconds before the bar appears
CHECK_EVERY = 0.03
REDRAW_EVERY = 0.15


@contextmanager
def progress_bar(place: DeltaGenerator) -> Iterator[None]:
    slot: DeltaGenerator | None = None
    started = checked = drawn = time.monotonic()

    def watch(share_done: float) -> None:
        nonlocal checked, drawn, slot
        now = time.monotonic()
        if now - checked < CHECK_EVERY:
            return
        turns.give_way()
        checked = time.monotonic()
        # Any touch of Streamlit raises if this run has been superseded.
        st.session_state.get("settings")
        if now - started > PATIENCE and now - drawn > REDRAW_EVERY:
            drawn = now
            chrome.release()
            slot = slot or place.container(key="progress").empty()
            slot.progress(min(1.0, share_done), "Computing. Change any control to stop.")

    try:
        with watched(watch):
            yield
    finally:
        if slot:
            slot.empty()

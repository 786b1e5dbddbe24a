"""What one browser tab has made, beyond what its address says. It outlives the session, in memory only.

A reload starts a new session. The tab proves that a workspace is its own with a secret that only it has stored.
"""

import gc
import os
import secrets
import threading
import time
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd
import pyarrow
import streamlit as st

from logit_core.settings.table import Settings
from logit_ui import sessions
from logit_ui.own_data import Upload

# Counted from when the tab was last connected.
LIFETIME = 60 * float(os.environ.get("LOGIT_LAB_KEEP_MINUTES", "120"))
MOST_ABANDONED_BYTES = 400 * 2**20  # over all tabs that are not connected; the longest gone are dropped first
MOST_TABLES, MOST_TABLE_BYTES = 10, 200 * 2**20  # of one tab, besides its newest table
BYTES_BESIDES_TABLES = 200_000  # roughly, with a painting and its history


class Replaced(NamedTuple):
    """Work that an experiment, a lesson or a file has taken the place of."""

    settings: Settings
    page: str


@dataclass(eq=False)
class Workspace:
    settings: Settings = field(default_factory=Settings)  # the latest, with what the address leaves out
    uploads: dict[str, Upload] = field(default_factory=dict)  # by table id, the newest last
    choices: dict[str, dict[str, Any]] = field(default_factory=dict)  # the settings that each table was left with
    drafts: dict[Hashable, pd.DataFrame] = field(default_factory=dict)  # edits that are not applied yet
    strokes: list[tuple[str, dict[str, Any]]] = field(default_factory=list)  # a painting, and the settings before it
    test_looks: dict[Hashable, set[Hashable]] = field(default_factory=dict)  # the models that test rows have scored
    replaced: Replaced | None = None
    prepared: Settings = field(default_factory=Settings)  # by the last experiment or lesson, and so not the user's work
    task_is_waiting: bool = False  # a lesson has interrupted it, and returns to it at the end
    secret: str = field(default_factory=secrets.token_urlsafe)
    session_id: str = ""
    last_seen: float = field(default_factory=time.monotonic)

    @property
    def is_empty(self) -> bool:
        """Whether the address alone would bring everything back."""
        kept = self.uploads, self.settings.own.painting, self.drafts, self.replaced, self.choices
        return not any(kept) and not any(self.test_looks.values())

    @property
    def size(self) -> int:
        return BYTES_BESIDES_TABLES + sum(upload.size for upload in list(self.uploads.values()))

    def keep(self, upload: Upload) -> None:
        """Earlier tables stay, so that Back and Restore find them, until there are too many."""
        self.uploads.pop(upload.table_id, None)
        while len(self.uploads) > MOST_TABLES or self.size > MOST_TABLE_BYTES:
            in_use = self.settings.own.table_id
            oldest = min(self.uploads, key=lambda table_id: table_id == in_use)
            del self.uploads[oldest]
            self.choices.pop(oldest, None)
        self.uploads[upload.table_id] = upload

    def clear(self) -> None:
        """In place, since a session that has ended may still hold it."""
        vars(self).update(vars(Workspace()))


_by_secret: dict[str, Workspace] = {}
_lock = threading.Lock()


def current() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def uploaded(table_id: str) -> Upload | None:
    return current().uploads.get(table_id)


def hold() -> str:
    """Keep this tab's workspace beyond its session. Returns its secret, or nothing if there is nothing to keep."""
    _start_timer()
    workspace = current()
    if workspace.is_empty:
        return ""
    with _lock:
        workspace.session_id, workspace.last_seen = sessions.current_id(), time.monotonic()
        _by_secret[workspace.secret] = workspace
    return workspace.secret


def resume(secret: object) -> bool:
    """Take up the workspace of an earlier session, if the secret is that of one."""
    with _lock:
        earlier = _by_secret.get(secret) if isinstance(secret, str) else None
        if earlier is None or earlier is current():
            return False
        _by_secret.pop(current().secret, None)
    for upload in current().uploads.values():  # from the link that this session began with
        if upload.table_id not in earlier.uploads:
            earlier.keep(upload)
    st.session_state["workspace"] = earlier
    return True


def forget() -> None:
    with _lock:
        _by_secret.pop(current().secret, None)
    current().clear()


def sweep(now: float) -> None:
    """Drop the workspaces whose tabs have been gone too long, and as many more as memory requires."""
    with _lock:
        gone = []
        for workspace in _by_secret.values():
            if sessions.is_connected(workspace.session_id):
                workspace.last_seen = now
            else:
                gone.append(workspace)
        room, dropped = MOST_ABANDONED_BYTES, 0
        for workspace in sorted(gone, key=lambda workspace: -workspace.last_seen):
            room -= workspace.size
            if room < 0 or now - workspace.last_seen > LIFETIME:
                del _by_secret[workspace.secret]
                workspace.clear()
                dropped += 1
    if sessions.drop_ended() or dropped:
        gc.collect()  # an idle server allocates nothing, and so would never collect
        pyarrow.default_memory_pool().release_unused()


@st.cache_resource(show_spinner=False)
def _start_timer() -> None:
    def tick() -> None:
        while True:
            time.sleep(min(15, max(LIFETIME / 2, 0.1)))
            sweep(time.monotonic())

    threading.Thread(target=tick, name="workspace timer", daemon=True).start()

"""One user's settings: kept in the session, mirrored in the address, and changed through `adopt`."""

from collections.abc import Mapping
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from logit_core.data.bundled import BUNDLED
from logit_core.settings.table import SETTINGS, Settings, parse_settings

# These name parts of one data set, and mean nothing in the next.
_OF_ONE_DATASET = ("target", "positive", "features", "categorical", "x_axis", "y_axis", "start", "step")
_ALWAYS_IN_ADDRESS = ("dataset", "degree")
_DEFAULT_TEXTS = Settings().as_text()


def settings() -> Settings:
    current: Settings = st.session_state["settings"]
    return current


def adopt(**values: Any) -> None:
    """Change settings for every page. Call it from a callback, or follow it with a rerun."""
    st.session_state["settings"] = changed(settings(), values)
    st.session_state["link_notices"] = []


def start_from(prepared: Settings) -> None:
    """Adopt a prepared state whole, but keep the user's own data at hand."""
    adopt(**{name: prepared[name] for name, entry in SETTINGS.items() if entry.group != "own"})


def changed(before: Settings, values: Mapping[str, Any]) -> Settings:
    """`before` with the values, and with whatever a change of data set implies."""
    implied: dict[str, Any] = {}
    old, new = before.data.dataset, values.get("dataset", before.data.dataset)
    if new != old or (new == "upload" and values.get("table_id", before.own.table_id) != before.own.table_id):
        implied = {name: SETTINGS[name].default for name in _OF_ONE_DATASET}
        if new in BUNDLED or new == "upload":
            implied["degree"] = 1  # tables have many features, whose powers would run into thousands
        elif old in BUNDLED or old == "upload":
            implied["degree"] = SETTINGS["degree"].default
    return before.change(**{**implied, **values})


def read_address() -> list[str]:
    """Take the settings from the address on arrival, and on Back or Forward. Returns notices of bad values."""
    context = get_script_run_ctx()
    if "settings" not in st.session_state or (context and context.is_history_navigation):
        values, st.session_state["link_notices"] = parse_settings(st.query_params.to_dict())
        st.session_state["settings"] = changed(Settings(), values)
        st.session_state["address_read"] = st.query_params.to_dict(), settings()
    notices: list[str] = st.session_state["link_notices"]
    return notices


def write_address() -> None:
    """Each change is an entry in the browser's history, so Back undoes it."""
    shown = st.query_params.to_dict()
    # Tidying an address that already says this would add an entry that Back could never get past.
    if st.session_state["address_read"] != (shown, settings()) and shown != (wanted := address_of(settings())):
        st.query_params.from_dict(wanted)


def address_of(current: Settings) -> dict[str, str]:
    """The settings that differ from their defaults, without any private data."""
    return {
        name: text
        for name, text in for_others(current).as_text().items()
        if name in _ALWAYS_IN_ADDRESS or text != _DEFAULT_TEXTS[name]
    }


def for_others(current: Settings, with_own_data: bool = False) -> Settings:
    """Without a table or painting that is not in use, nor, unless asked, a painting made from an upload."""
    dataset, own = current.data.dataset, current.own
    private = dataset == "painted" and own.private_painting
    return current.change(
        table_id=own.table_id if dataset == "upload" else "",
        painting=own.painting if dataset == "painted" and (with_own_data or not private) else "",
        private_painting=private,
    )

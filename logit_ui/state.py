"""One user's settings: kept in the session, mirrored in the address, and changed through `adopt`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from logit_core.data.bundled import BUNDLED
from logit_core.errors import InputError
from logit_core.settings import many
from logit_core.settings.kinds import Kind
from logit_core.settings.table import SETTINGS, Settings
from logit_ui import workspace
from logit_ui.own_data import Upload
from logit_ui.sharing.link import Opened, address_of, open_link

# Where a run, a race or a search is paused. By default each is at its end.
PAUSES = ("step", "demo_step", "race_time", "search_spent")

_IN_AXIS_UNITS = ("hand_line", "point", "point_class")
_OF_FEATURES = (*_IN_AXIS_UNITS, "start")
_OF_TARGET = (*_OF_FEATURES, "positive", "focus_class", "coefficient_score", "shown_model")
_COLUMNS = tuple(name for name, entry in SETTINGS.items() if entry.group == "columns")
_OF_DATASET = (*_OF_TARGET, *_COLUMNS, "x_axis", "y_axis", *PAUSES, *many.OF_ONE_DATASET)
# A table is taken up again as it was left.
_OF_TABLE = tuple(name for name in (*_OF_DATASET, "degree", "threshold") if name not in PAUSES)

# When one of these settings changes, those beside it would mean something else, so they return to their defaults.
_RESETS = {
    "target": _OF_TARGET,
    "features": _OF_FEATURES,
    "feature_numbers": _OF_FEATURES,
    "categorical": _OF_FEATURES,
    "grouped": _OF_FEATURES,
    "labels": ("reversed_labels",),
    "x_axis": _IN_AXIS_UNITS,
    "y_axis": _IN_AXIS_UNITS,
    "positive": ("hand_line",),
    "focus_class": ("hand_line",),
    "multiclass": ("coefficient_score",),
    "optimizers_view": ("demo_step",),
    "race_clock": ("race_time",),
}


def settings() -> Settings:
    current: Settings = st.session_state["settings"]
    return current


def locked() -> frozenset[str]:
    """The settings that an assignment holds still. A lock on the data holds a painting or a table too."""
    names = frozenset(settings().assignment.locked or ())
    if "features" in names:
        names |= {"feature_numbers", "grouped"}
    return names | {"painting", "private_painting", "table_id"} if "dataset" in names else names


def adopt(**values: Any) -> None:
    """Change settings for every page. Call it from a callback, or follow it with a rerun.

    A change with an invalid value, or one that would move a locked setting, is dropped whole, since half of it
    could mislead. Values are taken as a link would carry them, so a step limit of 20.0 becomes 20.
    """
    _adopt(values, lambda kind, value: kind.parse(kind.text(value)))


def adopt_texts(texts: Mapping[str, str]) -> None:
    """As `adopt`, for values that are written as in a link."""
    _adopt(texts, lambda kind, text: kind.parse(text))


def _adopt(given: Mapping[str, Any], read: Callable[[Kind, Any], Any]) -> None:
    values = {}
    for name, value in given.items():
        entry = SETTINGS[name]
        try:
            values[name] = read(entry.kind, value)
        except (ValueError, TypeError):
            st.session_state["notices"] = [f"{entry.label} must be {entry.kind.accepts}, so nothing was changed."]
            return
    before, after = settings(), changed(settings(), _as_left(values) | values)
    held = sorted(SETTINGS[name].label for name in locked() & SETTINGS.keys() if after[name] != before[name])
    st.session_state["notices"] = [f"The task locks {', '.join(held)}, so nothing was changed."] if held else []
    if not held:
        replace_settings(after)


def was_refused() -> bool:
    """Whether the last `adopt` changed nothing, and said why."""
    return bool(st.session_state["notices"])


def replace_settings(new: Settings) -> None:
    """Take settings whole, with no regard for locks."""
    kept = workspace.current()
    st.session_state["settings"] = kept.settings = new
    if table := _table_name(new):
        kept.choices[table] = {name: new[name] for name in _OF_TABLE}


def _table_name(some: Settings) -> str:
    """Empty for simulated or painted data."""
    dataset = some.data.dataset
    return some.own.table_id if dataset == "upload" else dataset if dataset in BUNDLED else ""


def _as_left(values: Mapping[str, Any]) -> dict[str, Any]:
    """The earlier choices for a table that these values return to."""
    table = _table_name(settings().change(**values))
    return {} if table == _table_name(settings()) else workspace.current().choices.get(table, {})


def defaults(names: Iterable[str]) -> dict[str, Any]:
    return {name: SETTINGS[name].default for name in names}


def changed(before: Settings, values: Mapping[str, Any]) -> Settings:
    """`before` with the values, and with whatever their change implies for other settings."""
    implied: dict[str, Any] = {}
    for name, value in values.items():
        if name in _RESETS and value != before[name]:
            implied |= defaults(_RESETS[name])
    old, new = before.data.dataset, values.get("dataset", before.data.dataset)
    if new != old or (new == "upload" and values.get("table_id", before.own.table_id) != before.own.table_id):
        implied |= defaults(_OF_DATASET)
        if new in BUNDLED or new == "upload":
            # Tables have many features, whose powers would run into thousands.
            implied |= {"degree": 1, **defaults(["threshold"])}
        elif old in BUNDLED or old == "upload":
            implied |= defaults(["degree", "threshold"])
    return before.change(**{**implied, **values})


def restore(opened: Opened, name: str) -> None:
    """Take all that a link or an experiment file holds."""
    if opened.source and not workspace.uploaded(str(opened.source.key)):
        workspace.current().keep(Upload(name, opened.source))
    replace_settings(_with_own_data(changed(Settings(), opened.values), settings()))
    st.session_state["notices"] = list(opened.notices)


def read_address() -> list[str]:
    """Take the settings from the address on arrival, and on Back or Forward. Returns what the user must be told."""
    context = get_script_run_ctx()
    st.session_state["new_session"] = "settings" not in st.session_state
    if is_new_session() or (context and context.is_history_navigation):
        st.session_state.setdefault("settings", Settings())
        try:
            opened = open_link(st.query_params.to_dict())
        except InputError as error:
            st.session_state["notices"] = [str(error)]
        else:
            restore(opened, "table from a link")
        st.session_state["address_read"] = st.query_params.to_dict(), settings()
    notices: list[str] = st.session_state["notices"]
    return notices


def is_new_session() -> bool:
    """Whether this is the session's first run. The page in the browser may be older, if it has reconnected."""
    return bool(st.session_state["new_session"])


def resume(secret: object) -> None:
    """Bring back the workspace that this tab had before a reload."""
    if workspace.resume(secret):
        replace_settings(_with_own_data(settings(), workspace.current().settings))
        st.session_state["address_read"] = st.query_params.to_dict(), settings()


def _with_own_data(now: Settings, before: Settings) -> Settings:
    """An address leaves out private and unused data. Going back to one must not lose them."""
    names = [] if now.data.dataset == "upload" else ["table_id", "table_options"]
    is_left_out = now.own.private_painting and before.own.private_painting and not now.own.painting
    if now.data.dataset != "painted" or is_left_out:
        names += ["painting", "private_painting"]
    return now.change(**{name: before[name] for name in names})


def write_address() -> None:
    """Each change is an entry in the browser's history, so Back undoes it."""
    # Tidying an address that already says this would add an entry that Back could never get past.
    if st.session_state["address_read"] != (st.query_params.to_dict(), settings()):
        st.session_state["address_read"] = None
        # Even if it looks right: a quick second change is sent before the first one's address has arrived.
        st.query_params.from_dict(address_of(settings()))


def page() -> str:
    name: str = st.session_state["page"]
    return name


def go_to(name: str) -> None:
    """Open a page at the start of the next run."""
    st.session_state["next_page"] = name

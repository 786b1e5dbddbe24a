"""What the app needs to know of Streamlit's sessions, and must reach into its runtime for."""

from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager


def current_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session_id: str) -> bool:
    return _manager() is not None and runtime.get_instance().is_active_session(session_id)


def drop_ended() -> bool:
    """Let go of sessions that can no longer reconnect. Streamlit does so only when the next one ends."""
    manager = _manager()
    if manager is None:
        return False
    with manager._storage_lock:
        ended = [info.session for _, info in manager._session_storage._cache.expire()]  # type: ignore[attr-defined]
    # Emptied by hand, since the runtime's loop still refers to the last session that it served.
    for session in ended:
        session.shutdown()
        session.session_state.clear()
        session._fragment_storage.clear()
        _drop_widgets(session.session_state)
    return bool(ended)


def drop_widget_data() -> None:
    """The files that this session's upload widgets hold, and the tables that widgets' callbacks keep alive."""
    context = get_script_run_ctx()
    if context is None:
        return
    if isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    _drop_widgets(context.session_state._state)


def _drop_widgets(state: SessionState) -> None:
    # Streamlit keeps a widget's callback after the widget has left the screen.
    state._new_widget_state.states.clear()
    state._new_widget_state.widget_metadata.clear()


def _manager() -> WebsocketSessionManager | None:
    """None where the app runs without a server, as in tests."""
    manager = getattr(runtime.get_instance(), "_session_mgr", None) if runtime.exists() else None
    return manager if isinstance(manager, WebsocketSessionManager) else None

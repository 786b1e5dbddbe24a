"""What the app needs to know of Streamlit's sessions, and must reach into its runtime for."""

from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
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
        return bool(manager._session_storage._cache.expire())  # type: ignore[attr-defined]


def drop_uploaded_files() -> None:
    """The files that this session's upload widgets hold."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def _manager() -> WebsocketSessionManager | None:
    """None where the app runs without a server, as in tests."""
    manager = getattr(runtime.get_instance(), "_session_mgr", None) if runtime.exists() else None
    return manager if isinstance(manager, WebsocketSessionManager) else None

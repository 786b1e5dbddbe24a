"""The table that one user has brought. It stays in that user's session, in memory."""

from dataclasses import dataclass

import streamlit as st
from starlette.formparsers import MultiPartParser

from logit_core.data.source import Source

# The server would otherwise pass any upload over 1 MB through a temporary file. Zero means never.
MultiPartParser.spool_max_size = 0


@dataclass(frozen=True)
class Upload:
    name: str
    source: Source


def uploaded(table_id: str | None = None) -> Upload | None:
    """The session's table; if an id is given, only if it is that very table."""
    upload: Upload | None = st.session_state.get("upload")
    return upload if upload and table_id in (None, upload.source.key) else None


def keep(upload: Upload) -> None:
    st.session_state["upload"] = upload

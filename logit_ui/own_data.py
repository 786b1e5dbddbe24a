"""The data that one user has brought. It stays in that user's session, in memory."""

import streamlit as st

from logit_core.data.source import Source


def own_source(kind: str) -> Source | None:
    source: Source | None = st.session_state.get(f"own:{kind}")
    return source


def keep_source(kind: str, source: Source) -> None:
    st.session_state[f"own:{kind}"] = source

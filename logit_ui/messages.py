"""Text on the page that may hold users' words. Streamlit's own messages would render them as Markdown."""

from html import escape

import streamlit as st


def notice(text: str, tone: str = "neutral") -> None:
    """A boxed message. The tone is "neutral", "good", "warning" or "bad"."""
    role = "alert" if tone == "bad" else "status"
    st.html(f'<p class="lab-notice" data-tone="{tone}" role="{role}">{escape(text)}</p>')


def aside(text: str) -> None:
    """A line of small print."""
    st.html(f'<p class="lab-aside">{escape(text)}</p>')

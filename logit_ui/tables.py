"""Tables on screen and as files."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from logit_core.data.writing import spreadsheet_safe_csv


def download_csv(label: str, table: Callable[[], pd.DataFrame], file_name: str) -> None:
    """`table` runs only when the button is pressed, outside the page, so it may not use Streamlit."""
    st.download_button(
        label,
        lambda: spreadsheet_safe_csv(table()),
        file_name,
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )

"""Download buttons. A file is made only on the press, outside the page, so its maker may not use Streamlit."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from logit_core.data.writing import spreadsheet_safe_csv


def download(label: str, content: Callable[[], bytes], file_name: str) -> None:
    st.download_button(label, content, file_name, on_click="ignore", icon=":material/download:")


def download_csv(label: str, table: Callable[[], pd.DataFrame], file_name: str) -> None:
    download(label, lambda: spreadsheet_safe_csv(table()), file_name)

"""Upload and download buttons. A download is made on the press, outside the page, and may not use Streamlit."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from logit_core.data.writing import spreadsheet_safe_csv


def file_uploader(label: str, key: str, most_bytes: int, **more: Any) -> UploadedFile | None:
    """The browser refuses a larger file unsent, with only a red chip. The style sheet then shows the reason."""
    megabytes = most_bytes // 2**20
    with st.container(key=f"uploader-{key}"):
        file: UploadedFile | None = st.file_uploader(label, key=key, max_upload_size=megabytes, **more)
        st.html(
            '<p class="lab-notice lab-too-large" data-tone="bad" role="alert">This file was not loaded. '
            f"It is over the limit of {megabytes} MB, or could not be sent. Remove rows or columns, and try again.</p>"
        )
    return file


def download(label: str, content: Callable[[], bytes], file_name: str) -> None:
    st.download_button(label, content, file_name, on_click="ignore", icon=":material/download:")


def download_csv(label: str, table: Callable[[], pd.DataFrame], file_name: str) -> None:
    download(label, lambda: spreadsheet_safe_csv(table()), file_name)

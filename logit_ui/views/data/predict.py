"""The current model's answers for a second file."""

import streamlit as st

from logit_core import ReadOptions, read_table
from logit_core.data.reading.options import DECIMAL_MARKS
from logit_core.data.reading.reader import Table
from logit_core.data.source import encoding_of
from logit_core.limits import MAX_FILE_BYTES
from logit_core.studies.prediction import predict_table
from logit_core.wording import counted, listed
from logit_ui.cache import cached
from logit_ui.descriptions import model_name
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.tables import download_csv
from logit_ui.unfinished import unfinished_notice
from logit_ui.views.data.bringing import PREVIEW_COLUMNS, PREVIEW_ROWS, offered


class _File:
    """An uploaded file as a cache key."""

    private = True

    def __init__(self, key: str, name: str, data: bytes) -> None:
        self.key, self.name, self.data = key, name, data


def _read(file: _File, options: ReadOptions) -> Table:
    return read_table(file.data, file.name, options)


def draw(lab: Lab) -> None:
    encoding = cached(encoding_of, lab.table, lab.columns)
    aside(
        f"{model_name(lab)}. It was trained on {counted(len(lab.split.train), 'row')}, and needs the columns "
        f"{listed(list(encoding.levels), most=12)}, in any order; other columns are kept as they are."
    )
    unfinished_notice(lab)
    with st.container(horizontal=True, vertical_alignment="center", key="file-inputs"):
        file = st.file_uploader(
            "Upload rows to predict", max_upload_size=MAX_FILE_BYTES // 2**20, help="It is read like the first file."
        )
        decimal = st.selectbox(
            "Decimal mark",
            list(DECIMAL_MARKS),
            None,
            DECIMAL_MARKS.__getitem__,
            placeholder="From the file",
            help="For a file that does not settle it.",
            width=170,
        )
    if file is None:
        return
    offer = offered()
    first = offer.options if offer and lab.settings.data.dataset == "upload" else ReadOptions()
    options = ReadOptions(
        decimal=decimal, missing=first.missing, merge_spellings=first.merge_spellings, text_columns=first.text_columns
    )
    table = cached(_read, _File(file.file_id, file.name, file.getvalue()), options)
    answers, notes = predict_table(lab.problem, lab.theta, lab.settings.view.threshold, encoding, table)
    notice(
        " ".join([f"Predicted {counted(len(answers), 'row')}.", *notes]),
        "good" if lab.fit.arrived and not notes else "warning",
    )
    download_csv("Download with predictions", lambda: answers, "predictions.csv")
    added = answers.shape[1] - table.frame.shape[1]
    shown = [*answers.columns[-added:], *answers.columns[:-added][:PREVIEW_COLUMNS]]
    st.dataframe(answers.head(PREVIEW_ROWS)[shown], hide_index=True, height=380)
    aside(" ".join(table.notes))

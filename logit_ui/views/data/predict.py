"""The current model's answers for a second file."""

import pandas as pd
import streamlit as st

from logit_core import InputError, ReadOptions
from logit_core.data.reading.grid import Grid
from logit_core.data.reading.more_rows import read_more_rows, values_of
from logit_core.data.reading.options import DECIMAL_MARKS, ENCODINGS
from logit_core.data.reading.schema import Schema
from logit_core.data.source import Source, encoding_of
from logit_core.limits import MAX_FILE_BYTES
from logit_core.studies.prediction import beside, predict_table
from logit_core.wording import counted, listed, number, quoted
from logit_ui.cache import cached
from logit_ui.descriptions import model_name
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.tables import download_csv, file_uploader
from logit_ui.unfinished import unfinished_notice
from logit_ui.views.data.bringing import PREVIEW_COLUMNS, PREVIEW_ROWS


class _File:
    """An uploaded file as a cache key."""

    private = True

    def __init__(self, key: str, name: str, data: bytes) -> None:
        self.key, self.name, self.data = key, name, data


def _read(
    file: _File, table: Source, schema: Schema, needed: tuple[str, ...], target: str, options: ReadOptions
) -> tuple[Grid, pd.DataFrame | None, list[str]]:
    """The file's cells, then the model's columns and notes, or else None and the reason.

    Two files can give the same table, so the schema is an argument of its own, and part of the cache's key.
    """
    grid = read_more_rows(file.data, file.name, schema, tuple(table.frame.columns), options)
    try:
        return grid, *values_of(grid, table.frame, schema, needed, target)
    except InputError as error:  # another sheet may fit, and the grid names them
        return grid, None, [str(error)]


def _choice(label: str, labels: dict[str, str], file: _File, placeholder: str, help: str) -> str | None:
    """A choice for this file alone."""
    key = f"predict:{label}:{file.key}"
    return st.selectbox(label, list(labels), None, labels.__getitem__, key, help, placeholder=placeholder, width=190)


def draw(lab: Lab) -> None:
    encoding = cached(encoding_of, lab.table, lab.columns)
    aside(
        f"{model_name(lab)}. It was trained on {counted(len(lab.split.train), 'row')}, and needs the columns "
        f"{listed(list(encoding.levels), most=12)}, in any order; other columns are kept as they are."
    )
    unfinished_notice(lab)
    inputs = st.container(horizontal=True, vertical_alignment="center", key="file-inputs")
    with inputs:
        given = file_uploader(
            "Upload rows to predict",
            "predict:file",
            MAX_FILE_BYTES,
            help="It is read with the number format, levels and missing markers of the table in use.",
        )
    if given is None:
        return
    file = _File(given.file_id, given.name, given.getvalue())
    with inputs:
        options = ReadOptions(
            decimal=_choice("Decimal mark", DECIMAL_MARKS, file, "As in the table", "If this file has another."),
            encoding=_choice("Encoding", ENCODINGS, file, "From the file", "If accents look wrong, try another."),
            sheet=st.session_state.get(f"predict:Sheet:{file.key}"),
        )
    needed, target = tuple(encoding.levels), lab.dataset.target_name
    try:
        grid, features, notes = cached(_read, file, lab.table, lab.table.schema, needed, target, options)
    except InputError as error:
        notice(f"{quoted(file.name)} was not predicted. {error}", "bad")
        return
    if len(grid.sheets) > 1:
        with inputs:
            sheets = {name: name for name in grid.sheets}
            _choice("Sheet", sheets, file, grid.decisions.sheet or "", "The sheet that holds the rows to predict.")
    if features is None:
        notice(f"{quoted(file.name)} was not predicted. {notes[0]}", "bad")
        return

    threshold = lab.settings.view.threshold
    answers, filled = predict_table(lab.problem, lab.theta, threshold, encoding, features)
    notes = [*notes, *filled, *grid.notes]
    tone = "good" if lab.fit.arrived and not notes else "warning"
    notice(" ".join([_headline(lab, grid, len(answers)), *notes]), tone)
    whole = beside(grid.as_typed, answers)
    download_csv("Download with predictions", lambda: whole, "predictions.csv")
    shown = [*answers.columns, *whole.columns[: min(len(grid.texts), PREVIEW_COLUMNS)]]
    st.dataframe(whole.head(PREVIEW_ROWS)[shown], hide_index=True, height=380)


def _headline(lab: Lab, grid: Grid, rows: int) -> str:
    done = f"Predicted {counted(rows, 'row')}"
    if len(grid.sheets) > 1:
        done += f" of the sheet {quoted(grid.decisions.sheet)}"
    if lab.dataset.classes > 2:
        return f"{done}. Each gets the class that the model ranks first."
    threshold, positive = number(lab.settings.view.threshold, 6), quoted(lab.dataset.class_names[1])
    return f"{done} at the threshold {threshold}: a row is {positive} if its probability is at least that."

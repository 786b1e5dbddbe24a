"""Bringing a table in: upload or paste it, see how it was read, and overrule that.

A file becomes the current data only once it gives a model. Until then the data before it stays.
"""

from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import pyarrow
import streamlit as st

from logit_core import InputError, ReadOptions, read_table
from logit_core.data.reading import formats
from logit_core.data.reading.options import DECIMAL_MARKS, ENCODINGS, MISSING_MARKERS, SEPARATORS
from logit_core.data.reading.reader import read_grid
from logit_core.data.source import Source, dataset_of, uploaded_source
from logit_core.data.split import split_rows
from logit_core.limits import MAX_FILE_BYTES
from logit_core.settings.data import Columns
from logit_core.wording import counted, quoted
from logit_ui import state, undo, workspace
from logit_ui.cache import cached
from logit_ui.messages import aside, notice
from logit_ui.own_data import Offer, Upload
from logit_ui.tables import file_uploader

PREVIEW_ROWS = 100
PREVIEW_COLUMNS = 100


def in_use() -> Upload | None:
    settings = state.settings()
    return workspace.uploaded(settings.own.table_id) if settings.data.dataset == "upload" else None


def offered() -> Offer | None:
    """The file that was refused last, or else that of the table in use."""
    upload = in_use()
    offer: Offer | None = st.session_state.get("offer") or (upload.offer if upload else None)
    return offer


def offer_file(name: str, data: bytes, **more: Any) -> None:
    st.session_state["offer"] = Offer(name, data, **more)


def offer_edit(name: str, csv: bytes, original: Source, columns: Columns) -> None:
    """An edited table, as pandas writes it. There is nothing to guess, and the model's settings stay."""
    options = ReadOptions(
        encoding="utf_8",
        separator=",",
        decimal=".",
        skip_lines=0,
        header=True,
        missing=(),
        drop_extras=False,
        merge_spellings=original.schema.merge_spellings,
        text_columns=tuple(name for name, profile in original.profiles.items() if not profile.numeric),
    )
    offer_file(name, csv, options=options, columns=columns, continues=True, edit_of=original.schema)


def take_offer() -> bool:
    """Read a new or re-optioned file. Not in a callback, so that it can show progress and be abandoned.

    Returns whether it has become the data in use, in which case the page must run again.
    """
    offer: Offer | None = st.session_state.get("offer")
    if offer is None or offer.tried:
        return False
    try:
        source = _awaited_source(offer) or _source_of(offer)
        values = _settings_for(source, offer)
    except InputError as error:
        offer.problem, offer.tried = str(error), True
        return False
    # Back undoes an edit or a reading option, and the work goes on, so only a new table replaces it.
    with nullcontext() if offer.continues else undo.undoable():
        state.adopt(**values)
    offer.tried = True
    if state.was_refused():
        offer.problem, offer.table = "The task locks the data.", None
        return False
    workspace.current().keep(Upload(offer.name, source, st.session_state.pop("offer")))
    return True


def _source_of(offer: Offer) -> Source:
    offer.table, offer.problem = None, ""
    offer.table = read_table(offer.data, offer.name, offer.options)
    pyarrow.default_memory_pool().release_unused()
    if offer.edit_of:
        return uploaded_source(offer.table.frame, offer.edit_of)
    reread = partial(_cells_as_typed, offer.data, offer.name, offer.options)
    return uploaded_source(offer.table.frame, offer.table.schema, reread)


def _cells_as_typed(data: bytes, name: str, options: ReadOptions) -> pd.DataFrame:
    return read_grid(data, name, options).as_typed


def _awaited_source(offer: Offer) -> Source | None:
    """The table that the settings are for, if this file gives it under the options that they name."""
    own = state.settings().own
    if offer.continues or own.table_options == offer.options or offer.options != ReadOptions():
        return None
    as_before = replace(offer, options=own.table_options)
    with suppress(InputError):
        if (source := _source_of(as_before)).key == own.table_id:
            offer.options, offer.table = as_before.options, as_before.table
            return source
    return None


def _settings_for(source: Source, offer: Offer) -> dict[str, Any]:
    settings, table = state.settings(), {"dataset": "upload", "table_id": source.key, "table_options": offer.options}
    is_known = source.key == settings.own.table_id or source.key in workspace.current().choices
    if is_known and not offer.columns and not offer.continues:
        return table  # its choices are those that it was left with, or that a link gave
    columns = _columns_in(source, offer.columns or (settings.columns if offer.continues else Columns()))
    data = cached(dataset_of, source, columns)
    cached(split_rows, data, settings.split, settings.data.seed)
    if offer.continues:
        kept = {name: settings[name] for name in ("degree", "threshold", "x_axis", "y_axis")}
        return {**table, **vars(columns), **kept, "data_view": "load"}
    if settings.data.dataset == "upload" and settings.own.table_id and not in_use():
        offer.remark = "This is not the table that the link was made with, so its columns and degree were chosen anew."
    # Two features can be seen whole, and a bend costs only three more terms.
    degree = 2 if data.indicators == (False, False) and len(data.y) >= 30 else 1
    return {**table, **vars(columns), "degree": degree}


def _columns_in(source: Source, columns: Columns) -> Columns:
    """The choices that still name columns of this table."""
    if columns.target and columns.target not in source.profiles:
        return Columns()

    def known(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return (tuple(name for name in names if name in source.profiles) or None) if names else names

    return replace(
        columns,
        features=known(columns.features),
        categorical=known(columns.categorical),
        labels=known(columns.labels),
        grouped=known(columns.grouped),
    )


def file_inputs() -> None:
    key = f"data:file:{st.session_state.get('times_forgotten', 0)}"  # a new widget holds no file

    def on_upload() -> None:
        if file := st.session_state[key]:
            offer_file(file.name, file.getvalue())

    def on_paste() -> None:
        offer_file("pasted table", st.session_state["data:paste"].encode(errors="replace"))

    with st.container(horizontal=True, vertical_alignment="center", key="file-inputs"):
        file_uploader(
            "Upload a table: CSV or other text, a workbook, ARFF, Stata, SPSS or Parquet",
            key,
            MAX_FILE_BYTES,
            on_change=on_upload,
            help="It stays in this server's memory, for this tab alone.",
        )
        with st.popover("Paste a table", icon=":material/content_paste:"), st.form("paste", border=False):
            st.text_area("Cells copied from a spreadsheet", key="data:paste", height=180, width=380)
            st.form_submit_button("Use this table", on_click=on_paste, type="primary")


def offer_status() -> None:
    with st.container(key="offer-status"):
        offer = offered()
        if offer and offer.problem:
            notice(f"{quoted(offer.name)} was not loaded. {offer.problem}", "bad")
            if offer.table is not None and offer.table.frame.shape[1] > 1:
                key = "read:target"
                st.selectbox(
                    "Try another target",
                    list(offer.table.frame),
                    index=None,
                    key=key,
                    on_change=lambda: _retry(offer, columns=Columns(st.session_state[key] or "")),
                    width=320,
                )
            st.button("Dismiss", on_click=st.session_state.pop, args=("offer",), type="tertiary")
        elif offer and offer.table:
            notes = offer.table.notes[1:]
            more = f"{counted(len(notes) - 2, 'more note')} below." * (len(notes) > 2)
            if text := " ".join([offer.remark, *notes[:2], more]).strip():
                with st.container(horizontal=True, vertical_alignment="center"):
                    notice(text, "warning")
                    if offer.table.decisions.encoding not in (None, "utf_8"):
                        _encoding_menu(offer, offer.table.decisions.encoding)


def _encoding_menu(offer: Offer, encoding: str | None) -> None:
    """Beside the note that names the encoding, since the other reading options are far below."""
    key = "read:other_encoding"
    st.session_state[key] = encoding
    st.selectbox(
        "Another encoding",
        list(ENCODINGS),
        format_func=ENCODINGS.__getitem__,
        key=key,
        on_change=lambda: _retry(offer, options=replace(offer.options, encoding=st.session_state[key])),
        label_visibility="collapsed",
        width=270,
    )


def _retry(offer: Offer, **changes: Any) -> None:
    is_in_use = "offer" not in st.session_state
    start = {"columns": None, "continues": True} if is_in_use else {}
    st.session_state["offer"] = replace(offer, tried=False, remark="", **{**start, **changes})


def preview() -> None:
    """What was read, and every decision taken."""
    offer = offered()
    if offer is None:
        return
    st.html('<h2 class="lab-heading">How the file was read</h2>')
    table = offer.table
    if table is not None:
        rows, columns = table.frame.shape
        aside(
            f"{quoted(offer.name)} has {counted(rows, 'row')} and {counted(columns, 'column')}. "
            + " ".join(table.notes)
        )
    _decisions(offer)
    if table is not None:
        st.dataframe(
            table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS], height=250, hide_index=True, placeholder="missing"
        )


def _decisions(offer: Offer) -> None:
    table, options = offer.table, offer.options
    taken = table.decisions if table else options
    format = table.format if table else formats.TEXT
    has_lines = format in (formats.TEXT, formats.WORKBOOK)  # the other formats state their own header

    def overrule(name: str, value: Any = None) -> dict[str, Any]:
        """The arguments of a widget that shows one decision and overrules it."""
        key = f"read:{name}"
        st.session_state[key] = getattr(taken, name) if value is None else value

        def on_change() -> None:
            picked: Any = tuple(chosen) if isinstance(chosen := st.session_state[key], list) else chosen
            _retry(offer, options=replace(options, **{name: picked}))

        return {"key": key, "on_change": on_change}

    def menu(label: str, name: str, labels: dict[Any, str], help: str, width: int = 170) -> None:
        st.selectbox(
            label,
            list(labels),
            None,
            labels.__getitem__,
            help=help,
            placeholder="Not known",
            width=width,
            **overrule(name),
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if table and table.sheets:
            menu("Sheet", "sheet", {name: name for name in table.sheets}, "The workbook's sheet that holds the table.")
        if format in (formats.TEXT, formats.ARFF):
            menu("Encoding", "encoding", ENCODINGS, "How letters are stored. If accents look wrong, try another.", 270)
        if format == formats.TEXT:
            menu("Separator", "separator", SEPARATORS, "What stands between the values of a row.")
        menu("Decimal mark", "decimal", DECIMAL_MARKS, "The other mark is then read as a thousands mark.")
        if has_lines:
            menu(
                "First line",
                "header",
                {True: "column names", False: "data"},
                "What the first line after the skipped ones holds.",
            )
            st.number_input(
                "Lines to skip",
                0,
                1000,
                None,
                help="Titles or comments above the table.",
                width=170,
                **overrule("skip_lines", min(taken.skip_lines or 0, 1000)),
            )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect(
            "Missing markers",
            list(dict.fromkeys([*MISSING_MARKERS, *options.missing])),
            accept_new_options=True,
            help="What stands for a missing value, besides empty cells and spreadsheet errors. Type to add your own.",
            **overrule("missing", list(options.missing)),
        )
        names = list(dict.fromkeys([*(table.frame if table else ()), *options.text_columns]))
        st.multiselect(
            "Read as text",
            names,
            help="Columns to keep as they were typed.",
            width=240,
            **overrule("text_columns", list(options.text_columns)),
        )
    with st.container(horizontal=True):
        st.toggle(
            "Leave out units, totals and notes", help="Rows that do not look like data.", **overrule("drop_extras")
        )
        st.toggle("Merge labels that differ in case", help="Such as Yes and YES.", **overrule("merge_spellings"))

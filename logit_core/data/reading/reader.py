"""A file's bytes as a table, with an account of every decision taken."""

from dataclasses import dataclass, replace

import pandas as pd

from logit_core.data.reading.cells import SPARE_ROWS, check_size
from logit_core.data.reading.columns import read_columns
from logit_core.data.reading.layout import ROW_NAMES, Layout, find_layout
from logit_core.data.reading.options import DECIMAL_MARKS, ENCODINGS, SEPARATORS, ReadOptions
from logit_core.data.reading.text import text_cells
from logit_core.data.reading.workbook import ZIP_SIGNATURE, workbook_cells
from logit_core.errors import InputError
from logit_core.limits import MAX_FILE_BYTES
from logit_core.wording import listed, quoted

MOST_NOTES = 40


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # columns of numbers or of text, with NaN for what is missing
    notes: tuple[str, ...]
    decisions: ReadOptions  # the options, with every decision filled in
    sheets: tuple[str, ...]  # of a workbook
    as_typed: pd.DataFrame  # the same cells as text, as the file has them


def read_table(data: bytes, name: str = "table", options: ReadOptions | None = None) -> Table:
    """Read CSV, TSV, space-separated text or .xlsx; the bytes tell which. Raises InputError if they hold no table."""
    options = options or ReadOptions()
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{quoted(name)} is {len(data) / 2**20:,.1f} MB, and the limit is {MAX_FILE_BYTES // 2**20} MB. "
            "Remove rows or columns."
        )
    for option, known in [("encoding", ENCODINGS), ("separator", SEPARATORS), ("decimal", DECIMAL_MARKS)]:
        if getattr(options, option) not in (None, *known):
            raise InputError(f"{option} must be one of {', '.join(map(repr, known))}, or None.")
    sheets: tuple[str, ...] = ()
    if data.startswith(ZIP_SIGNATURE):
        cells, options, sheets = workbook_cells(data, replace(options, encoding=None, separator=None))
    else:
        cells, options = text_cells(data, options)
    layout = find_layout(cells, options)
    check_size(len(layout.body) + SPARE_ROWS, len(layout.names))
    texts, naming_notes = _named_columns(layout)
    frame, decimal, value_notes = read_columns(texts, options)

    decisions = replace(options, decimal=decimal, header=layout.header, skip_lines=layout.skip_lines)
    notes = [_summary(decisions, sheets), *layout.notes, *naming_notes, *value_notes]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES - 1 :] = [f"{len(notes) - MOST_NOTES + 1:,} more notes of these kinds are not shown."]
    as_typed = pd.DataFrame({name: column.array for name, column in texts.items()}, copy=False)
    return Table(frame, tuple(notes), decisions, sheets, as_typed)


def _named_columns(layout: Layout) -> tuple[dict[str, pd.Series], list[str]]:
    """Each column under a name of its own. One with neither name nor values is no column."""
    columns: dict[str, pd.Series] = {}
    given, renamed = set(layout.names), []
    for index, name in enumerate(layout.names):
        texts = layout.body.column(index)
        if not name and (texts == "").all():
            continue
        is_index = layout.header and index == 0 and not name and texts.is_unique
        unique = base = name or (ROW_NAMES if is_index else f"Column {len(columns) + 1}")
        copy = 1
        while unique in columns or (unique != name and unique in given):
            copy += 1
            unique = f"{base} ({copy})"
        renamed += [unique] * (copy > 1)
        columns[unique] = texts
    return columns, [f"Repeated column names are numbered: {listed(renamed)}."] * bool(renamed)


def _summary(decisions: ReadOptions, sheets: tuple[str, ...]) -> str:
    if sheets:
        source = f"sheet {quoted(decisions.sheet)}" + f" of {len(sheets)}" * (len(sheets) > 1)
    else:
        encoding = ENCODINGS.get(decisions.encoding or "", "UTF-8")
        source = f"{encoding} text separated by {SEPARATORS[decisions.separator or ',']}"
    header = f"the header on line {(decisions.skip_lines or 0) + 1:,}" if decisions.header else "no header"
    return f"Read {source}, with a decimal {DECIMAL_MARKS[decisions.decimal or '.']} and {header}."

"""A file's bytes as a table, with an account of every decision taken."""

from dataclasses import dataclass, replace

import pandas as pd

from logit_core.data.reading import formats, typed
from logit_core.data.reading.columns import read_columns
from logit_core.data.reading.grid import Grid, grid_of
from logit_core.data.reading.options import DECIMAL_MARKS, ENCODINGS, SEPARATORS, ReadOptions
from logit_core.data.reading.schema import Schema
from logit_core.data.reading.text import decode, text_cells
from logit_core.data.reading.workbook import workbook_grid
from logit_core.errors import InputError
from logit_core.limits import MAX_FILE_BYTES
from logit_core.wording import quoted

MOST_NOTES = 40


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # columns of numbers or of text, with NaN for what is missing
    notes: tuple[str, ...]
    decisions: ReadOptions  # the options, with every decision filled in
    sheets: tuple[str, ...]  # of a workbook
    format: str
    schema: Schema


def read_table(data: bytes, name: str = "table", options: ReadOptions | None = None) -> Table:
    """Read delimited text, a workbook, ARFF, Stata, SPSS or Parquet; the bytes tell which.

    Raises InputError if they hold no table.
    """
    grid = read_grid(data, name, options or ReadOptions())
    frame, schema, value_notes = read_columns(grid)
    decisions = replace(grid.decisions, decimal=schema.decimal)
    notes = [summary(replace(grid, decisions=decisions)), *grid.notes, *value_notes]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES - 1 :] = [f"{len(notes) - MOST_NOTES + 1:,} more notes of these kinds are not shown."]
    return Table(frame, tuple(notes), decisions, grid.sheets, grid.format, schema)


def read_grid(
    data: bytes, name: str, options: ReadOptions, expected: tuple[str, ...] = (), likely_encoding: str | None = None
) -> Grid:
    """The file's columns as text. Where some column names are `expected`, they show the separator and the header."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{quoted(name)} is {len(data) / 2**20:,.1f} MB, and the limit is {MAX_FILE_BYTES // 2**20} MB. "
            "Remove rows or columns."
        )
    for option, known in [("encoding", ENCODINGS), ("separator", SEPARATORS), ("decimal", DECIMAL_MARKS)]:
        if getattr(options, option) not in (None, *known):
            raise InputError(f"{option} must be one of {', '.join(map(repr, known))}, or None.")
    format = formats.format_of(data)
    if format == formats.WORKBOOK:
        return workbook_grid(data, replace(options, encoding=None, separator=None), expected)
    if format not in (formats.TEXT, formats.ARFF):
        return typed.binary_grid(data, format, replace(options, encoding=None))
    text, encoding = decode(data, options.encoding, likely_encoding)
    options = replace(options, encoding=encoding)
    if format == formats.ARFF:
        grid = typed.arff_grid(text, options)
    else:
        cells, options = text_cells(text, options, expected)
        grid = grid_of(cells, format, options, expected)
    return replace(grid, notes=(*_encoding_notes(text, encoding), *grid.notes))


def _encoding_notes(text: str, encoding: str) -> list[str]:
    if "\ufffd" in text:
        return [f"Some letters are not valid {ENCODINGS[encoding]}, and are shown as \ufffd. Choose another encoding."]
    if encoding != "utf_8":
        return [f"The text was read as {ENCODINGS[encoding]}. If letters look wrong, choose another encoding."]
    return []


def summary(grid: Grid) -> str:
    decisions = grid.decisions
    if grid.format == formats.TEXT:
        source = (
            f"{ENCODINGS[decisions.encoding or 'utf_8']} text separated by {SEPARATORS[decisions.separator or ',']}"
        )
    elif len(grid.sheets) > 1:
        source = f"sheet {quoted(decisions.sheet)} of {len(grid.sheets)}"
    elif grid.sheets:
        source = f"sheet {quoted(decisions.sheet)}"
    else:
        return f"Read the {grid.format} format, which states its own column names and types."
    header = f"the header on line {(decisions.skip_lines or 0) + 1:,}" if decisions.header else "no header"
    return f"Read {source}, with a decimal {DECIMAL_MARKS[decisions.decimal or '.']} and {header}."

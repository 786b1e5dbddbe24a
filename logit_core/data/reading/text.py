"""From the bytes of a text file to its cells."""

import csv
import re
from dataclasses import replace
from itertools import islice

import charset_normalizer
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Ints
from logit_core.data.reading.cells import ROW_OF_TEXT, Cells, check_size
from logit_core.data.reading.options import ENCODINGS, SEPARATORS, ReadOptions
from logit_core.errors import InputError
from logit_core.limits import MAX_ROWS
from logit_core.progress import report

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x1a]")
_NOT_A_TABLE = (
    "This file is not a table of text: it may be a picture, an old .xls workbook or a document. "
    "Save the table as CSV (UTF-8) or .xlsx."
)


def text_cells(data: bytes, options: ReadOptions) -> tuple[Cells, ReadOptions]:
    # Blank lines and Windows line ends leave room for a few line ends a row, and no more.
    check_size(max(data.count(b"\n"), data.count(b"\r")) // 5)
    found = charset_normalizer.from_bytes(
        data, cp_isolation=[options.encoding] if options.encoding else list(ENCODINGS)
    ).best()
    if found is None:
        raise InputError(
            f"This file cannot be read as {ENCODINGS[options.encoding]}." if options.encoding else _NOT_A_TABLE
        )
    text = str(found)
    if len(_CONTROL_CHARACTERS.findall(text[:2000])) > 0.03 * len(text[:2000]):
        raise InputError(_NOT_A_TABLE)

    lines = pc.split_pattern(
        pa.array([text.replace("\r\n", "\n").replace("\r", "\n")], pa.large_string()), "\n"
    ).flatten()
    told = re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0].as_py(), re.IGNORECASE)
    separator = options.separator or (told[1] if told and told[1] in SEPARATORS else _separator(lines))
    if separator == " ":
        lines = pc.utf8_trim_whitespace(lines)
    _check_rows(lines, separator)
    if '"' in text:
        rows, numbers = _quoted_rows(lines, separator)
    else:  # the same result, ten times sooner
        rows = pc.ascii_split_whitespace(lines) if separator == " " else pc.split_pattern(lines, separator)
        numbers = np.arange(len(lines)) + 1
    cells = Cells.of(rows, numbers)
    return cells.only(cells.lines > bool(told)), replace(options, encoding=found.encoding, separator=separator)


def _separator(lines: pa.Array) -> str:
    head = [re.sub(" +", " ", line).strip(" ") for line in lines[:60].to_pylist()]
    head = [line for line in head if line.strip("".join(SEPARATORS)) and not line.startswith("# ")] or head
    # The detector's time grows with its sample, so long lines give a few rows and a part of each.
    length = max(map(len, head))
    sample = "\n".join(line[:3000] for line in head[-max(3, 6000 // (length + 1)) :])
    try:
        dialect = (
            clevercsv.Detector().detect(sample, delimiters=list(SEPARATORS), method="consistency") if sample else None
        )
    except clevercsv.Error:
        dialect = None
    return (
        str(dialect.delimiter)
        if dialect and dialect.delimiter
        else max(SEPARATORS, key=lambda mark: sample.count(mark) * (mark != " "))
    )


def _check_rows(lines: pa.Array, separator: str) -> None:
    """Refuse what is too large, before any cell is made."""
    inside_quotes = pc.count_substring(lines, '"').to_numpy().cumsum() % 2 == 1
    rows = int((pc.utf8_length(pc.utf8_trim(lines, f"{separator} ")).to_numpy()[~inside_quotes] > 0).sum())
    sample = lines[:: max(1, len(lines) // 50)].to_pylist() if rows > MAX_ROWS / 100 else lines[:50].to_pylist()
    widths = [
        len(line.split()) if separator == " " else line.rstrip(separator).count(separator) + 1
        for line in sample
        if '"' not in line
    ]
    check_size(rows, int(np.median(widths or [1])))


def _quoted_rows(lines: pa.Array, separator: str) -> tuple[pa.Array, Ints]:
    texts = (line.replace("\t", " ") if separator == " " else line for line in lines.to_pylist())
    reader = csv.reader((text + "\n" for text in texts), delimiter=separator, skipinitialspace=True)
    ends, batches = [0], []

    def noted(row: list[str]) -> list[str]:
        ends.append(reader.line_num)
        return row

    try:
        while batch := list(map(noted, islice(reader, 2000))):
            batches.append(pa.array(batch, ROW_OF_TEXT))
            last = batch[-1]
            report(ends[-1] / len(lines))
    except csv.Error:
        raise InputError(_unclosed(ends[-1] + 1)) from None
    if last and last[-1].endswith("\n"):  # the file ended inside a quoted cell
        raise InputError(_unclosed(ends[-2] + 1))
    return pa.concat_arrays(batches), np.array(ends[:-1]) + 1


def _unclosed(line: int) -> str:
    return f'Line {line:,} opens a quote (") that is never closed. Close it or remove it.'

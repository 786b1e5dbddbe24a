"""From the bytes of an .xlsx, .xls or .ods workbook to the cells of one sheet."""

import json
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Bools
from logit_core.data.reading import archive, formats
from logit_core.data.reading.archive import Range
from logit_core.data.reading.cells import Cells, check_size, check_unpacked
from logit_core.data.reading.grid import Grid, grid_of
from logit_core.data.reading.options import ReadOptions
from logit_core.errors import InputError
from logit_core.limits import MAX_CELLS
from logit_core.progress import report
from logit_core.wording import counted, listed, quoted

# In bytes, for the process that reads the sheet. It grows with what the file really holds.
BASE_MEMORY, MEMORY_PER_BYTE, MEMORY_PER_CELL = 250 * 2**20, 6, 80


@dataclass(frozen=True, eq=False)
class _Sheet:
    name: str
    all_names: tuple[str, ...]
    texts: pa.Array  # row after row, from the sheet's first row and its first filled column
    is_number: Bools
    width: int
    first_column: int
    merged: list[Range]


def workbook_grid(data: bytes, options: ReadOptions, expected: tuple[str, ...]) -> Grid:
    """Of the chosen sheet, or else of the first visible one that holds a table."""
    is_archive, notes = data.startswith(formats.ZIP_SIGNATURE), []
    if not is_archive:
        _check_legacy_file(data)
    with formats.damage_reported("workbook"):
        cell_count = archive.checked_cell_count(data) if is_archive else 0
        is_ods = is_archive and archive.is_ods(data)  # calamine does not know its merged cells
        memory = BASE_MEMORY + max(MEMORY_PER_BYTE * len(data), MEMORY_PER_CELL * cell_count)
        request = {"sheet": options.sheet, "merged": not is_ods, "memory": memory}
        sheet = _read_apart(data, request, options.sheet)
        merged = archive.merged_ods_ranges(data, sheet.name) if is_ods else sheet.merged
        unsaved = archive.unsaved_formulas(data, sheet.name) if is_archive else []
        cells, filled = _cells(sheet, merged)
    if unsaved:
        notes.append(
            f"The sheet has {counted(len(unsaved), 'formula')} with no saved value, such as {unsaved[0]}. They are "
            "read as missing. Open the workbook in a spreadsheet program and save it, which stores their values."
        )
    if filled:
        notes.append(f"Filled {counted(filled, 'merged cell')} with the value that each shows.")
    grid = grid_of(cells, formats.WORKBOOK, replace(options, sheet=sheet.name), expected)
    return replace(grid, sheets=sheet.all_names, notes=(*notes, *grid.notes))


def _check_legacy_file(data: bytes) -> None:
    """An .xls shares its container with other files, which the names of their streams tell apart."""
    streams = {
        "EncryptedPackage": "protected by a password",
        "WordDocument": "a Word document",
        "PowerPoint Document": "a PowerPoint presentation",
    }
    for stream, what in streams.items():
        if stream.encode("utf_16_le") in data and "Workbook".encode("utf_16_le") not in data:
            raise formats.unreadable(what)


def _read_apart(data: bytes, request: Mapping[str, object], name: str | None) -> _Sheet:
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_process.py"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdin
        assert process.stdout
        try:
            with process.stdin:
                process.stdin.write(json.dumps(request).encode() + b"\n" + data)
            sheet = _received(process.stdout, name)
            complaint = process.stderr.read() if process.stderr else b""
            if process.wait() == 0 and sheet:
                return sheet
        finally:
            process.kill()
    if b"memory" in complaint.lower() or b"exceed" in complaint.lower():
        raise InputError(
            f"A sheet spans more than {MAX_CELLS:,} cells, or holds too much text to read. "
            "Remove cells far from the table, or save the one sheet as CSV."
        )
    raise ValueError(complaint)


def _received(lines: IO[bytes], wanted: str | None) -> _Sheet | None:
    outline = json.loads(lines.readline() or "null")
    if outline is None:
        return None
    name, names = outline["sheet"], tuple(outline["sheets"])
    if wanted not in (None, name):
        raise InputError(f"The workbook has no sheet {quoted(wanted)}, only {listed(names)}.")
    (first_row, first_column), (last_row, last_column) = outline["start"] or (0, 0), outline["end"] or (0, 0)
    width = last_column - first_column + 1
    check_size(last_row - first_row + 1, width)
    check_size(last_row // 2, width // 2)  # the empty rows above the table are sent too
    texts, is_number = [pa.array([], pa.large_string())], bytearray()
    for line in lines:
        cells, flags = json.loads(line)
        texts.append(pa.array(cells, pa.large_string()))
        is_number += flags.encode()
        report(len(is_number) / width / (last_row + 1))
    numbers = np.frombuffer(is_number, np.uint8) == ord("1")
    return _Sheet(name, names, pa.concat_arrays(texts), numbers, width, first_column, outline["merged"])


def _cells(sheet: _Sheet, merged: list[Range]) -> tuple[Cells, int]:
    """The cells with merged ones filled in, and how many those are."""
    texts, is_number, filled = sheet.texts, sheet.is_number, 0
    if merged:
        own = np.arange(len(texts)).reshape(-1, sheet.width)
        source, lengths = own.copy(), pc.binary_length(texts).to_numpy().reshape(own.shape)
        for (top, left), (bottom, right) in merged:
            left, right = left - sheet.first_column, right - sheet.first_column
            if top < len(own) and 0 <= left < sheet.width and lengths[top, left]:
                # A title across the table stays one cell, or it would look like a header.
                is_title = np.count_nonzero(lengths[top]) == 1
                source[top : bottom + 1, left : left + 1 if is_title else right + 1] = own[top, left]
        check_unpacked(int(lengths.ravel()[source].sum()))
        texts, is_number, filled = texts.take(source.ravel()), is_number[source.ravel()], int((source != own).sum())
    rows = pa.ListArray.from_arrays(np.arange(0, len(texts) + 1, sheet.width, dtype=np.int32), texts)
    return Cells.of(rows, np.arange(len(rows)) + 1, is_number), filled

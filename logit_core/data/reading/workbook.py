"""From the bytes of an .xlsx workbook to the cells of one sheet."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from logit_core.data.reading.cells import ROW_OF_TEXT, Cells, check_size
from logit_core.data.reading.options import ReadOptions
from logit_core.errors import InputError
from logit_core.limits import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES
from logit_core.progress import report
from logit_core.wording import listed, quoted

ZIP_SIGNATURE = b"PK\x03\x04"
MOST_INFLATION = 100  # real workbooks unpack to 5 to 20 times their size


def workbook_cells(data: bytes, options: ReadOptions) -> tuple[Cells, ReadOptions, tuple[str, ...]]:
    """The cells of the chosen sheet, or else of the first that holds a table, and every sheet's name."""
    import openpyxl  # slow to import, and most visits never need it

    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no data
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            if options.sheet is not None and options.sheet not in sheets:
                raise InputError(f"The workbook has no sheet {quoted(options.sheet)}, only {listed(list(sheets))}.")
            name = options.sheet or max(sheets, key=lambda title: _holds_a_table(sheets[title]))
            rows = pa.concat_arrays([pa.array([], ROW_OF_TEXT), *_batches(sheets[name])])
    except InputError:
        raise
    except Exception as error:  # a damaged archive can fail anywhere in the zip, XML or workbook code
        raise InputError("This file is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV.") from error
    return Cells.of(rows, np.arange(len(rows)) + 1), replace(options, sheet=name), tuple(sheets)


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never reads past a member's stated size, so the stated sizes can be trusted.
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > min(MAX_UNPACKED_BYTES, max(MOST_INFLATION * len(data), 2**22)):
            raise InputError(
                f"This workbook unpacks to {unpacked / 2**20:,.0f} MB, far beyond its size or the limit of "
                f"{MAX_UNPACKED_BYTES // 2**20} MB. Remove rows or sheets, or save the one sheet as CSV."
            )
        for member in archive.infolist():
            if "worksheets/" in member.filename and member.file_size > 20 * MAX_ROWS:
                sheet = archive.read(member)
                check_size(sheet.count(b"</c></row>"))


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the stated ones are often wrong
    for row in sheet.iter_rows(values_only=True):
        texts = [_text(value) for value in row[: MAX_COLUMNS + 1]]
        while texts and not texts[-1]:
            texts.pop()
        yield texts


def _holds_a_table(sheet: Any) -> tuple[bool, bool]:
    rows = sum(len(row) > 1 for row in islice(_rows(sheet), 50))
    return rows > 10, rows > 1


def _batches(sheet: Any) -> Iterator[pa.Array]:
    expected, rows, seen, filled, widest = sheet.max_row or MAX_ROWS, _rows(sheet), 0, 0, 0
    while batch := list(islice(rows, 200)):
        seen, filled, widest = seen + len(batch), filled + sum(map(bool, batch)), max(widest, *map(len, batch))
        check_size(max(filled, seen // 6), widest)
        report(min(1, seen / expected))
        yield pa.array(batch, ROW_OF_TEXT)


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)

"""Reads one sheet of a workbook, as a process of its own.

calamine allocates the whole rectangle that a sheet's cells span, and aborts if it cannot. Two cells far apart
would end the server, so this script runs apart and within a limit on memory. It imports nothing of Logit Lab's,
which would take longer than the reading.

Standard input holds a line of JSON with the request, then the workbook. Standard output gets lines of JSON:
the sheets' names and the chosen sheet's outline, then its rows in batches.
"""

import datetime
import io
import json
import sys
from collections.abc import Iterator, Sequence
from itertools import islice

import python_calamine as calamine

CELLS_IN_BATCH = 50_000


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    if sys.platform == "linux":  # other systems lack this limit, or do not enforce it
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the upload on disk
        resource.setrlimit(resource.RLIMIT_DATA, (request["memory"], request["memory"]))
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
    candidates = [request["sheet"]] if request["sheet"] in names else visible or names
    sheet = _first_table(book.get_sheet_by_name(name, load_merged_cells=request["merged"]) for name in candidates)
    merged = sheet.merged_cell_ranges if request["merged"] else []
    _send({"sheets": names, "sheet": sheet.name, "start": sheet.start, "end": sheet.end, "merged": merged})
    if sheet.start:
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        while batch := list(islice(rows, 1 + CELLS_IN_BATCH // sheet.width)):
            is_number = "".join("1" if type(value) in (int, float) else "0" for row in batch for value in row)
            _send([[_text(value) for row in batch for value in row], is_number])


def _first_table(sheets: Iterator[calamine.CalamineSheet]) -> calamine.CalamineSheet:
    """The first sheet with over ten rows of several cells, or else the first with two."""
    best, most = None, -1
    for sheet in sheets:
        head = islice(sheet.iter_rows(), sheet.start[0], sheet.start[0] + 50) if sheet.start else []
        rows = sum(len(row) - row.count("") > 1 for row in head)
        if rows > 10:
            return sheet
        if min(rows, 2) > most:
            best, most = sheet, min(rows, 2)
    assert best is not None
    return best


def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return value.value if isinstance(value, calamine.CellError) else str(value)


def _send(content: object) -> None:
    print(json.dumps(content), flush=True)


if __name__ == "__main__":
    main()

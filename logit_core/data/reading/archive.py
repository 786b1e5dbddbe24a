"""What calamine does not tell of a zipped workbook: its size, formulas with no value, and merged cells in .ods."""

import io
import re
import zipfile
from html import unescape
from xml.etree import ElementTree

from logit_core.data.reading.cells import check_cell_count, check_size, check_unpacked
from logit_core.data.reading.formats import unreadable
from logit_core.errors import InputError

Range = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, as (row, column) from 0

MOST_INFLATION = 100  # real workbooks unpack to 5 to 20 times their size
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OTHER_ARCHIVES = {"word/": "a Word document", "ppt/": "a PowerPoint presentation", "Index/": "an Apple Numbers file"}
_NO_VALUE = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def checked_cell_count(data: bytes) -> int:
    """How many cells the largest sheet of an .xlsx has. Refuses what is too large, or is no workbook."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never reads past a member's stated size, so the stated sizes can be trusted.
        unpacked = sum(member.file_size for member in archive.infolist())
        check_unpacked(unpacked)
        if unpacked > max(MOST_INFLATION * len(data), 2**22):
            raise InputError(
                f"This file unpacks to {unpacked / 2**20:,.0f} MB, over {MOST_INFLATION} times its size. "
                "Save the one sheet as CSV."
            )
        _check_kind(archive)
        most = 0
        for name in archive.namelist():
            if "worksheets/" in name:
                rows = cells = 0
                with archive.open(name) as sheet:
                    while part := sheet.read(2**22):
                        rows, cells = rows + part.count(b"</c></row>"), cells + part.count(b"</c>")
                        check_size(rows)
                        check_cell_count(cells - 2 * rows)
                most = max(most, cells)
        return most


def _check_kind(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if "mimetype" in names and b"opendocument" in (kind := archive.read("mimetype")):
        if b"spreadsheet" not in kind:
            raise unreadable("an OpenDocument text or presentation")
    elif not any(name.startswith("xl/") for name in names):
        kinds = (what for folder, what in _OTHER_ARCHIVES.items() if any(name.startswith(folder) for name in names))
        if what := next(kinds, None):
            raise unreadable(what)
        raise InputError("This file is a ZIP archive, and not a workbook. Unpack it, and upload the table in it.")


def unsaved_formulas(data: bytes, sheet_name: str) -> list[str]:
    """Each as "=A2*2 in C2". Programs that write an .xlsx without calculating it leave these."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return []
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        attributes = next(sheet.attrib for sheet in sheets if sheet.get("name") == sheet_name)
        link = next(value for name, value in attributes.items() if name.endswith("}id"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        path = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        xml = archive.read(path[1:] if path.startswith("/") else f"xl/{path}")
    found = []
    for end in _NO_VALUE.finditer(xml):
        cell = xml[xml.rfind(b"<c ", max(0, end.start() - 10_000), end.start()) : end.start()].decode()
        # A formula of the type "str" has been calculated, and gave an empty text.
        if 't="str"' not in cell and (place := re.search(r' r="(\w+)"', cell)):
            found.append(f"={unescape(cell.rpartition('>')[2])[:40]} in {place[1]}")
    return found


def is_ods(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "content.xml" in archive.namelist()


def merged_ods_ranges(data: bytes, sheet_name: str) -> list[Range]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        xml = archive.read("content.xml")
    if b"-spanned=" not in xml:
        return []

    def number(element: ElementTree.Element, attribute: str) -> int:
        return int(element.get(f"{_ODS_TABLE}number-{attribute}", 1))

    ranges: list[Range] = []
    row = 0
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag == f"{_ODS_TABLE}table-row":
            column = 0
            for cell in element:
                last = row + number(cell, "rows-spanned") - 1, column + number(cell, "columns-spanned") - 1
                if last != (row, column):
                    ranges.append(((row, column), last))
                column += number(cell, "columns-repeated")
            row += number(element, "rows-repeated")
            element.clear()
        elif element.tag == f"{_ODS_TABLE}table":
            if element.get(f"{_ODS_TABLE}name") == sheet_name:
                return ranges
            ranges, row = [], 0
    return []

"""Encodings, missing markers, further header rows, and every format besides delimited text."""

import base64
import gzip
import io
import json
import re
import zipfile
import zlib
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
import xlwt
from odf import opendocument, table, text
from pandas.testing import assert_frame_equal
from pyarrow import parquet

from logit_core import InputError, ReadOptions, read_table
from logit_core.data.packing import unpack_table
from logit_core.data.reading.options import ENCODINGS

FAULTS = Path(__file__).parents[2] / "faults"
FRAME = pd.DataFrame({"age": [34, 51, 29, 45], "dose": [1.125, np.nan, -2.375, 4.5], "ill": ["yes", "no", "no", "yes"]})


def fault(name, **options):
    return read((FAULTS / name).read_bytes(), **options)


def read(data, **options):
    return read_table(data.encode() if isinstance(data, str) else data, "t", ReadOptions(**options))


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_euro_prices_in_utf8_are_numbers():
    found = fault("euro_utf8.csv")
    assert (found.frame["price"][0], found.decisions.encoding) == (432.24, "utf_8")


@pytest.mark.parametrize(("name", "encoding"), [("cp1251_header.csv", "cp1251"), ("gbk.csv", "gb18030")])
def test_a_legacy_encoding_is_found_and_named(name, encoding):
    found = fault(name)
    assert list(found.frame) == re.split("[,;]", (FAULTS / name).read_text(encoding).splitlines()[0])
    assert ENCODINGS[encoding] in found.notes[1]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_needs_no_byte_order_mark(encoding):
    assert_frame_equal(read(FRAME.to_csv(index=False).encode(encoding)).frame, FRAME)


def test_a_chosen_encoding_is_obeyed():
    found = read("T °C,µg/m³,y\n½,¼,a\n¾,½,b\n½,¼,a\n".encode("cp1252"), encoding="cp1252")
    assert (list(found.frame), found.frame["T °C"][0]) == (["T °C", "µg/m³", "y"], "½")
    assert "choose another encoding" in fault("cp1250.csv").notes[1]
    assert "Příjem" in fault("cp1250.csv", encoding="cp1250").frame
    assert "not valid UTF-8" in fault("cp1250.csv", encoding="utf_8").notes[1]


def test_spreadsheet_errors_and_a_lone_point_are_missing():
    assert set(fault("spss_null.csv").frame["ill"].dropna()) == {0, 1}
    assert set(fault("spss_null.csv").frame["smoker"].dropna()) == {0, 1}
    assert set(fault("stata_dot.csv").frame["sex"].dropna()) == {"m", "f"}
    errors = ["#DIV/0!", "#NAME?", "#WERT!", "#¡VALOR!", "#NV", "Err:502"]
    found = read("x,tag\n" + "".join(f"1,{cell}\n" for cell in [*errors, "#1", "#FF0000"]))
    assert found.frame["tag"].dropna().tolist() == ["#1", "#FF0000"]


def test_a_numeric_marker_matches_by_value():
    found = fault("marker_99.csv", missing=("-99",))
    assert found.frame["weight"].isna().sum() == 10
    assert "10 missing values, written as “-99.00”" in found.notes[1]
    assert read("a;b\n-99,0;x\n1,5;-99,0\n2,5;y", missing=("-99",)).frame.isna().sum().tolist() == [1, 1]


@pytest.mark.parametrize(
    ("name", "columns", "classes"),
    [
        ("orange.tab", ["age", "weight", "ill"], {"yes", "no"}),
        ("survey_export.csv", ["Duration", "Q1", "Q2"], {"yes", "no"}),
        ("weka.arff", ["age", "weight", "class"], {"yes", "no"}),
        ("three_classes.arff", ["age", "weight", "class"], {"low", "mid", "high"}),
    ],
)
def test_further_header_rows_are_no_data(name, columns, classes):
    frame = fault(name).frame
    assert (list(frame), set(frame.iloc[:, -1])) == (columns, classes)
    assert frame.iloc[:, :2].dtypes.map(pd.api.types.is_numeric_dtype).all()
    assert frame.notna().all(axis=None)


@pytest.mark.parametrize("roles", ["\tclass", "\t"])
def test_an_orange_file_of_categories_alone(roles):
    frame = read(f"legs\ttype\nd\tdiscrete\n{roles}\n4\tcat\n2\tbird\n4\tcat\n").frame
    assert frame.to_dict("list") == {"legs": ["4", "2", "4"], "type": ["cat", "bird", "cat"]}


def test_arff_with_texts_dates_codes_and_sparse_rows():
    head = "@RELATION r\n@ATTRIBUTE 'a b' REAL\n@attribute on date 'yyyy'\n@attribute c {0,1}\n@data\n"
    frame = read(head + "1.125,'2020',1\n?,'2021',0\n{0 3,1 2022}\n").frame
    assert (frame["a b"].sum(), frame["c"].tolist()) == (4.125, ["1", "0", "0"])
    with pytest.raises(InputError, match="line 6"):
        read(head + "1,2020,7\n")


def xls(file):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, values in enumerate([list(FRAME), *FRAME.to_numpy().tolist()]):
        for column, value in enumerate(values):
            if pd.notna(value):
                sheet.write(row + 1, column + 2, value)
    book.save(file)


WRITERS = {
    "xlsx": lambda file: FRAME.to_excel(file, index=False, engine="openpyxl", startrow=2, startcol=1),
    "xls": xls,
    "ods": lambda file: FRAME.to_excel(file, index=False, engine="odf"),
    "parquet": lambda file: FRAME.set_axis([7, 3, 9, 1]).to_parquet(file),
    "stata 114": lambda file: FRAME.astype({"ill": "category"}).to_stata(file, write_index=False),
    "stata 118": lambda file: FRAME.astype({"ill": "category"}).to_stata(file, write_index=False, version=118),
}


@pytest.mark.parametrize("kind", WRITERS)
def test_each_format_gives_the_same_table_under_either_decimal_mark(kind):
    data = saved(WRITERS[kind])
    assert_frame_equal(read(data).frame, FRAME)
    assert_frame_equal(read(data, decimal=",").frame, FRAME)
    with pytest.raises(InputError, match="damaged"):
        read(data[: len(data) // 3])


def test_spss_labels_are_kept_and_declared_gaps_are_missing(tmp_path):
    coded = FRAME.assign(ill=[2, 1, 1, 2], dose=FRAME["dose"].fillna(-9))
    pyreadstat.write_sav(
        coded, tmp_path / "t.sav", variable_value_labels={"ill": {1: "no", 2: "yes"}}, missing_ranges={"dose": [-9]}
    )
    assert_frame_equal(read((tmp_path / "t.sav").read_bytes()).frame, FRAME)


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_a_hidden_sheet_is_read_only_on_request():
    book = book_of(["old", "y"], *[[row, "a"] for row in range(20)])
    book.active.sheet_state = "hidden"
    book.active = shown = book.create_sheet("Shown")
    for row in [["new", "y"], [1, "a"], [2, "b"]]:
        shown.append(row)
    data = saved(book.save)
    assert (list(read(data).frame), list(read(data, sheet="Sheet").frame)) == (["new", "y"], ["old", "y"])
    with pytest.raises(InputError, match="no sheet “Other”"):
        read(data, sheet="Other")


def test_merged_cells_are_filled_but_a_title_stays_one():
    book = book_of(
        [None, "Survey"], [None, "x", "group"], *[[None, x, y] for x, y in enumerate(["a", None, "b", None])]
    )
    for cells in ("B1:C1", "C3:C4", "C5:C6"):
        book.active.merge_cells(cells)
    assert read(saved(book.save)).frame.to_dict("list") == {"x": [0, 1, 2, 3], "group": list("aabb")}


def test_merged_cells_of_an_ods_are_filled():
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    for values in [["x", "group"], ["1", "a"], ["2", None], ["3", "b"]]:
        sheet.addElement(row := table.TableRow())
        for value in values:
            cell = table.TableCell(valuetype="string", numberrowsspanned=2 if value == "a" else 1)
            cell.addElement(text.P(text=value))
            row.addElement(cell if value else table.CoveredTableCell())
    book.spreadsheet.addElement(sheet)
    assert read(saved(book.save)).frame["group"].tolist() == list("aab")


def test_formulas_with_no_saved_values_are_named():
    book = book_of(["x", "twice", "y"], *[[row, f"=A{row}*2", "ab"[row % 2]] for row in range(2, 6)])
    assert "4 formulas with no saved value, such as =A2*2 in B2" in read(saved(book.save)).notes[1]


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ((FAULTS / "sparse.libsvm").read_bytes(), "LIBSVM"),
        (FRAME.to_json(orient="records"), "JSON"),
        (FRAME.to_json(orient="records", lines=True).encode("utf-8-sig"), "JSON"),
        ("<!DOCTYPE html>\n<html><body>a, b</body></html>", "HTML"),
        (FRAME.to_html(), "HTML"),
        ("%PDF-1.7\n", "PDF"),
        (gzip.compress(b"a,b\n1,2\n"), "GZIP"),
        (zipped({"word/document.xml": ""}), "Word"),
        (saved(FRAME.to_pickle), "pickle"),
    ],
    ids=range(9),
)
def test_other_formats_are_refused_by_name(data, name):
    with pytest.raises(InputError, match=name):
        read(data)


def far_apart():
    book = book_of(["x", "y"], [1, 2])
    book.active["XFD1000000"] = 1
    return saved(book.save)


def parquet_of(column):
    return saved(lambda file: parquet.write_table(pa.table({"x": column}), file, store_schema=False))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (far_apart, "10,000,000 cells"),
        (lambda: parquet_of(np.zeros(200_001)), "200,000 rows"),
        (lambda: parquet_of(pa.DictionaryArray.from_arrays(np.zeros(10**5, int), ["a" * 10**5])), "unpacks to"),
        (lambda: "@relation r\n@attribute x numeric\n@data\n" + "1\n" * 300_000, "200,000 rows"),
        (lambda: saved(pd.DataFrame({"x": np.zeros(200_001, "int8")}).to_stata), "200,000 rows"),
    ],
    ids=range(5),
)
def test_a_small_file_that_holds_too_much_is_refused(make, limit):
    with pytest.raises(InputError, match=limit):
        read(make())


@pytest.mark.parametrize(
    ("values", "cause"), [([0] * 300_000, "200,000 rows"), ([[]] * 10, "damaged"), (["a" * 10**6] * 60, "unpacks to")]
)
def test_a_packed_table_that_holds_too_much_is_refused(values, cause):
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(["x", values]).encode() + b"\n", 1)).decode()
    with pytest.raises(InputError, match=cause):
        unpack_table(packed)

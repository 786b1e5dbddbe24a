import contextlib
import csv
import io
import re
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from PIL import Image

from logit_core import InputError, ReadOptions, read_table

ROWS = ["34,5200.5,Köln,yes", "51,1250.75,Paris,no", "29,-870.25,Köln,yes", "45,43000,Paris,no", "62,0.125,Paris,no"]
HEADER = "age,income,city,outcome"
BODY = "\n".join(ROWS)
CLEAN = f"{HEADER}\n{BODY}\n"
EXPECTED = pd.read_csv(io.StringIO(CLEAN))
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def read(text, **options):
    return read_table(text if isinstance(text, bytes) else text.encode(), "t.csv", ReadOptions(**options))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SHEET = [list(EXPECTED), *EXPECTED.to_numpy().tolist()]
SAVED_AS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "runs of spaces": "  " + CLEAN.replace(",", "    ").replace("\n", " \n "),
    "spaces and quotes": CLEAN.replace(",", " ").replace("Köln", '"Köln"'),
    "decimal commas": EUROPEAN,
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "thousands points": EUROPEAN.replace("5200", "5.200").replace("1250", "1.250").replace("43000", "43.000"),
    "thousands commas": CLEAN.replace("5200.5", '"5,200.5"').replace("43000", '"43,000"'),
    "thousands spaces": EUROPEAN.replace("43000", "43\u00a0000"),
    "money": CLEAN.replace("5200.5", "$5200.5").replace("-870.25", "($870.25)").replace("0.125", "12.5%"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ö", "o\u0308"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\r\n" + EUROPEAN,
    "title": "Survey, spring wave\n\n" + CLEAN,
    "padded title": "Survey;;;\n;;;\n" + EUROPEAN,
    "comments": f'# made on a Monday, by hand, in a hurry, twice over, "fast"\n{HEADER}\n# wave 1\n{BODY}',
    "export details": "Exported,2024\nRows,5\n\n" + CLEAN,
    "group names above": "person,person,place,\n" + CLEAN,
    "numpy header": "# " + CLEAN,
    "empty rows": CLEAN.replace("yes\n", "yes\n\n,,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators in the body": f"{HEADER}\n" + BODY.replace("\n", ",\n") + ",",
    "units": f"{HEADER}\nyears,EUR,,\n{BODY}",
    "dashes for units": f"{HEADER}\n-,-,,\n{BODY}",
    "units in the cells": re.sub(r"(?m)^(\d+),", r"\1 years,", CLEAN),
    "totals": CLEAN + "Total,48581.125,,\n",
    "totals without a label": CLEAN + "221,48581.125,,\n",
    "footnote": CLEAN + "\nSource: the town hall\n",
    "repeated header": "\n".join([HEADER, *ROWS[:3], HEADER, *ROWS[3:]]),
    "spaces around values": CLEAN.replace(",", " , "),
    "labels in other cases": CLEAN.replace("0.125,Paris,no", "0.125,PARIS ,No."),
    "workbook": workbook(Notes=[["Read me first"]], Data=[["Survey"], [], *SHEET]),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_as_people_save_it_equals_the_clean_one(how):
    assert_frame_equal(read(SAVED_AS[how]).frame, EXPECTED)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig"])
def test_saved_by_excel(encoding):
    text = "größe;preis €;klasse\r\n1,5;10,25;ja\r\n2,5;8,00;nein\r\n3,0;7,75;ja\r\n"
    table = read(text.encode(encoding))
    assert table.frame.to_dict("list") == {
        "größe": [1.5, 2.5, 3],
        "preis €": [10.25, 8, 7.75],
        "klasse": ["ja", "nein", "ja"],
    }
    assert (table.decisions.separator, table.decisions.decimal, table.decisions.header) == (";", ",", True)


def test_words_that_look_missing():
    text = "dose,region,pain\n1,NA,None\n2,EU,Mild\n3,NA,Severe\n4,EU,None"
    table = read(text)
    assert table.frame["pain"].tolist() == ["None", "Mild", "Severe", "None"]
    assert "“region” has 2 missing values, written as “NA”." in table.notes
    assert read(text, missing=()).frame["region"].tolist() == ["NA", "EU"] * 2


def test_labels_that_differ_in_case_merge_with_a_note_unless_overruled():
    text = "x,y\n1,Yes\n2,yes \n3,NO\n4,no"
    assert read(text).frame["y"].tolist() == ["Yes", "Yes", "NO", "NO"]
    assert "“Yes” and “yes” are read as one" in read(text).notes[1]
    assert read(text, merge_spellings=False).frame["y"].nunique() == 4


@pytest.mark.parametrize("line", [2, 3, 6])
def test_one_stray_word_is_a_named_gap_in_a_numeric_column(line):
    lines = CLEAN.splitlines()
    lines[line - 1] = "old" + lines[line - 1][2:]
    table = read("\n".join(lines))
    assert table.frame["age"].isna().tolist() == [row == line - 2 for row in range(5)]
    assert f"“old” on line {line} is not a number" in table.notes[1]


def test_levels_that_mix_numbers_and_words_stay_categories_and_say_so():
    table = read("doors,y\n" + "2,a\n3,b\n4,a\n5more,b\n" * 5)
    assert set(table.frame["doors"]) == {"2", "3", "4", "5more"}
    assert "read as categories" in table.notes[1]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY.replace("51", "?"), ["Column 1", "Column 2", "Column 3", "Column 4"], 5),
        ("1,2,3\n4,5,1\n2,2,3", ["Column 1", "Column 2", "Column 3"], 3),
        ("0,1,target\n" + "0.5,1.5,a\n2.5,0.5,b\n" * 4, ["0", "1", "target"], 8),
        ("color,size\nred,big\nblue,big\nred,small", ["color", "size"], 3),
        ("red,big\nblue,big\nred,small", ["Column 1", "Column 2"], 3),
        ("x,x,x (2),\n1,2,3,4\n5,6,7,8", ["x", "x (3)", "x (2)", "Column 4"], 2),
        ('"a" "b"\n"1" 1.5 "u"\n"2" 2.5 "v"\n"3" 0.5 "u"', ["row name", "a", "b"], 3),
        ('"","a","b"\n"1",1.5,"u"\n"2",2.5,"v"', ["row name", "a", "b"], 2),
        ('x,note\n1,"two\nlines, one cell"\n2,"say ""hi"""', ["x", "note"], 2),
        ("x\n1\n2", ["x"], 2),
    ],
)
def test_headers(text, names, rows):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_every_decision_can_be_overruled():
    assert list(read(CLEAN, skip_lines=2, header=True).frame) == ROWS[1].split(",")
    assert len(read(CLEAN, header=False).frame) == 6
    assert read(CLEAN, separator=";").frame.shape == (5, 1)
    assert read(CLEAN, encoding="cp1252").frame["city"][0] == "KÃ¶ln"
    assert read(CLEAN, text_columns=("age",)).frame["age"][0] == "34"
    assert len(read(SAVED_AS["totals"], drop_extras=False).frame) == 6
    assert [read("a;b\n1,234;x\n950;y", decimal=mark).frame["a"][0] for mark in ".,"] == [1234, 1.234]
    two = workbook(First=SHEET, Second=[["p", "q"], [1, 2]])
    assert (read(two).sheets, list(read(two, sheet="Second").frame)) == (("First", "Second"), ["p", "q"])


def picture(kind):
    file = io.BytesIO()
    Image.radial_gradient("L").save(file, kind)
    return file.getvalue()


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (" \n,,\n", "empty"),
        (HEADER, "no rows of data"),
        (picture("png"), "picture"),
        (picture("jpeg"), "picture"),
        (archive("notes.txt", "hello"), "a ZIP archive"),
        (workbook(Data=SHEET)[:-200], "damaged"),
        (CLEAN.replace("1250.75", "1250,75"), "Line 3 has 5 values.*decimal comma"),
        (CLEAN.replace("Paris", '"Paris', 1), "Line 3 opens a quote"),
        (CLEAN.replace("1250.75,", "").replace(",", " "), "Line 3 has only 3 of 4"),
        ("a;b\n950;x\n1,234;y", "“1,234” on line 3.*Choose the decimal mark"),
        ("a;b\n950;x\n1.234;y", "“1.234” on line 3.*Choose the decimal mark"),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"1" * (50 * 2**20 + 1), "50 MB"),
        (lambda: b"x,y\n" + b"1,0\n" * 200_001, "200,000 rows"),
        (lambda: b"1\n" * 5_000_000, "200,000 rows"),
        (lambda: (b"1," * 99 + b"0\n") * 110_000, "cells"),
        (lambda: (b"1," * 6000 + b"0\n") * 3, "columns"),
        (lambda: archive("xl/worksheets/sheet1.xml", b" " * 30_000_000), "unpacks to 29 MB"),
    ],
    ids=range(6),
)
def test_input_past_a_limit_is_refused_in_little_memory(make, limit):
    data = make()
    tracemalloc.start()
    with pytest.raises(InputError, match=limit):
        read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * len(data) + 2 * 10**7


words = st.sampled_from(["yes", "no", "Köln", "señor", "two words", "a,b", "c;d", 'say "hi"', "None"])
COLUMNS = {
    "whole": st.integers(-(10**6), 10**6),
    "real": st.integers(-(10**7), 10**7).map(lambda cents: cents / 100 + 0.0025).map(lambda value: round(value, 4)),
    "word": words,
}


@settings(max_examples=150)
@given(
    st.data(),
    st.lists(st.sampled_from(list(COLUMNS)), min_size=1, max_size=5),
    st.integers(4, 15),
    st.sampled_from(",;\t| "),
    st.sampled_from(".,"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "Results", "# a comment"]),
)
def test_random_tables_in_random_dialects_read_back(
    data, kinds, rows, separator, decimal, encoding, end, quoting, title
):
    columns = {
        f"{kind} {at}": data.draw(st.lists(COLUMNS[kind], min_size=rows, max_size=rows))
        for at, kind in enumerate(["real", *kinds])
    }
    frame = pd.DataFrame(columns)
    text = frame.to_csv(index=False, sep=separator, decimal=decimal, lineterminator=end, quoting=quoting)
    content = (f"{title}{end}{end}{text}" if title else text).encode(encoding)
    # A few accents do not tell one legacy encoding from another, so the user says which.
    assert_frame_equal(read(content, encoding="cp1252" if encoding == "cp1252" else None).frame, frame)


def test_damaged_files_give_only_tables_and_input_errors():
    random = np.random.default_rng(0)
    seeds = [text if isinstance(text, bytes) else text.encode() for text in SAVED_AS.values()]
    pieces = [
        b",",
        b";",
        b"\n",
        b"\r",
        b'"',
        b" ",
        b"\t",
        b"#",
        b"\x00",
        b"\xff",
        b"NA",
        b"1e999",
        b"Total",
        b"sep=",
        b"-",
        b".",
    ]
    tables = 0
    for _ in range(400):
        data = seeds[random.integers(len(seeds))]
        for _ in range(random.integers(1, 6)):
            at, cut = random.integers(len(data) + 1), random.choice([0, 1, 5, 60])
            data = data[:at] + pieces[random.integers(len(pieces))] * random.integers(3) + data[at + cut :]
        with contextlib.suppress(InputError):
            frame = read(data).frame
            assert frame.size
            assert frame.columns.is_unique
            assert not np.isinf(frame.select_dtypes("number")).any(axis=None)
            tables += 1
    assert 100 < tables < 400

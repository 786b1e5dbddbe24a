"""Small files that hold more than the limits allow, and what it costs to refuse each."""

import base64
import io
import json
import multiprocessing
import os
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
import pyreadstat
from pyarrow import parquet

from benchmarks.harness import MemoryWatch
from logit_core import InputError, read_table
from logit_ui.sharing.experiment import FORMAT, open_experiment


def _with_member(engine: str, name: str, change: Callable[[bytes], bytes]) -> bytes:
    """A small workbook, with one of its parts rewritten."""
    small, large = io.BytesIO(), io.BytesIO()
    pd.DataFrame({"x": [1], "y": [2]}).to_excel(small, index=False, engine=engine)  # type: ignore[arg-type]
    with zipfile.ZipFile(small) as old, zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return large.getvalue()


def _xlsx(rows: bytes, dimension: bytes = b"") -> bytes:
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">' + dimension
    sheet = start + b"<sheetData>" + rows + b"</sheetData></worksheet>"
    return _with_member("openpyxl", "xl/worksheets/sheet1.xml", lambda _: sheet)


def _many_cells(dimension: bytes) -> bytes:
    digits = np.random.default_rng(0).integers(10, size=(500, 100))
    rows = b"".join(b"<row>" + b"".join(b"<c><v>%d</v></c>" % digit for digit in row) + b"</row>" for row in digits)
    return _xlsx(rows * 240, dimension)


def _repeating_ods() -> bytes:
    def repeat(xml: bytes) -> bytes:
        xml = xml.replace(b"<table:table-row", b'<table:table-row table:number-rows-repeated="40000"')
        return xml.replace(b"<table:table-cell", b'<table:table-cell table:number-columns-repeated="500"')

    return _with_member("odf", "content.xml", repeat)


def _parquet(column: pa.Array) -> bytes:
    parquet.write_table(pa.table({"x": column}), file := io.BytesIO(), store_schema=False)
    return file.getvalue()


def _labeled(write: Callable[..., None], **options: bool) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write(pd.DataFrame({"x": np.zeros(1_000_000)}), path := Path(folder, "table"), **options)
        return path.read_bytes()


def _experiment(lines: Iterable[bytes]) -> bytes:
    packer = zlib.compressobj(1)
    packed = b"".join([*map(packer.compress, lines), packer.flush()])
    table = base64.urlsafe_b64encode(packed).decode()
    return json.dumps({"format": FORMAT, "version": 1, "page": "data", "settings": {}, "table": table}).encode()


FILES: dict[str, Callable[[], bytes]] = {
    "CSV of 12 million cells": lambda: (b"1," * 99 + b"0\n") * 120_000,
    ".xlsx of 12 million cells": lambda: _many_cells(b'<dimension ref="A1:CV120000"/>'),
    "The same with no dimension tag": lambda: _many_cells(b""),
    ".xlsx of two cells far apart": lambda: _xlsx(b'<row><c><v>1</v></c><c r="XFD1000000"><v>1</v></c></row>'),
    ".ods that repeats 80 million cells": _repeating_ods,
    "Parquet of 20 million rows": lambda: _parquet(pa.array(np.zeros(20_000_000, np.int8))),
    "Parquet of 10 GB of text": lambda: _parquet(pa.DictionaryArray.from_arrays(np.zeros(10**5, int), ["a" * 10**5])),
    "Sparse ARFF of 400 million cells": lambda: (
        b"@relation r\n"
        + b"".join(b"@attribute a%d real\n" % at for at in range(4000))
        + b"@data\n"
        + b"{0 1}\n" * 10**5
    ),
    "Stata of a million rows": lambda: _labeled(pyreadstat.write_dta),
    "SPSS of a million rows": lambda: _labeled(pyreadstat.write_sav, compress=True),
    "Experiment file of 100 million cells": lambda: _experiment(
        b'["x%d",[' % column + b"0," * 199_999 + b"0]]\n" for column in range(500)
    ),
    "Experiment file with one 240 MB column": lambda: _experiment([b'["x",[', *[b"0," * 10**6] * 120, b"0]]\n"]),
}


class _FamilyWatch(MemoryWatch):
    """A workbook is read in a child process, which counts too."""

    def now(self) -> float:
        total = super().now()
        for child in psutil.Process().children():
            with suppress(psutil.Error):
                if child.cmdline() != psutil.Process().cmdline():  # until it has started, it shares our memory
                    total += child.memory_info().rss / 2**20
        return total


def _refuse(data: bytes) -> tuple[float, float]:
    with _FamilyWatch(os.getpid()) as memory:
        started = time.perf_counter()
        try:
            open_experiment(data) if data.startswith(b'{"format"') else read_table(data)
        except InputError as error:
            if "damaged" in str(error):
                raise
            return time.perf_counter() - started, memory.growth
    raise AssertionError("The file was not refused.")


def refusal_cost(data: bytes) -> tuple[float, float]:
    """Seconds, and the growth in MB of a fresh process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_refuse, data).result()

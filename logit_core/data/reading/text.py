"""From the bytes of a text file to its cells."""

import csv
import re
from dataclasses import replace
from itertools import islice

import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Ints
from logit_core.data.reading.cells import ROW_OF_TEXT, Cells, check_size
from logit_core.data.reading.formats import refuse_other_formats, unreadable
from logit_core.data.reading.names import count_names
from logit_core.data.reading.options import ENCODINGS, SEPARATORS, ReadOptions
from logit_core.errors import InputError
from logit_core.limits import MAX_ROWS
from logit_core.progress import report

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x1a]")
_UNICODE = ["ascii", "utf_8", "utf_8_sig", "utf_16", "utf_16_le", "utf_16_be"]
# Each further candidate makes the detector wrong more often on short files. The user can choose the others.
_COMMON_LEGACY = ["cp1252", "cp1251", "cp1253", "cp1254", "gb18030", "cp932", "cp949", "big5hkscs"]


def decode(data: bytes, encoding: str | None, likely: str | None) -> tuple[str, str]:
    """The text and its encoding. `likely` is the legacy encoding of the user's last file, if it had one."""
    if encoding is None:
        import chardet  # loads its models, which most visits never need

        candidates = _UNICODE + (_COMMON_LEGACY if likely in (None, *_UNICODE) else [str(likely)])
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates, compat_names=False)
        if found["encoding"] is None:
            raise unreadable(_kind_of(found["mime_type"] or ""))
        encoding = found["encoding"].replace("-", "_")
        if encoding in ("ascii", "utf_8_sig"):  # both are UTF-8 to the user
            encoding = "utf_8"
    return data.decode(encoding, errors="replace").removeprefix("\ufeff"), encoding


def _kind_of(mime_type: str) -> str:
    family, _, kind = mime_type.partition("/")
    name = re.sub(r"^(x-|vnd\.)", "", kind).upper()
    if kind in ("", "octet-stream"):
        return "binary data"
    return f"a picture ({name})" if family == "image" else f"in the {name} format"


def text_cells(text: str, options: ReadOptions, expected: tuple[str, ...]) -> tuple[Cells, ReadOptions]:
    # Blank lines and Windows line ends leave room for a few line ends a row, and no more.
    check_size(max(text.count("\n"), text.count("\r")) // 5)
    refuse_other_formats(text[:4000])
    if len(_CONTROL_CHARACTERS.findall(text[:2000])) > 0.03 * len(text[:2000]):
        raise unreadable(f"not text in the encoding {ENCODINGS[options.encoding or 'utf_8']}")

    lines = pc.split_pattern(
        pa.array([text.replace("\r\n", "\n").replace("\r", "\n")], pa.large_string()), "\n"
    ).flatten()
    told = re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0].as_py(), re.IGNORECASE)
    stated = told[1] if told and told[1] in SEPARATORS else None
    separator = options.separator or stated or _separator_between(expected, lines) or _separator(lines)
    if separator == " ":
        lines = pc.utf8_trim_whitespace(lines)
    _check_rows(lines, separator)
    if '"' in text:
        rows, numbers = _quoted_rows(lines, separator)
    else:  # the same result, ten times sooner
        rows = pc.ascii_split_whitespace(lines) if separator == " " else pc.split_pattern(lines, separator)
        numbers = np.arange(len(lines)) + 1
    cells = Cells.of(rows, numbers)
    return cells.only(cells.lines > bool(told)), replace(options, separator=separator)


def _separator_between(names: tuple[str, ...], lines: pa.Array) -> str | None:
    """The separator under which one of the first lines holds most of these column names."""
    if not names:
        return None
    head = [line[:100_000].replace('"', "") for line in lines[:20].to_pylist()]
    # The comma comes late: a single column with decimal commas has none between its names.
    counts = {mark: max(count_names(line.split(mark), names) for line in head) for mark in "\t;|, "}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _separator(lines: pa.Array) -> str:
    head = [re.sub("[ \0]+", " ", line).strip(" ") for line in lines[:60].to_pylist()]
    head = [line for line in head if line.strip("".join(SEPARATORS)) and not line.startswith("# ")] or head
    # The detector's time grows with its sample, so long lines give a few rows and a part of each.
    length = max(map(len, head))
    sample = "\n".join(line[:3000] for line in head[-max(3, 6000 // (length + 1)) :])
    dialect = clevercsv.Detector().detect(sample, delimiters=list(SEPARATORS), method="consistency")
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","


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

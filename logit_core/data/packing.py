"""A table as one line of text, for links and experiment files, and a fingerprint to know it by.

The text is URL-safe base64 of zlib-compressed JSON lines: [name, values] for each column. Stored
links and files depend on this form and on the fingerprint, so neither may change.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator

import numpy as np
import pandas as pd

from logit_core.data.reading.cells import SPARE_ROWS, check_size
from logit_core.errors import InputError
from logit_core.limits import MAX_FILE_BYTES, MAX_ROWS

MOST_UNPACKED_BYTES = 250 * 2**20
LONGEST_LINE = MAX_FILE_BYTES + 3 * MAX_ROWS  # a column that fills a whole file, with JSON's quotes and commas


def fingerprint(frame: pd.DataFrame) -> str:
    digest = hashlib.sha256()
    for name, column in frame.items():
        digest.update(json.dumps(name).encode())
        if pd.api.types.is_numeric_dtype(column):
            values = column.to_numpy("<f8")
            digest.update(np.where(np.isnan(values), np.inf, values + 0.0).tobytes())  # NaN has many bit patterns
        else:
            digest.update(json.dumps(_listed(column)).encode())
    return digest.hexdigest()[:16]


def pack_table(frame: pd.DataFrame) -> str:
    packer = zlib.compressobj(6 if frame.size < 10**5 else 1)
    lines = (json.dumps([name, _listed(column)], separators=(",", ":")) + "\n" for name, column in frame.items())
    packed = b"".join([*(packer.compress(line.encode()) for line in lines), packer.flush()])
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack_table(text: str) -> pd.DataFrame:
    columns: dict[str, pd.Series] = {}
    try:
        packed = base64.b64decode(text + "=" * (-len(text) % 4), "-_", validate=True)
        _check_lines(packed)
        for line in _lines(packed):
            name, values = json.loads(line)
            check_size(len(values) + SPARE_ROWS, len(columns) + 1)
            columns[name] = _column(name, values)
        if len({len(column) for column in columns.values()}) != 1:
            raise ValueError("columns of different lengths")
    except InputError:
        raise
    except (ValueError, TypeError, OverflowError, RecursionError, zlib.error) as error:
        raise InputError("The data in it is damaged or cut short.") from error
    return pd.DataFrame(columns, copy=False)


def _lines(packed: bytes) -> Iterator[bytes]:
    """Unpacked a little at a time, so that no more than one column is held as text."""
    unpacker, parts, total = zlib.decompressobj(), [b""], 0
    for start in range(0, len(packed), 2**12):  # each piece unpacks to 4 MB at most
        piece = unpacker.decompress(packed[start : start + 2**12])
        total += len(piece)
        *ends, rest = piece.split(b"\n")
        for end in ends:
            yield b"".join([*parts, end])
            parts = []
        parts.append(rest)
        if total > MOST_UNPACKED_BYTES or (len(piece) > 2**14 and sum(map(len, parts)) > LONGEST_LINE):
            raise InputError("The data in it unpacks to more than a table may hold.")
    if not unpacker.eof or any(parts):
        raise ValueError("cut short")


def _check_lines(packed: bytes) -> None:
    """Refuse what is too large before parsing any of it, which takes many times the time and the memory."""
    for count, line in enumerate(_lines(packed), 1):
        # Texts may hold commas and brackets of their own, so only those outside quotes count.
        plain = line.replace(b"\\\\", b"").replace(b'\\"', b"")
        check_size(plain.count(b'"') // 2)
        outside = b"".join(plain.split(b'"')[::2])
        if outside.count(b"[") != 2 or b"{" in outside:
            raise ValueError("not a column")
        check_size(outside.count(b",") + SPARE_ROWS, count)


def _listed(column: pd.Series) -> list[object]:
    return column.astype(object).where(column.notna(), None).tolist()


def _column(name: object, values: object) -> pd.Series:
    if not isinstance(name, str) or not isinstance(values, list):
        raise TypeError("not a column")
    kinds = set(map(type, values))
    if kinds - {type(None)} == {str}:
        return pd.Series(values, dtype="str")
    if (
        not kinds <= {int, float, type(None)}
        or np.isinf(numbers := np.array(values, int if kinds == {int} else float)).any()
    ):
        raise TypeError("neither text nor finite numbers")
    return pd.Series(numbers)

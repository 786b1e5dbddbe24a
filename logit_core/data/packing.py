"""A table as one line of text, for links and experiment files, and a fingerprint to know it by.

The text is URL-safe base64 of zlib-compressed JSON lines: [name, values] for each column. Stored
links and files depend on this form and on the fingerprint, so neither may change.
"""

import base64
import hashlib
import io
import json
import zlib

import numpy as np
import pandas as pd

from logit_core.data.reading.cells import SPARE_ROWS, check_size
from logit_core.errors import InputError

MOST_UNPACKED_BYTES = 250 * 2**20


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
        unpacker = zlib.decompressobj()
        lines = unpacker.decompress(
            base64.b64decode(text + "=" * (-len(text) % 4), "-_", validate=True), MOST_UNPACKED_BYTES
        )
        if not unpacker.eof:
            raise ValueError("cut short, or too large")
        for line in io.BytesIO(lines):
            check_size(line.count(b",") // 50)  # before parsing; texts may hold commas of their own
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

"""A file's cells as trimmed text, before anything is known about what they mean."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.arrays import Bools, Ints
from logit_core.errors import InputError
from logit_core.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES

ROW_OF_TEXT = pa.list_(pa.large_string())
SPARE_ROWS = 100  # titles, headers and totals


def check_size(rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS + SPARE_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows, which is the limit. Keep a sample of its rows.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has more than {MAX_COLUMNS:,} columns, which is the limit. Remove some columns.")
    check_cell_count((rows - SPARE_ROWS) * (columns - 2))


def check_cell_count(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"The table has more than {MAX_CELLS:,} cells, which is the limit. Remove rows or columns.")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"This file unpacks to {size / 2**20:,.0f} MB, and the limit is {MAX_UNPACKED_BYTES // 2**20} MB. "
            "Remove rows, columns or sheets."
        )


@dataclass(frozen=True, eq=False)
class Cells:
    """Rows of any length, kept in Arrow's memory: a Python string for each cell would take ten times the file."""

    values: pa.Array  # every cell, row after row
    starts: Ints
    lengths: Ints
    used: Ints  # each row's length up to its last filled cell
    filled: Ints  # how many of its cells are not empty
    lines: Ints  # where each row is in the file, from 1
    is_number: Bools | None = None  # for each value, whether a workbook holds it as a number

    @classmethod
    def of(cls, rows: pa.Array, lines: Ints, is_number: Bools | None = None) -> Self:
        """From a list of texts per row. Rows with nothing in them are left out."""
        values, offsets = pc.utf8_trim_whitespace(rows.flatten()), rows.offsets.to_numpy()
        places = np.flatnonzero(pc.not_equal(values, "").to_numpy(zero_copy_only=False))
        before = places.searchsorted(offsets)
        filled, kept = np.diff(before), np.diff(before) > 0
        starts = offsets[:-1][kept]
        used = places[before[1:][kept] - 1] - starts + 1
        check_size(len(starts), int(used.max(initial=0)))
        return cls(values, starts, np.diff(offsets)[kept], used, filled[kept], lines[kept], is_number)

    def __len__(self) -> int:
        return len(self.starts)

    def row(self, index: int) -> list[str]:
        texts: list[str] = self.values[self.starts[index] : self.starts[index] + self.used[index]].to_pylist()
        return texts

    def only(self, rows: Bools | Ints | slice) -> "Cells":
        parts = self.starts, self.lengths, self.used, self.filled, self.lines
        starts, lengths, used, filled, lines = (part[rows] for part in parts)
        return Cells(self.values, starts, lengths, used, filled, lines, self.is_number)

    def stored_numbers(self, index: int) -> Bools:
        """Which cells of a column are numbers in the file itself, and so have no number format."""
        if self.is_number is None:
            return np.zeros(len(self), bool)
        return self.is_number[self.starts + index]

    def column(self, index: int) -> pd.Series:
        """Indexed by line. A row that ends early has an empty text there."""
        taken = self.values.take(pa.array(self.starts + index, mask=self.used <= index)).fill_null("")
        return pd.Series(pd.array(taken, dtype="str"), index=self.lines)

"""Where the table is among a file's rows: its header, its body, and what surrounds them."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logit_core.arrays import Bools
from logit_core.data.reading.cells import Cells
from logit_core.data.reading.headings import Headings, declared_headings
from logit_core.data.reading.missing import is_marked
from logit_core.data.reading.names import count_names, tidy
from logit_core.data.reading.numbers import DASHES, Readings
from logit_core.data.reading.options import ReadOptions
from logit_core.errors import InputError
from logit_core.wording import counted, quoted

HEAD_ROWS, HEAD_COLUMNS = 120, 60  # the corner that is studied to find the header
ROW_NAMES = "row name"

_UNIT = re.compile(
    r"[(\[].*[)\]]|.*[/%°²³$€£].*|-*|[kmcµun]?(g|m|l|s|v|w|a|pa|hz|mol)|years?|yrs?|days?|h|min|units?|count|usd|eur|mmhg|bpm",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|totale|totaal|mean|average|median)\b.{0,12}", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]  # empty where the header has none
    body: Cells
    header: bool
    skip_lines: int
    notes: list[str]
    categories: tuple[int, ...]  # columns that a row of types declares to be categorical


class _Head:
    """The first rows, with each cell known as a number, a word or a gap."""

    def __init__(self, cells: Cells, missing: tuple[str, ...]) -> None:
        self.cells = cells = cells.only(slice(HEAD_ROWS))
        self.width = Counter(cells.used[::-1][: max(3, len(cells) * 2 // 3)].tolist()).most_common(1)[0][0]
        self.rows = [cells.row(index) for index in range(len(cells))]
        shown = [*range(self.width)][: HEAD_COLUMNS - 1] + [self.width - 1] * (self.width >= HEAD_COLUMNS)
        self.texts = np.array([[row[at] if at < len(row) else "" for at in shown] for row in self.rows], object)
        texts = pd.Series(self.texts.ravel(), dtype="str")
        self.values = Readings.of(texts).values(".", strict=False).reshape(self.texts.shape)
        self.numbers = ~np.isnan(self.values)
        self.words = ~self.numbers & ~is_marked(texts, (*missing, *DASHES)).reshape(self.texts.shape)
        later = slice(len(cells) // 2, None)
        self.numeric = self.numbers[later].sum(axis=0) >= np.maximum(1, self.words[later].sum(axis=0))
        self.fullness = float(np.median(cells.filled[later]))

    def is_wide(self, row: int) -> bool:
        """Not a title or a note, which fill a cell or two."""
        is_comment = self.rows[row][0].startswith("#") and self.cells.used[row] not in (self.width, self.width - 1)
        return not is_comment and self.cells.filled[row] >= max(min(2, self.width), self.fullness * 0.6)

    def is_wordy(self, row: int) -> bool:
        """It has words where the rows below have numbers; in a table of text, words that never come again."""
        if self.numeric.any():
            return bool(self.words[row, self.numeric].sum() > self.numbers[row, self.numeric].sum())
        return not self.recurs(row).any()

    def recurs(self, row: int) -> Bools:
        return np.asarray((self.texts[row + 1 :] == self.texts[row]).any(axis=0) & self.words[row])

    def counts_columns(self, row: int) -> bool:
        """A header such as 0, 1, 2, target or 2019, 2020, label."""
        counted_up = self.values[row, self.numbers[row]]
        if len(counted_up) < 2 or (np.diff(counted_up) != 1).any() or self.recurs(row).any():
            return False
        has_fractions = bool((np.nan_to_num(self.values[row + 1 :]) % 1).any())
        few_kinds = [len(set(self.texts[row + 1 :, at])) < len(self.rows) / 2 for at in np.flatnonzero(self.words[row])]
        return any(few_kinds) or (has_fractions and counted_up[0] == 0 and len(counted_up) > 2)

    def find_header(self) -> tuple[int, bool]:
        """The row of the header, or of the first data if there is none."""
        wide = [row for row in range(len(self.rows)) if self.is_wide(row)] or [0]
        first = wide[0]
        if declared_headings(self.cells, first).rows:
            return first, True
        # Details of an export can look like data or a header, but a blank line sets them off.
        after_gap = [
            row for row in wide[1:8] if self.cells.lines[row] > self.cells.lines[row - 1] + 1 and self.is_wordy(row)
        ]
        if (
            after_gap
            and self.numeric.any()
            and self.rows[after_gap[0]] != self.rows[first]
            and self.is_full(after_gap[0])
        ):
            first = after_gap[0]
        while not self.is_wordy(first) and self.cells.lengths[first] < self.width and first + 1 in wide:
            first += 1
        if not self.is_wordy(first):
            return first, self.counts_columns(first)
        block = [first]
        while self.numeric.any() and block[-1] + 2 < len(self.rows) and self.is_extra_heading(block[-1] + 1):
            block.append(block[-1] + 1)
        return max(block, key=lambda row: (len(set(self.rows[row]) - {""}), not self.is_units(row), -row)), True

    def find_names(self, names: tuple[str, ...]) -> int | None:
        """The first row with the most of these column names, if any has one."""
        counts = [count_names(row, names) for row in self.rows] if names else [0]
        return counts.index(max(counts)) if any(counts) else None

    def is_full(self, row: int) -> bool:
        return bool(self.cells.filled[row] >= self.width - 1 and not self.recurs(row).any())

    def is_units(self, row: int) -> bool:
        units = [bool(_UNIT.fullmatch(text)) for text in self.rows[row] if text]
        return sum(units) > len(units) / 2

    def is_extra_heading(self, row: int) -> bool:
        """More heading, and not a row of data with a stray word in it."""
        is_heading = self.is_units(row) or (self.is_wordy(row) and self.numeric.sum() > 1)
        return bool(is_heading and not self.numbers[row].any() and not self.recurs(row).any())


def find_layout(cells: Cells, options: ReadOptions, expected: tuple[str, ...]) -> Layout:
    everything = cells
    cells = cells.only(cells.lines > (options.skip_lines or 0))
    if not len(cells):
        raise InputError("No rows are left after the skipped lines." if len(everything) else "The file is empty.")
    head = _Head(cells, options.missing)
    first, header = head.find_header()
    if options.skip_lines is not None:
        first, header = 0, head.is_wordy(0) or head.counts_columns(0)
    header = header if options.header is None else options.header
    if (named := head.find_names(expected)) is not None:
        first, header = named, True
    elif expected and options.header is False:
        first = next((row for row in range(len(head.rows)) if head.cells.lengths[row] >= head.width), 0)

    notes = []
    if above := int((everything.lines < cells.lines[first]).sum()):
        notes.append(
            f"Skipped {counted(above, 'line')} above the table, starting {quoted(' '.join(everything.row(0)).strip())}."
        )
    body = cells.only(slice(first + header, None))
    headings = declared_headings(cells, first) if header else Headings()
    extras = dict.fromkeys(range(headings.rows), "which describes the columns")
    doubtful = _extras(body, head, first + header, header) if options.drop_extras or expected else {}
    if options.drop_extras:
        extras = doubtful | extras
    elif kept := sorted(doubtful.keys() - extras.keys()):
        notes.append(f"Line {body.lines[kept[0]]:,} may not be a row of data, and is kept like every other row.")
    notes += [f"Left out line {body.lines[row]:,}, {what}." for row, what in sorted(extras.items())[:5]]
    if len(extras) > 5:
        notes.append(f"Left out {counted(len(extras) - 5, 'more such line')}.")
    body = body.only(~np.isin(np.arange(len(body)), list(extras)))
    if not len(body):
        raise InputError("The file has a header and no rows of data.")

    names = [tidy(name) for name in cells.row(first)] if header else []
    if names and names[0].startswith("# "):  # as NumPy writes a header
        names[0] = names[0][2:]
    if header and _has_row_names(body, int(cells.lengths[first])):
        names.insert(0, ROW_NAMES)
        notes.append("The header is one name short, as R writes it: the first column holds row names.")
    stated = (
        max(len(names), int(cells.lengths[first])) if header else Counter(body.lengths.tolist()).most_common(1)[0][0]
    )
    notes += _check_lengths(body, stated, len(names) or head.width, options.separator)
    names += [""] * (int(body.used.max()) - len(names))
    return Layout(names, body, header, int(cells.lines[first]) - 1, notes, headings.categories)


def _extras(body: Cells, head: _Head, offset: int, header: bool) -> dict[int, str]:
    """Rows of the body that are not data, each with what it is."""
    extras: dict[int, str] = {}
    if not len(body):
        return extras
    first_cells = body.column(0)
    if header:
        names = head.rows[offset - 1]
        repeats = np.flatnonzero((first_cells == names[0]).to_numpy() & (body.used == len(names)))[:1000]
        extras |= {row: "a repeat of the header" for row in repeats.tolist() if body.row(row) == names}
        for row in range(offset, len(head.rows) - 1):
            if not (head.numeric.any() and head.is_extra_heading(row)):
                break
            extras.setdefault(row - offset, "which holds units or more headings")
    is_comment = first_cells.str.startswith(("#", "```")).to_numpy() & (body.used != head.width)
    extras |= dict.fromkeys(
        np.flatnonzero(is_comment & (body.lengths != np.median(body.lengths))).tolist(), "a comment"
    )
    for row in range(len(body) - 1, max(0, len(body) - 8), -1):
        texts = [text for text in body.row(row) if text]
        labels = [at for at, text in enumerate(body.row(row)[:3]) if _TOTAL.fullmatch(text)]
        if row in extras:
            continue
        if len(texts) == 1 and head.fullness > 2 and not Readings.of(pd.Series(texts, dtype="str")).is_number[0]:
            extras[row] = "a note under the table"
        elif any((body.column(at) == body.row(row)[at]).sum() == 1 for at in labels) or _sums_the_rest(body, row, head):
            extras[row] = "which holds totals"
        else:
            break
    return extras


def _sums_the_rest(body: Cells, row: int, head: _Head) -> bool:
    """A row of totals with no label: some cells are empty, and the others add up the column above."""
    texts = body.row(row)
    if row < 3 or body.filled[row] >= head.fullness:
        return False
    columns = [Readings.of(body.only(slice(row + 1)).column(at)) for at, text in enumerate(texts[:4]) if text]
    return bool(columns) and all(
        any(
            np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-3) and np.count_nonzero(values) > 3
            for values in (column.point, column.comma)
        )
        for column in columns
    )


def _has_row_names(body: Cells, header_length: int) -> bool:
    if (body.lengths != header_length + 1).any() or body.used.max() <= header_length:
        return False
    return bool(body.column(0).is_unique)


def _check_lengths(body: Cells, most: int, usual: int, separator: str | None) -> list[str]:
    if separator is None:  # a sheet's cells cannot slip into the wrong column
        return []
    if len(long := np.flatnonzero(body.used > most)):
        cause = (
            "a decimal comma, or a comma in a text without quotes" if separator == "," else "a separator inside a text"
        )
        raise InputError(
            f"Line {body.lines[long[0]]:,} has {body.used[long[0]]} values, and the table {counted(most, 'column')}. "
            f"The cause may be {cause}. Correct the line, or choose another separator."
        )
    if not len(short := np.flatnonzero(body.lengths < min(usual, most))):
        return []
    message = f"Line {body.lines[short[0]]:,} has only {body.lengths[short[0]]} of {usual} values"
    if separator == " ":
        raise InputError(f"{message}, and spaces do not show which is missing. Write NA in the gap.")
    return [
        f"{message}; the last ones are read as missing."
        + f" So are those of {counted(len(short) - 1, 'more line')}." * (len(short) > 1)
    ]

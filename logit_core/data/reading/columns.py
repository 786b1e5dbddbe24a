"""From columns of text to numbers and labels. Nothing is changed or dropped without a note."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from logit_core.arrays import Bools, Floats
from logit_core.data.reading.grid import Grid
from logit_core.data.reading.missing import equals_marker, is_marked
from logit_core.data.reading.names import loose_label, tidy
from logit_core.data.reading.numbers import DASHES, Readings, needs_decimal_point, plain_numbers
from logit_core.data.reading.schema import Schema
from logit_core.errors import InputError
from logit_core.limits import MAX_CLASSES
from logit_core.progress import each
from logit_core.wording import counted, listed, quoted

WITH_UNIT = re.compile(r"[-+]?[0-9][0-9.,]* ?([A-Za-zµ°][A-Za-z²³/]{0,7})")

STRAY_SHARE = 0.05
MOST_LABELS_TIDIED = 5_000  # more are names or free text


@dataclass(frozen=True, eq=False)
class _Column:
    name: str
    texts: pd.Series  # NaN where missing, indexed by line
    readings: Readings | None  # None for labels
    notes: list[str]
    unit: str = ""


def read_columns(grid: Grid) -> tuple[pd.DataFrame, Schema, list[str]]:
    """The table, how its cells were written, and the notes."""
    options = grid.decisions
    columns = each(lambda name: _study(name, grid), list(grid.texts))
    # Without a separator, nothing hints at the file's language, and the point is taken.
    leaning = sum(np.sign(c.readings.leaning) for c in columns if c.readings) if options.separator else 1
    usual = options.decimal or ("," if leaning < 0 else ".")
    values: dict[str, np.ndarray | ExtensionArray] = {}
    other_decimals, notes = [], []
    for column in columns:
        if column.readings is None:
            gaps = column.texts.isna().to_numpy() | _marked_codes(column.texts, options.missing, usual)
            values[column.name] = _labels(replace(column, texts=column.texts.mask(gaps)), options.merge_spellings)
        else:
            decimal = options.decimal or _decimal_mark(column, column.readings, leaning, options.separator)
            numbers = column.readings.values(decimal, strict=bool(options.decimal))
            marked = equals_marker(numbers, options.missing, decimal)
            gaps = column.texts.isna().to_numpy() | marked
            values[column.name] = _numbers(column, np.where(marked, np.nan, numbers), gaps)
            if decimal != usual:
                other_decimals.append((column.name, decimal))
        notes += _gap_notes(grid.texts[column.name], gaps, column.name) + column.notes
    schema = Schema(
        decimal=usual,
        other_decimals=tuple(other_decimals),
        units=tuple((column.name, column.unit) for column in columns if column.unit),
        missing=options.missing,
        merge_spellings=options.merge_spellings,
        header=bool(options.header),
        encoding=None if options.encoding == "utf_8" else options.encoding,
    )
    return pd.DataFrame(values, copy=False), schema, notes


def _marked_codes(texts: pd.Series, markers: tuple[str, ...], decimal: str) -> Bools:
    """Numbers among labels that equal a marker."""
    if not any(map(str.isdigit, "".join(markers))):
        return np.zeros(len(texts), bool)
    numbers = Readings.of_column(texts, np.zeros(len(texts), bool)).values(decimal, strict=False)
    return equals_marker(numbers, markers, decimal)


def _gap_notes(texts: pd.Series, gaps: Bools, name: str) -> list[str]:
    if gaps.all() or not gaps.any():
        return []
    kinds = " or ".join(quoted(text) if text else "an empty cell" for text in texts[gaps].unique())
    return [f"{quoted(name)} has {counted(int(gaps.sum()), 'missing value')}, written as {kinds}."]


def _study(name: str, grid: Grid) -> _Column:
    texts, stored, options, notes = grid.texts[name], grid.stored_numbers[name], grid.decisions, list[str]()
    if (gaps := is_marked(texts, options.missing)).any():
        texts = texts.mask(gaps)
    if name in options.text_columns or name in grid.categories:
        return _Column(name, texts, None, notes)
    if unit := _shared_unit(texts):
        notes.append(f"Every value of {quoted(name)} ends in {quoted(unit)}, which is read as its unit.")
        texts = texts.str.removesuffix(unit).str.strip()

    # Most columns are plain numbers, and one that no thousands point could explain settles it.
    all_stored = bool((stored | gaps).all())
    plain = None if options.decimal == "," and not all_stored else plain_numbers(texts)
    if plain is not None:
        plain = np.where(np.isfinite(plain), plain, np.nan)
        if not all_stored and any(map(needs_decimal_point, texts.head(50).dropna())):
            return _Column(name, texts, Readings(plain, np.full(len(plain), np.nan)), notes, unit)
        if all_stored or not texts.str.contains(".", regex=False).any():
            return _Column(name, texts, Readings(plain, plain), notes, unit)

    readings = Readings.of_column(texts, stored)
    if texts.dropna().str.endswith("%").all():
        unit = "%"
    words = texts[~readings.is_number & ~gaps & ~texts.isin(DASHES)]
    numbers = int(readings.is_number.sum())
    few_words = len(words) <= max(1, STRAY_SHARE * numbers) and numbers >= len(words)
    measured = numbers > len(words) and (
        (np.nan_to_num(readings.values(".", False)) % 1).any() or texts[readings.is_number].nunique() > MAX_CLASSES
    )
    if numbers and (few_words or measured):
        return _Column(name, texts, readings, notes, unit)
    if numbers >= len(words) > 0:
        notes.append(
            f"{quoted(name)} mixes numbers with words, such as {quoted(words.iloc[0])} on line {words.index[0]:,}, "
            "so it is read as categories. List the words as missing markers to read it as numbers."
        )
    return _Column(name, texts, None, notes)


def _shared_unit(texts: pd.Series) -> str:
    """The "mm" of 39.1 mm, if all values have it. With mixed units, the numbers would mislead."""
    found = WITH_UNIT.fullmatch(next(iter(texts.head(200).dropna()), ""))
    return found[1] if found and texts.dropna().str.fullmatch(rf"[-+]?[0-9][0-9.,]* ?{found[1]}").all() else ""


def _decimal_mark(column: _Column, readings: Readings, file_leaning: int, separator: str | None) -> str:
    if leaning := readings.leaning or file_leaning:
        return "." if leaning > 0 else ","
    if readings.ambiguous.any():
        example = column.texts[readings.ambiguous].head(1)
        # 1.234 is taken at its word unless semicolons and bare numbers such as 950 suggest thousands.
        bare_too = (readings.is_number & ~readings.ambiguous).any()
        if (separator != "," and "," in example.iloc[0]) or (separator == ";" and bare_too):
            raise InputError(
                f"{quoted(example.iloc[0])} on line {example.index[0]:,}, column {quoted(column.name)}, "
                "can hold a decimal mark or a thousands mark, and nothing else tells which. Choose the decimal mark."
            )
        if "," in example.iloc[0]:
            column.notes.append(
                f"In {quoted(column.name)}, the comma of {quoted(example.iloc[0])} is read as a thousands mark."
            )
    return "."


def _numbers(column: _Column, values: Floats, gaps: Bools) -> np.ndarray:
    unread = np.isnan(values)
    if not unread.any():
        return values.astype(np.int64) if np.abs(values).max() < 2**53 and (values == np.rint(values)).all() else values
    if len(strays := column.texts[unread & ~gaps]):
        column.notes.append(stray_note(strays, column.name))
    return values


def stray_note(strays: pd.Series, column: str) -> str:
    others = f", as are {counted(len(strays) - 1, 'more value')}" if len(strays) > 1 else ""
    return (
        f"{quoted(strays.iloc[0])} on line {strays.index[0]:,} is not a number, "
        f"so it is read as missing in {quoted(column)}{others}."
    )


def _labels(column: _Column, merge_spellings: bool) -> ExtensionArray:
    counts = column.texts.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    if len(counts) > MOST_LABELS_TIDIED:
        return column.texts.array
    spellings: dict[str, list[str]] = {}
    for text in map(str, counts.index):
        spellings.setdefault(loose_label(text) if merge_spellings else tidy(text), []).append(text)
    merged = [group for group in spellings.values() if len(set(map(tidy, group))) > 1]
    if merged:
        column.notes.append(
            f"In {quoted(column.name)}, " + "; ".join(f"{listed(group)} are read as one" for group in merged[:3]) + "."
        )
    commonest = {text: tidy(group[0]) or None for group in spellings.values() for text in group}
    return column.texts.map(commonest).astype("str").array

"""A second file, read by the schema of the table in use. What a cell means never depends on the other rows."""

import numpy as np
import pandas as pd

from logit_core.arrays import Floats
from logit_core.data.reading.columns import WITH_UNIT, stray_note
from logit_core.data.reading.grid import Grid
from logit_core.data.reading.missing import equals_marker, is_marked
from logit_core.data.reading.names import loose_label, loose_name, tidy
from logit_core.data.reading.numbers import DASHES, Readings
from logit_core.data.reading.options import DECIMAL_MARKS, ReadOptions
from logit_core.data.reading.reader import read_grid
from logit_core.data.reading.schema import Schema
from logit_core.errors import InputError
from logit_core.progress import each
from logit_core.wording import listed, quoted


def read_more_rows(data: bytes, name: str, schema: Schema, columns: tuple[str, ...], options: ReadOptions) -> Grid:
    """Every row of the file. `options` are the user's choices for this file alone."""
    chosen = ReadOptions(
        options.encoding,
        options.separator,
        options.decimal,
        options.sheet,
        header=None if schema.header else False,
        missing=schema.missing,
        drop_extras=False,
    )
    return read_grid(data, name, chosen, columns, schema.encoding)


def values_of(
    grid: Grid, table: pd.DataFrame, schema: Schema, needed: tuple[str, ...], target: str
) -> tuple[pd.DataFrame, list[str]]:
    """The needed columns, with the types and spellings that they have in `table`, and notes."""
    found, notes = _matched(grid, list(table.columns), needed, target), list[str]()

    def read(name: str) -> Floats | pd.api.extensions.ExtensionArray:
        if pd.api.types.is_numeric_dtype(table[name]):
            return _numbers(grid, found[name], table[name], schema, notes)
        return _labels(grid.texts[found[name]], table[name], schema).array

    return pd.DataFrame(dict(zip(needed, each(read, list(needed)), strict=True))), notes


def _matched(grid: Grid, columns: list[str], needed: tuple[str, ...], target: str) -> dict[str, str]:
    """The file's name for each needed column: by name in any order, case or spacing, or with no header by place."""
    given = list(grid.texts)
    if not grid.decisions.header:
        for order in (columns, [name for name in columns if name != target], needed):
            if len(order) == len(given):
                return dict(zip(order, given, strict=True))
        raise InputError(
            f"The file has no header that names {listed(needed)}, and its columns are not as many as the table's. "
            "Add a first line with the columns' names."
        )
    by_loose_name = {loose_name(name): name for name in given if name not in columns}
    found = {name: name if name in given else by_loose_name.get(loose_name(name), "") for name in needed}
    if absent := [name for name, column in found.items() if not column]:
        raise InputError(f"The file lacks {listed(absent)}, which the model needs. It has {listed(given)}.")
    return found


def _numbers(grid: Grid, column: str, known: pd.Series, schema: Schema, notes: list[str]) -> Floats:
    given, name = grid.texts[column], str(known.name)
    gaps = is_marked(given, (*schema.missing, *DASHES))
    unit = schema.unit_of(name)
    texts = given.mask(gaps, "")
    if unit != "%":  # a percent sign changes the value, and other units do not
        texts = texts.str.removesuffix(unit).str.strip()
    readings = Readings.of_column(texts, grid.stored_numbers[column])
    decimal = grid.decisions.decimal or schema.decimal_of(name)
    values = readings.values(decimal, strict=True)

    if not grid.decisions.decimal:
        foreign = np.isnan(values) & readings.is_number
        # 5,100 is no five thousand where the table's own numbers never get that far.
        if not (known.abs() >= 1000).any():
            foreign |= readings.ambiguous & (np.abs(values) >= 1000)
        if foreign.any():
            raise InputError(
                f"{_cell(given[foreign], column)} has another number format than the table in use, which has a "
                f"decimal {DECIMAL_MARKS[decimal]}. Choose this file's decimal mark."
            )
    _check_percentages(given[~gaps], values[~gaps], known, unit == "%", column)
    words = given[np.isnan(values) & ~gaps]
    if len(in_units := words[words.str.fullmatch(WITH_UNIT.pattern)]) > len(given[~gaps]) / 2:
        own = f"is in {quoted(unit)}" if unit else "has plain numbers"
        raise InputError(f"{_cell(in_units, column)} has a unit, and the table in use {own}. Convert the column.")
    if np.isnan(values).all() and words.nunique() > 1:
        raise InputError(
            f"The model needs numbers in {quoted(column)}, and the file has {listed(words.unique()[:3].tolist())}."
        )
    if len(words):
        notes.append(stray_note(words, column))
    return np.where(equals_marker(values, schema.missing, decimal), np.nan, values)


def _check_percentages(texts: pd.Series, values: Floats, known: pd.Series, in_percent: bool, column: str) -> None:
    """12 and 12% are a hundredfold apart, and easily written for each other."""
    has_sign = texts.str.endswith("%").to_numpy(bool)
    if in_percent and len(bare := texts[~has_sign & (np.abs(values) > max(1, known.abs().max()))]):
        raise InputError(f"{_cell(bare, column)} has no percent sign, and the table in use has one. Add the sign.")
    if not in_percent and known.abs().median() > 1 and len(signed := texts[has_sign & ~np.isnan(values)]):
        raise InputError(f"{_cell(signed, column)} has a percent sign, and the table in use has none. Remove it.")


def _cell(texts: pd.Series, column: str) -> str:
    return f"{quoted(texts.iloc[0])} on line {texts.index[0]:,}, column {quoted(column)},"


def _labels(texts: pd.Series, known: pd.Series, schema: Schema) -> pd.Series:
    """Each text as the table spells that level. One that is no level stays as it is."""
    levels = pd.Series(known.dropna().unique(), dtype="str")
    distinct = pd.Series(texts.unique(), dtype="str")
    numbers, level_numbers = (Readings.of(part).values(schema.decimal, strict=False) for part in (distinct, levels))
    gaps = is_marked(distinct, schema.missing) | equals_marker(numbers, schema.missing, schema.decimal)

    exact = set(levels)
    by_spelling = {loose_label(level): level for level in levels} if schema.merge_spellings else {}
    # A spreadsheet turns the code 01 into 1, and pandas turns 1 into 1.0.
    by_number = dict(zip(level_numbers.tolist(), levels, strict=True))

    def level_of(text: str, number: float, is_gap: bool) -> str | None:
        if tidy(text) in exact:
            return tidy(text)
        if is_gap:
            return None
        return by_spelling.get(loose_label(text)) or by_number.get(number) or tidy(text) or None

    return texts.map(dict(zip(distinct, map(level_of, distinct, numbers, gaps), strict=True))).astype("str")

"""Named columns of text: what every format is turned into, before any cell is given a meaning."""

from dataclasses import dataclass, field, replace

import pandas as pd

from logit_core.arrays import Bools
from logit_core.data.reading.cells import SPARE_ROWS, Cells, check_size
from logit_core.data.reading.layout import ROW_NAMES, find_layout
from logit_core.data.reading.options import ReadOptions
from logit_core.wording import listed


@dataclass(frozen=True, eq=False)
class Grid:
    texts: dict[str, pd.Series]  # indexed by line
    format: str
    decisions: ReadOptions  # the options, with the decisions taken so far
    stored_numbers: dict[str, Bools] = field(default_factory=dict)  # cells that the file holds as numbers, not text
    categories: tuple[str, ...] = ()  # columns that the file declares to be categorical
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def as_typed(self) -> pd.DataFrame:
        return pd.DataFrame({name: column.array for name, column in self.texts.items()}, copy=False)


def grid_of(cells: Cells, format: str, options: ReadOptions, expected: tuple[str, ...]) -> Grid:
    """The table among the rows of a text file or a sheet, each column under a name of its own."""
    layout = find_layout(cells, options, expected)
    check_size(len(layout.body) + SPARE_ROWS, len(layout.names))
    columns: dict[str, pd.Series] = {}
    stored, categories, renamed, given = {}, [], [], set(layout.names)
    for index, name in enumerate(layout.names):
        texts = layout.body.column(index)
        if not name and (texts == "").all():  # neither a name nor values: no column
            continue
        is_index = layout.header and index == 0 and not name and texts.is_unique
        unique = base = name or (ROW_NAMES if is_index else f"Column {len(columns) + 1}")
        copy = 1
        while unique in columns or (unique != name and unique in given):
            copy += 1
            unique = f"{base} ({copy})"
        if copy > 1:
            renamed.append(unique)
        if index in layout.categories:
            categories.append(unique)
        columns[unique], stored[unique] = texts, layout.body.stored_numbers(index)
    notes = list(layout.notes)
    if renamed:
        notes.append(f"Repeated column names are numbered: {listed(renamed)}.")
    decisions = replace(options, header=layout.header, skip_lines=layout.skip_lines)
    return Grid(columns, format, decisions, stored, tuple(categories), notes=tuple(notes))

"""Further header rows that a program writes in a form of its own, and that are therefore never data."""

import re
from dataclasses import dataclass

from logit_core.data.reading.cells import Cells

# Orange's second row gives each column's type, or lists its values. The third gives its role.
_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time|numeric|basket")
_ORANGE_ROLE = re.compile(r"(([cmiw]|class|meta|ignore|weight|\S+=\S+) ?)*")


@dataclass(frozen=True)
class Headings:
    rows: int = 0  # under the row of names
    categories: tuple[int, ...] = ()  # the columns that they declare to be categorical


def declared_headings(cells: Cells, header: int) -> Headings:
    below = [cells.row(row) for row in range(header + 1, min(header + 3, len(cells)))]
    for count, row in enumerate(below, 1):
        if any(text.startswith('{"ImportId":') for text in row):  # the last header row of a Qualtrics export
            return Headings(count)
    if len(below) < 2:
        return Headings()
    types, roles = below
    named = [text for text in types if text and " " not in text]
    if not named or not all(map(_ORANGE_TYPE.fullmatch, named)):
        return Headings()
    categories = tuple(at for at, text in enumerate(types) if text in ("d", "discrete") or " " in text)
    if cells.lines[header + 2] > cells.lines[header + 1] + 1:  # no column has a role, so that row is empty
        return Headings(1, categories)
    # Single letters alone could be two rows of data.
    is_plain = "" in roles or len(roles) < len(types) or max(map(len, roles)) > 1
    return Headings(2, categories) if is_plain and all(map(_ORANGE_ROLE.fullmatch, roles)) else Headings()

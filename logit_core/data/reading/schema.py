"""How a table's cells were written, so that more rows can be read in the same way."""

import json
from dataclasses import dataclass
from typing import Self

from logit_core.data.reading.options import DECIMAL_MARKS, ENCODINGS, MISSING_MARKERS
from logit_core.errors import InputError


@dataclass(frozen=True)
class Schema:
    """What the table's values do not show. Each column's type and levels are those of the table itself.

    The defaults are those of a table that came from no file.
    """

    decimal: str = "."
    other_decimals: tuple[tuple[str, str], ...] = ()  # the columns that have the other mark, each with that mark
    units: tuple[tuple[str, str], ...] = ()  # the columns whose numbers end in a unit, each with its unit
    missing: tuple[str, ...] = MISSING_MARKERS
    merge_spellings: bool = True
    header: bool = True
    encoding: str | None = None

    def decimal_of(self, column: str) -> str:
        return dict(self.other_decimals).get(column, self.decimal)

    def unit_of(self, column: str) -> str:
        return dict(self.units).get(column, "")

    @property
    def text(self) -> str:
        """For links and experiment files: what differs from the defaults, as JSON."""
        changed = {name: own for name, own in vars(self).items() if own != getattr(Schema, name)}
        return json.dumps(changed, ensure_ascii=False, separators=(",", ":")) if changed else ""

    @classmethod
    def from_text(cls, text: str) -> Self:
        try:
            given = cls(**json.loads(text or "{}"))
            schema = cls(
                given.decimal,
                tuple((str(column), mark) for column, mark in given.other_decimals),
                tuple((str(column), str(unit)) for column, unit in given.units),
                tuple(map(str, given.missing)),
                bool(given.merge_spellings),
                bool(given.header),
                given.encoding,
            )
            marks = {schema.decimal, *dict(schema.other_decimals).values()}
            if not marks <= DECIMAL_MARKS.keys() or schema.encoding not in (None, *ENCODINGS):
                raise ValueError(text)
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError("The schema of its table is damaged.") from error
        return schema

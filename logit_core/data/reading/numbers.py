"""Numbers as people write them: either decimal mark, thousands marks, currency and percent signs."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa

from logit_core.arrays import Bools, Floats

# Among numbers these stand for a gap, and say nothing against the column being numeric.
DASHES = ("-", "--", "–", "—", ".", "..", "...")

_CURRENCY = r"^[$€£¥] ?| ?[$€£¥]$"


def _pattern(decimal: str, thousands: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+)"
    return rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)?"


@dataclass(frozen=True, eq=False)
class Readings:
    """Each text read with a decimal point and with a decimal comma; NaN where it cannot be."""

    point: Floats
    comma: Floats

    @classmethod
    def of(cls, texts: pd.Series) -> Self:
        bare = texts if texts.str.isascii().all() else texts.str.normalize("NFKC").str.replace("[−–]", "-", regex=True)
        bare = bare.str.replace(_CURRENCY, "", regex=True)
        negative = bare.str.fullmatch(r"-.*|.*-|\(.*\)").to_numpy(bool)
        bare = bare.str.replace(r"^[+-](.*)$|^(.*)-$|^\((.*)\)$", r"\1\2\3", regex=True).str.replace(
            _CURRENCY, "", regex=True
        )
        scale = np.where(negative, -1, 1) * np.where(bare.str.endswith("%").to_numpy(bool), 100, 1)
        bare = bare.str.replace(" ?%$", "", regex=True)

        def read(decimal: str, thousands: str) -> Floats:
            digits = bare.where(bare.str.fullmatch(_pattern(decimal, thousands)))
            values = plain_numbers(digits.str.replace(f"[{thousands} '’]", "", regex=True).str.replace(",", "."))
            assert values is not None
            return np.where(np.isfinite(values), values / scale, np.nan)

        return cls(read(".", ","), read(",", "."))

    @classmethod
    def of_column(cls, texts: pd.Series, stored: Bools) -> Self:
        """Each distinct text is read once. A cell that is `stored` as a number is the same under either mark."""
        codes, distinct = pd.factorize(texts.fillna(""))
        found = cls.of(pd.Series(distinct))
        point, comma = found.point[codes], found.comma[codes]
        return cls(point, np.where(stored & ~np.isnan(point), point, comma))

    @property
    def is_number(self) -> Bools:
        return ~np.isnan(self.point) | ~np.isnan(self.comma)

    @property
    def ambiguous(self) -> Bools:
        """Such as 1,234 and 1.234."""
        return ~np.isnan(self.point) & ~np.isnan(self.comma) & (self.point != self.comma)

    @property
    def leaning(self) -> int:
        """How many more texts need a decimal point than a decimal comma."""
        return int(np.isnan(self.comma).sum() - np.isnan(self.point).sum())

    def values(self, decimal: str, strict: bool) -> Floats:
        """Unless strict, a text that only the other mark can read is read so."""
        chosen, other = (self.point, self.comma) if decimal == "." else (self.comma, self.point)
        return chosen if strict else np.where(np.isnan(chosen), other, chosen)


def needs_decimal_point(plain_number: str) -> bool:
    return not re.fullmatch(_pattern(",", "."), plain_number.lstrip("+-")) and "." in plain_number


def plain_numbers(texts: pd.Series) -> Floats | None:
    """The texts as numbers if every one is written as a program would, else None."""
    try:
        values: Floats = pa.array(texts).cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return values

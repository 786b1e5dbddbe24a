"""Which cells stand for a missing value."""

import numpy as np
import pandas as pd

from logit_core.arrays import Bools, Floats
from logit_core.data.reading.numbers import Readings

# Excel's #DIV/0!, #NULL! and #NAME? in any language, its #N/A in others, and LibreOffice's Err:502.
_SPREADSHEET_ERROR = r"#[¡¿]?\p{Lu}[\p{Lu}/0_]+[!?]|#(NV|N/[DB]|Н/Д)|Err:\d{3}"


def is_marked(texts: pd.Series, markers: tuple[str, ...]) -> Bools:
    """Empty, a marker or a spreadsheet's error."""
    marked = texts.isin(["", *markers])
    if texts.str.startswith(("#", "Err:")).any():
        marked |= texts.str.fullmatch(_SPREADSHEET_ERROR)
    return marked.to_numpy(bool)


def equals_marker(values: Floats, markers: tuple[str, ...], decimal: str) -> Bools:
    """A marker that is a number matches by value: -99 is also -99.00."""
    numeric = [marker for marker in markers if any(map(str.isdigit, marker))]
    if not numeric:
        return np.zeros(len(values), bool)
    return np.isin(values, Readings.of(pd.Series(numeric, dtype="str")).values(decimal, strict=False))

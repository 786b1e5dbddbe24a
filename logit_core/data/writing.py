"""Tables as CSV files that are safe to open in a spreadsheet."""

import re

import pandas as pd

# A spreadsheet runs a cell that starts so, unless it is just a number. Some also split cells at ; or a tab.
_NUMBER = r"[+-]?[$€£¥]?[\d.,][\d.,'’ \u00a0\u202f]*(?:[eE][+-]?\d+)?[%$€£¥]?"
_FORMULA_START = re.compile(rf"(^|[;\t\r\n])(?!(?:{_NUMBER}|-+|\+)\Z)(?=[\s\"]*[=+\-@＝＋－＠])")


def inert(text: str) -> str:
    """An apostrophe in front keeps a would-be formula as text."""
    return _FORMULA_START.sub(r"\1'", text)


def spreadsheet_safe_csv(frame: pd.DataFrame) -> bytes:
    safe = frame.copy()
    for place, (_, column) in enumerate(frame.items()):
        if not pd.api.types.is_numeric_dtype(column):
            safe.isetitem(place, column.astype(object).map(lambda value: inert(str(value)), na_action="ignore").array)
    # The byte order mark tells Excel that this is UTF-8.
    return safe.to_csv(index=False, header=[inert(str(name)) for name in frame.columns]).encode("utf-8-sig")

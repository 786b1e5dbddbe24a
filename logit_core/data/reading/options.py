"""The decisions that reading a file takes. Each can be overruled."""

from dataclasses import dataclass

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "|": "vertical bars"}
DECIMAL_MARKS = {".": "point", ",": "comma"}
# Not "None", which is often a class, nor "-", which is missing only among numbers.
MISSING_MARKERS = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?")


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a decision to the reader."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    skip_lines: int | None = None  # above the header, or above the data if there is none
    header: bool | None = None
    missing: tuple[str, ...] = MISSING_MARKERS  # besides the empty cell
    drop_extras: bool = True  # units, totals, footnotes and repeated headers
    merge_spellings: bool = True  # labels that differ only in case
    text_columns: tuple[str, ...] = ()  # read as text, even if they hold numbers

"""The decisions that reading a file takes. Each can be overruled."""

from dataclasses import dataclass

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "cp874": "Windows-874 (Thai)",
    "iso8859_2": "ISO 8859-2 (Central European)",
    "koi8_r": "KOI8-R (Cyrillic)",
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850 (Western)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "euc_jp": "EUC-JP (Japanese)",
    "cp949": "Windows-949 (Korean)",
}
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "|": "vertical bars"}
DECIMAL_MARKS = {".": "point", ",": "comma"}
# Not "None", which is often a class, nor "-", which is missing only among numbers.
MISSING_MARKERS = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "?", ".")


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a decision to the reader."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    skip_lines: int | None = None  # above the header, or above the data if there is none
    header: bool | None = None
    missing: tuple[str, ...] = MISSING_MARKERS  # besides empty cells and spreadsheets' errors
    drop_extras: bool = True  # units, totals, footnotes and repeated headers
    merge_spellings: bool = True  # labels that differ only in case
    text_columns: tuple[str, ...] = ()  # read as text, even if they hold numbers

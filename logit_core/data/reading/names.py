"""When two texts are the same name or the same label."""

import re
import unicodedata


def tidy(text: str) -> str:
    """One form for each accent, single spaces, and no invisible characters."""
    return " ".join(re.sub(r"[\x00-\x08\x0e-\x1f\u200b\ufeff]", "", unicodedata.normalize("NFC", text)).split())


def loose_label(text: str) -> str:
    """The same for labels that differ in case, spaces or a final period."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().removesuffix(".")


def loose_name(name: str) -> str:
    """The same for column names that differ in case or spacing."""
    return re.sub(r"^# |[ _]", "", loose_label(name))


def count_names(row: list[str], names: tuple[str, ...]) -> int:
    """How many of the names are in the row."""
    return len(set(map(loose_name, row)) & set(map(loose_name, names)))

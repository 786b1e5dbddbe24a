"""The version of stored settings, and the migrations that keep older links, experiments and lessons whole."""

from collections.abc import Callable, Mapping
from typing import Any

from logit_core.data.reading.options import ReadOptions
from logit_core.data.source import Source
from logit_core.data.stated import stated
from logit_core.errors import InputError
from logit_core.settings.data import Columns
from logit_ui.sharing.version_1_guesses import version_1_guesses

VERSION = 2


def _from_version_1(values: Mapping[str, Any]) -> dict[str, Any]:
    """Version 1 had no "auto": training that it left unstated was by these numbers."""
    training = {"learning_rate": 1.0, "max_steps": 300, "tol": 1e-4}
    if pinned := values.get("pinned"):
        values = {**values, "pinned": tuple((training | dict(pinned)).items())}
    if values.get("dataset") == "upload":
        # Its guesses need the table, which may come much later. `migrated_columns` then makes them.
        # The file gives the table that the link is for only if it is read with the markers of that time.
        markers = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?")
        values = {**values, "guessing": "version_1", "table_options": ReadOptions(missing=markers)}
    return {**training, **values}


def migrated_columns(source: Source, columns: Columns) -> Columns:
    """A choice of columns from version 1, with what it left open guessed as version 1 did."""
    return stated(source, columns, version_1_guesses(source.frame))


# Each takes settings from its version to the next.
_MIGRATIONS: dict[int, Callable[[Mapping[str, Any]], dict[str, Any]]] = {1: _from_version_1}


def check_version(version: object) -> int:
    if str(version) in map(str, range(1, VERSION + 1)):
        return int(str(version))
    if str(version).isdecimal() and str(version).strip("0"):
        raise InputError(f"It was made by a newer Logit Lab (format {str(version)[:9]}). Update the app to open it.")
    raise InputError("It is damaged: its format version is missing or wrong.")


def migrated(values: Mapping[str, Any], version: int) -> dict[str, Any]:
    """Settings that were stored in some version, as today's settings that give the same numbers."""
    for older in range(version, VERSION):
        values = _MIGRATIONS[older](values)
    return dict(values)

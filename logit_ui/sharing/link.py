"""The link format.

An address lists the settings that differ from their defaults, and a bad value in it falls back. A
share link starts with `v`, lists every setting and closes with `end`; it opens whole or not at all.
Defaults are part of the format: see docs/links.md before changing one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from logit_core.data.packing import pack_table, unpack_table
from logit_core.data.reading.options import ReadOptions
from logit_core.data.reading.schema import Schema
from logit_core.data.source import Source, uploaded_source
from logit_core.data.stated import stated
from logit_core.errors import InputError
from logit_core.settings.table import SETTINGS, Settings, parse_settings
from logit_core.wording import quoted
from logit_ui.sharing.versions import VERSION, check_version, migrated, migrated_columns

LONGEST_LINK = 8_000  # proxies often stop there
MOST_CELLS_TO_TRY = 50_000  # a larger table is not packed just to learn that it does not fit

_ALWAYS_IN_ADDRESS = ("dataset", "degree")
_DEFAULT_TEXTS = Settings().as_text()


@dataclass(frozen=True)
class Opened:
    """What a link or an experiment file holds."""

    values: dict[str, Any]
    source: Source | None = None
    notices: tuple[str, ...] = ()


def for_others(current: Settings, with_own_data: bool = False) -> Settings:
    """Without a table or painting that is not in use, nor, unless asked, a painting made from an upload."""
    dataset, own = current.data.dataset, current.own
    private = dataset == "painted" and own.private_painting
    return current.change(
        table_id=own.table_id if dataset == "upload" else "",
        table_options=own.table_options if dataset == "upload" else ReadOptions(),
        painting=own.painting if dataset == "painted" and (with_own_data or not private) else "",
        private_painting=private,
    )


def with_guesses_stated(current: Settings, source: Source | None) -> Settings:
    """With an upload's guessed columns written out, so that better guesses never change what is stored."""
    if source is None or current.data.dataset != "upload":
        return current
    try:
        if current.columns.guessing == "version_1":
            return replace(current, columns=migrated_columns(source, current.columns))
        return replace(current, columns=stated(source, current.columns, source.guesses))
    except InputError:  # they name a column that the table lacks, and the page says so
        return current


def address_of(current: Settings) -> dict[str, str]:
    return _differences(for_others(current).as_text())


def _differences(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in texts.items() if name in _ALWAYS_IN_ADDRESS or text != _DEFAULT_TEXTS[name]}


def share_link(page_url: str, current: Settings, own: Source | None = None, short: bool = False) -> str:
    """With `own`, the user's own data goes into the link. `short` leaves out defaults, for a QR code."""
    texts = for_others(with_guesses_stated(current, own), own is not None).as_text()
    parameters = {"v": str(VERSION), **(_differences(texts) if short else texts)}
    if own is not None and current.data.dataset == "upload":
        if own.frame.size > MOST_CELLS_TO_TRY:
            raise _too_long()
        parameters["table"] = pack_table(own.frame)
        if own.schema.text:
            parameters["schema"] = own.schema.text
    link = f"{page_url}?{_query({**parameters, 'end': '1'})}"
    if len(link) > LONGEST_LINK:
        raise _too_long()
    return link


def _query(parameters: Mapping[str, str]) -> str:
    return urlencode(parameters, safe=",:", errors="replace")


def _too_long() -> InputError:
    return InputError(f"This does not fit in a link of {LONGEST_LINK:,} characters. Save an experiment file instead.")


def open_link(parameters: Mapping[str, str]) -> Opened:
    if "v" not in parameters:
        values, notices = parse_settings(parameters)
        return Opened(values, notices=tuple(notices))
    try:
        version = check_version(parameters["v"])
        if len(_query(parameters)) > LONGEST_LINK:
            raise InputError(f"It is longer than the limit of {LONGEST_LINK:,} characters.")
        if parameters.get("end") != "1":
            raise InputError("It is cut short. Ask for the whole link, which ends in end=1.")
        # Mail and chat programs add parameters of their own.
        texts = {name: text for name, text in parameters.items() if name in SETTINGS}
        return open_stored(texts, parameters.get("table"), version, parameters.get("schema", ""))
    except InputError as error:
        raise InputError(f"This link could not be opened, and nothing was taken from it. {error}") from error


def open_stored(texts: Mapping[str, str], table: str | None, version: int, schema: str = "") -> Opened:
    """Stored settings and data, whole or not at all."""
    values, _ = parse_settings(texts)
    if bad := [name for name in texts if name not in values]:
        accepts = f", which must be {SETTINGS[bad[0]].kind.accepts}" if bad[0] in SETTINGS else ""
        raise InputError(f"It is damaged at the setting {quoted(bad[0])}{accepts}.")
    source = None if table is None else uploaded_source(unpack_table(table), Schema.from_text(schema))
    if source and source.key != values.get("table_id"):
        raise InputError("The data in it is not the data that its settings are for.")
    return Opened(migrated(values, version), source)

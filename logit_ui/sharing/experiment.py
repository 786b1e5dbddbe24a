"""The experiment file: settings and data as versioned JSON."""

import json

from logit_core.data.packing import pack_table
from logit_core.data.source import Source
from logit_core.errors import InputError
from logit_core.settings.table import Settings
from logit_ui.sharing.link import Opened, for_others, open_stored, with_guesses_stated
from logit_ui.sharing.versions import VERSION, check_version

FORMAT = "logit-lab experiment"
MOST_BYTES = 80 * 2**20  # room for the largest table that can be uploaded


def experiment_file(page: str, current: Settings, own: Source | None) -> bytes:
    table = own if current.data.dataset == "upload" else None
    content = {
        "format": FORMAT,
        "version": VERSION,
        "page": page,
        "settings": for_others(with_guesses_stated(current, own), with_own_data=True).as_text(),
        "table": pack_table(table.frame) if table else None,
    }
    if table and table.schema.text:
        content["schema"] = table.schema.text
    return json.dumps(content, indent=1).encode()


def open_experiment(data: bytes) -> tuple[str, Opened]:
    """The page it was saved on, and what it holds."""
    try:
        if len(data) > MOST_BYTES:
            raise InputError(f"It is larger than the limit of {MOST_BYTES // 2**20} MB.")
        match _parsed(data):
            case {"format": str(name), "version": stated, **rest} if name == FORMAT:
                version = check_version(stated)
            case _:
                raise InputError("It is not a Logit Lab experiment file. A table belongs on the Data page.")
        match rest:
            case {"page": str(page), "settings": dict(texts), "table": str() | None as table} if all(
                isinstance(text, str) for text in texts.values()
            ):
                return page, open_stored(texts, table, version, str(rest.get("schema", "")))
            case _:
                raise InputError("It is damaged: a part is missing.")
    except InputError as error:
        raise InputError(f"This file could not be opened, and nothing was changed. {error}") from error


def _parsed(data: bytes) -> object:
    # Its brackets are few. A file of nothing else would take many times its size to parse.
    if data.count(b"[") + data.count(b"{") > 100_000:
        return None
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in data[:100]:
            raise InputError("It is damaged or cut short.") from error
        return None

"""All the groups together, and the flat table of settings by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from logit_core.settings.choosing import Choosing
from logit_core.settings.classroom import Assignment, Lecture
from logit_core.settings.data import Columns, DataSettings, SplitSettings
from logit_core.settings.explaining import Explaining
from logit_core.settings.kinds import Kind
from logit_core.settings.many import Many
from logit_core.settings.model import Form, Penalty, Training
from logit_core.settings.own import DataPage, OwnData
from logit_core.settings.view import View


@dataclass(frozen=True)
class Settings:
    """Grouped by what they affect, so that a change recomputes only what depends on its group."""

    data: DataSettings = field(default_factory=DataSettings)
    own: OwnData = field(default_factory=OwnData)
    columns: Columns = field(default_factory=Columns)
    split: SplitSettings = field(default_factory=SplitSettings)
    form: Form = field(default_factory=Form)
    penalty: Penalty = field(default_factory=Penalty)
    training: Training = field(default_factory=Training)
    view: View = field(default_factory=View)
    data_page: DataPage = field(default_factory=DataPage)
    explaining: Explaining = field(default_factory=Explaining)
    choosing: Choosing = field(default_factory=Choosing)
    many: Many = field(default_factory=Many)
    assignment: Assignment = field(default_factory=Assignment)
    lecture: Lecture = field(default_factory=Lecture)

    def __getitem__(self, name: str) -> Any:
        return getattr(getattr(self, SETTINGS[name].group), name)

    def change(self, **values: Any) -> Self:
        groups: dict[str, Any] = {}
        for name, value in values.items():
            group = SETTINGS[name].group
            groups[group] = replace(groups.get(group, getattr(self, group)), **{name: value})
        return replace(self, **groups)

    def as_text(self) -> dict[str, str]:
        return {name: entry.kind.text(self[name]) for name, entry in SETTINGS.items()}


@dataclass(frozen=True)
class Setting:
    name: str
    group: str
    default: Any
    label: str
    kind: Kind
    help: str


def _table() -> dict[str, Setting]:
    defaults = Settings()
    entries = [
        Setting(entry.name, group.name, entry.default, **entry.metadata)
        for group in fields(defaults)
        for entry in fields(getattr(defaults, group.name))
    ]
    table = {entry.name: entry for entry in entries}
    assert len(table) == len(entries), "two groups use the same name"
    return table


SETTINGS = _table()


def settings_as_text(values: Mapping[str, Any]) -> dict[str, str]:
    return {name: SETTINGS[name].kind.text(value) for name, value in values.items()}


def parse_settings(texts: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The valid values among `texts`, and a notice for each that is not."""
    values, notices = {}, []
    for name, text in texts.items():
        entry = SETTINGS.get(name)
        if entry is None:
            notices.append(f"The link has a setting called “{name[:40]}”, which does not exist. It was ignored.")
            continue
        try:
            values[name] = entry.kind.parse(text)
        except (ValueError, RecursionError):  # the second from deeply nested JSON
            notices.append(f"The link's {name}={text[:40]} was ignored: {name} must be {entry.kind.accepts}.")
    return values, notices

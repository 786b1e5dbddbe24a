"""Lessons, read from TOML files. docs/teaching.md describes the format."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from logit_core.data.bundled import DATA_FOLDER
from logit_core.settings.table import SETTINGS, Settings, parse_settings
from logit_core.wording import quoted
from logit_ui.paths import PAGES
from logit_ui.sharing.versions import check_version, migrated
from logit_ui.state import changed

FOLDER_VARIABLE = "LOGIT_LAB_LESSONS"


@dataclass(frozen=True)
class Step:
    page: str
    values: Mapping[str, Any]
    predict: str
    choices: tuple[str, ...]
    answer: str
    do: str
    explain: str
    checks: tuple[Mapping[str, Any], ...]  # what the tests hold the explanation to
    charts_only: bool  # the page's own row of controls gives its room to the charts
    cover: tuple[str, ...]  # how the titles begin of panels and headline numbers that would give the answer away

    @property
    def settings(self) -> Settings:
        return changed(Settings(), self.values)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    lecture: str
    summary: str
    steps: tuple[Step, ...]


def all_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by name, in the order of their files, and a message for each file that cannot be used."""
    folders = [DATA_FOLDER / "lessons", *map(Path, filter(None, [os.environ.get(FOLDER_VARIABLE)]))]
    lessons, problems = {}, []
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        try:
            lesson = _read(path, path.stat().st_mtime_ns)
            lessons[lesson.name] = lesson
        except KeyError as error:
            problems.append(f"The lesson {quoted(path.name)} was left out: it lacks {quoted(error.args[0])}.")
        except (OSError, ValueError, TypeError, AttributeError) as error:
            problems.append(f"The lesson {quoted(path.name)} was left out: {error}")
    return lessons, problems


@lru_cache(maxsize=256)
def _read(path: Path, changed_at: int) -> Lesson:
    content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    version = check_version(content.get("version", 1))  # the first format's files did not state one
    steps = tuple(_step(step, content.get("settings", {}), version) for step in content["steps"])
    if not steps:
        raise ValueError("it has no steps.")
    # Without the number that orders it, so that links outlast a new order.
    name = path.stem.lstrip("0123456789").lstrip("-_ ") or path.stem
    return Lesson(name, str(content["title"]), str(content["lecture"]), str(content["summary"]), steps)


def _step(step: Mapping[str, Any], common: Mapping[str, Any], version: int) -> Step:
    choices = tuple(map(str, step["choices"]))
    if step["page"] not in PAGES:
        raise ValueError(f"page must be one of {', '.join(PAGES)}.")
    if str(step["answer"]) not in choices:
        raise ValueError(f"the answer {quoted(step['answer'])} is not among its choices.")
    values = migrated(settings_from({**common, **step.get("settings", {})}), version)
    predict, answer, do, explain = (str(step[part]) for part in ("predict", "answer", "do", "explain"))
    checks, charts_only = tuple(step.get("checks", ())), step.get("charts_only", False)
    if not isinstance(charts_only, bool):
        raise ValueError("charts_only must be true or false.")
    cover = step.get("cover", [])
    if not isinstance(cover, list) or not all(isinstance(title, str) and title for title in cover):
        raise ValueError("cover must be a list of titles.")
    return Step(step["page"], values, predict, choices, answer, do, explain, checks, charts_only, tuple(cover))


def settings_from(table: Mapping[str, Any]) -> dict[str, Any]:
    """Settings as a lesson writes them: like a link's, with numbers and booleans left bare."""
    values, _ = parse_settings({name: str(value) for name, value in table.items()})
    for name in table.keys() - values.keys():
        raise ValueError(
            f"{name} must be {SETTINGS[name].kind.accepts}."
            if name in SETTINGS
            else f"there is no setting {quoted(name)}."
        )
    return values

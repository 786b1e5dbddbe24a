"""Settings of a user's own data, and of the page where it is brought in."""

import json
from dataclasses import dataclass
from typing import Any

from logit_core.data.painting import MOST_CLASSES, MOST_POINTS, Painting
from logit_core.data.reading.options import ReadOptions
from logit_core.settings.kinds import Choice, Name, Number, Switch, setting


class PaintingText:
    accepts = f"a painting of up to {MOST_POINTS:,} points, as the Data page writes it"
    samples = ("", "-3,3,-3,3~")

    def parse(self, text: str) -> str:
        Painting.from_text(text)
        return text

    def text(self, value: str) -> str:
        return value


class Overruled:
    """The options for reading a file that differ from the defaults."""

    accepts = "reading options as a JSON object, as the Data page writes it"
    samples = (ReadOptions(), ReadOptions(decimal=",", skip_lines=2, missing=("-99",), drop_extras=False))

    def parse(self, text: str) -> ReadOptions:
        given = json.loads(text or "{}")
        if not isinstance(given, dict) or not all(map(self._is_valid, given, given.values())):
            raise ValueError(text)
        options: dict[str, Any] = {name: tuple(own) if isinstance(own, list) else own for name, own in given.items()}
        return ReadOptions(**options)

    def text(self, value: ReadOptions) -> str:
        changed = {name: own for name, own in vars(value).items() if own != getattr(ReadOptions(), name)}
        return json.dumps(changed, ensure_ascii=False, separators=(",", ":")) if changed else ""

    @staticmethod
    def _is_valid(name: str, value: object) -> bool:
        annotation = ReadOptions.__annotations__.get(name)
        if annotation == tuple[str, ...]:
            return isinstance(value, list) and all(isinstance(part, str) for part in value)
        return annotation is not None and isinstance(value, annotation)


@dataclass(frozen=True)
class OwnData:
    table_id: str = setting("", "Table", Name(), "The fingerprint of the uploaded table that these settings are for.")
    table_options: ReadOptions = setting(  # noqa: RUF009 - `setting` makes a field, and the options are frozen
        ReadOptions(),
        "Reading options",
        Overruled(),
        "How that table's file was read.",
    )
    painting: str = setting("", "Painting", PaintingText(), "The painted points.")
    private_painting: bool = setting(
        False, "Private painting", Switch(), "It began from an uploaded table, so it stays out of the address."
    )


@dataclass(frozen=True)
class DataPage:
    data_view: str = setting(
        "load",
        "View",
        Choice(
            {"load": "Load and split", "examples": "Examples", "paint": "Paint", "edit": "Edit", "predict": "Predict"}
        ),
        "The part of the Data page that is shown.",
    )
    brush: str = setting(
        "1",
        "Brush",
        Choice({str(number): f"Class {number}" for number in range(MOST_CLASSES)} | {"erase": "Eraser"}),
        "A click drops one training point, and a drag scatters many.",
    )
    brush_width: float = setting(0.06, "Brush width", Number(0, 0.2, 0.01), "As a share of the plane.")

"""Settings of a user's own data, and of the page where it is brought in."""

from dataclasses import dataclass

from logit_core.data.painting import MOST_CLASSES, MOST_POINTS, Painting
from logit_core.settings.kinds import Choice, Name, Number, Switch, setting


class PaintingText:
    accepts = f"a painting of up to {MOST_POINTS:,} points, as the Data page writes it"
    samples = ("", "-3,3,-3,3~")

    def parse(self, text: str) -> str:
        Painting.from_text(text)
        return text

    def text(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class OwnData:
    table_id: str = setting("", "Table", Name(), "The fingerprint of the uploaded table that these settings are for.")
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

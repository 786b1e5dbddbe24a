"""One sentence that reads a result aloud, from the numbers on screen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Advice:
    """A button beside a sentence, which adopts the settings that the sentence recommends."""

    label: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Reading:
    verdict: str  # a word or two, shown first
    text: str
    tone: str  # "good", "neutral", "warning" or "bad"
    advice: Advice | None = None


# Stands in until a later part of the page brings the sentence. The one from before the change is dimmed meanwhile.
PENDING = Reading("", "", "pending")

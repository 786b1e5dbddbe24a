"""Kinds of setting whose values have parts: a place, the runs of a race, a pinned model."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from logit_core.settings.kinds import Kind, Matrix
from logit_core.settings.model import Form, Penalty, Training
from logit_core.settings.view import View

MOST_RACERS = 6

# What a pin remembers: everything that decides a model, and nothing about the data.
MODEL_KINDS: dict[str, Kind] = {
    entry.name: entry.metadata["kind"]
    for group in (Form, Penalty, Training, View)
    for entry in fields(group)
    if group is not View or entry.name in ("threshold", "step")
}


@dataclass(frozen=True)
class Vector:
    """A few numbers. None at all leaves the choice to the app."""

    fewest: int
    most: int
    largest: float = 1e15

    @property
    def accepts(self) -> str:
        count = " or ".join(map(str, range(self.fewest, self.most + 1)))
        return f"{count} numbers of size up to {self.largest:g}, with commas between them"

    @property
    def samples(self) -> tuple[tuple[float, ...], ...]:
        return (), (0.0,) * self.fewest, (1.0, -0.5, 2.25)[: self.most]

    def parse(self, text: str) -> tuple[float, ...]:
        if not text:
            return ()
        (numbers,) = Matrix(self.most, self.largest).parse(text)
        if len(numbers) < self.fewest:
            raise ValueError(text)
        return numbers

    def text(self, value: tuple[float, ...]) -> str:
        return Matrix().text((value,))


class Racer(NamedTuple):
    """Its fields are settings of `Training`."""

    optimizer: str
    learning_rate: float | str
    batch_size: int | str = "all"
    schedule: str = "constant"


class Racers:
    accepts = f"1 to {MOST_RACERS} runs written as optimizer:learning_rate:batch_size:schedule, with commas between"
    samples = (
        (Racer("newton", 1.0),),
        (Racer("gd", 1e6), Racer("sgd", 0.5, 1, "sqrt"), Racer("adam", 0.1, "auto")),
    )

    def parse(self, text: str) -> tuple[Racer, ...]:
        runs = text.split(",")
        if len(runs) > MOST_RACERS:
            raise ValueError(text)
        parts = (zip(Racer._fields, run.split(":"), strict=True) for run in runs)
        return tuple(Racer(*(MODEL_KINDS[name].parse(part) for name, part in run)) for run in parts)

    def text(self, value: tuple[Racer, ...]) -> str:
        return ",".join(":".join(MODEL_KINDS[n].text(part) for n, part in run._asdict().items()) for run in value)


class Pin:
    """A model, as pairs of a setting and its value. Settings left out have their defaults."""

    accepts = "settings of a model written as name:value, with semicolons between them"
    samples = ((), (("degree", 1),), (("penalty", "l1"), ("alpha", 0.05), ("threshold", 0.3), ("step", 4)))

    def parse(self, text: str) -> tuple[tuple[str, Any], ...]:
        texts = dict(pair.split(":") for pair in text.split(";")) if text else {}
        if not texts.keys() <= MODEL_KINDS.keys():
            raise ValueError(text)
        return tuple((name, MODEL_KINDS[name].parse(part)) for name, part in texts.items())

    def text(self, value: tuple[tuple[str, Any], ...]) -> str:
        return ";".join(f"{name}:{MODEL_KINDS[name].text(part)}" for name, part in value)

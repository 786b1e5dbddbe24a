"""Kinds of setting. Each reads its values from link text, writes them back, and says what it accepts."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from logit_core.limits import MAX_COLUMNS

Value = TypeVar("Value")


class Kind(Protocol):
    @property
    def accepts(self) -> str: ...

    def parse(self, text: str) -> Any:
        """The value that `text` stands for, or ValueError."""

    def text(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Number:
    """A number in a range, moved in even steps or along `stops`. Any number in the range is valid."""

    low: float
    high: float
    step: float = 1
    stops: tuple[float, ...] = ()
    whole: bool = False
    words: Mapping[str, str] = field(default_factory=dict)  # values that are not numbers, with their labels

    @property
    def accepts(self) -> str:
        numbers = f"a {'whole ' * self.whole}number from {self.low:,.10g} to {self.high:,.10g}"
        return " or ".join([numbers, *self.words])

    def parse(self, text: str) -> float | str:
        if text in self.words:
            return text
        value = float(text)
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise ValueError(text)
        return int(value) if self.whole else value

    def text(self, value: float | str) -> str:
        return str(value).removesuffix(".0")


def whole(low: int, high: int, stops: tuple[int, ...] = (), **words: str) -> Number:
    return Number(low, high, stops=stops, whole=True, words=words)


def with_auto(stops: Sequence[float], auto: float) -> list[float | str]:
    """Rising stops, with "auto" at the place of the number that it stands for."""
    return [*(stop for stop in stops if stop <= auto), "auto", *(stop for stop in stops if stop > auto)]


def log_stops(low: float, high: float, mantissas: tuple[float, ...] = (1, 1.5, 2, 3, 5, 7)) -> tuple[float, ...]:
    """Round numbers about evenly spaced on a log scale."""
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    values = (float(f"{mantissa}e{decade}") for decade in decades for mantissa in mantissas)
    return tuple(value for value in values if low <= value <= high)


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]  # by the stable name that links carry

    @property
    def accepts(self) -> str:
        return "one of " + ", ".join(self.labels)

    def parse(self, text: str) -> str:
        if text not in self.labels:
            raise ValueError(text)
        return text

    def text(self, value: str) -> str:
        return value


def choice_of(table: Mapping[str, Any], **more: str) -> Choice:
    """A choice among the entries of a table, each of which has a `label`."""
    return Choice({name: entry.label for name, entry in table.items()} | more)


class Switch:
    accepts = "true or false"

    def parse(self, text: str) -> bool:
        if text.lower() not in ("true", "false", "1", "0"):
            raise ValueError(text)
        return text.lower() in ("true", "1")

    def text(self, value: bool) -> str:
        return str(value).lower()


class Name:
    """A name from the data, such as a column's. Empty leaves the choice to the app."""

    accepts = "a name from the data"

    def parse(self, text: str) -> str:
        return text

    def text(self, value: str) -> str:
        return value


class Names:
    """Several names from the data. None leaves the choice to the app."""

    accepts = "names as a JSON list of strings, or auto"

    def parse(self, text: str) -> tuple[str, ...] | None:
        if text == "auto":
            return None
        names = json.loads(text)
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise ValueError(text)
        return tuple(dict.fromkeys(names))

    def text(self, value: tuple[str, ...] | None) -> str:
        return "auto" if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class ColumnNumbers:
    """Columns by their places in the table, from 1. Hundreds of them fit in a link, as their names would not."""

    accepts = "column numbers and ranges such as 1-3,7, or auto"
    samples = (None, (), (2, 3, 4, 1))

    def parse(self, text: str) -> tuple[int, ...] | None:
        if text == "auto":
            return None
        numbers: list[int] = []
        for part in text.split(",") if text else ():
            first, dash, last = part.partition("-")
            low, high = int(first), int(last if dash else first)
            if not 1 <= low <= high <= MAX_COLUMNS or len(numbers) >= MAX_COLUMNS:
                raise ValueError(text)
            numbers += range(low, high + 1)
        return tuple(dict.fromkeys(numbers))

    def text(self, value: tuple[int, ...] | None) -> str:
        if value is None:
            return "auto"
        runs: list[list[int]] = []
        for number in value:
            if runs and number == runs[-1][-1] + 1:
                runs[-1].append(number)
            else:
                runs.append([number])
        return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


@dataclass(frozen=True)
class Matrix:
    """Rows of numbers, all of one length. Empty stands for none."""

    most: int = 2_000
    largest: float = 1e6

    @property
    def accepts(self) -> str:
        return f"up to {self.most:,} numbers, with commas between them and _ between rows"

    def parse(self, text: str) -> tuple[tuple[float, ...], ...]:
        rows = tuple(tuple(map(float, row.split(","))) for row in text.split("_")) if text else ()
        numbers = [number for row in rows for number in row]
        ragged = len({len(row) for row in rows}) > 1
        if ragged or len(numbers) > self.most or not all(abs(number) <= self.largest for number in numbers):
            raise ValueError(text)
        return rows

    def text(self, value: tuple[tuple[float, ...], ...]) -> str:
        return "_".join(",".join(str(float(number)).removesuffix(".0") for number in row) for row in value)


def setting(default: Value, label: str, kind: Kind, help: str) -> Value:
    """A field of a group of settings."""
    return field(default=default, metadata={"label": label, "kind": kind, "help": help})

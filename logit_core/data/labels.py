"""Several targets for each row."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Ints
from logit_core.data.guesses import Guesses
from logit_core.data.source import Source, label_codes, names_at
from logit_core.data.split import Split
from logit_core.errors import InputError
from logit_core.limits import MAX_CLASSES
from logit_core.settings.data import Columns
from logit_core.wording import counted, listed, quoted

MAX_LABELS = 20
_PRESENT = {"1", "yes", "y", "true"}  # levels for which the label's name alone says enough


@dataclass(frozen=True, eq=False)
class Labeled:
    key: Hashable
    split: Split  # without the rows that lack a label
    Y: Ints  # (labels, rows of the data set); of two levels, 1 means that the row has the label
    names: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...]

    @property
    def private(self) -> bool:
        return self.split.private

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.levels))

    def set_name(self, values: Ints) -> str:
        parts = (
            name * value if len(levels) == 2 and levels[1].lower() in _PRESENT else f"{name} = {levels[value]}"
            for name, levels, value in zip(self.names, self.levels, values.tolist(), strict=True)
        )
        return " + ".join(filter(None, parts)) or "none"


def label_names(source: Source, columns: Columns, guesses: Guesses) -> tuple[str, ...]:
    """As chosen; or else the table's own; or else, for an upload, a guess."""
    if columns.labels is not None:
        return columns.labels
    if columns.guessed_labels is not None:
        return names_at(source, columns.guessed_labels)
    return source.usual.labels or (guesses.labels if source.private else ())


def reversed_labels(source: Source, columns: Columns, names: tuple[str, ...], guesses: Guesses) -> tuple[str, ...]:
    """The labels whose first sorted value is the positive one, or whose only value is a negative one."""
    if columns.reversed_labels is not None:
        return names_at(source, columns.reversed_labels)

    def is_reversed(name: str) -> bool:
        values = label_codes(source.frame[name])[1]
        first, second = values if len(values) == 2 else ("0", *values)
        return guesses.positive(first, second) == first

    return tuple(name for name in names if source.profiles[name].distinct in (1, 2) and is_reversed(name))


def labeled(
    source: Source, split: Split, names: tuple[str, ...], many_levels: bool = False, columns: Columns | None = None
) -> Labeled:
    """The named columns as labels of the split's rows. One that cannot be a label is left out, with a note.

    `columns` may say which labels are reversed.
    """
    if len(names) > MAX_LABELS:
        raise InputError(f"That is {len(names):,} label columns, and the limit is {MAX_LABELS}. Choose fewer.")
    refusals = {name: why for name in names if (why := _refusal(source, name, many_levels))}
    notes = [f"{quoted(name)} is refused: {why}." for name, why in refusals.items()]
    names = tuple(name for name in names if name not in refusals)
    if not names:
        raise InputError(" ".join(notes))
    reverse = reversed_labels(source, columns or Columns(), names, source.guesses)
    codes, levels = zip(*(_column(source, name, name in reverse) for name in names), strict=True)
    Y = np.array(codes)[:, source.frame[split.dataset.target_name].notna()]
    complete, key = Y.min(axis=0) >= 0, (split.key, names, reverse)
    if not complete.all():
        notes.append(f"{counted(int((~complete).sum()), 'row')} with a missing label left out.")
        train, validation = (rows[complete[rows]] for rows in (split.train, split.validation))
        if not (len(train) and len(validation)):
            raise InputError("Too few rows have a value for every label. Choose fewer label columns.")
        split = replace(split, key=key, train=train, validation=validation)
    if constant := [name for name, y in zip(names, Y[:, split.train], strict=True) if np.ptp(y) == 0]:
        notes.append(f"Constant on the training rows, so always predicted the same: {listed(constant)}.")
    return Labeled(key, split, Y, names, levels, tuple(notes))


def _refusal(source: Source, name: str, many_levels: bool) -> str:
    profile = source.profiles[name]
    if not profile.distinct:
        return "it is empty"
    if profile.distinct > 2 and not profile.can_be_target:
        return f"it is continuous, or has over {MAX_CLASSES} values"
    return f"it has {profile.distinct} levels, and a label has two" * (profile.distinct > 2 and not many_levels)


def _column(source: Source, name: str, is_reversed: bool) -> tuple[Ints, tuple[str, ...]]:
    codes, levels = label_codes(source.frame[name])
    if len(levels) == 1:
        return np.where(codes < 0, codes, not is_reversed), ("no", "yes")
    if len(levels) == 2 and is_reversed:
        return np.where(codes < 0, codes, 1 - codes), levels[::-1]
    return codes, levels

"""A choice of columns with every guess written out, as links and files store it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from logit_core.data.guesses import Guesses
from logit_core.data.labels import label_names, reversed_labels
from logit_core.data.source import Source, label_codes, names_at, resolve
from logit_core.settings.data import Columns

LONGEST_NAMES = 400  # bytes of feature names in a link, where escaping can triple them


def stated(source: Source, columns: Columns, guesses: Guesses) -> Columns:
    """`columns` with nothing left to guess, so that they give the same models under any later rules."""
    resolved = resolve(source, columns, guesses)
    positive = columns.positive
    if source.profiles[resolved.target].distinct == 2:
        classes = label_codes(source.frame[resolved.target])[1]
        positive = positive if positive in classes else guesses.positive(*classes)

    labels, features = label_names(source, columns, guesses), resolved.features or ()
    if labels and resolved.target not in labels:
        # The Multi-label page predicts the labels, so there the target may be one more feature.
        there = resolve(source, replace(columns, labels=labels, target=""), guesses).features or ()
        if resolved.target in there:
            given = columns.features or names_at(source, columns.feature_numbers or ()) or source.profiles
            used = {*features, resolved.target}
            features = tuple(name for name in given if name in used)
    return replace(
        columns,
        target=resolved.target,
        positive=positive,
        grouped=resolved.grouped,
        guessed_labels=_numbers_of(source, labels) if columns.labels is None else columns.guessed_labels,
        reversed_labels=_numbers_of(source, reversed_labels(source, columns, labels, guesses)),
        guessing="current",
        **feature_settings(source, features),
    )


def feature_settings(source: Source, features: Sequence[str]) -> dict[str, Any]:
    """The settings that choose these features: by name, or by number if the names would crowd a link."""
    if len('","'.join(features).encode(errors="replace")) <= LONGEST_NAMES:
        return {"features": tuple(features), "feature_numbers": None}
    return {"features": None, "feature_numbers": _numbers_of(source, features)}


def _numbers_of(source: Source, names: Sequence[str]) -> tuple[int, ...]:
    numbers = {name: number for number, name in enumerate(source.profiles, 1)}
    return tuple(numbers[name] for name in names)

"""From a table and a choice of columns to rows that a model can take."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from propcache.api import cached_property

from logit_core.arrays import Floats, Ints
from logit_core.data.bundled import BUNDLED
from logit_core.data.dataset import Dataset
from logit_core.data.guesses import Guesses, guess_positive, guesses_for
from logit_core.data.packing import fingerprint
from logit_core.data.profile import FEWEST_IN_LEVEL, Profile, profile_columns
from logit_core.data.reading.schema import Schema
from logit_core.data.regions import regions_table
from logit_core.errors import InputError
from logit_core.limits import MAX_CLASSES, check_model_size
from logit_core.settings.data import Columns, DataSettings
from logit_core.wording import counted, listed, quoted

FEWEST_IN_STRATUM = 5
MAX_COMMON_LEVELS = 30  # of a column whose rare levels are grouped
RARE_LEVELS = "(rare levels)"


@dataclass(frozen=True, eq=False)
class Source:
    """A table, with what is known about how to use it."""

    key: Hashable
    frame: pd.DataFrame
    usual: Columns = field(default_factory=Columns)
    usual_axes: tuple[str, ...] = ()
    private: bool = False
    schema: Schema = field(default_factory=Schema)
    reread: Callable[[], pd.DataFrame] | None = None  # gives the cells of the table's file, which are not kept
    profiles: dict[str, Profile] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "profiles", profile_columns(self.frame))

    @cached_property
    def guesses(self) -> Guesses:
        return guesses_for(self.profiles, len(self.frame))

    def as_typed(self) -> pd.DataFrame:
        """The table for a download: with the user's own cells, where it came from a file."""
        return self.reread() if self.reread else self.frame


@cache
def bundled_source(name: str) -> Source:
    entry = BUNDLED[name]
    frame = entry.load()
    features = entry.features or tuple(frame.columns.drop(list(entry.labels or [entry.target])))
    return Source(name, frame, Columns(target=entry.target, features=features, labels=entry.labels), entry.axes)


def regions_source(data: DataSettings, dependence: str, count: int) -> Source:
    recipe = data.rows, data.noise, data.label_noise, data.seed, dependence, count
    frame = regions_table(*recipe)
    usual = Columns(features=tuple(frame.columns[:2]), labels=tuple(frame.columns[2:]))
    return Source(("regions", *recipe), frame, usual)


def uploaded_source(
    frame: pd.DataFrame, schema: Schema | None = None, reread: Callable[[], pd.DataFrame] | None = None
) -> Source:
    return Source(fingerprint(frame), frame, private=True, schema=schema or Schema(), reread=reread)


def source_of(data: Dataset) -> Source:
    """Simulated or painted data as a table."""
    frame = pd.DataFrame(data.X, columns=list(data.feature_names)).assign(**{data.target_name: data.y})
    return Source(data.key, frame, Columns(data.target_name, features=data.feature_names), private=data.private)


def resolve(source: Source, columns: Columns, guesses: Guesses | None = None) -> Columns:
    """`columns` with the target and the features named. What is open is guessed, by default by today's rules."""
    lists = columns.features, columns.categorical, columns.labels, columns.grouped
    named = [columns.target, *(name for names in lists for name in names or ())]
    if unknown := [name for name in named if name and name not in source.profiles]:
        raise InputError(f"This table has no column called {listed(unknown)}.")
    labels = source.usual.labels if columns.labels is None else columns.labels
    first_label = next((name for name in labels or () if source.profiles[name].can_be_target), "")
    target = columns.target or first_label or source.usual.target or (guesses or source.guesses).target
    targets = {target, *(labels or ())}
    features, grouped = columns.features, columns.grouped
    if features is None:
        features = (
            source.usual.features if columns.feature_numbers is None else names_at(source, columns.feature_numbers)
        )
    if features is None:
        left_out = (guesses or source.guesses).left_out
        others = {name: profile for name, profile in source.profiles.items() if name not in targets}
        sensible = tuple(name for name in others if name not in left_out)
        features = sensible or tuple(name for name, own in others.items() if own.numeric and own.distinct > 1)
        if not features:  # a refused table would never get the offer to group its levels
            features = grouped = tuple(name for name, own in others.items() if own.has_rare_levels)
    return replace(
        columns,
        target=target,
        features=tuple(name for name in features if name not in targets),
        feature_numbers=None,
        categorical=columns.categorical or (),
        labels=labels,
        grouped=grouped,
    )


def names_at(source: Source, numbers: Iterable[int]) -> tuple[str, ...]:
    """The columns at these places, counted from 1."""
    names = list(source.profiles)
    return tuple(names[number - 1] for number in numbers if number <= len(names))


@dataclass(frozen=True)
class Encoding:
    """How columns become features. A category gets a 0/1 feature for each level but its first."""

    levels: dict[str, tuple[str, ...] | None]  # by column; None for a number
    # By grouped column, the levels that together are its first level. Unseen ones join them.
    rare: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        groups = (
            [name] if levels is None else [f"{name} = {level}" for level in levels[1:]]
            for name, levels in self.levels.items()
        )
        return tuple(name for group in groups for name in group)

    def apply(self, frame: pd.DataFrame) -> Floats:
        """Missing values, and unseen levels of a column that is not grouped, come out as NaN."""
        columns: list[Floats] = []
        for name, levels in self.levels.items():
            if levels is None:
                columns.append(frame[name].to_numpy(float, na_value=np.nan))
                continue
            codes, found = label_codes(frame[name])
            places = np.array([*self._level_numbers(name, found), -1])[codes]
            columns += [np.where(places < 0, np.nan, places == place) for place in range(1, len(levels))]
        return np.array(columns).T

    def unseen(self, column: pd.Series) -> list[str]:
        found = label_codes(column)[1]
        places = self._level_numbers(str(column.name), found)
        return [label for label, place in zip(found, places, strict=True) if place < 0]

    def _level_numbers(self, name: str, labels: tuple[str, ...]) -> list[int]:
        levels = self.levels[name] or ()
        if name not in self.rare:
            return _places(labels, levels)
        return [place if 0 < place < len(levels) else 0 for place in _places(labels, levels + self.rare[name])]


def _places(labels: tuple[str, ...], levels: tuple[str, ...]) -> list[int]:
    """Where each label is among the levels, by its own spelling or else in any case; −1 if nowhere."""
    known = {level.casefold(): at for at, level in enumerate(levels)} | {level: at for at, level in enumerate(levels)}
    return [known.get(label, known.get(label.casefold(), -1)) for label in labels]


def label_codes(column: pd.Series) -> tuple[Ints, tuple[str, ...]]:
    """Each row's number among the sorted values, −1 where missing, and the values as text."""
    codes, values = pd.factorize(column, sort=True)
    return codes, tuple(map(_label, values))


def _label(value: Any) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def encoding_of(source: Source, columns: Columns) -> Encoding:
    columns = resolve(source, columns)
    features = columns.features or ()
    levels: dict[str, tuple[str, ...] | None] = dict.fromkeys(features)
    rare = {}
    for name in features:
        if name in (columns.grouped or ()):
            common, rare[name] = _common_and_rare(source.frame[name])
            levels[name] = (RARE_LEVELS, *common) if rare[name] else common
        elif not source.profiles[name].numeric or name in (columns.categorical or ()):
            levels[name] = label_codes(source.frame[name])[1]
    width = sum(1 if own is None else len(own) - 1 for own in levels.values())
    check_model_size(len(source.frame), width)
    if width < 1:
        raise InputError(
            f"There is no feature to predict {quoted(columns.target)} from. Choose at least one that varies."
        )
    return Encoding(levels, {name: own for name, own in rare.items() if own})


def _common_and_rare(column: pd.Series) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A column's levels in two groups, each sorted. The target plays no part in this."""
    codes, labels = label_codes(column)
    counts = np.bincount(codes[codes >= 0], minlength=len(labels))
    commonest = np.argsort(-counts, kind="stable")[:MAX_COMMON_LEVELS]
    common = {labels[code] for code in commonest if counts[code] >= FEWEST_IN_LEVEL}
    return tuple(label for label in labels if label in common), tuple(label for label in labels if label not in common)


def dataset_of(source: Source, columns: Columns) -> Dataset:
    columns = resolve(source, columns)
    y, class_names = classes_of(source, columns)
    encoding = encoding_of(source, columns)
    X = encoding.apply(source.frame)
    strata = _strata(source, columns.labels)[y >= 0] if columns.labels and columns.target in columns.labels else None
    notes, table_rows = [], None
    if unlabeled := int((y < 0).sum()):
        notes.append(f"{counted(unlabeled, 'row')} with no {quoted(columns.target)} left out.")
        table_rows = np.flatnonzero(y >= 0)
        X, y = X[table_rows], y[table_rows]
    gaps = np.isnan(X)
    if incomplete := int(gaps.any(axis=1).sum()):
        notes.append(f"{counted(incomplete, 'row')} with missing values, filled with the training rows' mean.")
    indicators = tuple(((X == 0) | (X == 1) | gaps).all(axis=0).tolist())
    key = source.key, columns
    return Dataset(
        key,
        X,
        y,
        encoding.names,
        class_names,
        indicators,
        columns.target,
        source.usual_axes,
        tuple(notes),
        source.private,
        strata=strata,
        table_rows=table_rows,
    )


def _strata(source: Source, labels: tuple[str, ...]) -> Ints:
    """Each row's label set, the rare ones pooled. A split by these is the same whichever label is the target."""
    sets = source.frame.groupby(list(labels), dropna=False).ngroup().to_numpy()
    return np.where(np.bincount(sets)[sets] < FEWEST_IN_STRATUM, 0, sets + 1)


def classes_of(source: Source, columns: Columns) -> tuple[Ints, tuple[str, ...]]:
    profile, target = source.profiles[columns.target], quoted(columns.target)
    if profile.distinct < 2:
        holds = "only one class" if profile.distinct else "no values"
        raise InputError(f"The target {target} holds {holds}. A classifier needs two classes or more.")
    if not profile.can_be_target:
        if profile.numeric and not profile.whole:
            raise InputError(
                f"The target {target} is a continuous number. Logistic regression predicts classes: "
                "choose a column of classes, or group the values first."
            )
        raise InputError(
            f"The target {target} has {profile.distinct:,} different values, and the limit is {MAX_CLASSES} classes. "
            "Choose a column of classes, or merge some."
        )
    y, names = label_codes(source.frame[columns.target])
    if len(names) == 2 and (columns.positive if columns.positive in names else guess_positive(*names)) == names[0]:
        return np.where(y < 0, y, 1 - y), names[::-1]
    return y, names

"""Training, validation and test rows, and the folds of a cross-validation."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from propcache.api import cached_property
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split

from logit_core.arrays import Floats, Ints
from logit_core.data.dataset import TEST, TRAINING, VALIDATION, Dataset
from logit_core.data.sampling import is_rare, sample_rows
from logit_core.errors import InputError
from logit_core.settings.data import SplitSettings
from logit_core.wording import counted, quoted

Fold = tuple[Ints, Ints]  # training rows, held-out rows

FEWEST_ROWS = 4


@dataclass(frozen=True, eq=False)
class Split:
    key: Hashable
    dataset: Dataset
    train: Ints
    validation: Ints
    test: Ints  # for the final score alone
    seed: int
    stratify: bool
    notes: tuple[str, ...]
    weights: Floats | None = None  # in a sample, how many rows each row of the data set stands for
    sample_note: str = ""

    @property
    def private(self) -> bool:
        return self.dataset.private

    @property
    def development(self) -> Ints:
        """Training and validation rows: what cross-validation and the final refit may use."""
        return np.concatenate([self.train, self.validation])

    @property
    def parts(self) -> Ints:
        """Each row's part: TRAINING, VALIDATION or TEST."""
        parts = np.full(len(self.dataset.y), TRAINING)
        parts[self.validation], parts[self.test] = VALIDATION, TEST
        return parts

    @property
    def counts(self) -> Ints:
        """Rows by part and class."""
        classes = self.dataset.classes
        return np.bincount(self.parts * classes + self.dataset.y, minlength=3 * classes).reshape(3, classes)

    @cached_property
    def rare_class(self) -> int | None:
        """The rarest class of the training rows, if it is rare and has a validation row to be found."""
        y, classes = self.dataset.y, self.dataset.classes
        counts = np.bincount(y[self.train], self.weights_of(self.train), classes)
        rare = np.flatnonzero(is_rare(counts) & (np.bincount(y[self.validation], minlength=classes) > 0))
        return int(rare[counts[rare].argmin()]) if len(rare) else None

    def weights_of(self, rows: Ints) -> Floats | None:
        """None where each of these rows counts once."""
        return None if self.weights is None or (self.weights[rows] == 1).all() else self.weights[rows]

    def sampled(self, most: int, *, validation_too: bool = False, strata: Ints | None = None) -> Self:
        """With at most so many training rows, stratified by class or by `strata`. The test rows stay as they are."""
        if len(self.train) <= most and (len(self.validation) <= most or not validation_too):
            return self
        groups = self.dataset.y if strata is None else strata
        weights, notes = np.ones(len(groups)), []

        def sample_of(rows: Ints, most: int, verb: str, noun: str) -> Ints:
            sample = sample_rows(groups[rows], most, self.seed, self.weights_of(rows))
            weights[rows[sample.rows]] = 1 if sample.weights is None else sample.weights
            notes.append(sample.note(verb, noun))
            return rows[sample.rows]

        return replace(
            self,
            key=(self.key, "sample", most, validation_too),
            train=sample_of(self.train, most, "Fitted on", "training rows"),
            validation=sample_of(
                self.validation, most if validation_too else len(groups), "Scored on", "validation rows"
            ),
            weights=weights,
            sample_note=" ".join(filter(None, notes)),
        )


def brings_own_split(dataset: Dataset) -> bool:
    """Whether its rows come with parts, and those parts can be used."""
    parts = dataset.parts
    return parts is not None and len(set(parts)) == 3 and set(dataset.y[parts == TRAINING]) == set(dataset.y)


def split_rows(dataset: Dataset, settings: SplitSettings, seed: int) -> Split:
    y, rows = dataset.y, len(dataset.y)
    if rows < FEWEST_ROWS:
        raise InputError(
            f"{counted(rows, 'row')} cannot be split for training and scoring. Use at least {FEWEST_ROWS}."
        )
    counts = np.bincount(y, minlength=dataset.classes)

    groups = y if dataset.strata is None else dataset.strata

    def part_off(among: Ints, size: int) -> tuple[Ints, Ints]:
        # A class's only row cannot be shared out, so it stays for training.
        alone = (np.bincount(groups[among])[groups[among]] == 1) & settings.stratify
        pool = among[~alone]
        if size >= len(pool):
            return among[:-1], among[-1:]
        room = min(size, len(pool) - size) >= len(np.unique(groups[pool]))
        strata = groups[pool] if settings.stratify and room else None
        kept, taken = train_test_split(pool, test_size=size, random_state=seed, stratify=strata)
        return np.concatenate([kept, among[alone]]), taken

    train: Ints
    validation: Ints
    test: Ints
    if brings_own_split(dataset):
        train, validation, test = (np.flatnonzero(dataset.parts == part) for part in (TRAINING, VALIDATION, TEST))
    else:
        development, test = part_off(np.arange(rows), math.ceil(round(settings.test_share * rows, 6)))
        train, validation = part_off(development, max(1, round(settings.validation_share * rows)))
    trained = np.bincount(y[train], minlength=dataset.classes)
    if np.count_nonzero(trained) < 2:
        raise InputError("The training rows hold only one class. Use more rows, a more even balance, or stratify.")
    notes = tuple(
        f"Class {quoted(name)} has {counted(count, 'row')}, {seen or 'none'} of them for training: too few to learn it."
        for name, count, seen in zip(dataset.class_names, counts, trained, strict=True)
        if seen < 2
    )
    return Split((dataset.key, settings, seed), dataset, train, validation, test, seed, settings.stratify, notes)


def make_folds(y: Ints, count: int, seed: int, stratify: bool = True) -> list[Fold]:
    """Shuffled folds, as scikit-learn makes them wherever every class has a row for each fold."""
    if count > len(y):
        raise InputError(f"{counted(len(y), 'row')} cannot make {count} folds. Use fewer folds or more rows.")
    counts = np.bincount(y)
    splitter = StratifiedKFold if stratify else KFold
    if stratify and counts[counts > 0].min() < count:
        # Dealt out class by class, so that a rare class's rows still land in different folds.
        shuffled = np.random.default_rng(seed).permutation(len(y))
        fold_of = np.empty(len(y), int)
        fold_of[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % count
        return [(np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)) for fold in range(count)]
    return list(splitter(count, shuffle=True, random_state=seed).split(y, y))

"""Columns that alone give the target away, as one does that was filled in after the outcome was known."""

import math

import numpy as np
import pandas as pd

from logit_core.arrays import Ints
from logit_core.data.source import Source, resolve
from logit_core.data.split import Split
from logit_core.limits import MAX_CLASSES
from logit_core.settings.data import Columns

MAX_ROWS = 2_000  # of the training rows, and of the validation rows
MAX_MIXING = 0.04  # that of a column which gets about 99% of two even classes right
MAX_CHANCE = 1e-3  # that some column of noise would do as well


def leaking_columns(source: Source, columns: Columns, split: Split) -> tuple[str, ...]:
    """The features that each tell the class of nearly every row. The test rows are not looked at."""
    features, data = resolve(source, columns).features or (), split.dataset
    sample = split.sampled(MAX_ROWS, validation_too=True)
    # Shuffled, or a table sorted by class would make equal values look well ordered.
    rows = np.random.default_rng(0).permutation(np.concatenate([sample.train, sample.validation]))
    y = data.y[rows]
    orders = math.comb(len(y), int(np.bincount(y).max()))
    if orders < 2 * len(features) / MAX_CHANCE:
        return ()
    table = source.frame[list(features)].iloc[data.row_numbers(rows) - 1]
    return tuple(name for name in features if _mixing(table[name], y) <= MAX_MIXING)


def _mixing(column: pd.Series, y: Ints) -> float:
    """How often neighbors in the column's order differ in class: 0 if never, and 1 if as often as by chance."""
    codes, values = pd.factorize(column, sort=True)  # missing values are one more level, which can leak too
    order = np.argsort(codes, kind="stable")
    differs, is_tie = np.diff(y[order]) != 0, np.diff(codes[order]) == 0
    counts = np.bincount(y)
    by_chance = 1 - ((counts / len(y)) ** 2).sum()
    if len(values) <= MAX_CLASSES and is_tie.mean() > 0.75:
        return float(differs[is_tie].mean() / by_chance)
    if not pd.api.types.is_numeric_dtype(column):
        return 1.0  # the order of many labels means nothing
    # Even a perfect column changes class once between each two classes.
    return float((differs.sum() - (np.count_nonzero(counts) - 1)) / (len(differs) * by_chance))

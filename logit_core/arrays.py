"""Array types, weighted means, and two ways to keep large arrays within bounds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def row_mean(values: NDArray[Any], weights: Floats | None) -> Floats:
    """The mean over the last axis. Without weights, each row counts once."""
    if weights is None:
        return values.sum(axis=-1) / values.shape[-1]
    return (values * weights).sum(axis=-1) / weights.sum()


def root_mean_square(values: Floats, weights: Floats | None) -> Floats:
    """Over the last axis, as `row_mean`."""
    if weights is None:
        return np.sqrt(np.vecdot(values, values) / values.shape[-1])
    return np.sqrt(np.vecdot(values, values * weights) / weights.sum())


def chunks(count: int, size_of_each: int, budget: int = 250_000) -> Iterator[slice]:
    """Slices of range(count) that each hold about `budget` numbers, so temporaries stay in cache."""
    step = max(1, budget // max(1, size_of_each))
    return (slice(first, first + step) for first in range(0, count, step))


def spread(count: int, most: int) -> Ints:
    """At most `most` evenly spaced indices into range(count), both ends included."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)

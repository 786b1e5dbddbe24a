"""Array types, and two ways to keep large arrays within bounds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def chunks(count: int, size_of_each: int, budget: int = 250_000) -> Iterator[slice]:
    """Slices of range(count) that each hold about `budget` numbers, so temporaries stay in cache."""
    step = max(1, budget // max(1, size_of_each))
    return (slice(first, first + step) for first in range(0, count, step))


def spread(count: int, most: int) -> Ints:
    """At most `most` evenly spaced indices into range(count), both ends included."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)

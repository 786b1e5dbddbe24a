"""Where the optimum at one α will lie, given those at others.

Optima lie on a curve that is smooth in log α, so a polynomial through known ones foretells the next.
Knots are solved first, in order, and each is extrapolated. Any other α is interpolated between them.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from logit_core.arrays import Bools, Floats, Ints

NEAR = 2.5  # in log α; farther optima foretell nothing
BETWEEN = 10  # the knots that an interpolation rests on


@dataclass(frozen=True, eq=False)
class Forecast:
    neighbors: Ints  # for each α: knots solved before it, nearest first
    weights: Floats  # Lagrange's, on their optima

    @classmethod
    def of(cls, logs: Floats, knots: Bools, ahead: int) -> Self:
        """An extrapolation rests on `ahead` knots."""
        places = np.flatnonzero(knots)
        passed = places.searchsorted(np.arange(len(logs)))[:, None]
        rank = np.arange(max(ahead, BETWEEN))
        behind, around = passed - 1 - rank, passed + np.where(rank % 2, rank // 2, -1 - rank // 2)
        chosen = np.where(knots[:, None], behind, around)
        neighbors = places[chosen.clip(0, len(places) - 1)]
        gaps = logs[neighbors] - logs[:, None]
        usable = (chosen >= 0) & (chosen < len(places)) & (rank < np.where(knots, ahead, BETWEEN)[:, None])
        usable &= (np.abs(gaps) < NEAR) | (rank == 0)
        pairs = usable[:, :, None] & usable[:, None, :] & (rank[:, None] != rank)
        apart = gaps[:, None, :] - gaps[:, :, None]
        weights = np.divide(gaps[:, None, :], apart, out=np.ones_like(apart), where=pairs).prod(axis=2) * usable
        # Very uneven knots give weights that only magnify errors. The nearest optimum is then the better guess.
        weights[np.abs(weights).sum(axis=1) > 2 ** (ahead + 2)] = rank == 0
        return cls(neighbors, weights)

    def guess(self, path: Floats, places: Ints | int) -> Floats:
        known = path.reshape(len(path), -1)[self.neighbors[places]]
        return np.vecmat(self.weights[places], known).reshape(*known.shape[:-2], *path.shape[1:])


def knots_among(logs: Floats, gap: float) -> Bools:
    """As few as leave no α further than `gap` past a knot. Both ends are knots."""
    knots, last = np.ones(len(logs), bool), logs[0]
    for index in range(1, len(logs) - 1):
        knots[index] = logs[index + 1] - last > gap
        last = logs[index] if knots[index] else last
    return knots

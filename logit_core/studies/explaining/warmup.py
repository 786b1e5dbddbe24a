"""Descent on f(x, y) = 0.1x⁴ + 0.5y², by the very update rules that train the model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Bools, Floats
from logit_core.settings.model import Training
from logit_core.solvers.descent import Stepper

START = (-2.2, 1.8)
STEPS = 60
RUNAWAY = 1e3
LATE = 10  # the last steps, which are held against as many before them
BOTTOM = 1e-6  # a height that counts as none


def height(x: Floats, y: Floats) -> Floats:
    return 0.1 * x**4 + 0.5 * y**2


def gradient(place: Floats) -> Floats:
    """The last axis is (x, y)."""
    return np.stack([0.4 * place[..., 0] ** 3, place[..., 1]], axis=-1)


@dataclass(frozen=True, eq=False)
class Walk:
    places: Floats  # (steps + 1, 2)
    diverged: bool

    @property
    def heights(self) -> Floats:
        return height(*self.places.T)

    @property
    def gradients(self) -> Floats:
        return gradient(self.places)

    @property
    def crossings(self) -> Bools:
        """Whether each step jumps across an axis, which is the floor of a valley."""
        is_off_floor = np.abs(self.places) > BOTTOM
        return np.any((self.places[1:] * self.places[:-1] < 0) & is_off_floor[1:], axis=1)

    @property
    def climbs(self) -> bool:
        return bool((np.diff(self.heights) > 1e-12).any())

    @property
    def bounces(self) -> bool:
        """Whether it ends jumping from wall to wall, and hardly gets lower."""
        earlier, late = self.heights[-2 * LATE : -LATE].max(initial=0), self.heights[-LATE:].max()
        return bool(self.crossings[-LATE:].any() and late > max(0.9 * earlier, BOTTOM))

    @property
    def settles(self) -> bool:
        return not self.diverged and not self.bounces and bool(self.heights[-1] <= self.heights[0])


@np.errstate(over="ignore", invalid="ignore")  # a runaway is cut off afterward
def walks(start: tuple[float, ...], optimizer: str, rates: Sequence[float]) -> list[Walk]:
    """One for each learning rate."""
    stepper = Stepper([Training(optimizer)] * len(rates), np.array(rates))
    paths = stepper.walk(np.tile(np.array(start or START, float), (len(rates), 1, 1)), gradient, STEPS)[0]

    def walk_of(places: Floats) -> Walk:
        lost = np.abs(places).max(axis=1) > RUNAWAY
        heights = height(*places.T)
        grows = heights[-1] > max(heights[0], 1.5 * heights[:-LATE].max())
        return Walk(places[: lost.argmax() + 1] if lost.any() else places, bool(lost.any() or grows))

    return [walk_of(paths[:, run, 0]) for run in range(len(rates))]


def best_rate(start: tuple[float, ...], optimizer: str, rates: Sequence[float], under: float) -> float | None:
    """Of the rates whose walk settles under a height, the one that ends lowest."""
    if not rates:
        return None
    found = zip(rates, walks(start, optimizer, rates), strict=True)
    ends = {rate: walk.heights[-1] for rate, walk in found if walk.settles and walk.heights[-1] < under}
    return min(ends, key=ends.__getitem__, default=None)

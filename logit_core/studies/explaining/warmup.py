"""Descent on f(x, y) = 0.1x⁴ + 0.5y², by the very update rules that train the model."""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats
from logit_core.settings.model import Training
from logit_core.solvers.descent import Stepper

START = (-2.2, 1.8)
STEPS = 60
RUNAWAY = 1e3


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


@np.errstate(over="ignore", invalid="ignore")  # a runaway is cut off afterward
def walk(start: tuple[float, ...], optimizer: str, learning_rate: float) -> Walk:
    stepper = Stepper([Training(optimizer)], np.array([learning_rate]))
    places = stepper.walk(np.array(start or START, float).reshape(1, 1, 2), gradient, STEPS)[0].reshape(-1, 2)
    lost = np.abs(places).max(axis=1) > RUNAWAY
    return Walk(places[: lost.argmax() + 1] if lost.any() else places, bool(lost.any()))

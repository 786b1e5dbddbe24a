"""A straight boundary set by hand: (b, w₁, w₂) in the units of the drawn features.

Its geometry is worked out with the window mapped onto the square from −1 to 1, so that features in
very different units drag alike. Steepness is ‖w‖ there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import entr

from logit_core.arrays import Floats
from logit_core.data.split import Split
from logit_core.metrics import log_loss
from logit_core.settings.model import Form, Penalty
from logit_core.solvers.run import Status
from logit_core.studies.explaining.focus import against_rest
from logit_core.studies.fitting import exact_optimum
from logit_core.studies.problem import Problem, prepare
from logit_core.studies.window import Window, window_on

STEEPNESS = np.geomspace(0.2, 200, 61)
FIRST_STEEPNESS = 3.0


@dataclass(frozen=True, eq=False)
class ByHand:
    problem: Problem  # unstandardized, so that its θ is the line as typed
    window: Window
    best: Floats
    best_loss: float
    baseline_loss: float  # of giving every row the classes' shares
    separated: bool  # then `best` is only one of ever steeper lines

    @property
    def _center(self) -> Floats:
        return np.mean(self.window.spans, axis=1)

    @property
    def _half(self) -> Floats:
        return np.ptp(self.window.spans, axis=1) / 2

    def line(self, given: Sequence[float]) -> Floats:
        """The line as given; or one through the middle, if it is for another number of features."""
        if len(given) == len(self.best):
            return np.array(given, float)
        normal = np.ones(len(self._half)) / np.sqrt(len(self._half))
        facing = np.copysign(1, self.best[1:] @ self._half)
        return self._from_square(facing * normal, 0, FIRST_STEEPNESS)

    def steepness(self, line: Floats) -> float:
        return float(np.linalg.norm(line[1:] * self._half))

    def norms(self, lines: Floats) -> Floats:
        """‖w‖ of each line, in the features' own units."""
        return np.linalg.norm(lines[:, 1:], axis=1)

    def steeper_and_flatter(self, line: Floats) -> tuple[Floats, int]:
        """The same boundary at a range of steepness, and the place of `line` among them."""
        own = self.steepness(line)
        if not own:
            return line[None], 0
        normal, offset = self._to_square(line)
        others = STEEPNESS[np.abs(np.log(STEEPNESS / own)) > 0.03]
        index = int(others.searchsorted(own))
        return np.insert([self._from_square(normal, offset, value) for value in others], index, line, axis=0), index

    def flip_helps(self, line: Floats) -> bool:
        """Whether swapping the sides lowers the loss. The answer is the same at every steepness."""
        own, flipped = log_loss(self.problem.on_training(np.array([line, -line])[:, None]))
        return bool(flipped < own)

    def halfway_to_best(self, line: Floats) -> Floats:
        """The loss is convex, so this closes at least about half of the gap."""
        middle = (line + self.best) / 2
        steepness = self.steepness(middle)
        return self._from_square(*self._to_square(middle), steepness) if steepness else middle

    def is_in_view(self, line: Floats) -> bool:
        return bool(abs(line[0] + line[1:] @ self._center) < np.abs(line[1:] * self._half).sum())

    def handles(self, line: Floats) -> Floats:
        """Places to drag the boundary by. They stay in view even where it does not."""
        normal, offset = self._to_square(line if self.steepness(line) else self.line(()))
        foot = normal * np.clip(offset, *(0.9 * np.abs(normal).sum() * np.array([-1, 1])))
        if len(normal) == 1:
            return np.array([[*(self._center + self._half * foot), 0.5]])
        along = np.array([normal[1], -normal[0]])
        crosses = np.abs(along) > 1e-9
        ends = np.sort((np.array([[-1], [1]]) - foot[crosses]) / along[crosses], axis=0)
        first, last = ends[0].max(), ends[1].min()
        return self._center + self._half * (foot + np.outer(first + np.array([0.2, 0.8]) * (last - first), along))

    def through(self, handles: Sequence[Sequence[float]], line: Floats) -> Floats:
        """`line` moved to pass through the handles, as steep as before."""
        places = (np.array(handles)[:, : len(self._half)] - self._center) / self._half
        line = line if self.steepness(line) else self.line(())
        normal, along = self._to_square(line)[0], places[-1] - places[0]
        if along.any():
            normal = np.array([-along[1], along[0]]) / np.linalg.norm(along)
        return self._from_square(normal, normal @ places[0], self.steepness(line))

    def _to_square(self, line: Floats) -> tuple[Floats, float]:
        """The boundary's unit normal, and its distance from the middle along that."""
        steepness = self.steepness(line)
        return line[1:] * self._half / steepness, -(line[0] + line[1:] @ self._center) / steepness

    def _from_square(self, normal: Floats, offset: float, steepness: float) -> Floats:
        """Rounded to as few digits as leave the boundary where it is on screen."""
        reach = np.append(1, np.abs(self.window.spans).max(axis=1))
        places = np.ceil(np.log10(500 * reach / steepness)).astype(int).tolist()
        weights = steepness * normal / self._half
        line = [-steepness * offset - weights @ self._center, *weights]
        return np.array([round(float(value), digits) + 0.0 for value, digits in zip(line, places, strict=True)])


def by_hand(split: Split, window: Window, focus: int) -> ByHand:
    """The problem of the drawn features alone, with its unpenalized optimum."""
    two, axes = against_rest(split, focus), list(window.axes)
    drawn = replace(
        two.dataset,
        key=(two.dataset.key, window.axes),
        X=two.dataset.X[:, axes],
        feature_names=window.names,
        indicators=(False,) * len(axes),
    )
    own = replace(two, key=(two.key, window.axes), dataset=drawn)
    standardized = prepare(own, Form(degree=1))
    run = exact_optimum(standardized, Penalty("none"))
    return ByHand(
        prepare(own, Form(degree=1, standardize=False)),
        window_on(own, *window.names),
        standardized.design.expansion.in_user_units(run.theta)[0],
        float(log_loss(standardized.on_training(run.theta))),
        float(entr(np.bincount(own.dataset.y[own.train]) / len(own.train)).sum()),
        run.status == Status.SEPARATED,
    )

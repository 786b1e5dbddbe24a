"""Five ways to spend a budget. The unit of cost is one fit on one fold."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.special import ndtr

from logit_core.arrays import Floats
from logit_core.metrics import mean_of_defined
from logit_core.progress import each
from logit_core.studies.choosing.searching.space import Point, Scorer
from logit_core.studies.curves import merit_of

HALVING = 3  # each round keeps a third of the points
RANDOM_STARTS = 4  # of the Bayesian search
NEAR = 0.05  # a score this much under the best is where the Gaussian process's scale turns logarithmic
POOL = 600  # points among which it looks for the next


@dataclass(frozen=True)
class Trial:
    point: Point
    folds: int
    score: float  # the mean over those folds, in the metric's own sign
    merit: float
    fault: int
    spent: int  # by its search, this trial included


@dataclass(frozen=True, eq=False)
class Belief:
    """What the Gaussian process holds of the drawn points after spending so much, on the scale of `_warped`."""

    spent: int
    best: float  # the merit that is zero on that scale
    mean: Floats
    doubt: Floats
    gain: Floats
    next: Point | None

    def merit(self, deviations: float = 0) -> Floats:
        """The belief as a merit, so many standard deviations above its mean."""
        return self.best - NEAR * np.expm1(-self.mean - deviations * self.doubt)


class Ledger:
    """One search's account. It pays for each fit once, even if another search has made it already."""

    def __init__(self, scorer: Scorer, budget: int, seed: int, drawn: Sequence[Point]) -> None:
        self.scorer, self.space, self.folds = scorer, scorer.space, scorer.judging.folds
        self.budget, self.drawn = budget, drawn
        self.random = np.random.default_rng(seed)
        self.trials: list[Trial] = []
        self.latest: dict[Point, Trial] = {}
        self.beliefs: list[Belief] = []
        self.spent = 0

    @property
    def trials_left(self) -> int:
        """How many new points can still be tried on every fold."""
        return min((self.budget - self.spent) // self.folds, self.space.size - len(self.latest))

    def attempt(self, points: Sequence[Point], folds: int = 0) -> Floats:
        """Try points on the first `folds` folds, or on all, and return their merits."""
        folds = folds or self.folds
        scores, faults = self.scorer.score(points, folds)
        means = mean_of_defined(scores)
        merits = merit_of(means, faults, self.scorer.judging.scoring)
        for point, mean, merit, fault in zip(points, means.tolist(), merits.tolist(), faults.tolist(), strict=True):
            self.spent += folds - (self.latest[point].folds if point in self.latest else 0)
            self.latest[point] = Trial(point, folds, mean, merit, fault, self.spent)
            self.trials.append(self.latest[point])
        return merits

    def untried(self, count: int) -> list[Point]:
        """Up to `count` new points at random."""
        size = self.space.size
        drawn = self.space.points(self.random.choice(size, min(size, count + len(self.latest)), replace=False))
        return [point for point in drawn if point not in self.latest][:count]


def grid(ledger: Ledger) -> None:
    """The finest even grid that the budget pays for."""
    shape = ledger.space.shape
    counts = [1] * len(shape)
    while growable := [
        axis
        for axis, count in enumerate(counts)
        if count < shape[axis] and math.prod(counts) // count * (count + 1) <= ledger.trials_left
    ]:
        counts[min(growable, key=lambda axis: (counts[axis], -shape[axis]))] += 1
    middles = [[(2 * at + 1) * size // (2 * n) for at in range(n)] for size, n in zip(shape, counts, strict=True)]
    ledger.attempt(list(product(*middles)))


def random(ledger: Ledger) -> None:
    ledger.attempt(ledger.untried(ledger.trials_left))


def hill_climbing(ledger: Ledger) -> None:
    """Move to the best neighbor while one is better, then shorten the stride. At a peak, start anew."""
    shape = ledger.space.shape
    while ledger.trials_left:
        (here,) = ledger.untried(1)
        ledger.attempt([here])
        strides = [max(1, size // 6) for size in shape]
        while ledger.trials_left:
            around = [
                (*here[:axis], at, *here[axis + 1 :])
                for axis, stride in enumerate(strides)
                for at in (here[axis] - stride, here[axis] + stride)
                if 0 <= at < shape[axis]
            ]
            if new := [point for point in around if point not in ledger.latest][: ledger.trials_left]:
                ledger.attempt(new)
            best = max([here, *(p for p in around if p in ledger.latest)], key=lambda p: ledger.latest[p].merit)
            if best == here and max(strides) == 1:
                break
            here, strides = best, strides if best != here else [max(1, stride // 2) for stride in strides]


def successive_halving(ledger: Ledger) -> None:
    """Many points on few folds; the best third go on to three times as many."""
    rounds = sorted({math.ceil(ledger.folds / HALVING**power) for power in range(3)})
    added = np.diff([0, *rounds])

    def survivors(first: int) -> list[int]:
        return [math.ceil(first / HALVING**power) for power in range(len(rounds))]

    first = max(n for n in range(1, min(ledger.budget, ledger.space.size) + 1) if added @ survivors(n) <= ledger.budget)
    points = ledger.untried(first)
    for folds, count in zip(rounds, survivors(first), strict=True):
        merits = dict(zip(points[:count], ledger.attempt(points[:count], folds), strict=True))
        points = sorted(merits, key=lambda point: (-merits[point], ledger.space.complexity(point)))


def expected_improvement(mean: Floats, doubt: Floats, best: float) -> Floats:
    """E[max(f − best, 0)] for f normal with this mean and standard deviation."""
    z = (mean - best) / np.maximum(doubt, 1e-12)
    return (mean - best) * ndtr(z) + doubt * np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)


def bayesian(ledger: Ledger) -> None:
    """Fit a Gaussian process to the trials so far, and try where it expects the most improvement."""
    from sklearn.gaussian_process import GaussianProcessRegressor, kernels  # slow to import

    ledger.attempt(ledger.untried(min(RANDOM_STARTS, ledger.trials_left)))
    sides, drawn = np.maximum(1, np.array(ledger.space.shape) - 1), len(ledger.drawn)
    process = GaussianProcessRegressor(kernels.Matern(0.4, nu=2.5), alpha=1e-4, optimizer=None, normalize_y=True)

    def step(_: int) -> None:
        best, heights = _warped(np.array([trial.merit for trial in ledger.trials]))
        process.fit([trial.point for trial in ledger.trials] / sides, heights)
        pool = ledger.untried(POOL) if ledger.trials_left else []
        mean, doubt = process.predict([*ledger.drawn, *pool] / sides, return_std=True)
        gain = expected_improvement(mean, doubt, 0)
        chosen = pool[gain[drawn:].argmax()] if pool else None
        ledger.beliefs.append(
            Belief(ledger.spent, best, mean[:drawn].copy(), doubt[:drawn].copy(), gain[:drawn].copy(), chosen)
        )
        if chosen:
            ledger.attempt([chosen])

    each(step, range(ledger.trials_left + 1))


def _warped(merits: Floats) -> tuple[float, Floats]:
    """The best merit, and −log(1 + gap/NEAR) for each gap to it. A failed trial counts as worse than the worst.

    Unwarped, one huge loss would flatten the belief everywhere else.
    """
    sound = merits[np.isfinite(merits)]
    best, worst = (float(sound.max()), sound.min()) if len(sound) else (0.0, 0.0)
    return best, -np.log1p((best - np.maximum(merits, worst - NEAR)) / NEAR)


@dataclass(frozen=True)
class Search:
    label: str
    how: str
    run: Callable[[Ledger], None]


SEARCHES = {
    "grid": Search("Grid", "An even grid.", grid),
    "random": Search("Random", "Points drawn at random.", random),
    "hill": Search("Hill climbing", "Steps to better neighbors.", hill_climbing),
    "halving": Search("Successive halving", "Small dots had fewer folds.", successive_halving),
    "bayes": Search("Bayesian", "Follows its belief.", bayesian),
}

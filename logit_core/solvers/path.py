"""The exact optimum at every α of a path, strongest penalty first.

Each α starts from a forecast, which leaves about one Newton step. Under L2 most α need none: they are
interpolated. Under L1 only the terms likely to have a weight take part. Both shortcuts are checked
against the whole objective, and an α that fails is solved in full.
"""

import numpy as np

from logit_core.arrays import Bools, Floats, Ints, chunks
from logit_core.objective import Objective
from logit_core.progress import each
from logit_core.settings.model import NEWTON_STEPS
from logit_core.solvers.auto import EXACT_TOL, tightened
from logit_core.solvers.curvature import rough_terms
from logit_core.solvers.exact import Centering
from logit_core.solvers.forecast import Forecast, knots_among
from logit_core.solvers.newton import newton
from logit_core.solvers.wide import is_wide, lbfgs

STRETCH, MOST_IN_STRETCH = 0.4, 8  # in log α, and in values of α: how long one choice of terms is kept
LEAP = 2  # in any weight; a forecast that goes farther is checked
LIKELY = 0.9  # a term is chosen if its slope is heading past this share of the penalty
FEW_TERMS, MANY_CELLS = 0.8, 200_000  # leaving terms out pays if at most this share remains, of this many numbers


def alpha_path(objective: Objective, alphas: Floats, l1_share: float, tols: Floats | None = None) -> Floats:
    """The optimum of every run at every α, shape (alphas, runs, scores, terms). `tols` has one for each α."""
    return solve_path(objective, alphas, l1_share, tols)[0]


def solve_path(objective: Objective, alphas: Floats, l1_share: float, tols: Floats | None) -> tuple[Floats, Bools]:
    """As `alpha_path`, and whether each optimum was reached, shape (alphas, runs)."""
    tols = tightened(EXACT_TOL, objective, alphas) if tols is None else tols
    centering = Centering(objective)
    rising, first, position = np.unique(alphas, return_index=True, return_inverse=True)
    path = _Path(centering.objective.penalized(1, l1_share), rising[::-1], tols[first[::-1]])
    if l1_share:
        path.follow_corners()
    else:
        path.follow_curve()
    return centering.undo(path.optima[::-1][position]), path.converged[::-1][position]


class _Path:
    def __init__(self, unit: Objective, alphas: Floats, tols: Floats) -> None:
        """`unit` is the objective at α = 1."""
        self.unit, self.alphas, self.tols = unit, alphas, tols
        self.logs = -np.log(np.maximum(alphas, 1e-300))
        self.optima = np.zeros((len(alphas), unit.runs, *unit.shape))
        self.converged = np.ones((len(alphas), unit.runs), bool)  # a shortcut that fails ends in `_solve_whole`
        self.rough = None if is_wide(unit) else rough_terms(unit)

    def follow_curve(self) -> None:
        # A looser tolerance lets the knots lie farther apart.
        knots = knots_among(self.logs, gap=min(0.5, 3 * self.tols.max() ** 0.125))
        forecast, rest = Forecast.of(self.logs, knots, ahead=7), np.flatnonzero(~knots)

        def fill(places: Ints) -> None:
            if knots[places[0]]:
                self._solve_whole(places[0], self._start(forecast, places[0]))
            else:
                self.optima[places] = forecast.guess(self.optima, places)
                self._mend(places, self.unit.scores(self.optima[places]))

        batches = chunks(len(rest), self.optima[0, ..., 0].size * self.unit.rows)
        each(fill, [*np.flatnonzero(knots)[:, None], *(rest[batch] for batch in batches)])

    def follow_corners(self) -> None:
        """L1 puts a corner wherever a weight enters or leaves, which only short, straight steps can follow."""
        count = len(self.logs)
        forecast = Forecast.of(self.logs, np.ones(count, bool), ahead=2)
        size = int(np.clip(STRETCH * (count - 1) / max(np.ptp(self.logs), 1e-9), 1, MOST_IN_STRETCH))
        pulls = np.zeros((2, *self.optima.shape[1:]))  # ∇J/α at the last two α
        leaves_out = self.optima[0].size * self.unit.rows > MANY_CELLS

        def fill(places: Ints) -> None:
            nonlocal pulls, leaves_out
            if leaves_out:
                heading = np.abs([pulls[1], pulls[1] + 1.5 * size * (pulls[1] - pulls[0])]).max(axis=(0, 2))
                terms = self._likely_terms(heading, self.optima[places[0] - 1])
                leaves_out = terms.shape[1] <= FEW_TERMS * self.unit.shape[1]
            if leaves_out:
                gradients = self._mend(places, self._solve_on(terms, places, forecast))
                strengths = np.maximum(self.alphas[places, None, None, None], 1e-100)
                pulls = np.concatenate([pulls, gradients / strengths])[-2:]
                return
            for place in places:
                self._solve_whole(place, self._start(forecast, place))

        each(fill, [np.arange(count)[part] for part in chunks(count, 1, size)])

    def _likely_terms(self, heading: Floats, last: Floats) -> Ints:
        """Each run's likeliest terms, the intercept first: as many for all as any one needs."""
        odds = np.where(last.any(axis=1), np.inf, heading / self.unit.l1.max())
        odds[:, 0] = np.inf
        return np.argsort(-odds, axis=1, kind="stable")[:, : (odds > LIKELY).sum(axis=1).max()]

    def _solve_on(self, terms: Ints, places: Ints, forecast: Forecast) -> Floats:
        """Solve with all other weights held at zero. Gives the rows' scores at each α."""
        unit, scores = self.unit.on_terms(terms), []
        rough = None if self.rough is None else rough_terms(unit)
        for place in places:
            start = np.take_along_axis(self._start(forecast, place), terms[:, None], axis=2)
            theta, _ = self._solved(unit, rough, place, start)
            np.put_along_axis(self.optima[place], terms[:, None], theta, axis=2)
            scores.append(unit.scores(theta))
        return np.stack(scores, axis=1).swapaxes(0, 1)

    def _start(self, forecast: Forecast, place: int) -> Floats:
        """The forecast, unless it is worse than the last optimum. Newton's method is slow to undo a bad leap."""
        guess, last = forecast.guess(self.optima, place), self.optima[forecast.neighbors[place, 0]]
        if np.abs((guess - last) * self.unit.units).max() < LEAP:
            return guess
        # Where a score's rows are all of one kind, its intercept has no optimum to hold a forecast in check.
        weights, targets = self.unit.weights, self.unit.targets
        is_held = np.vecdot(weights, targets) * np.vecdot(weights, 1 - targets) > 0
        guess[..., 0] = np.where(is_held, guess[..., 0], last[..., 0])
        values = self.unit.stronger(self.alphas[place]).value(np.stack([guess, last]))
        return np.where((values[0] <= values[1])[:, None, None], guess, last)

    def _solve_whole(self, place: int, start: Floats, polish: bool = True) -> None:
        self.optima[place], self.converged[place] = self._solved(self.unit, self.rough, place, start, polish)

    def _solved(
        self, unit: Objective, rough: Floats | None, place: int, start: Floats, polish: bool = True
    ) -> tuple[Floats, Bools]:
        own = unit.stronger(self.alphas[place])
        if is_wide(unit):
            return lbfgs(own, start, self.tols[place], NEWTON_STEPS)
        return newton(own, start, self.tols[place], NEWTON_STEPS, rough=rough, polish=polish)

    def _mend(self, places: Ints, z: Floats) -> Floats:
        """Solve again those α that miss the tolerance. Gives the gradients that showed it."""
        own, thetas = self.unit.stronger(self.alphas[places, None, None, None]), self.optima[places]
        gradients = own.gradient_from(own.loss.slope(z, own.targets), thetas)
        for place in places[~(own.residual(thetas, gradients) <= self.tols[places, None]).all(axis=1)]:
            self._solve_whole(place, self.optima[place], polish=False)
        return gradients

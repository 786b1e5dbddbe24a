"""The exact optimum at every α of a path.

Optima lie on a curve that is smooth in log α, so a polynomial through known ones foretells the next.
A first pass extrapolates from knot to knot, strongest penalty first, and needs about one Newton step
for each. A second interpolates between the knots, and mostly just has to check the residual.
"""

from dataclasses import replace

import numpy as np

from logit_core.arrays import Bools, Floats, Ints
from logit_core.objective import Objective
from logit_core.progress import each
from logit_core.settings.model import EXACT
from logit_core.solvers.curvature import rough_terms
from logit_core.solvers.exact import Centering
from logit_core.solvers.newton import newton
from logit_core.solvers.wide import is_wide, lbfgs

NEAR = 2.5  # in log α; farther optima foretell nothing


def alpha_path(objective: Objective, alphas: Floats, l1_share: float, tol: float = EXACT.tol) -> Floats:
    """The optimum of every run at every α, shape (alphas, runs, scores, terms)."""
    centering = Centering(objective)
    objective, wide = centering.objective, is_wide(objective)
    rising, position = np.unique(alphas, return_inverse=True)
    falling = rising[::-1]
    logs = -np.log(np.maximum(falling, 1e-300))
    # A looser tolerance lets the knots lie farther apart. L1 puts corners in the curve, which only
    # short, straight steps can follow.
    knots = _knots(logs, gap=0 if l1_share else min(0.5, 3 * tol**0.125))
    neighbors, weights = _forecasts(logs, knots, ahead=2 if l1_share else 7, between=10)
    path = np.zeros((len(falling), objective.runs, *objective.shape))
    flat, unit = path.reshape(len(falling), -1), objective.penalized(1, l1_share)
    rough = None if wide else rough_terms(objective)

    def solve(index: int) -> None:
        guess = (weights[index] @ flat[neighbors[index]]).reshape(path.shape[1:])
        own = replace(unit, l2=unit.l2 * falling[index], l1=unit.l1 * falling[index])
        solved = (
            lbfgs(own, guess, tol, EXACT.max_steps)
            if wide
            else newton(own, guess, tol, EXACT.max_steps, rough=rough, polish=knots[index])
        )
        path[index] = solved[0]

    each(solve, np.argsort(~knots, kind="stable").tolist())
    return centering.undo(path[::-1][position])


def _knots(logs: Floats, gap: float) -> Bools:
    """As few as leave no α further than `gap` past a knot. Both ends are knots."""
    knots, last = np.ones(len(logs), bool), logs[0]
    for index in range(1, len(logs) - 1):
        knots[index] = logs[index + 1] - last > gap
        last = logs[index] if knots[index] else last
    return knots


def _forecasts(logs: Floats, knots: Bools, ahead: int, between: int) -> tuple[Ints, Floats]:
    """For each α: knots solved before it, nearest first, and Lagrange's weights on their optima."""
    places = np.flatnonzero(knots)
    passed = places.searchsorted(np.arange(len(logs)))[:, None]
    rank = np.arange(max(ahead, between))
    chosen = np.where(knots[:, None], passed - 1 - rank, passed + np.where(rank % 2, rank // 2, -1 - rank // 2))
    neighbors = places[chosen.clip(0, len(places) - 1)]
    gaps = logs[neighbors] - logs[:, None]
    usable = (chosen >= 0) & (chosen < len(places)) & (rank < np.where(knots, ahead, between)[:, None])
    usable &= (np.abs(gaps) < NEAR) | (rank == 0)
    pairs = usable[:, :, None] & usable[:, None, :] & (rank[:, None] != rank)
    apart = gaps[:, None, :] - gaps[:, :, None]
    weights = np.divide(gaps[:, None, :], apart, out=np.ones_like(apart), where=pairs).prod(axis=2) * usable
    # Very uneven knots give weights that only magnify errors. The nearest optimum is then the better guess.
    weights[np.abs(weights).sum(axis=1) > 2 ** (ahead + 2)] = rank == 0
    return neighbors, weights

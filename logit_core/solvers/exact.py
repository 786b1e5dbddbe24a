"""The exact optimum of each run, by the solver that suits its size."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from logit_core.arrays import Bools, Floats
from logit_core.objective import Objective
from logit_core.settings.model import NEWTON_STEPS
from logit_core.solvers.auto import EXACT_TOL, tightened
from logit_core.solvers.curvature import rough_terms
from logit_core.solvers.newton import Recorder, newton
from logit_core.solvers.wide import is_wide, lbfgs

APPROACH, STRONG_L1 = 2.0 ** np.arange(14, 0, -1), 2e-3
DEAR_HESSIAN = 50_000  # terms × rows × scores; from here on, single precision repays its copy


def optimum(
    objective: Objective,
    start: Floats | None = None,
    tol: float | None = None,
    max_steps: int = NEWTON_STEPS,
    record: Recorder | None = None,
) -> tuple[Floats, Bools]:
    """Each run's best θ, shape (runs, scores, terms), and whether it was reached."""
    tol = float(tightened(EXACT_TOL, objective).min()) if tol is None else tol
    centering = Centering(objective)
    start = np.zeros((objective.runs, *objective.shape)) if start is None else centering.apply(start)
    plain_record: Recorder | None = record and (lambda runs, theta: record(runs, centering.undo(theta, runs)))
    solver = solver_for(centering.objective)
    if record is None and objective.has_l1 and not is_wide(objective):
        # A weak L1 penalty is reached far sooner by way of stronger ones, which bring the weights in by turns.
        own = centering.objective
        for ratio in APPROACH[APPROACH * own.l1.max() < STRONG_L1]:
            start = solver(replace(own, l1=ratio * own.l1), start, max(tol, 1e-6), max_steps)[0]
    theta, converged = solver(centering.objective, start, tol, max_steps, plain_record)
    return centering.undo(theta), converged


def solver_for(objective: Objective) -> Callable[..., tuple[Floats, Bools]]:
    if is_wide(objective):
        return lbfgs
    is_dear = objective.terms.size * objective.shape[0] > DEAR_HESSIAN
    return partial(newton, rough=rough_terms(objective)) if is_dear else newton


class Centering:
    """The same objective with each term's mean moved into the intercept.

    Raw terms such as years and their squares are almost parallel to the intercept, which costs the
    solve most of its digits. The intercept is not penalized, so the move changes no optimum.
    """

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.means: Floats | None = None  # standardized terms need no move
        if objective.units.max() > 1.001 and objective.terms[:, 0, 0].all():
            present = objective.terms[:, :1]
            self.means = means = present @ objective.terms.mT / present.sum(axis=2, keepdims=True)
            means[..., 0] = 0
            terms = objective.terms - means.mT * present
            units = np.maximum(1, terms.std(axis=2))[:, None]
            self.objective = replace(objective, terms=terms, units=units)

    def apply(self, theta: Floats) -> Floats:
        return self._moved(theta, 1, slice(None))

    def undo(self, theta: Floats, runs: np.ndarray | slice = slice(None)) -> Floats:
        return self._moved(theta, -1, runs)

    def _moved(self, theta: Floats, sign: int, runs: np.ndarray | slice) -> Floats:
        if self.means is None:
            return theta
        moved = theta.copy()
        moved[..., 0] += sign * np.vecdot(theta, self.means[runs] if len(self.means) > 1 else self.means)
        return moved

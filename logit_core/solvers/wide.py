"""SciPy's L-BFGS on the same objective, for models whose Hessian is too dear."""

import numpy as np
from scipy.optimize import Bounds, minimize

from logit_core.arrays import Bools, Floats
from logit_core.objective import Objective
from logit_core.progress import each, report
from logit_core.solvers.newton import Recorder

WIDE = 400  # parameters that share one Hessian
STEPS_PER_NEWTON_STEP = 20  # a step limit is meant for Newton's steps, which go much further
ROUNDING_FLOOR = 1e-6  # under this residual, J no longer changes in double precision


def is_wide(objective: Objective) -> bool:
    scores, terms = objective.shape
    return terms * (scores if objective.loss.coupled else 1) > WIDE


def lbfgs(
    objective: Objective, start: Floats, tol: float, max_steps: int, record: Recorder | None = None
) -> tuple[Floats, Bools]:
    """As `newton`, one run after another."""

    def solve(run: int) -> tuple[Floats, bool]:
        runs = np.array([run])
        own_record: Recorder | None = record and (lambda _, theta: record(runs, theta))
        return _minimize(objective.take(runs), start[runs], tol, max_steps, own_record)

    thetas, converged = zip(*each(solve, range(len(start))), strict=True)
    return np.concatenate(thetas), np.array(converged)


def _minimize(
    objective: Objective, start: Floats, tol: float, max_steps: int, record: Recorder | None
) -> tuple[Floats, bool]:
    # Under L1, θ = u − v with u, v ≥ 0: the penalty becomes linear, and the bounds give exact zeros.
    sides = np.array([1.0, -1.0] if objective.l1.any() else [1.0])[:, None, None, None]
    split = len(sides) == 2
    smooth = objective.penalized(objective.l2.max(), 0)
    units, steps = objective.units, 0

    def theta_of(x: Floats) -> Floats:
        return (sides * x.reshape(len(sides), *start.shape)).sum(axis=0) / units

    def value_and_gradient(x: Floats) -> tuple[float, Floats]:
        theta = theta_of(x)
        z = smooth.scores(theta)
        gradient = smooth.gradient_from(smooth.loss.slope(z, smooth.targets), theta)
        linear = (objective.l1 / units * x.reshape(len(sides), *start.shape)).sum()
        value = (smooth.mean_loss(z) + smooth.penalty(theta))[0] + linear
        return value, ((sides * gradient + objective.l1) / units).ravel()

    def after_step(x: Floats) -> None:
        nonlocal steps
        steps += 1
        report(steps / (steps + 100))
        if record and steps % STEPS_PER_NEWTON_STEP == 0:
            record(np.array([0]), theta_of(x))

    first = (sides * start * units).ravel()
    found = minimize(
        value_and_gradient,
        np.maximum(first, 0) if split else first,
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(0, np.inf) if split else None,
        callback=after_step,
        options={"gtol": tol, "ftol": 0, "maxiter": max_steps * STEPS_PER_NEWTON_STEP, "maxfun": 10**9},
    )
    theta = theta_of(found.x)
    if record and steps % STEPS_PER_NEWTON_STEP:
        record(np.array([0]), theta)
    return theta, bool(objective.residual(theta, objective.gradient(theta))[0] <= max(tol, ROUNDING_FLOOR))

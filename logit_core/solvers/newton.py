"""Newton's method for a batch of runs: θ ← θ − H⁻¹∇J, shortened where it would overshoot."""

from collections.abc import Callable

import numpy as np

from logit_core.arrays import Bools, Floats, Ints
from logit_core.objective import Objective
from logit_core.progress import report
from logit_core.solvers.curvature import MOST_ROUGH, damped_hessian, doubting, next_doubt
from logit_core.solvers.quadratic import LONG_STEP, newton_step

Recorder = Callable[[Ints, Floats], None]  # the runs that moved, and where to

LARGEST_SHIFT = 1e3  # of any score in one step; far from the optimum the curvature vanishes and steps explode


def newton(
    objective: Objective,
    start: Floats,
    tol: float,
    max_steps: int,
    record: Recorder | None = None,
    *,
    rough: Floats | None = None,
    polish: bool = False,
) -> tuple[Floats, Bools]:
    """Each run's final θ, and whether it converged. Runs leave the batch as they finish.

    The first Hessians may come from `rough`, the terms in single precision.
    `polish` takes one step even if the start is within the tolerance.
    """
    result, converged = start.copy(), np.zeros(len(start), bool)
    live, theta = np.arange(len(start)), start
    doubt: Floats = np.zeros(len(start))
    z = objective.scores(theta)
    slope = objective.loss.slope(z, objective.targets)

    def keep(runs: Bools, *arrays: Floats) -> tuple[Floats, ...]:
        nonlocal objective, rough, live, doubt
        if runs.all():
            return arrays
        objective, live, doubt = objective.take(runs), live[runs], doubt[runs]
        rough = rough if rough is None or len(rough) == 1 else rough[runs]
        return tuple(array[runs] for array in arrays)

    for step in range(max_steps + 1):
        gradient = objective.gradient_from(slope, theta)
        if step or not polish:
            done = converged[live] = objective.residual(theta, gradient) <= tol
            if step == max_steps or done.all():
                break
            theta, z, slope, gradient = keep(~done, theta, z, slope, gradient)

        rough = rough if step < MOST_ROUGH else None
        hessian, error = damped_hessian(objective, doubting(objective, z, slope, doubt), rough)
        move, fall = full_step(objective, theta, hessian, gradient)
        shift = objective.scores(move)
        reach = largest_shift(objective, shift)
        # The curvature changes by at most e^reach along the step. So under 1 the full step lowers J,
        # and leaves a gradient of at most about `left`, with no need to compute either.
        finished = reach < 1
        if finished.any():
            size = (np.abs(move) * objective.units).max(axis=(1, 2))
            left = reach / 2 * np.sqrt(np.abs(fall)) + error * size
            finished &= (left <= tol) & (size < LONG_STEP) & (doubt == 0)
            converged[live], result[live] = finished, theta + move
        moved, stuck = live, finished
        if not finished.all():
            theta, z, move, shift, fall, reach = keep(~finished, theta, z, move, shift, fall, reach)
            length, z, slope = _safe_step(objective, theta, z, move, shift, fall, reach)
            theta = result[live] = theta + length[:, None, None] * move
            stuck, doubt = length == 0, next_doubt(doubt, length, fall, reach)
            if rough is not None and stuck.any():  # single precision may be to blame
                rough, stuck = None, np.zeros_like(stuck)
        if record:
            record(moved, result[moved])
        if stuck.all():
            break
        theta, z, slope = keep(~stuck, theta, z, slope)
        report(step / (step + 5))
    return result, converged


def _safe_step(
    objective: Objective, theta: Floats, z: Floats, move: Floats, shift: Floats, fall: Floats, reach: Floats
) -> tuple[Floats, Floats, Floats]:
    """The share of the step that each run takes, and the scores and slopes at its end."""
    end = z + shift
    slope = objective.loss.slope(end, objective.targets)
    if reach.max() < 1 or _still_falls(objective, theta, move, slope, shift)[reach >= 1].all():
        return np.ones(len(z)), end, slope
    length = _step_length(objective, theta, z, move, shift, fall, reach)
    if length.min() < 1:
        end = z + length[:, None, None] * shift
        slope = objective.loss.slope(end, objective.targets)
    return length, end, slope


def full_step(objective: Objective, theta: Floats, hessian: Floats, gradient: Floats) -> tuple[Floats, Floats]:
    """Newton's step, and the rate at which J falls along it (the squared Newton decrement)."""
    l1 = objective.l1 + np.zeros_like(theta) if objective.has_l1 else None
    move = newton_step(hessian, gradient, theta, l1)
    change = gradient * move
    if l1 is not None:
        change += objective.l1 * (np.abs(theta + move) - np.abs(theta))
    return move, -change.sum(axis=(1, 2))


def largest_shift(objective: Objective, shift: Floats) -> Floats:
    """How far a step moves any row's log odds."""
    moved = np.ptp(shift, axis=1, keepdims=True) if objective.loss.coupled else np.abs(shift)
    return moved.max(axis=(1, 2))


def _still_falls(objective: Objective, theta: Floats, move: Floats, slope: Floats, shift: Floats) -> Bools:
    """Whether J falls at the end of the full step. J is convex, so it has then fallen all the way."""
    end = theta + move
    penalty_slope = objective.l2 * end
    if objective.has_l1:
        penalty_slope += objective.l1 * np.sign(np.where(end == 0, -move, end))
    return np.vecdot(slope * shift, objective.weights).sum(axis=1) + (penalty_slope * move).sum(axis=(1, 2)) <= 0


def _step_length(
    objective: Objective, theta: Floats, z: Floats, move: Floats, shift: Floats, fall: Floats, reach: Floats
) -> Floats:
    """Halve each run's step until J falls enough (Armijo's rule); zero where it never does."""
    before = objective.mean_loss(z) + objective.penalty(theta)
    length = np.minimum(1, (LARGEST_SHIFT + np.abs(z).max(axis=(1, 2))) / np.maximum(reach, 1))
    for _ in range(40):
        scale = length[:, None, None]
        after = objective.mean_loss(z + scale * shift) + objective.penalty(theta + scale * move)
        # A full step may gain less than J's rounding. A shortened one must show its gain.
        slack = np.where(length == 1, 1e-15, -1e-15) * before
        accepted = (reach < 1) | (after <= before + slack - 1e-4 * length * np.abs(fall))
        if accepted.all():
            break
        length = np.where(accepted, length, length / 2)
    return length * accepted

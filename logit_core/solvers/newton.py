"""Newton's method for a batch of runs: θ ← θ − H⁻¹∇J, shortened where it would overshoot."""

from collections.abc import Callable

import numpy as np

from logit_core.arrays import Bools, Floats, Ints
from logit_core.objective import Objective, diagonal
from logit_core.progress import report
from logit_core.solvers.quadratic import newton_step

Recorder = Callable[[Ints, Floats], None]  # the runs that moved, and where to

# Collinear terms and softmax's spare direction make the Hessian singular; this much damping does not.
DAMPING, ROUGH_DAMPING = 1e-13, 1e-6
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

    From a start near the optimum, the first Hessian may come from `rough`, the terms in single precision.
    `polish` takes one step even if the start is within the tolerance.
    """
    result, converged = start.copy(), np.zeros(len(start), bool)
    live, theta = np.arange(len(start)), start
    for step in range(max_steps + 1):
        z = objective.scores(theta)
        slope = objective.loss.slope(z, objective.targets)
        gradient = objective.gradient_from(slope, theta)
        done = objective.residual(theta, gradient) <= (0 if polish and not step else tol)
        if step == max_steps or done.all():
            converged[live] = done
            break

        move, fall = full_step(objective, theta, slope, gradient, None if step else rough)
        move[done] = 0
        shift = objective.scores(move)
        reach = largest_shift(objective, shift)
        # The curvature changes by at most e^reach along the step. So under 1 the full step lowers J,
        # and leaves a gradient of at most about reach · √fall, with no need to compute either.
        finished = done | ((reach < 1) & (reach * np.sqrt(np.abs(fall)) <= 2 * tol))
        if rough is not None and not step:
            finished &= ROUGH_DAMPING * (np.abs(move) * objective.units).max(axis=(1, 2)) <= tol
        stuck = np.zeros_like(done)
        if reach.max() >= 1:
            length = _step_length(objective, theta, z, move, shift, fall, reach)
            move *= length[:, None, None]
            stuck = length == 0
        theta = result[live] = theta + move
        if record:
            record(live[~done], theta[~done])

        converged[live] = finished
        goes_on = ~(finished | stuck)
        if not goes_on.any():
            break
        if not goes_on.all():
            objective, theta, live = objective.take(goes_on), theta[goes_on], live[goes_on]
        report(step / (step + 5))
    return result, converged


def full_step(
    objective: Objective, theta: Floats, slope: Floats, gradient: Floats, rough: Floats | None = None
) -> tuple[Floats, Floats]:
    """Newton's step, and the rate at which J falls along it (the squared Newton decrement)."""
    hessian = objective.hessian(slope, rough)
    curvature = diagonal(hessian)
    curvature += (DAMPING if rough is None else ROUGH_DAMPING) * curvature + 1e-100
    flat = hessian.shape[:2]
    l1 = (objective.l1 + np.zeros_like(theta)).reshape(flat) if objective.has_l1 else None
    move = newton_step(hessian, gradient.reshape(flat), theta.reshape(flat), l1).reshape(theta.shape)
    change = gradient * move
    if l1 is not None:
        change += objective.l1 * (np.abs(theta + move) - np.abs(theta))
    return move, -change.sum(axis=(1, 2))


def largest_shift(objective: Objective, shift: Floats) -> Floats:
    """How far a step moves any row's log odds."""
    moved = np.ptp(shift, axis=1, keepdims=True) if objective.loss.coupled else np.abs(shift)
    return moved.max(axis=(1, 2))


def _step_length(
    objective: Objective, theta: Floats, z: Floats, move: Floats, shift: Floats, fall: Floats, reach: Floats
) -> Floats:
    """Halve each run's step until J falls enough (Armijo's rule); zero where it never does."""
    before = objective.mean_loss(z) + objective.penalty(theta)
    length = np.minimum(1, (LARGEST_SHIFT + np.abs(z).max(axis=(1, 2))) / np.maximum(reach, 1))
    for _ in range(40):
        scale = length[:, None, None]
        after = objective.mean_loss(z + scale * shift) + objective.penalty(theta + scale * move)
        accepted = (reach < 1) | (after <= before * (1 + 1e-15) - 1e-4 * length * np.abs(fall))
        if accepted.all():
            break
        length = np.where(accepted, length, length / 2)
    return length * accepted

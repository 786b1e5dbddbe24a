"""Whether an unpenalized objective has no finite optimum, because some direction only ever helps."""

import numpy as np

from logit_core.arrays import Floats
from logit_core.objective import Objective
from logit_core.solvers.curvature import damped_hessian
from logit_core.solvers.newton import full_step, largest_shift, newton
from logit_core.solvers.wide import is_wide


def is_separated(objective: Objective, near_optimum: Floats) -> bool:
    """For one run, given where an exact solver stopped. Newton's next step settles it.

    Near a finite optimum the step is tiny. Under separation it stays long for ever, and comes to
    hurt no row: it is the separating direction. A wide model is only checked for full separation.
    """
    theta = near_optimum[None]
    if _margins(objective, objective.scores(theta)).min(axis=-1).max() > 0:
        return True
    if is_wide(objective):
        return False
    for _ in range(12):
        slope = objective.loss.slope(objective.scores(theta), objective.targets)
        move, _ = full_step(
            objective, theta, damped_hessian(objective, slope)[0], objective.gradient_from(slope, theta)
        )
        shift = objective.scores(move)
        if largest_shift(objective, shift)[0] < 0.1:
            return False
        gains = _margins(objective, shift)
        if gains.min() > -1e-6 * largest_shift(objective, shift)[0]:
            return True
        theta = newton(objective, theta, tol=0, max_steps=1)[0]
    return True


def _margins(objective: Objective, z: Floats) -> Floats:
    """By how much each row's own class leads; infinite for rows that a model does not see."""
    if objective.loss.coupled:
        own = (z * objective.targets).sum(axis=1, keepdims=True)
        lead = own - np.where(objective.targets == 1, -np.inf, z).max(axis=1, keepdims=True)
    else:
        lead = (2 * objective.targets - 1) * z
    return np.where(objective.weights > 0, lead, np.inf)

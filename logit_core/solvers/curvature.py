"""Hessians for Newton's method, as cheap as the step can bear. Gradients are always exact."""

import numpy as np

from logit_core.arrays import Floats
from logit_core.objective import Objective, diagonal

# Collinear terms and softmax's spare direction make the Hessian singular; this much damping does not.
DAMPING, ROUGH_DAMPING = 1e-13, 1e-6
FLOOR, ROUGH_FLOOR = 1e-100, 1e-30  # over what underflows, or a tiny gradient would take a huge step
MOST_ROUGH = 8  # a run that needs more may be one that single precision cannot resolve
LARGEST_ROUGH_TERM = 1e6


def rough_terms(objective: Objective) -> Floats | None:
    """The terms in single precision, which halve the cost of a Hessian, if they fit."""
    return objective.terms.astype(np.float32) if objective.units.max() < LARGEST_ROUGH_TERM else None


def damped_hessian(objective: Objective, slope: Floats, rough: Floats | None = None) -> tuple[Floats, float]:
    """The Hessian, and the share by which it may be off."""
    hessian = objective.hessian(slope, rough)
    damping, floor = (DAMPING, FLOOR) if rough is None else (ROUGH_DAMPING, ROUGH_FLOOR)
    own = diagonal(hessian)
    own += damping * own + floor
    return hessian, damping


def doubting(objective: Objective, z: Floats, slope: Floats, doubt: Floats) -> Floats:
    """The slopes, for a Hessian only, as if each class kept a chance of doubt/(1 + lead²).

    A row that the model is sure of has no curvature, so Newton's step runs into it unawares and must be
    cut short, again and again. This gives it the curvature of a barrier.
    """
    if not doubt.any():
        return slope
    coupled = objective.loss.coupled
    chance = doubt[:, None, None] / (1 + (z - z.max(axis=1, keepdims=True) if coupled else z) ** 2)
    total = 1 + (chance.sum(axis=1, keepdims=True) if coupled else 2 * chance)
    return (slope + objective.targets + chance) / total - objective.targets


def next_doubt(doubt: Floats, length: Floats, fall: Floats, reach: Floats) -> Floats:
    """It rises after a step cut to under half, fades after full ones, and ends near the optimum."""
    if length.min() == 1 and not doubt.any():
        return doubt
    risen = np.minimum(1, 4 * np.maximum(doubt, length * np.minimum(1, np.abs(fall))))
    return np.where(length < 0.5, risen, np.where(length == 1, 0.4 * doubt * (reach >= 1), doubt))

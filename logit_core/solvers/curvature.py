"""Hessians for Newton's method, as cheap as the step can bear. Gradients are always exact."""

import numpy as np

from logit_core.arrays import Floats
from logit_core.objective import Objective, diagonal

# Collinear terms and softmax's spare direction make the Hessian singular; this much damping does not.
DAMPING, ROUGH_DAMPING = 1e-13, 1e-6
MOST_ROUGH = 8  # a run that needs more may be one that single precision cannot resolve
LARGEST_ROUGH_TERM = 1e6


def rough_terms(objective: Objective) -> Floats | None:
    """The terms in single precision, which halve the cost of a Hessian, if they fit."""
    return objective.terms.astype(np.float32) if objective.units.max() < LARGEST_ROUGH_TERM else None


def damped_hessian(objective: Objective, slope: Floats, rough: Floats | None = None) -> tuple[Floats, float]:
    """The Hessian, and the share by which it may be off."""
    hessian, damping = objective.hessian(slope, rough), DAMPING if rough is None else ROUGH_DAMPING
    own = diagonal(hessian)
    own += damping * own + 1e-100
    return hessian, damping

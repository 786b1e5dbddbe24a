"""Newton's step: the minimum of the objective's quadratic model, with the L1 part kept exact."""

import numpy as np

from logit_core.arrays import Floats
from logit_core.objective import diagonal, soft_threshold


def newton_step(hessian: Floats, gradient: Floats, theta: Floats, l1: Floats | None) -> Floats:
    """The d that minimizes gᵀd + ½dᵀHd + ‖l1 ∘ (θ + d)‖₁, for each row of the arguments."""
    if l1 is None:
        return -_solve(hessian, gradient)
    return _active_set_minimum(hessian, gradient, theta, l1) - theta


def _active_set_minimum(hessian: Floats, gradient: Floats, theta: Floats, l1: Floats) -> Floats:
    """With every weight's sign fixed, the L1 part is linear and one solve gives the minimum.

    A weight that would change sign stops the move and leaves at zero. Once a move completes, zero
    weights whose slope beats the penalty come in.
    """
    result, waiting = theta.copy(), np.arange(len(theta))
    always_free = l1 == 0
    signs = np.sign(np.where(theta == 0, -soft_threshold(gradient, l1), theta)) * ~always_free
    for _ in range(20 + 4 * theta.shape[1]):
        free = always_free | (signs != 0)
        # A huge curvature holds the other weights still, at less cost than cutting them out.
        system = hessian.copy()
        diagonal(system)[~free] = 1e150
        move = _solve(system, -(gradient + l1 * signs)) * free

        crosses = (theta + move) * signs < 0
        if blocks := crosses.any():
            room = np.divide(-theta, move, out=np.ones_like(move), where=crosses)
            length = room.min(axis=1, keepdims=True)
            move *= length
            stays = ~crosses | (room > length)
            theta, signs = (theta + move) * stays, signs * stays
        else:
            theta = theta + move
        gradient = gradient + np.matvec(hessian, move)
        enters = (np.abs(gradient) > l1 * (1 + 1e-9)) & ~free

        result[waiting] = theta
        if not blocks and not enters.any():
            break
        blocked = crosses.any(axis=1)
        signs = signs - np.sign(gradient) * (enters & ~blocked[:, None])
        goes_on = np.flatnonzero(blocked | enters.any(axis=1))
        waiting, always_free = waiting[goes_on], always_free[goes_on]
        hessian, gradient, theta, l1, signs = (part[goes_on] for part in (hessian, gradient, theta, l1, signs))
    return result


def _solve(matrices: Floats, vectors: Floats) -> Floats:
    return np.linalg.solve(matrices, vectors[..., None])[..., 0]

"""Newton's step: the minimum of the objective's quadratic model, with the L1 part kept exact."""

import numpy as np

from logit_core.arrays import Floats
from logit_core.objective import diagonal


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
    signs = np.where(theta == 0, -np.sign(gradient) * (np.abs(gradient) > l1), np.sign(theta)) * ~always_free
    for _ in range(20 + 4 * theta.shape[1]):
        free = always_free | (signs != 0)
        system = hessian * (free[:, :, None] & free[:, None, :])
        diagonal(system)[...] += ~free
        move = _solve(system, -(gradient + l1 * signs) * free)

        crosses = (theta + move) * signs < 0
        blocked = crosses.any(axis=1)
        if blocked.any():
            room = np.divide(-theta, move, out=np.ones_like(move), where=crosses)
            length = room.min(axis=1, keepdims=True)
            move *= length
            stays = ~crosses | (room > length)
            theta, signs = (theta + move) * stays, signs * stays
        else:
            theta = theta + move
        gradient = gradient + np.matvec(hessian, move)
        enters = ~free & (np.abs(gradient) > l1 * (1 + 1e-9)) & ~blocked[:, None]

        result[waiting] = theta
        goes_on = blocked | enters.any(axis=1)
        if not goes_on.any():
            break
        signs = signs - np.sign(gradient) * enters
        hessian, gradient, theta, l1, signs, always_free, waiting = (
            part[goes_on] for part in (hessian, gradient, theta, l1, signs, always_free, waiting)
        )
    return result


def _solve(matrices: Floats, vectors: Floats) -> Floats:
    return np.linalg.solve(matrices, vectors[..., None])[..., 0]

"""Newton's step: the minimum of the objective's quadratic model, with the L1 part kept exact."""

import numpy as np

from logit_core.arrays import Bools, Floats
from logit_core.objective import diagonal

FARTHER = np.append(0, 0.5 ** np.arange(12))
CROWDED, FEW_NUMBERS = 0.8, 2000  # past this share of free weights, or under this size, cutting them out gains nothing
ENTRY_SHARE = 0.5  # of the largest excess


def newton_step(hessian: Floats, gradient: Floats, theta: Floats, l1: Floats | None) -> Floats:
    """The d that minimizes gᵀd + ½dᵀHd + ‖l1 ∘ (θ + d)‖₁, for each of a stack of Hessians."""
    hessian = hessian.reshape(-1, *hessian.shape[-2:])
    flat = hessian.shape[:2]
    if l1 is None:
        return -_solve(hessian, gradient.reshape(flat)).reshape(theta.shape)
    ends = _active_set_minimum(hessian, gradient.reshape(flat), theta.reshape(flat), l1.reshape(flat))
    return ends.reshape(theta.shape) - theta


def _active_set_minimum(hessian: Floats, gradient: Floats, theta: Floats, l1: Floats) -> Floats:
    """With every weight's sign fixed, the L1 part is linear and one solve gives the minimum.

    A weight that would change sign stops the move and leaves at zero. Once a move completes, zero
    weights whose slope beats the penalty come in.
    """
    result, waiting = theta.copy(), np.arange(len(theta))
    always_free = l1 == 0
    signs = np.sign(np.where(theta == 0, -gradient * _entering(gradient, l1, theta != 0), theta)) * ~always_free
    for _ in range(20 + 4 * theta.shape[1]):
        free = always_free | (signs != 0)
        move = _solve_for(free, hessian, -(gradient + l1 * signs))

        crosses = (theta + move) * signs < 0
        if blocks := crosses.any():
            room = np.divide(-theta, move, out=np.ones_like(move), where=crosses)
            length = room.min(axis=1, keepdims=True)
            if crosses.sum() > 2 * len(crosses):
                length = _best_length(hessian, gradient + l1 * signs, move, room, length)
            move *= np.minimum(length, room)
            stays = ~crosses | (room > length)
            theta, signs = (theta + move) * stays, signs * stays
        else:
            theta = theta + move
        gradient = gradient + np.matvec(hessian, move)
        enters = _entering(gradient, l1, free)

        result[waiting] = theta
        if not blocks and not enters.any():
            break
        blocked = crosses.any(axis=1)
        signs = signs - np.sign(gradient) * (enters & ~blocked[:, None])
        goes_on = np.flatnonzero(blocked | enters.any(axis=1))
        waiting, always_free = waiting[goes_on], always_free[goes_on]
        hessian, gradient, theta, l1, signs = (part[goes_on] for part in (hessian, gradient, theta, l1, signs))
    return result


def _best_length(hessian: Floats, slope: Floats, move: Floats, room: Floats, first_stop: Floats) -> Floats:
    """The best of some lengths from the first stop on, each weight halting at its zero. A longer one drops many."""
    lengths = first_stop + (1 - first_stop) * FARTHER
    moves = move[:, None] * np.minimum(lengths[..., None], room[:, None])
    changes = np.vecdot(moves, slope[:, None] + moves @ hessian / 2)
    return np.take_along_axis(lengths, changes.argmin(axis=1, keepdims=True), axis=1)


def _entering(gradient: Floats, l1: Floats, inside: Bools) -> Bools:
    """The zero weights whose slope beats the penalty most. Let in all at once, most would leave again."""
    excess = (np.abs(gradient) - l1 * (1 + 1e-9)) * ~inside
    return excess > np.maximum(0, ENTRY_SHARE * excess.max(axis=1, keepdims=True))


def _solve_for(free: Bools, matrices: Floats, vectors: Floats) -> Floats:
    """The solution in the free entries, with the others held at zero."""
    count, size = free.shape
    most = free.sum(axis=1).max()
    if most > CROWDED * size or matrices.size < FEW_NUMBERS:
        return _solve_holding(free, matrices.copy(), vectors)
    columns = np.argsort(~free, axis=1, kind="stable")[:, :most]
    entries = columns + np.arange(0, count * size, size)[:, None]
    systems = matrices.take((entries * size)[:, :, None] + columns[:, None])
    solution = np.zeros_like(vectors)
    solution.put(entries, _solve_holding(free.take(entries), systems, vectors.take(entries)))
    return solution


def _solve_holding(free: Bools, systems: Floats, vectors: Floats) -> Floats:
    diagonal(systems)[~free] = 1e60  # a huge curvature holds a weight still
    return _solve(systems, vectors) * free


def _solve(matrices: Floats, vectors: Floats) -> Floats:
    try:
        return np.linalg.solve(matrices, vectors[..., None])[..., 0]
    except np.linalg.LinAlgError:  # rounding can swallow the usual damping whole
        diagonal(damped := matrices.copy())[...] *= 1 + 1e-6
        return np.linalg.solve(damped, vectors[..., None])[..., 0]

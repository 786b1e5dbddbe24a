"""Newton's step: the minimum of the objective's quadratic model, with the L1 part kept exact."""

import numpy as np
from scipy.linalg.lapack import dposv

from logit_core.arrays import Bools, Floats

FARTHER = np.append(0, 0.5 ** np.arange(12))
RESCUES = (1e-10, 1e-6, 1e-4, 1e-2, 1)  # shares of the diagonal, added one after another
PATIENCE, LONG_STEP = 12, 1  # after so many solves, a step this long in some weight is left as it is
ENTRY_SHARE = 0.5  # of the largest excess


def newton_step(hessian: Floats, gradient: Floats, theta: Floats, l1: Floats | None) -> Floats:
    """The d that minimizes gᵀd + ½dᵀHd + ‖l1 ∘ (θ + d)‖₁, for each of a stack of Hessians."""
    hessian = hessian.reshape(-1, *hessian.shape[-2:])
    flat = hessian.shape[:2]
    if l1 is None:
        return -np.array(list(map(_solve, hessian, gradient.reshape(flat)))).reshape(theta.shape)
    ends = _active_set_minimum(hessian, gradient.reshape(flat), theta.reshape(flat), l1.reshape(flat))
    return ends.reshape(theta.shape) - theta


def _active_set_minimum(hessian: Floats, gradient: Floats, theta: Floats, l1: Floats) -> Floats:
    """With every weight's sign fixed, the L1 part is linear and one solve gives the minimum.

    A weight that would change sign stops the move and leaves at zero. Once a move completes, zero
    weights whose slope beats the penalty come in. Far out the quadratic model is poor, and a long step
    is not worth finishing.
    """
    start, result, waiting = theta, theta.copy(), np.arange(len(theta))
    always_free = l1 == 0
    signs = np.sign(np.where(theta == 0, -gradient * _entering(gradient, l1, theta != 0), theta)) * ~always_free
    for solves in range(1, 20 + 4 * theta.shape[1]):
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
        goes_on = blocked | enters.any(axis=1)
        if solves >= PATIENCE:
            goes_on &= np.abs(theta - start[waiting]).max(axis=1) < LONG_STEP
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
    solutions = np.zeros_like(vectors)
    for own, matrix, vector, solution in zip(free, matrices, vectors, solutions, strict=True):
        (places,) = own.nonzero()
        solution[places] = _solve(matrix.take(places, 0).take(places, 1), vector[places])
    return solutions


def _solve(matrix: Floats, vector: Floats) -> Floats:
    """By Cholesky's method, which minds no scale of the terms and tells when rounding has swallowed the damping."""
    for damping in RESCUES:
        _, solution, failed = dposv(matrix.T, vector, lower=True)
        if not failed:
            return solution
        matrix = matrix + np.diag(damping * matrix.diagonal())
    return vector / matrix.diagonal()  # still downhill; a step of zero would pass for convergence

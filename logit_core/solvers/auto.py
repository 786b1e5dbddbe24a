"""What "auto" stands for in a learning rate or a tolerance. Both follow from the objective."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from logit_core.arrays import Floats
from logit_core.objective import Objective
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.model import Training

EXACT_TOL = 1e-8
DESCENT_TOL = 1e-4
UNPENALIZED_DESCENT_TOL = 1e-7  # with no penalty, nothing keeps J from being almost flat
SMALLEST_TOL = 1e-12  # under this, a gradient is mostly rounding


def tightened(tol: float, objective: Objective, alpha: ArrayLike | None = None) -> Floats:
    """`tol`, made small enough for each α that meeting it means being near the optimum.

    In its flattest direction J curves by only α, so a slope of g can be g/α away from the optimum.
    Slopes are measured in each term's own units, in which the penalty on a large raw term is weaker still.
    """
    strength = np.atleast_1d(objective.strength if alpha is None else alpha)
    needed = np.where(strength > 0, strength / 100, tol) / objective.units.max() ** 2
    return np.minimum(tol, np.maximum(needed, SMALLEST_TOL))


def tolerances(objective: Objective, trainings: Sequence[Training]) -> Floats:
    """One for each training. The objective has as many runs, or one."""
    exact = tightened(EXACT_TOL, objective)
    descent = np.where(objective.strength > 0, tightened(DESCENT_TOL, objective), UNPENALIZED_DESCENT_TOL)
    automatic = np.where([training.is_newton for training in trainings], exact, descent)
    return np.array([auto if own.tol == "auto" else own.tol for own, auto in zip(trainings, automatic, strict=True)])


def learning_rates(objective: Objective, trainings: Sequence[Training]) -> Floats:
    """One for each training. The objective has as many runs, or one."""
    if all(training.learning_rate != "auto" for training in trainings):
        return np.array([training.learning_rate for training in trainings])
    of_all_rows = np.broadcast_to(objective.smoothness(), len(trainings))
    shares = np.array([_share_of_one_row(training, objective.rows) for training in trainings])
    of_one_row = objective.row_smoothness() if shares.any() else 0
    curvatures = np.maximum((1 - shares) * of_all_rows + shares * of_one_row, 1e-6)
    weights = objective.shape[0] * objective.shape[1]

    def rate(training: Training, curvature: float, is_noisy: bool) -> float:
        if not isinstance(training.learning_rate, str):
            return training.learning_rate
        # Rounded, so that the number on the slider is the very rate in use.
        return float(f"{OPTIMIZERS[training.optimizer].safe_rate(curvature, weights, is_noisy):.2g}")

    return np.array(list(map(rate, trainings, curvatures.tolist(), shares > 0)))


def _share_of_one_row(training: Training, rows: int) -> float:
    """A batch's curvature lies between that of all rows and that of the worst single row, by this share."""
    batch = training.batch_rows(rows)
    return (rows - batch) / (batch * max(rows - 1, 1))

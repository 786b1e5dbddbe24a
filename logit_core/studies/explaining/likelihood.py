"""From the likelihood to the log loss, row by row, beside two other losses.

A row's margin is the log odds that the model gives its true class: z for class 1, and −z for class 0.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats, Ints, chunks
from logit_core.data.sampling import sample_rows
from logit_core.losses import SIGMOID_LOSS, SQUARED_LOSS
from logit_core.solvers.run import Run
from logit_core.studies.problem import Problem

MOST_ROWS = 100  # drawn

MARGIN_LOSSES: dict[str, Callable[[Floats], Floats]] = {
    "log loss": lambda margin: SIGMOID_LOSS.value(margin, np.ones(1)),
    "squared error": lambda margin: SQUARED_LOSS.value(margin, np.ones(1)),
    "0–1 loss": lambda margin: (margin < 0).astype(float),
}


@dataclass(frozen=True, eq=False)
class RowLosses:
    """The first axis of each array is the steps."""

    y: Ints  # of the drawn rows
    margins: Floats  # of the drawn rows
    losses: dict[str, Floats]  # of the drawn rows
    means: dict[str, Floats]  # over all training rows
    log10_likelihood: Floats
    note: str  # on the drawn rows

    @property
    def typical_likelihood(self) -> Floats:
        """The geometric mean of the probabilities given to the true classes."""
        return np.exp(-self.means["log loss"])


def row_losses(problem: Problem, fits: tuple[Run, ...], threshold: float) -> RowLosses:
    """The 0–1 loss counts the model's real mistakes, which a threshold or a third class can move from margin 0."""
    thetas, rows = np.array([fit.theta for fit in fits]), len(problem.split.train)
    y = problem.dataset.y[problem.split.train]
    sample = sample_rows(y, MOST_ROWS, problem.split.seed)
    margins, drawn, means = [], [], []
    for part in chunks(len(thetas), rows * max(problem.coding.scores, problem.coding.classes)):
        scored = problem.on_training(thetas[part], threshold)
        odds = scored.log_odds
        margin = odds[:, 0] * (2 * y - 1) if problem.coding.classes == 2 else odds[:, y, np.arange(rows)]
        losses = np.array([scored.row_losses, MARGIN_LOSSES["squared error"](margin), scored.predicted != y])
        margins.append(margin[:, sample.rows].astype(np.float32))
        drawn.append(losses[..., sample.rows].astype(np.float32))
        means.append(losses.mean(axis=-1))
    each, mean = (dict(zip(MARGIN_LOSSES, np.concatenate(parts, axis=1), strict=True)) for parts in (drawn, means))
    log10_likelihood = -rows * mean["log loss"] / np.log(10)
    return RowLosses(y[sample.rows], np.concatenate(margins), each, mean, log10_likelihood, sample.drawing_note)

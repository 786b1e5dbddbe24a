"""Single steps of a run, taken apart: the rows that each used, its gradient, and the move it made."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.metrics import ratio
from logit_core.progress import each
from logit_core.settings.model import Penalty, Training
from logit_core.solvers.descent import minibatches
from logit_core.solvers.run import Run
from logit_core.studies.problem import Problem

MOST_LIT = 300  # rows of a batch that are kept to be drawn


@dataclass(frozen=True, eq=False)
class Steps:
    """Step t leads from θ at t − 1 to θ at t. The first axis of each array is the steps."""

    batches: list[Ints]  # rows of the data set
    batch_sizes: Ints
    before: Floats
    after: Floats
    batch_gradients: Floats
    full_gradients: Floats
    values: Floats  # J before and after

    @property
    def arrows(self) -> Floats:
        """−full gradient, −batch gradient and the move, shape (3, steps, 2), in the plane that holds the first two.

        The full gradient lies along the first axis, and the longer gradient has length 1. The move has a
        scale of its own: it has length 1 if it lies in the plane.
        """
        full, batch, move = (
            part.reshape(len(part), -1)
            for part in (-self.full_gradients, -self.batch_gradients, self.after - self.before)
        )
        longest = np.maximum(*np.linalg.norm([full, batch], axis=-1, keepdims=True))
        vectors = np.array([full, batch, _unit(move) * longest]) / np.maximum(longest, 1e-300)
        along = _unit(full)
        # Where the batch is all the rows, the move decides the plane.
        other = vectors[1 if (full != batch).any() else 2]
        sideways = other - np.vecdot(other, along)[:, None] * along
        sideways = _unit(sideways) * (np.linalg.norm(sideways, axis=1, keepdims=True) > 1e-9)
        return np.stack([np.vecdot(vectors, along), np.vecdot(vectors, sideways)], axis=-1)

    @property
    def angles(self) -> Floats:
        """Between the batch's gradient and the full one, in degrees."""
        across, up = self.arrows[1].T
        return np.degrees(np.arctan2(np.abs(up), across))

    def relative_gradients(self, weights: Ints) -> Floats:
        """The batch's and the full gradient of some weights, as shares of the largest among them at that step."""
        both = np.array([self.batch_gradients, self.full_gradients]).reshape(2, len(self.before), -1)[..., weights]
        return np.nan_to_num(ratio(both, np.abs(both).max(axis=(0, 2), keepdims=True)))


def examine(problem: Problem, penalty: Penalty, training: Training, run: Run, steps: tuple[int, ...]) -> Steps:
    """`steps` rise, from 1 up to the run's last."""
    objective = problem.design.objective(penalty)
    size = training.batch_rows(objective.rows)
    drawn, taken = minibatches(objective.rows, size, training.random_state), [0, *steps]
    before, after = run.at(np.array(steps) - 1), run.at(np.array(steps))

    def one(index: int) -> tuple[Ints, int, Floats, Floats]:
        full = objective.gradient(before[index, None])[0]
        if size == objective.rows:
            return np.zeros(0, int), size, full, full
        batch = next(islice(drawn, taken[index + 1] - taken[index] - 1, None))
        own = objective.on_rows(batch).gradient(before[index, None])[0]
        return problem.split.train[batch[:MOST_LIT]], len(batch), own, full

    batches, sizes, own, full = zip(*each(one, range(len(steps))), strict=True)
    values = np.column_stack([objective.values_at(before), objective.values_at(after)])
    return Steps(list(batches), np.array(sizes), before, after, np.array(own), np.array(full), values)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-300)

"""One loop for every first-order optimizer, over a batch of runs that see the same minibatches."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.objective import Objective, soft_threshold
from logit_core.optimizers import NO_MEMORY, OPTIMIZERS, SCHEDULES
from logit_core.progress import report
from logit_core.settings.model import Training
from logit_core.solvers.auto import learning_rates, tolerances
from logit_core.solvers.run import Run, Status

RUNAWAY = 1e7  # a weight this large, in its term's units, is not coming back
LAST_STEPS = 10  # that are looked at to tell bouncing from crawling
WORSE = 2.0  # a run that ends with J this many times its first value has diverged too


def minibatches(rows: int, size: int, seed: int) -> Iterator[Ints]:
    """The rows of each step: every pass over the data is a fresh shuffle, and its last batch may be short."""
    random = np.random.default_rng(seed)
    while True:
        order = random.permutation(rows)
        yield from (order[first : first + size] for first in range(0, rows, size))


class Stepper:
    """Applies each run's update rule, learning rate and schedule. It remembers what the rules remember."""

    def __init__(self, trainings: Sequence[Training], rates: Floats, l1: Floats | None = None) -> None:
        self.trainings, self.rates, self.l1, self.step = trainings, rates, l1, 0
        self.rules = []
        first = 0
        for rule, same in groupby(OPTIMIZERS[training.optimizer].rule for training in trainings):
            assert rule is not None
            count = len(list(same))
            self.rules.append((rule, slice(first, first + count)))
            first += count
        self.memories = [NO_MEMORY] * len(self.rules)

    def walk(self, theta: Floats, gradient_at: Callable[[Floats], Floats], steps: int) -> tuple[Floats, Floats]:
        """The next `steps` points, after θ itself, and the gradient that each step used."""
        times = np.arange(self.step, self.step + steps, dtype=float)
        factors = {name: SCHEDULES[name].factor(times) for name in {t.schedule for t in self.trainings}}
        rates = (np.array([factors[t.schedule] for t in self.trainings]).T * self.rates)[:, :, None, None]
        points, gradients = np.empty((steps + 1, *theta.shape)), np.empty((steps, *theta.shape))
        direction, gain = np.empty((2, *theta.shape))
        points[0] = theta
        for index, rate in enumerate(rates):
            self.step += 1
            gradient = gradients[index] = gradient_at(theta)
            for slot, (rule, runs) in enumerate(self.rules):
                direction[runs], own_gain, self.memories[slot] = rule(gradient[runs], self.memories[slot], self.step)
                if self.l1 is not None:
                    gain[runs] = own_gain
            theta = theta - rate * direction
            if self.l1 is not None:
                theta = soft_threshold(theta, rate * gain * self.l1)
            points[index + 1] = theta
        return points, gradients


@np.errstate(over="ignore", invalid="ignore")  # a diverged run rides along until the others finish
def descend(objective: Objective, trainings: Sequence[Training], start: Floats, marks: Ints | None) -> list[Run]:
    """Train each run from its start, recording the steps in `marks`, or all.

    Steps are taken in blocks and judged afterward, since judging them one by one would cost more
    than taking them. Each run still ends at the very step where it met its tolerance.
    """
    batch_rows = trainings[0].batch_rows(objective.rows)
    batches = minibatches(objective.rows, batch_rows, trainings[0].random_state)
    full_batch = batch_rows == objective.rows
    gradient_at = objective.gradient if full_batch else lambda theta: objective.on_rows(next(batches)).gradient(theta)
    stepper = Stepper(trainings, learning_rates(objective, trainings), objective.l1 if objective.l1.any() else None)
    limits, tols = np.array([training.step_limit for training in trainings]), tolerances(objective, trainings)
    block = int(np.clip(400_000 // (len(start) * objective.targets[0].size), 4, 50))

    endings: dict[int, Run] = {}
    kept_steps, kept_points, theta = [], [], start
    recent = np.zeros((0, *start.shape))
    while len(endings) < len(trainings):
        steps = stepper.step + np.arange(min(block, limits.max() + 1 - stepper.step))
        walked, gradients = stepper.walk(theta, gradient_at, len(steps))
        points, theta = walked[:-1], walked[-1]
        converged = objective.residual(points, gradients if full_batch else objective.gradient(points)) <= tols
        sizes = (np.abs(walked) * objective.units).max(axis=(2, 3))
        # A runaway step is kept so that it can be seen, unless it is too large to compute with.
        lost = ((sizes[:-1] > RUNAWAY) & (steps[:, None] > 0)) | ~(sizes[1:] < 1e100)
        stops = converged | lost | (steps[:, None] == limits)
        recent = np.concatenate([recent[-LAST_STEPS:], points])
        for run in set(np.flatnonzero(stops.any(axis=0)).tolist()) - endings.keys():
            at = stops[:, run].argmax()
            status = Status.CONVERGED if converged[at, run] else Status.DIVERGED if lost[at, run] else Status.MAX_STEPS
            tail = recent[: len(recent) - len(points) + at + 1, run][-LAST_STEPS:]
            bouncing = status == Status.MAX_STEPS and _is_bouncing(objective.take(np.array([run])), tail)
            endings[run] = Run(steps[at : at + 1], points[at : at + 1, run].copy(), status, bouncing)
        keep = slice(None) if marks is None else np.isin(steps, marks) | (steps == 0)
        kept_steps.append(steps[keep])
        kept_points.append(points[keep])
        report(min(1, stepper.step / (limits.max() + 1)))

    steps, points = np.concatenate(kept_steps), np.concatenate(kept_points)
    ends = np.stack([endings[run].theta for run in range(len(trainings))])
    worse = objective.value(ends) > WORSE * objective.value(start)
    runs = []
    for run, end in sorted(endings.items()):
        before = steps.searchsorted(end.last_step)
        status = Status.DIVERGED if worse[run] and end.status == Status.MAX_STEPS else end.status
        path = np.concatenate([points[:before, run], end.path])
        runs.append(Run(np.append(steps[:before], end.steps), path, status, end.bouncing))
    return runs


def _is_bouncing(objective: Objective, last_points: Floats) -> bool:
    values = objective.values_at(last_points)
    return bool(len(values) == LAST_STEPS and np.maximum(np.diff(values), 0).sum() > 0.1 * values.min())

"""Train any mix of runs, batching those that can move together."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.objective import Objective
from logit_core.progress import each
from logit_core.settings.model import Training
from logit_core.solvers.auto import tolerances
from logit_core.solvers.descent import descend
from logit_core.solvers.exact import optimum
from logit_core.solvers.run import Run, Status
from logit_core.solvers.separation import is_separated

ENDS_ONLY = np.zeros(0, int)  # marks that record just the first and last step


def train(objective: Objective, trainings: Sequence[Training], marks: Ints | None = None) -> list[Run]:
    """One run per training, recording the steps in `marks`, or all. The objective has as many runs, or one."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    tols = tolerances(objective, trainings).tolist()
    for index, training in enumerate(trainings):
        batches = training.batch_rows(objective.rows), training.random_state
        groups[training.is_newton, (tols[index], training.step_limit) if training.is_newton else batches].append(index)

    def train_group(members: list[int]) -> dict[int, Run]:
        part = objective if len(groups) == 1 else objective.take(np.array(members))
        chosen = [trainings[index] for index in members]
        start = np.array([start_point(training, objective.shape) for training in chosen])
        if start.any():
            start *= np.expand_dims(part.terms.any(axis=2), 1)
        if chosen[0].is_newton:
            return dict(zip(members, _newton_runs(part, start, tols[members[0]], chosen[0].step_limit), strict=True))
        return dict(zip(members, descend(part, chosen, start, marks), strict=True))

    runs = {index: run for group in each(train_group, list(groups.values())) for index, run in group.items()}
    return [runs[index] for index in range(len(trainings))]


def with_separation(objective: Objective, runs: Sequence[Run], near_optimum: Floats | None = None) -> list[Run]:
    """Runs on one objective, marked as separated if it has no penalty and no finite optimum."""
    if objective.has_l1 or objective.l2.any():
        return list(runs)
    separated = is_separated(objective, optimum(objective)[0][0] if near_optimum is None else near_optimum)
    return [
        replace(run, status=Status.SEPARATED) if separated and run.status != Status.DIVERGED else run for run in runs
    ]


def start_point(training: Training, shape: tuple[int, int]) -> Floats:
    """The chosen start, cut or padded with zeros to fit. Terms are ordered by degree, so it suits any degree."""
    start = np.zeros(shape)
    if training.start:
        given = np.array(training.start)[: shape[0], : shape[1]]
        start[: given.shape[0], : given.shape[1]] = given
    return start


def _newton_runs(objective: Objective, start: Floats, tol: float, max_steps: int) -> list[Run]:
    paths = [[theta] for theta in start]

    def record(moved: Ints, thetas: Floats) -> None:
        for run, theta in zip(moved.tolist(), thetas, strict=True):
            paths[run].append(theta)

    _, converged = optimum(objective, start, tol, max_steps, record)
    return [
        Run(np.arange(len(path)), np.array(path), Status.CONVERGED if reached else Status.MAX_STEPS)
        for path, reached in zip(paths, converged, strict=True)
    ]

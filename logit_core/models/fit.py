"""A trained model: its expansion, its coding and the run that found its weights."""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats, Ints, chunks
from logit_core.coding import Coding
from logit_core.models.design import Design
from logit_core.models.expansion import Expansion, scores_of
from logit_core.objective import Objective
from logit_core.settings.model import Penalty, Training
from logit_core.solvers.auto import EXACT_TOL
from logit_core.solvers.run import Run, Status
from logit_core.solvers.train import train, with_separation


@dataclass(frozen=True, eq=False)
class Fit:
    expansion: Expansion
    coding: Coding
    run: Run

    def scores(self, X: Floats) -> Floats:
        return self.expansion.scores(self.run.theta, X)


def fit_design(design: Design, penalty: Penalty, training: Training, marks: Ints | None = None) -> Fit:
    objective = design.objective(penalty)
    (run,) = train(objective, [training], marks)
    is_tight = isinstance(training.tol, str) or training.tol <= EXACT_TOL
    is_exact = training.is_newton and is_tight and not training.start
    (run,) = with_separation(objective, [run], run.theta if is_exact and run.status == Status.CONVERGED else None)
    return Fit(design.expansion, design.coding, run)


def gradient_norms(objective: Objective, path: Floats) -> Floats:
    return values_and_gradient_norms(objective, path)[1]


def values_and_gradient_norms(objective: Objective, path: Floats) -> tuple[Floats, Floats]:
    """J and ‖∇J‖ along a path of a one-run objective; under L1, the norm of the smallest subgradient."""
    points = path[:, None]
    values, gradients = objective.penalty(points), objective.l2 * points
    for rows in chunks(objective.rows, max(20, len(path) * path.shape[1]), 50_000):
        terms, targets, weights = (part[..., rows] for part in (objective.terms, objective.targets, objective.weights))
        z = scores_of(points, terms[0])
        values += np.vecdot(objective.loss.value(z, targets), weights).sum(axis=-1)
        gradients += scores_of(objective.loss.slope(z, targets) * weights, terms[0].T)
    return values[:, 0], np.linalg.norm(objective.steepest(points, gradients).reshape(len(path), -1), axis=1)

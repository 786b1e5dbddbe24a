"""A trained model: its expansion, its coding and the run that found its weights."""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats, Ints, chunks
from logit_core.coding import Coding
from logit_core.models.design import Design
from logit_core.models.expansion import Expansion
from logit_core.objective import Objective
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.model import EXACT, Penalty, Training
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
    is_exact = OPTIMIZERS[training.optimizer].rule is None and training.tol <= EXACT.tol and not training.start
    (run,) = with_separation(objective, [run], run.theta if is_exact and run.status == Status.CONVERGED else None)
    return Fit(design.expansion, design.coding, run)


def gradient_norms(objective: Objective, path: Floats) -> Floats:
    """‖∇J‖ along a path of a one-run objective; under L1, of the smallest subgradient."""
    parts = (path[part, None] for part in chunks(len(path), objective.targets.size))
    steepest = np.concatenate([objective.steepest(points, objective.gradient(points)) for points in parts])
    return np.linalg.norm(steepest.reshape(len(path), -1), axis=1)

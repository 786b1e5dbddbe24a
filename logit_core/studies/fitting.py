"""Which weights a model's settings stand for: the exact optimum, or the place where a run stopped."""

from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Ints
from logit_core.errors import InputError
from logit_core.limits import MAX_PATH_CELLS
from logit_core.metrics import log_loss
from logit_core.models.fit import fit_design
from logit_core.settings.model import EXACT, Penalty, Training
from logit_core.solvers.auto import learning_rates, tolerances
from logit_core.solvers.run import Run, Status
from logit_core.solvers.train import ENDS_ONLY
from logit_core.studies.problem import Problem

# A run that met the user's own tolerance counts as finished within these distances of the optimum.
NEAR_IN_PROBABILITY, NEAR_IN_LOSS, NEAR_IN_WEIGHTS = 0.01, 0.002, 0.02


@dataclass(frozen=True)
class Model:
    """All that decides the weights and the predictions, on a given problem."""

    penalty: Penalty
    training: Training
    step: int | str
    threshold: float

    @property
    def is_optimum(self) -> bool:
        """Whether it is known to be the optimum without running the optimizer."""
        return self.step == "last" and self.training.is_automatic

    @property
    def as_training(self) -> Training:
        """The training that ends at such a model on other rows, as a fold's or another label's."""
        if self.is_optimum:
            return EXACT
        if isinstance(self.step, str):
            return self.training
        return replace(self.training, max_steps=min(self.step, self.training.step_limit))

    def last_frame(self, run: Run) -> int:
        """The step at which playing ends. An optimum that the steps did not reach comes one after them."""
        return run.last_step + int(self.training.is_automatic and not run.arrived)

    def frame_in(self, run: Run) -> int:
        return min(self.step, self.last_frame(run)) if isinstance(self.step, int) else self.last_frame(run)


def run_training(problem: Problem, penalty: Penalty, training: Training, marks: Ints | None = None) -> Run:
    scores, terms = problem.design.unpenalized.shape
    most_steps = MAX_PATH_CELLS // (scores * terms)
    if training.step_limit > most_steps and training.max_steps == "auto":
        training = replace(training, max_steps=most_steps)
    if training.step_limit > most_steps and marks is None:
        raise InputError(
            f"A path of {training.step_limit:,} steps × {scores * terms:,} weights is over the limit of "
            f"{MAX_PATH_CELLS:,} numbers. Lower the step limit or the degree."
        )
    return fit_design(problem.design, penalty, training, marks).run


def exact_optimum(problem: Problem, penalty: Penalty) -> Run:
    """Where Newton's method ends. If the status is `separated`, there is no optimum, and this is far on the way."""
    run = fit_design(problem.design, penalty, EXACT, ENDS_ONLY).run
    return run.stopped_at(run.last_step, run.status)


def rate_in_use(problem: Problem, penalty: Penalty, training: Training) -> float:
    return float(learning_rates(problem.design.objective(penalty), [training])[0])


def tolerance_in_use(problem: Problem, penalty: Penalty, training: Training) -> float:
    return float(tolerances(problem.design.objective(penalty), [training])[0])


def fit_from(problem: Problem, model: Model, run: Run, optimum: Run) -> Run:
    """The model's weights, as a run of one point. Its status is `converged` only at the optimum."""
    step = model.frame_in(run)
    if step < model.last_frame(run):
        return run.stopped_at(step, Status.PAUSED)
    if model.training.is_automatic:
        return optimum
    is_short = run.status == Status.CONVERGED and not _is_near(problem, model.penalty, run, optimum)
    return run.stopped_at(step, Status.STOPPED_SHORT if is_short else run.status)


def fit_model(problem: Problem, model: Model) -> Run:
    """As `fit_from`, where no run is at hand."""
    optimum = exact_optimum(problem, model.penalty)
    if model.is_optimum:
        return optimum
    marks = np.array([model.step]) if isinstance(model.step, int) else ENDS_ONLY
    return fit_from(problem, model, run_training(problem, model.penalty, model.training, marks), optimum)


def _is_near(problem: Problem, penalty: Penalty, run: Run, optimum: Run) -> bool:
    own, best = (problem.design.reported(each.theta, penalty) for each in (run, optimum))
    losses = log_loss(problem.on_validation(np.array([own, best])))
    sizes = problem.design.unpenalized.units[0]
    # Without a penalty, collinear terms can trade weight with no effect, so the weights may differ.
    weights_agree = not penalty.strength or (
        np.abs((own - best) * sizes).max() <= NEAR_IN_WEIGHTS * max(1, np.abs(best * sizes).max())
    )
    return bool(
        weights_agree and np.ptp(losses) <= NEAR_IN_LOSS and problem.disagreement(own, best) <= NEAR_IN_PROBABILITY
    )

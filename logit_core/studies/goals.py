"""Whether a model meets an assignment's goal. No goal reads a test row."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logit_core.metrics import METRICS, mean_of_defined
from logit_core.settings.classroom import Condition
from logit_core.solvers.run import Run, Status
from logit_core.solvers.train import ENDS_ONLY
from logit_core.studies.candidates import Candidate
from logit_core.studies.curves import folded_rows
from logit_core.studies.fitting import Model, run_training
from logit_core.studies.problem import Problem
from logit_core.studies.validation import Judging, fold_scores


@dataclass(frozen=True)
class Check:
    condition: Condition
    value: float  # NaN where it is undefined, which meets nothing

    @property
    def met(self) -> bool:
        _, side, bound = self.condition
        return self.value >= bound - 1e-12 if side == "min" else self.value <= bound + 1e-12


def check_goal(goal: tuple[Condition, ...], problem: Problem, model: Model, fit: Run, folds: int) -> list[Check]:
    """`fit` is the model's. One that is paused or has diverged is no result, and meets nothing."""
    if fit.status in (Status.PAUSED, Status.DIVERGED):
        return [Check(condition, math.nan) for condition in goal]

    def validation(scoring: str) -> float:
        return float(METRICS[scoring].measure(problem.on_validation(fit.theta, model.threshold)))

    def cross_validated(scoring: str) -> float:
        # The folds of an unfinished model are trained as it was, so that they score the same kind of model.
        training = None if fit.arrived or model.is_optimum else model.training
        candidate, judging = (
            Candidate(problem.form.degree, model.penalty, training),
            Judging(folds, scoring, model.threshold),
        )
        scores = fold_scores(folded_rows(problem.split, folds)[0], problem.form, [candidate], judging)
        return float(mean_of_defined(scores.held_out[0]))

    def steps_to_converge() -> float:
        run = run_training(problem, model.penalty, model.training, ENDS_ONLY)
        return run.last_step if run.arrived and fit.arrived else math.nan

    measures: dict[str, Callable[[], float]] = {
        "cv_accuracy": lambda: cross_validated("accuracy"),
        "cv_auc": lambda: cross_validated("roc_auc"),
        "cv_log_loss": lambda: cross_validated("neg_log_loss"),
        "validation_accuracy": lambda: validation("accuracy"),
        "validation_auc": lambda: validation("roc_auc"),
        "validation_f1": lambda: validation("f1"),
        "validation_log_loss": lambda: validation("neg_log_loss"),
        "nonzero_weights": lambda: float(np.count_nonzero(fit.theta[:, 1:])),
        "degree": lambda: problem.form.degree,
        "steps_to_converge": steps_to_converge,
    }
    return [Check(condition, measures[condition.quantity]()) for condition in goal]

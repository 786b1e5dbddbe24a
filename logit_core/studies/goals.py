"""Whether a model meets an assignment's goal. No goal reads a test row."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logit_core.metrics import METRICS, mean_of_defined
from logit_core.settings.classroom import Condition
from logit_core.solvers.run import Run, Status
from logit_core.studies.candidates import Candidate
from logit_core.studies.curves import folded_rows
from logit_core.studies.problem import Problem
from logit_core.studies.sweeps import Model
from logit_core.studies.validation import Judging, fold_scores


@dataclass(frozen=True)
class Check:
    condition: Condition
    value: float  # NaN where it is undefined, which meets nothing

    @property
    def met(self) -> bool:
        _, side, bound = self.condition
        return self.value >= bound - 1e-12 if side == "min" else self.value <= bound + 1e-12


def check_goal(goal: tuple[Condition, ...], problem: Problem, model: Model, run: Run, folds: int) -> list[Check]:
    step = model.step_of(run)
    theta = run.at(step)

    def validation(scoring: str) -> float:
        return float(METRICS[scoring].measure(problem.on_validation(theta, model.threshold)))

    def cross_validated(scoring: str) -> float:
        candidate, judging = Candidate(problem.form.degree, model.penalty), Judging(folds, scoring, model.threshold)
        scores = fold_scores(folded_rows(problem.split, folds)[0], problem.form, [candidate], judging)
        return float(mean_of_defined(scores.held_out[0]))

    measures: dict[str, Callable[[], float]] = {
        "cv_accuracy": lambda: cross_validated("accuracy"),
        "cv_auc": lambda: cross_validated("roc_auc"),
        "cv_log_loss": lambda: cross_validated("neg_log_loss"),
        "validation_accuracy": lambda: validation("accuracy"),
        "validation_auc": lambda: validation("roc_auc"),
        "validation_f1": lambda: validation("f1"),
        "validation_log_loss": lambda: validation("neg_log_loss"),
        # Of the whole run: pausing at step 0 is no way to have few weights.
        "nonzero_weights": lambda: float(np.count_nonzero(run.theta[:, 1:])),
        "degree": lambda: problem.form.degree,
        "steps_to_converge": lambda: run.last_step if run.status == Status.CONVERGED else math.nan,
    }
    return [Check(condition, measures[condition.quantity]()) for condition in goal]

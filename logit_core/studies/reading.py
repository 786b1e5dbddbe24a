"""One sentence that reads a result aloud, from the numbers on screen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logit_core.arrays import Floats
from logit_core.coding import coding_for
from logit_core.data.split import Split
from logit_core.limits import MAX_ROWS
from logit_core.metrics import Scored, accuracy, log_loss
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.model import Form, Penalty, Training
from logit_core.solvers.run import Run, Status
from logit_core.solvers.train import ENDS_ONLY
from logit_core.studies.frames import Frames
from logit_core.studies.problem import highest_degree, prepare, run_training
from logit_core.wording import counted, decimals, percent

CLEAR_LEAD = 0.005  # in accuracy, over the commonest class


@dataclass(frozen=True)
class Advice:
    """A button beside a sentence, which adopts the settings that the sentence recommends."""

    label: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Reading:
    verdict: str  # a word or two, shown first
    text: str
    tone: str  # "good", "neutral", "warning" or "bad"
    advice: Advice | None = None


# Stands in until a later part of the page brings the sentence. The one from before the change is dimmed meanwhile.
PENDING = Reading("", "", "pending")


@dataclass(frozen=True)
class Yardsticks:
    """What other models get on the validation rows."""

    attainable_loss: float  # by a flexible, lightly penalized one; a fit far above it is underfitting
    majority_accuracy: float  # by always guessing the commonest class


def majority_baseline(split: Split) -> Scored:
    """A model that ignores the features: its probabilities are the training rows' class shares."""
    data = split.dataset
    logs = np.log(np.maximum(np.bincount(data.y[split.train], minlength=data.classes), 1e-9))
    z = np.diff(logs) if data.classes == 2 else logs
    return Scored(coding_for(data.classes), np.tile(z[:, None], len(split.validation)), data.y[split.validation])


def yardsticks_for(split: Split) -> Yardsticks:
    few = replace(split, key=None, train=split.train[:2000], validation=split.validation[:5000])
    degree = min(7, highest_degree(split.dataset, min(40, len(few.train) // 4), 10**9))
    problem = prepare(few, Form(degree=degree))
    run = run_training(problem, Penalty(alpha=1e-3), Training("newton", max_steps=20, tol=1e-3), ENDS_ONLY)
    return Yardsticks(float(log_loss(problem.on_validation(run.theta))), float(accuracy(majority_baseline(split))))


def read(frames: Frames, frame: int, step: int, run: Run, training: Training, yardsticks: Yardsticks) -> Reading:
    """What matters most about one frame: first whether training worked, then how well the model fits."""

    def of(values: Floats) -> float:
        return float(values[frame % len(values)])

    train, held = of(frames.training_loss), of(frames.validation_loss)
    losses = f"loss is {decimals(train)} on training rows and {decimals(held)} on validation rows"
    steps = counted(run.last_step, "step")
    is_newton = OPTIMIZERS[training.optimizer].rule is None
    if step < run.last_step:
        return Reading("Paused", f"At step {step:,} of {run.last_step:,}, {losses}.", "neutral")
    if run.status == Status.DIVERGED:
        text = (
            f"The steps are too large, and training loss is {decimals(train)} after {steps}: lower the learning rate."
        )
        return Reading("Diverged", text, "bad")
    if run.status == Status.SEPARATED:
        text = "Some or all training rows can be split without error, so weights grow for ever: add a penalty."
        return Reading("Separable", text, "warning")
    if run.bouncing:
        text = f"The loss still jumps around after {steps}: lower the learning rate, or let it decay."
        return Reading("Not settling", text, "warning")
    if held > 1.5 * train + 0.08:
        return Reading("Overfitting", f"The {losses}: strengthen the penalty or use fewer terms.", "warning")
    attainable = yardsticks.attainable_loss
    far_behind = train > attainable + 0.02 and held > 1.25 * attainable + 0.04
    if run.status == Status.MAX_STEPS:
        remedy = "allow more steps" if is_newton else "allow more steps, or change the learning rate"
        if training.batch_rows(MAX_ROWS) < MAX_ROWS and training.schedule == "constant" and not far_behind:
            remedy = "small batches jitter until the learning rate decays"
        return Reading(
            "Not yet converged", f"After {steps}, {losses}: {remedy}.", "warning" if far_behind else "neutral"
        )
    if far_behind:
        text = (
            f"Validation loss is {decimals(held)} where a more flexible model gets {decimals(attainable)}: "
            "raise the degree or weaken the penalty."
        )
        return Reading("Underfitting", text, "warning")
    right = f"{percent(of(frames.validation_accuracy))} of validation rows"
    if of(frames.auc) < 0.6:
        return Reading(
            "No signal",
            f"It converged, but with an AUC of {decimals(of(frames.auc))} it hardly beats guessing.",
            "warning",
        )
    if of(frames.validation_accuracy) < yardsticks.majority_accuracy + CLEAR_LEAD:
        text = (
            f"Its AUC is {decimals(of(frames.auc))}, but it gets {right} right, and always guessing "
            f"the commonest class gets {percent(yardsticks.majority_accuracy)}."
        )
        return Reading("Only ranks well", text, "neutral")
    return Reading("Good fit", f"It converged in {steps} and gets {right} right, with no sign of overfitting.", "good")

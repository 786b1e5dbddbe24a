"""The few numbers above a board."""

from collections.abc import Callable

import numpy as np

from logit_core.studies.frames import Frames
from logit_core.wording import decimals, percent, quoted
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Stat

MAX_COUNTED = 99  # a count of more rows would widen the headline


def stat(label: str, values: np.ndarray, show: Callable[[float], str], help: str = "") -> Stat:
    """A number for each frame, or one for all."""
    return Stat(label, per_frame([show(value) for value in values.tolist()]), help)


def rare_class_found(confusion: np.ndarray, rare_class: int, class_names: tuple[str, ...]) -> Stat:
    """The rare class's recall, from a confusion matrix for each frame. Accuracy hardly notices that class."""
    found, rows = confusion[:, rare_class, rare_class], round(confusion[0, rare_class].sum())
    help = f"Of the validation rows of class {quoted(class_names[rare_class])} ({rows:,}), those predicted right."
    if rows > MAX_COUNTED:
        return stat("Rare class found", found / confusion[:, rare_class].sum(axis=1), percent, help)
    return stat("Rare class found", found, lambda count: f"{count:.0f} of {rows}", help)


def headline(frames: Frames) -> list[Stat]:
    """Always four: two scores of the predictions, the more telling one first, then the loss and the weights."""
    used = [
        f"{nonzero:,} of {total:,}"
        for nonzero, total in zip(frames.nonzero.tolist(), frames.weights.tolist(), strict=True)
    ]
    scores = [
        stat(
            "Validation accuracy", frames.validation_accuracy, percent, "The share of validation rows predicted right."
        ),
        stat("Training accuracy", frames.training_accuracy, percent, "The share of training rows predicted right."),
    ]
    if frames.rare_class is not None:
        scores = [rare_class_found(frames.confusion, frames.rare_class, frames.class_names), scores[0]]
    return [
        *scores,
        stat("Validation loss", frames.validation_loss, decimals, "Mean log loss on validation rows. Lower is better."),
        Stat("Weights in use", per_frame(used), "Weights that are not zero, without the intercept."),
    ]

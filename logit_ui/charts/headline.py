"""The few numbers above a board."""

from collections.abc import Callable

import numpy as np

from logit_core.studies.frames import Frames
from logit_core.wording import decimals, percent
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Stat


def stat(label: str, values: np.ndarray, show: Callable[[float], str], help: str = "") -> Stat:
    """A number for each frame, or one for all."""
    return Stat(label, per_frame([show(value) for value in values.tolist()]), help)


def headline(frames: Frames) -> list[Stat]:
    used = [
        f"{nonzero:,} of {total:,}"
        for nonzero, total in zip(frames.nonzero.tolist(), frames.weights.tolist(), strict=True)
    ]
    return [
        stat(
            "Validation accuracy", frames.validation_accuracy, percent, "The share of validation rows predicted right."
        ),
        stat("Training accuracy", frames.training_accuracy, percent, "The share of training rows predicted right."),
        stat("Validation loss", frames.validation_loss, decimals, "Mean log loss on validation rows. Lower is better."),
        Stat("Weights in use", per_frame(used), "Weights that are not zero, without the intercept."),
    ]

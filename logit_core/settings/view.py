"""Settings that change what is shown, and refit nothing."""

from dataclasses import dataclass

from logit_core.metrics import METRICS
from logit_core.settings.kinds import Choice, Name, Number, choice_of, setting, whole
from logit_core.settings.model import MAX_STEPS


@dataclass(frozen=True)
class View:
    threshold: float = setting(
        0.5, "Threshold τ", Number(0.01, 0.99, 0.01), "The positive class is predicted where its probability reaches τ."
    )
    step: int | str = setting(
        "last", "Step", whole(0, MAX_STEPS, last="Last"), "The step of training at which the model is shown."
    )
    x_axis: str = setting("", "Across", Name(), "The feature along the boundary view's horizontal axis.")
    y_axis: str = setting("", "Up", Name(), "The feature along the boundary view's vertical axis.")
    sweep: str = setting(
        "step",
        "Scrub through",
        Choice(
            {
                "step": "Step",
                "alpha": "Strength α",
                "degree": "Degree",
                "learning_rate": "Learning rate η",
                "threshold": "Threshold τ",
            }
        ),
        "The setting that the scrubber moves.",
    )
    surface: str = setting(
        "path",
        "Slice of the loss",
        Choice({"path": "Along the path", "weights": "Two weights"}),
        "A model with more than two parameters has no surface to draw, only a slice.",
    )
    surface_x: int = setting(1, "Weight across", whole(0, 10**6), "Counted from the intercept, which is 0.")
    surface_y: int = setting(2, "Weight up", whole(0, 10**6), "Counted from the intercept, which is 0.")
    cv_over: str = setting(
        "auto",
        "Cross-validate over",
        Choice({"auto": "Follow the scrubber", "alpha": "Over α", "degree": "Over degree"}),
        "The setting along the cross-validation curve.",
    )
    folds: int = setting(10, "Folds", whole(2, 20), "Each fold is held out once while the others train.")
    scoring: str = setting("neg_log_loss", "Score by", choice_of(METRICS), "What cross-validation measures.")

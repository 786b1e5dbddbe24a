"""Settings of the Model, Optimizers and Evaluation pages."""

from dataclasses import dataclass
from typing import Any

from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.kinds import Choice, Name, Number, Switch, choice_of, log_stops, setting, whole
from logit_core.settings.model import MAX_STEPS
from logit_core.settings.structured import Pin, Racer, Racers, Vector

WARMUP_REACH = 3.0
_COST = Number(0.001, 1e6)


@dataclass(frozen=True)
class Explaining:
    focus_class: str = setting(
        "", "Class against the rest", Name(), "Of more than two classes, the one that a two-class view singles out."
    )

    model_view: str = setting(
        "hand",
        "View of the model",
        Choice(
            {
                "hand": "Fit by hand",
                "point": "One point",
                "surface": "Probability surface",
                "likelihood": "Likelihood and loss",
                "coefficients": "Coefficients",
            }
        ),
        "The topic that the Model page shows.",
    )
    hand_line: tuple[float, ...] = setting(
        (), "Your line", Vector(2, 3), "The intercept and the weights of the two drawn features, in their own units."
    )
    hand_reveal: bool = setting(False, "Reveal the optimum", Switch(), "Draw the line with the lowest training loss.")
    point: tuple[float, ...] = setting((), "Point", Vector(1, 2), "The place whose score is worked out.")
    point_class: str = setting(
        "", "True class", Name(), "The class that the point belongs to. By default, that of the nearest row."
    )
    point_model: str = setting(
        "fitted",
        "Scored by",
        Choice({"fitted": "Fitted model", "hand": "Your line", "example": "Three-point example"}),
        "The model that scores the point.",
    )
    coefficient_score: int = setting(
        0, "Weights of", whole(0, 10**4), "With more than two classes, the score whose weights are shown, from 0."
    )

    optimizers_view: str = setting(
        "race",
        "View of training",
        Choice(
            {
                "warmup": "Warm-up",
                "surface": "Loss surface",
                "race": "Race",
                "step": "One step",
                "rate": "Learning rate",
                "scaling": "Standardizing",
                "convexity": "Squared error",
                "separable": "Separable data",
            }
        ),
        "The topic that the Optimizers page shows.",
    )
    race_runs: tuple[Racer, ...] = setting(
        (Racer("gd", 1.0), Racer("sgd", 1.0, 16), Racer("momentum", 1.0), Racer("adam", 0.3)),
        "Runs",
        Racers(),
        "Each run's optimizer, learning rate, batch size and schedule.",
    )
    race_clock: str = setting(
        "steps",
        "Race by",
        Choice({"steps": "By step", "passes": "By passes over the data"}),
        "A step on a small batch costs a fraction of a pass over the data.",
    )
    race_time: float | str = setting(
        "last", "Time", Number(0, MAX_STEPS, words={"last": "Last"}), "The step or pass at which the race is shown."
    )
    microscope_step: int = setting(1, "Step examined", whole(1, MAX_STEPS), "The step of training to take apart.")
    demo_step: int | str = setting(
        "last",
        "Step shown",
        whole(0, MAX_STEPS, last="Last"),
        "Where the descents of the warm-up and of the side-by-side views stand.",
    )
    wrong_start: float = setting(
        20.0,
        "How wrong the start is",
        Number(1, 50, stops=(1, 2, 3, 5, 10, 20, 30, 50)),
        "The start is a good model with its sign flipped, scaled until the median |z| is this large.",
    )
    warmup_start: tuple[float, ...] = setting(
        (), "Warm-up start", Vector(2, 2, WARMUP_REACH), "Where the descent of 0.1x⁴ + 0.5y² begins."
    )
    warmup_optimizer: str = setting(
        "gd",
        "Update rule",
        choice_of({name: entry for name, entry in OPTIMIZERS.items() if entry.rule and not entry.usual_batch}),
        "The same rules that train the model. With no rows to sample, SGD is gradient descent.",
    )
    warmup_rate: float = setting(
        0.2, "Warm-up rate η", Number(0.001, 10, stops=log_stops(0.01, 3)), "The size of a step in the warm-up."
    )

    evaluation_view: str = setting(
        "threshold",
        "View of the scores",
        Choice(
            {
                "threshold": "Threshold",
                "calibration": "Calibration",
                "mistakes": "Worst mistakes",
                "compare": "Compare models",
                "test": "Test score",
            }
        ),
        "The topic that the Evaluation page shows.",
    )
    false_positive_cost: float = setting(1.0, "False positive costs", _COST, "The price of one false alarm.")
    false_negative_cost: float = setting(1.0, "False negative costs", _COST, "The price of one missed positive.")
    pinned: tuple[tuple[str, Any], ...] = setting(
        (), "Pinned model", Pin(), "The settings of a model to compare with. It is fitted to the current data."
    )

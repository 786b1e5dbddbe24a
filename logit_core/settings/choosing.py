"""Settings of the Regularization, Tuning and Generalization pages."""

from dataclasses import dataclass

from logit_core.limits import MAX_DEGREE, MAX_TERMS
from logit_core.settings.kinds import Choice, setting, whole

MAX_BUDGET = 1_000
SEARCHABLE = {
    "degree": "Degree",
    "alpha": "α",
    "penalty": "Penalty",
    "learning_rate": "Learning rate",
    "batch_size": "Batch size",
}


class Space:
    """One or more of the settings that a search can vary, always in the same order."""

    accepts = "one or more of " + ", ".join(SEARCHABLE) + ", with commas between them"
    samples = (("alpha",), ("degree", "penalty"), tuple(SEARCHABLE))

    def parse(self, text: str) -> tuple[str, ...]:
        names = set(text.split(","))
        if names - SEARCHABLE.keys():
            raise ValueError(text)
        return tuple(name for name in SEARCHABLE if name in names)

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


_DEGREE_OR_ALPHA = Choice({"degree": "Degree", "alpha": "Strength α"})


@dataclass(frozen=True)
class Choosing:
    regularization_view: str = setting(
        "path",
        "View",
        Choice(
            {
                "path": "Weight paths",
                "degrees": "Underfit to overfit",
                "compare": "L2 against L1",
                "geometry": "Circle and diamond",
                "noise": "Noise features",
            }
        ),
        "What to show of the penalty.",
    )
    geometry_x: int = setting(1, "Term across", whole(1, MAX_TERMS), "The first of two terms, counted from 1.")
    geometry_y: int = setting(2, "Term up", whole(1, MAX_TERMS), "The second of two terms, counted from 1.")
    noise_features: int = setting(
        20, "Noise features", whole(1, 60), "Columns of random numbers, added to the data. They enter at degree 1."
    )

    tuning_view: str = setting(
        "curves",
        "View",
        Choice(
            {"folds": "Hold-out or K-fold", "curves": "Validation curves", "heatmap": "Degree × α", "search": "Search"}
        ),
        "How to compare settings.",
    )
    fold: int = setting(1, "Fold", whole(0, 20), "The fold whose rows and boundary are shown; 0 is the hold-out split.")
    choice_over: str = setting("degree", "Choose the", _DEGREE_OR_ALPHA, "The setting that each reshuffle chooses.")
    curve_over: str = setting(
        "degree",
        "Curve over",
        Choice(
            {
                **_DEGREE_OR_ALPHA.labels,
                "learning_rate": "Learning rate η",
                "batch_size": "Batch size",
                "max_steps": "Steps",
            }
        ),
        "The setting along the validation curve. The others stay as in the sidebar.",
    )
    max_degree: int = setting(10, "Highest degree", whole(2, MAX_DEGREE), "Degrees from 1 to this one are tried.")
    search_over: tuple[str, ...] = setting(
        ("degree", "alpha"), "Search over", Space(), "The settings to vary. The others stay as in the sidebar."
    )
    search_budget: int = setting(
        200,
        "Budget in fits",
        whole(20, MAX_BUDGET, (20, 50, 100, 150, 200, 300, 500, MAX_BUDGET)),
        "What each search may spend. One fit on one fold costs 1, so a full trial costs as much as there are folds.",
    )
    search_seed: int = setting(0, "Search seed", whole(0, 2**32 - 1), "Decides the searches' random choices.")
    search_spent: int | str = setting(
        "all", "Cost so far", whole(0, MAX_BUDGET, all="All"), "The point to which the searches are replayed."
    )
    search_belief: str = setting(
        "mean",
        "Belief",
        Choice({"mean": "Expected score", "doubt": "Uncertainty", "gain": "Expected improvement"}),
        "What to draw of the Gaussian process.",
    )

    generalization_view: str = setting(
        "refits",
        "View",
        Choice(
            {
                "refits": "Thirty refits",
                "bias": "Bias and variance",
                "learning": "Learning curves",
                "quality": "Data quality",
            }
        ),
        "Which cause of error to show.",
    )
    simple_degree: int = setting(1, "Simple model's degree", whole(1, MAX_DEGREE), "The model refitted on the left.")
    complex_degree: int = setting(9, "Complex model's degree", whole(1, MAX_DEGREE), "The model refitted on the right.")
    bias_over: str = setting("degree", "Split the error over", _DEGREE_OR_ALPHA, "The setting along the bars.")
    damage: int = setting(4, "Damage", whole(0, 6), "How badly the training rows are spoiled; 0 leaves them alone.")

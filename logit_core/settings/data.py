"""Settings that choose the rows and divide them."""

from dataclasses import dataclass
from typing import Any

from logit_core.data.bundled import BUNDLED
from logit_core.data.generators import GENERATORS
from logit_core.data.regions import REGIONS
from logit_core.limits import MAX_ROWS
from logit_core.settings.kinds import Choice, ColumnNumbers, Name, Names, Number, Switch, choice_of, setting, whole

# Data that a user brings. It lives with that user, not in a link.
OWN_DATA = {"upload": "Your table", "painted": "Your painting"}
EXAMPLES: dict[str, Any] = {**GENERATORS, **REGIONS, **BUNDLED}  # each has a `label`, and says what it `teaches`


@dataclass(frozen=True)
class DataSettings:
    dataset: str = setting("moons", "Data", choice_of(EXAMPLES, **OWN_DATA), "A simulated shape, or a real table.")
    rows: int = setting(
        300,
        "Rows",
        whole(20, MAX_ROWS, (20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 2000, 3000, 5000, 10_000)),
        "How many points to simulate.",
    )
    noise: float = setting(0.25, "Noise", Number(0, 2, 0.05), "How much the classes blur into each other.")
    label_noise: float = setting(0.0, "Label noise", Number(0, 0.5, 0.01), "The chance that a label is simply wrong.")
    balance: float = setting(
        0.5, "Class balance", Number(0.02, 0.98, 0.01), "Class 1's share of the rows, against any one other class."
    )
    classes: int = setting(2, "Classes", whole(2, 10), "How many classes to simulate.")
    seed: int = setting(42, "Seed", whole(0, 2**32 - 1), "Decides the simulated points, the split and the folds.")


@dataclass(frozen=True)
class Columns:
    """Which columns of a table play which part. What is left empty is guessed."""

    target: str = setting("", "Target", Name(), "The column that holds the classes to predict.")
    positive: str = setting("", "Positive class", Name(), "Of two classes, the one whose probability is modeled.")
    features: tuple[str, ...] | None = setting(None, "Features", Names(), "The columns that the model may use.")
    categorical: tuple[str, ...] | None = setting(
        None, "Numbers that are codes", Names(), "Each of their values becomes a 0/1 feature of its own."
    )
    labels: tuple[str, ...] | None = setting(
        None, "Label columns", Names(), "The targets of multi-label data. None of them is ever used as a feature."
    )
    grouped: tuple[str, ...] | None = setting(
        None,
        "Group rare levels of",
        Names(),
        "The commonest levels of these columns get a 0/1 feature each. All other levels count as one.",
    )
    # The rest have no control. They keep a stored link's guesses as they were.
    feature_numbers: tuple[int, ...] | None = setting(
        None, "Feature numbers", ColumnNumbers(), "The features, where their names are too long for a link."
    )
    guessed_labels: tuple[int, ...] | None = setting(
        None, "Guessed labels", ColumnNumbers(), "The columns that the Multi-label page uses while none are chosen."
    )
    reversed_labels: tuple[int, ...] | None = setting(
        None, "Reversed labels", ColumnNumbers(), "The label columns whose first value in sorted order is positive."
    )
    guessing: str = setting(
        "current",
        "Guessing",
        Choice({"current": "By today's rules", "version_1": "By the rules of version 1"}),
        "How the columns that are not stated are guessed. Opening a link or file of version 1 sets it.",
    )


@dataclass(frozen=True)
class SplitSettings:
    validation_share: float = setting(
        0.2, "Validation share", Number(0.05, 0.4, 0.05), "Rows kept out of training, which the live panels score."
    )
    test_share: float = setting(
        0.2, "Test share", Number(0.05, 0.4, 0.05), "Rows locked away until you ask for the final score."
    )
    stratify: bool = setting(True, "Stratify", Switch(), "Give each part of the split the same mix of classes.")

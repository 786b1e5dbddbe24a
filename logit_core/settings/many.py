"""Settings of the Multiclass and Multi-label pages."""

from dataclasses import dataclass

from logit_core.data.regions import DEPENDENCES, MOST_REGIONS
from logit_core.settings.kinds import Choice, Name, Names, Switch, setting, whole

# These name parts of one data set, and mean nothing in the next.
OF_ONE_DATASET = ("labels", "many_levels", "chain_order", "shown_label", "shown_model")


@dataclass(frozen=True)
class Many:
    multiclass_view: str = setting(
        "compare",
        "View",
        Choice({"compare": "Side by side", "models": "Inside one", "point": "One point", "training": "Training"}),
        "The part of the Multiclass page that is shown.",
    )
    shown_model: int = setting(0, "Models shown", whole(0, 10**4), "One of the two-class models in view, from 0.")
    multilabel_view: str = setting(
        "compare",
        "View",
        Choice({"compare": "Side by side", "labels": "Label by label", "sets": "Label sets"}),
        "The part of the Multi-label page that is shown.",
    )
    dependence: str = setting(
        "independent",
        "Labels are",
        Choice(DEPENDENCES),
        "Correlated labels share their noise and most of their area. Of exclusive labels, a row has at most one.",
    )
    region_count: int = setting(3, "Regions", whole(2, MOST_REGIONS), "How many labels to simulate.")
    chain_order: tuple[str, ...] | None = setting(
        None, "Chain order", Names(), "Pick the labels that the chain predicts first. The rest follow in table order."
    )
    many_levels: bool = setting(
        False,
        "Allow more than two levels",
        Switch(),
        "Binary relevance then fits a multiclass model to each target that has more than two values.",
    )
    shown_label: str = setting("", "Labels shown", Name(), "One of the labels whose boundaries are in view.")

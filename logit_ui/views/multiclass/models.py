"""One strategy opened up: each of its two-class models, and where they leave the answer open."""

from dataclasses import replace

from logit_core.studies.many.multiclass import Inside, inside, model_field
from logit_core.studies.reading import Reading
from logit_core.wording import counted, percent
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers
from logit_ui.charts.fields import slice_note
from logit_ui.charts.multiclass import (
    dispute_marks,
    disputes_panel,
    model_names,
    model_panel,
    regions_panel,
    vote_marks,
)
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.unfinished import flagged, optimum_marks
from logit_ui.views.explaining import Maths, formulas
from logit_ui.views.many import group_around, group_pickers
from logit_ui.views.multiclass.common import FORMULAS, field_of, opens_point, strategy_picker
from logit_ui.views.studying import footnotes

_HERE = {"multiclass_view": "models", "degree": 1}
EXPERIMENTS = (
    Experiment(
        "Find the class that no model claims",
        "The middle stripe's model says no everywhere. It wins only where the other two say no more firmly.",
        {**_HERE, "dataset": "stripes", "multiclass": "ovr"},
    ),
    Experiment(
        "See claims overlap",
        "Three separate lines leave wedges that two models claim, and a middle that none does.",
        {**_HERE, "dataset": "blobs", "classes": 3, "multiclass": "ovr"},
    ),
    Experiment(
        "Tie the vote",
        "Each pair's model guesses freely where the third class lies, and over 5% of the map gets one vote for each.",
        {**_HERE, "dataset": "spirals", "classes": 3, "rows": 100, "seed": 2, "degree": 3, "multiclass": "ovo"},
    ),
)


def draw(lab: Lab) -> Maths:
    data, window, problem, strategy = lab.dataset, lab.window, lab.problem, lab.settings.form.multiclass
    found, names = cached(inside, problem, window, lab.fit), model_names(data, problem.coding)
    chosen, votes = min(lab.settings.many.shown_model, len(names) - 1), vote_marks(window, found)
    panels = {
        f"model{slot}": model_panel(problem, window, cached(model_field, problem, window, lab.fit, model), found, model)
        for slot, model in enumerate(group_around(chosen, len(names)))
    }
    panels["map"] = regions_panel(
        "Together",
        data,
        window,
        field_of(lab, window),
        dispute_marks(window, found),
        [*optimum_marks(lab), *votes],
        note=f"{'The numbers are the votes for each class, in order. ' * bool(votes)}{slice_note(window)}",
        pickers=[strategy_picker(lab), *axis_pickers(data, window)],
        **opens_point(lab, strategy),
    )
    menu = group_pickers("shown_model", chosen, list(map(str, range(len(names)))), names)
    panels["disputes"] = replace(disputes_panel(found), pickers=menu)
    Board("inside", ["map model0 model1", "map model2 disputes"], "1.75fr 1fr 1fr").send(
        panels, reading=flagged(lab, _read(strategy, found))
    )
    footnotes(lab)
    return formulas(FORMULAS[strategy])


def _read(strategy: str, found: Inside) -> Reading:
    shares, models = [percent(share) for share in found.area_shares[1:]], counted(len(found.model_rows), "model")
    if strategy == "ovr":
        text = f"{shares[0]} of the map is claimed by no model, and {shares[1]} by several. The largest score wins."
        return Reading(f"{models}, fitted apart", text, "neutral")
    if strategy == "ovo":
        tied = f"The vote is tied on {shares[0]} of the map. There the largest summed probability wins."
        return Reading(f"{models} vote", tied if found.area_shares[1] else "No vote on this map is tied.", "neutral")
    text = f"Its probabilities sum to 1, so no two classes claim a place. On {shares[0]} of the map none reaches ½."
    return Reading("One joint model", text, "neutral")

"""One point: from its scores or votes to a prediction and a loss."""

from logit_core.coding import OneVsOne
from logit_core.studies.explaining.probe import place_of, widened
from logit_core.studies.many.multiclass import Worked, disputes, work_through
from logit_core.studies.reading import Reading
from logit_core.wording import decimals, number, percent
from logit_ui.board import Board
from logit_ui.charts.boundary import axis_pickers, class_label
from logit_ui.charts.fields import slice_note
from logit_ui.charts.multiclass import (
    duels_panel,
    point_marks,
    probability_panel,
    regions_panel,
    steps_panel,
    weights_panel,
)
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.unfinished import flagged, optimum_marks
from logit_ui.views.explaining import Maths, class_picker, formulas, number_boxes, tex, toolbar
from logit_ui.views.multiclass.common import FORMULAS, field_of, opens_point, strategy_picker

_HERE = {"multiclass_view": "point", "dataset": "blobs", "classes": 3, "degree": 1}
EXPERIMENTS = (
    Experiment(
        "Stand where three classes meet",
        "The scores are close, so no class reaches 60%.",
        {**_HERE, "point": (0.0, 0.0)},
    ),
    Experiment(
        "Be sure and wrong",
        "A class 1 point deep in class 0's region costs over 5. As class 0, it would cost almost nothing.",
        {**_HERE, "point": (2.0, 2.0), "point_class": "1"},
    ),
)


def draw(lab: Lab) -> Maths:
    data, problem, settings = lab.dataset, lab.problem, lab.settings
    place, coding, strategy = place_of(lab.window, settings.explaining.point), problem.coding, settings.form.multiclass
    window = widened(lab.window, place)
    worked = work_through(problem, lab.window, lab.theta, place, settings.explaining.point_class)
    where = ", ".join(f"{name} = {number(value, 4)}" for name, value in zip(window.names, place, strict=True))
    panels = {
        "map": regions_panel(
            "Click a point",
            data,
            window,
            field_of(lab, window),
            over=[*optimum_marks(lab, window), *point_marks(window, place, worked)],
            note=f"The star is at {where}. {slice_note(window)}",
            pickers=[
                strategy_picker(lab),
                class_picker(data.class_names, "point_class", worked.true_class, "true class: {}"),
                *axis_pickers(data, window),
            ],
            **opens_point(lab, strategy),
        ),
        "steps": steps_panel(data, coding, worked),
        "detail": duels_panel(data, coding, worked)
        if isinstance(coding, OneVsOne)
        else probability_panel(data, worked),
        "weights": weights_panel(problem, problem.design.reported(lab.theta, settings.penalty)[None]),
    }
    tall = (1, 2) if data.classes <= 4 else (1, 1)
    rows = ["map steps steps"] * tall[0] + ["map detail weights"] * tall[1]
    Board("worked", rows, "1.75fr 0.9fr 1.4fr").send(panels, reading=flagged(lab, _read(lab, worked)))
    with toolbar():
        number_boxes("point", ("Across", "Up"), place.tolist(), 1e15, "The star's place. You can also click the chart.")
    return formulas(
        FORMULAS[strategy],
        (
            "The target y is **one-hot**, so the **cross-entropy** keeps only the true class's term.",
            rf"-\sum_k y_k \log p_k = -\log {tex(worked.probabilities[worked.true_class])} = {tex(worked.loss)}",
        ),
    )


def _read(lab: Lab, worked: Worked) -> Reading:
    coding, z = lab.problem.coding, worked.z[:, None]
    predicted, true = (class_label(lab.dataset, k) for k in (worked.predicted, worked.true_class))
    reason = "It has the largest score"
    if isinstance(coding, OneVsOne):
        tied = disputes(coding, z)["tied vote"][0] > 0
        reason = "The vote is tied, and it has the largest summed probability" if tied else "It has the most votes"
    text = (
        f"{reason}. The true class, {true}, gets {percent(worked.probabilities[worked.true_class])}, "
        f"so the cross-entropy is {decimals(worked.loss)}."
    )
    return Reading(f"Predicts {predicted}", text, "good" if worked.predicted == worked.true_class else "warning")

"""What more rows would do, at each degree."""

import numpy as np
import streamlit as st

from logit_core.errors import InputError
from logit_core.metrics import mean_of_defined
from logit_core.studies.choosing.learning import learning_curves
from logit_core.studies.choosing.verdicts import metric_name
from logit_core.studies.reading import PENDING
from logit_core.wording import decimals
from logit_ui.cache import cached
from logit_ui.charts.learning import learning_panel, rows_by_degree_panel
from logit_ui.charts.marks import per_frame
from logit_ui.lab import Lab
from logit_ui.views.generalization.readings import read_learning
from logit_ui.views.studying import (
    Maths,
    OptimumBoard,
    adopting,
    adopting_scrub,
    candidate_of,
    checked,
    controls_row,
    degree_note,
    footnotes,
    form_of,
    judging_of,
    recipe_of,
    tex,
    values_of,
)


def learning_view(lab: Lab) -> Maths:
    recipe, degrees, judging = recipe_of(lab), values_of(lab, "degree"), judging_of(lab)
    controls_row("scoring", "max_degree", *["folds"] * (not recipe), spare=1 + bool(recipe))
    learning = cached(learning_curves, lab.split, recipe, form_of(lab), candidate_of(lab, "degree"), degrees, judging)
    metric, scrub = metric_name(judging.scoring), adopting_scrub(lab, learning.base, "degree", degrees)
    if np.isnan(learning.held_out).all():
        raise InputError(f"The {metric} is undefined on every fold. Use fewer folds, or another score.")
    board = OptimumBoard(lab, "learning", ["curve table"])
    board.send(
        {"curve": learning_panel(learning), "table": adopting(lab, learning.base, rows_by_degree_panel(learning))},
        scrub=scrub,
        reading=PENDING,
    )
    readings = [read_learning(lab, learning, index) for index in range(len(degrees))]
    board.send({}, reading=per_frame(checked(lab, learning.base.over("degree", degrees), readings)))
    footnotes(lab, *learning.notes, degree_note(lab, degrees))

    def maths() -> None:
        held, training = (mean_of_defined(part[scrub.index]) for part in (learning.held_out, learning.training))
        st.markdown(
            f"The **gap** is the distance between the held-out and the training {metric} of a model fitted on n rows. "
            "More rows narrow the gap. The level where the curves would meet is set by the degree, the penalty and "
            "the noise, and no number of rows moves it."
        )
        for at in dict.fromkeys([0, learning.own, len(held) - 1]):
            a, b, gap = (tex(decimals(value)) for value in (held[at], training[at], abs(held[at] - training[at])))
            st.latex(rf"\text{{gap}}(n = {learning.sizes[at]}) = |{a} - {b}| = {gap}")

    return maths

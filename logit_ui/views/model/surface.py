"""The probability surface, cut by the threshold's plane."""

import numpy as np

from logit_core.coding import cut
from logit_core.studies.explaining.focus import against_rest
from logit_core.studies.explaining.probe import log_odds_grid
from logit_core.studies.reading import Reading
from logit_core.studies.sweeps import sweep_values
from logit_core.studies.window import polynomials
from logit_core.wording import percent, quoted
from logit_ui.board import Board
from logit_ui.charts.boundary import axis_pickers, field_mark, row_marks, window_panel
from logit_ui.charts.marks import per_frame
from logit_ui.charts.scene import probability_scene
from logit_ui.charts.theme import PATH
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import Scrubbing, scrub_of
from logit_ui.unfinished import flagged, model_boundary, optimum_marks
from logit_ui.views.explaining import Maths, focus, focus_pickers, formulas, offer, tex

GRID = 101

EXPERIMENTS = (
    Experiment(
        "Slide a straight boundary",
        "A linear model's surface is one S-curve, drawn out sideways. Raise τ: the boundary shifts and never turns.",
        {"model_view": "surface", "dataset": "linear", "noise": 2.0, "degree": 1},
    ),
    Experiment(
        "Cut a bowl",
        "Degree 2 on circles makes a bowl, and its cut is a ring. Raise τ and the ring widens.",
        {"model_view": "surface", "dataset": "circles", "degree": 2, "alpha": 0.03},
    ),
)


def draw(lab: Lab) -> Maths:
    window, binary, k = lab.window, lab.dataset.classes == 2, focus(lab)
    threshold = lab.settings.view.threshold if binary else 0.5
    maths = formulas(
        (
            "The **boundary** is where the surface meets the plane. The sigmoid only rises, so that is one level of z.",
            rf"\sigma(z) = \tau = {tex(threshold)} \iff z = \log\frac{{\tau}}{{1 - \tau}} = "
            rf"{tex(float(cut(threshold)))}",
        )
    )
    if len(window.axes) == 1:
        _curve(lab)
        return maths
    data, grid = against_rest(lab.split, k).dataset, log_odds_grid(lab.problem, window, lab.theta, k, GRID)
    thresholds = sweep_values("threshold", threshold, lab.problem) if binary else (threshold,)
    scores = polynomials(window, lab.problem.design.expansion, lab.theta[None]) if binary else grid
    field = field_mark(scores, 2, thresholds, color=PATH, width=3, label="the cut", lead=8.0)
    above = grid.shares_above(np.array(thresholds))
    readings = [
        Reading(
            "The cut is the boundary" if binary else "One class's surface",
            f"The probability of {quoted(data.class_names[1])} is above the plane at {at:.2f} over "
            f"{percent(share, 0)} of the window" + (", and there it is predicted." if binary else "."),
            "neutral",
        )
        for at, share in zip(thresholds, above.tolist(), strict=True)
    ]
    labels = [f"τ = {at:.2f}" for at in thresholds]
    board = Board("probability" if binary else "class-probability", ["scene boundary"], columns="1.5fr 1fr")
    sliced = "A slice, with the other features at their medians." * bool(window.hidden_features)
    marks = [field, *optimum_marks(lab, thresholds=thresholds), *row_marks(data, window, 0.85)]
    board.send(
        {"boundary": window_panel("From above", data, window, marks, note=sliced, pickers=axis_pickers(data, window))},
        scrub=scrub_of(lab, "threshold", thresholds, labels, thresholds.index(threshold)) if binary else None,
        reading=flagged(lab, per_frame(readings)),
    )
    note = "Drag to turn it. Rows lie at 0 or 1, by their class."
    board.send({"scene": probability_scene(data, window, grid, thresholds, note=note, pickers=focus_pickers(lab))})
    return maths


def _curve(lab: Lab) -> None:
    offer("Use data with two features", {"dataset": "moons"})
    scrubbing = Scrubbing(lab, "threshold") if lab.dataset.classes == 2 else None
    text = "A surface needs two. Here probability is a curve, and the boundary is where it crosses the threshold."
    Board("curve" if scrubbing else "curves", ["boundary"]).send(
        {"boundary": scrubbing.boundary() if scrubbing else model_boundary(lab)},
        scrub=scrubbing.scrub if scrubbing else None,
        reading=flagged(lab, Reading("One feature", text, "neutral")),
    )

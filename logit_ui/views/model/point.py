"""One point, from its place to its loss."""

import numpy as np
import streamlit as st

from logit_core.arrays import Floats
from logit_core.settings.kinds import Choice
from logit_core.settings.table import SETTINGS
from logit_core.studies.explaining.probe import (
    EXAMPLE_THETA,
    Probe,
    clicked_place,
    log_odds_grid,
    place_of,
    probe,
    three_points,
    widened,
    worked_rows,
)
from logit_core.studies.problem import Problem
from logit_core.studies.reading import Reading
from logit_core.studies.window import Window, polynomials
from logit_core.wording import decimals, number, percent, quoted
from logit_ui import state
from logit_ui.board import Board
from logit_ui.charts.boundary import axis_pickers, field_mark, row_marks, window_panel
from logit_ui.charts.marks import Table
from logit_ui.charts.panel import Panel
from logit_ui.charts.scoring import point_loss_panel, probe_marks, sigmoid_panel
from logit_ui.charts.theme import GREY, class_color
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.unfinished import flagged, optimum_marks
from logit_ui.views.explaining import (
    Maths,
    class_picker,
    formulas,
    mirrored,
    number_boxes,
    tex,
    tex_factor,
    toolbar,
    unless_locked,
)
from logit_ui.views.model.hand import hand_of

MOST_TERMS_WRITTEN = 3
_TITLES = {"fitted": "Click a point", "hand": "Your line: click a point", "example": "The example: click a point"}

EXPERIMENTS = (
    Experiment(
        "Work the three-point example",
        "With (b, w₁, w₂) = (−1, −1, 2), two of three points are on the wrong side, and the summed loss is 2.429.",
        {"model_view": "point", "point_model": "example"},
    ),
    Experiment(
        "Sure and wrong",
        "A class 0 point deep in class 1's side costs over 100 times what it would as class 1. Switch its class.",
        {
            "model_view": "point",
            "dataset": "linear",
            "noise": 1.0,
            "degree": 1,
            "point": (-2.0, 2.0),
            "point_class": "0",
        },
    ),
)


def draw(lab: Lab) -> Maths:
    settings = lab.settings.explaining
    problem, home, theta, threshold = _subject(lab)
    place, data = place_of(home, settings.point), problem.dataset
    with toolbar():
        _model_buttons(settings.point_model)
        number_boxes(
            "point", ("Across", "Up"), place.tolist(), 1e15, "The point's place. You can also click the chart."
        )
    window = widened(home, place)
    found = probe(problem, window, theta, place, settings.point_class, threshold)
    st.latex(_worked(found))

    if data.classes == 2:
        field = field_mark(polynomials(window, problem.design.expansion, theta[None]), 2, (threshold,))
    else:
        grid = log_odds_grid(problem, window, theta, found.true_class, 91)
        field = field_mark(grid, 2, colors=[GREY, class_color(found.true_class)], lead=8.0)
    is_example, widths = settings.point_model == "example", np.ptp(window.spans, axis=1)
    square = len(widths) == 2 and widths.max() < 4 * widths.min()
    rows = row_marks(data, window, 1.6 if is_example else 0.85)
    notes = [
        "A slice, with the other features at their medians." * bool(window.hidden_features),
        "The axes' scales differ, so the perpendicular looks slanted." * (len(widths) == 2 and not square),
        "The boundary is where the point's class has probability ½." * (data.classes > 2),
    ]
    is_fitted, reading = settings.point_model == "fitted", _read(found, data.class_names)
    optimum = optimum_marks(lab, window) if is_fitted else []
    panels = {
        "boundary": window_panel(
            _TITLES[settings.point_model],
            data,
            window,
            [field, *optimum, *(rows[:-1] if is_example else rows), *probe_marks(window, found)],
            note=" ".join(filter(None, notes)),
            equal_scales=bool(square),
            pickers=[
                class_picker(data.class_names, "point_class", found.true_class, "true class: {}"),
                *axis_pickers(data, window),
            ],
            on_click=lambda x, y: {"point": clicked_place(home, x, y), "point_class": ""},
        ),
        "sigmoid": sigmoid_panel(found),
        "loss": point_loss_panel(found),
    }
    layout = (
        ["boundary sigmoid loss", "boundary example example"] if is_example else ["boundary sigmoid", "boundary loss"]
    )
    Board("point", layout, columns="1.9fr 1fr 1fr" if is_example else "1.6fr 1fr").send(
        panels | ({"example": _example_panel(problem)} if is_example else {}),
        reading=flagged(lab, reading) if is_fitted else reading,
    )
    return formulas(
        (
            "For a linear model, the signed **distance** to the boundary is the score in units of ‖w‖. "
            "A curved boundary's nearest place is found by a search.",
            r"d = \frac{z - \operatorname{logit}\tau}{\lVert w \rVert}" + f" = {tex(found.distance)}",
        ),
        (
            "The score is the **log odds**: each unit of z multiplies the odds by e.",
            rf"z = \log\frac{{p}}{{1 - p}} = {tex(found.z)}, "
            rf"\qquad p = \frac{{1}}{{1 + e^{{-z}}}} = {tex(found.probability)}",
        ),
    )


def _subject(lab: Lab) -> tuple[Problem, Window, Floats, float]:
    """The problem, window, θ and threshold of the model that scores the point."""
    settings = lab.settings.explaining
    if settings.point_model == "example":
        return *three_points(), EXAMPLE_THETA, 0.5
    if settings.point_model == "hand":
        hand = hand_of(lab)
        return hand.problem, hand.window, hand.line(settings.hand_line)[None], 0.5
    return lab.problem, lab.window, lab.theta, lab.settings.view.threshold


def _model_buttons(current: str) -> None:
    """The example has points of its own, so the chosen point does not pass into or out of it."""
    entry = SETTINGS["point_model"]
    assert isinstance(entry.kind, Choice)

    def adopt() -> None:
        chosen = st.session_state[key]
        state.adopt(point_model=chosen, **({"point": (), "point_class": ""} if "example" in (chosen, current) else {}))

    key, labels = mirrored("page:point_model", current), entry.kind.labels
    st.segmented_control(
        entry.label,
        list(labels),
        format_func=labels.__getitem__,
        required=True,
        key=key,
        on_change=adopt,
        **unless_locked("point_model", help=entry.help),
    )


def _worked(found: Probe) -> str:
    products = [
        f"{tex_factor(w, 3)}\\cdot{tex_factor(x, 4)}"
        for w, x in zip(found.weights[1:4], found.terms[1:4], strict=False)
    ]
    if len(found.weights) > MOST_TERMS_WRITTEN:
        products[2:] = [r"\cdots"]
    score = " + ".join([tex(found.weights[0], 3), *products]) if products else r"\text{log odds of its class}"
    distance = rf"z / \lVert w \rVert = {tex(found.distance, 3)} \qquad " * bool(found.norm and not found.level)
    loss = r"-\log p" if found.y else r"-\log(1 - p)"
    return (
        rf"\small z = {score} = {tex(found.z)} \qquad {distance}"
        rf"p = \sigma(z) = {tex(found.probability)} \qquad {loss} = {tex(found.loss)}"
    )


def _read(found: Probe, class_names: tuple[str, ...]) -> Reading:
    right = (found.z >= found.level) == bool(found.y)
    where = "has no boundary in view" if found.foot is None else f"is {number(abs(found.distance))} from the boundary"
    text = (
        f"The point {where} and scores z = {decimals(found.z)}. Its class, "
        f"{quoted(class_names[found.true_class])}, gets a probability of {percent(found.likelihood)}, "
        f"for a loss of {number(found.loss)}."
    )
    if len(class_names) > 2:
        # Of more classes, one can be predicted with less than ½.
        return Reading("Over ½", text, "good") if right else Reading("Under ½", text, "warning")
    return Reading("On the right side", text, "good") if right else Reading("On the wrong side", text, "warning")


def _example_panel(problem: Problem) -> Panel:
    worked, gradients = worked_rows(problem, EXAMPLE_THETA)
    data, places = problem.dataset, (4, 4, 4, 3, 3, 3)
    rows = [
        [f"({decimals(x[0], 2)}, {decimals(x[1], 2)})", str(y), *map(decimals, numbers, places)]
        for x, y, numbers in zip(data.X, data.y, np.hstack([worked, gradients]), strict=True)
    ]
    rows.append(["Sum", "", "", "", *map(decimals, [worked[:, 2].sum(), *gradients.sum(axis=0)], places[2:])])
    table = Table(["x", "y", "z", "p", "loss", "∂/∂b", "∂/∂w₁", "∂/∂w₂"], rows, [class_color(k) for k in data.y])
    return Panel("All three points", marks=[table], note="A point's gradient is (p − y) · (1, x₁, x₂).")

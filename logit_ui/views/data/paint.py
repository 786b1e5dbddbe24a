"""Painting points onto the plane. The first stroke on other data turns that data into a painting."""

from typing import Any

import numpy as np
import streamlit as st

from logit_core.arrays import Ints
from logit_core.data.painting import MOST_CLASSES, MOST_POINTS, Painting
from logit_core.data.sampling import stratified_order
from logit_core.errors import InputError
from logit_core.studies.reading import PENDING, Reading
from logit_ui import state, workspace
from logit_ui.board import Board
from logit_ui.charts.boundary import field_mark
from logit_ui.charts.data import painting_marks
from logit_ui.charts.headline import headline
from logit_ui.charts.marks import Mark
from logit_ui.charts.panel import Axis, Panel, Stat
from logit_ui.charts.theme import MUTED, class_color
from logit_ui.controls import control
from logit_ui.lab import Lab
from logit_ui.unfinished import optimum_marks
from logit_ui.verdicts import reading_of

MOST_UNDOS = 100
_UNDONE = (
    "dataset",
    "painting",
    "private_painting",
    "degree",
    "target",
    "positive",
    "features",
    "categorical",
    "x_axis",
    "y_axis",
)


def _canvas(lab: Lab) -> tuple[Painting, bool]:
    """What a stroke would paint on, and whether it comes from an upload."""
    if lab.settings.data.dataset == "painted":
        own = lab.settings.own
        # A private painting that is gone leaves a blank canvas, which has nothing to hide.
        return Painting.from_text(own.painting), own.private_painting and bool(own.painting)
    try:
        data, window = lab.dataset, lab.window
    except InputError:
        return Painting.blank(), False
    if len(window.axes) < 2:
        return Painting.blank(), False
    parts = lab.split.parts
    rows: Ints = np.arange(len(parts))
    if len(rows) >= 0.7 * MOST_POINTS:
        # Leave room to paint. A painting has no weights, so each class keeps its share of each part.
        rows = stratified_order(3 * data.y + parts, lab.split.seed)[: MOST_POINTS // 2]
    frame = (*window.spans[0], *window.spans[1])
    return Painting.of_rows(frame, data.X[rows][:, window.axes], data.y[rows], parts[rows]), data.private


def _change_to(painting: Painting, private: bool) -> None:
    before, strokes = state.settings(), workspace.current().strokes
    state.adopt(dataset="painted", painting=painting.text, private_painting=private, degree=before.form.degree)
    if not state.was_refused():
        strokes[:] = [*strokes[-MOST_UNDOS:], (painting.text, {name: before[name] for name in _UNDONE})]


def _can_undo() -> bool:
    """Only a stroke that made the painting on the screen."""
    settings, strokes = state.settings(), workspace.current().strokes
    return settings.data.dataset == "painted" and bool(strokes) and strokes[-1][0] == settings.own.painting


def _undo() -> None:
    if _can_undo():
        state.adopt(**workspace.current().strokes.pop()[1])


def _on_stroke(places: list[list[float]]) -> None:
    # From the newest settings, not the page as it was drawn: quick strokes must not undo each other.
    settings = state.settings()
    painting, private = _canvas(Lab(settings))
    brush, width, stroke = settings.data_page.brush, settings.data_page.brush_width, np.array(places, float)
    if brush == "erase":
        _change_to(painting.erased(stroke, width), private)
        return
    try:
        shares = settings.split.validation_share, settings.split.test_share
        _change_to(painting.painted(stroke, min(int(brush), painting.classes), width, *shares), private)
    except InputError as error:
        st.session_state["paint:refusal"] = str(error)


def draw(lab: Lab) -> None:
    painting, private = _canvas(lab)
    brush = lab.settings.data_page.brush
    brush = brush if brush == "erase" else str(min(int(brush), painting.classes))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width="content"):
            numbers = [str(number) for number in range(min(painting.classes + 1, MOST_CLASSES))]
            labels = {name: f"Class {name}" for name in numbers} | {
                str(painting.classes): "New class",
                "erase": "Eraser",
            }
            control("brush", buttons=True, options=[*numbers, "erase"], shown=brush, describe=labels.__getitem__)
        with st.container(width=170):
            control("brush_width")
        st.button("Undo", icon=":material/undo:", on_click=_undo, disabled=not _can_undo())
        st.button("Clear", icon=":material/delete:", on_click=_change_to, args=(Painting.blank(), False))

    painted = lab.but(**_as_painted(lab, painting, private), x_axis="", y_axis="")
    marks, stats, reading = _fitted(painted, painting)
    if refusal := st.session_state.pop("paint:refusal", ""):
        reading = Reading("Full", refusal, "warning")
    left, right, bottom, top = painting.frame
    panel = Panel(
        "Click to drop a point, or drag to paint many",
        Axis("x₁", (left, right)),
        Axis("x₂", (bottom, top)),
        marks,
        note=""
        if lab.settings.data.dataset == "painted"
        else "A copy of the current data, on its two axes. The first stroke makes it your painting.",
        summary=f"A painting of {len(painting.points):,} points. The Edit view adds points by typing.",
        brush=MUTED if brush == "erase" else class_color(int(brush)),
        on_stroke=_on_stroke,
    )
    board = Board("paint", ["boundary"])
    board.send({"boundary": panel}, stats=stats, reading=reading)
    if reading is PENDING:
        board.send({}, reading=reading_of(painted))


def _as_painted(lab: Lab, painting: Painting, private: bool) -> dict[str, Any]:
    if lab.settings.data.dataset == "painted":
        return {}
    return {"dataset": "painted", "painting": painting.text, "private_painting": private, "start": (), "step": "last"}


def _fitted(lab: Lab, painting: Painting) -> tuple[list[Mark], list[Stat], Reading]:
    points = [Stat("Points", f"{len(painting.points):,}", f"A painting holds up to {MOST_POINTS:,}.")]
    try:
        frames = lab.frames
    except InputError:
        waiting = Reading(
            "Keep painting", "The boundary appears once there are a few points of two classes.", "neutral"
        )
        return painting_marks(painting), points, waiting
    field = field_mark(frames.field, lab.dataset.classes, frames.thresholds)
    return [field, *optimum_marks(lab), *painting_marks(painting)], [*points, *headline(frames)[:2]], PENDING

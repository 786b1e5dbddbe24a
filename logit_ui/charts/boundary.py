"""The decision boundary over its probability field, with the rows; for one feature, the S-curve."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core.coding import cut
from logit_core.data.dataset import Dataset
from logit_core.studies.frames import Frames
from logit_core.studies.window import Grid, Polynomials, Window, grid_places
from logit_core.wording import counted, percent
from logit_ui.charts.marks import Field, Line, Mark, Points, Rule, per_frame
from logit_ui.charts.panel import Axis, Panel, Picker
from logit_ui.charts.theme import GREEN, INK, MUTED, class_color, class_shape

MOST_AXIS_OPTIONS = 200
MOST_PILES = 40  # along an axis of whole numbers; more than these look continuous


def field_mark(
    scores: Polynomials | Grid, classes: int, thresholds: Sequence[float] | np.ndarray = (0.5,), **style: Any
) -> Field:
    """Shaded regions and their boundary. Pass colors=() for the boundary alone."""
    style = {
        "colors": [class_color(k) for k in range(classes)],
        "level": per_frame(cut(np.asarray(thresholds))),
        **style,
    }
    if isinstance(scores, Grid):
        return Field(grid=per_frame(scores.values.astype(np.float32)), spans=scores.spans, **{"lead": 2.0, **style})
    # Raw powers cancel each other and need every digit; powers of standardized inputs do not.
    coefficients = scores.coefficients.astype(np.float32) if scores.standardized else scores.coefficients
    return Field(per_frame(coefficients), scores.center.tolist(), scores.gain.tolist(), **style)


def optimum_mark(
    scores: Polynomials | Grid,
    classes: int,
    thresholds: Sequence[float] | np.ndarray,
    hidden: Sequence[bool] = (False,),
) -> Field:
    """The optimum's boundary, dashed beside that of a model which has not reached it."""
    style = {"colors": (), "color": GREEN, "width": 2.4, "dash": (6, 4)}
    labels = ["" if is_hidden else "optimum" for is_hidden in hidden]
    return field_mark(scores, classes, thresholds, label=per_frame(labels), hidden=per_frame(hidden), **style)


def point_places(data: Dataset, window: Window) -> tuple[np.ndarray, np.ndarray]:
    """Where the drawn rows go. With one feature, each class gets a strip of its own."""
    # From −1 to 1, by the row's number, so that a ring drawn later finds its row.
    nudges = 2 * (np.outer([0.7548776662, 0.5698402910], window.rows) % 1) - 1
    if len(window.axes) == 1:
        return window.points[0], data.y[window.rows] / (data.classes - 1) + 0.03 * nudges[1]
    x, y = window.points + _jitters(window)[:, None] * nudges
    return x, y


def is_jittered(window: Window) -> bool:
    return bool(_jitters(window).any())


def _jitters(window: Window) -> np.ndarray:
    """How far rows spread along each axis, where they would pile up on a few whole numbers.

    Only in a slice: elsewhere a row's side of the boundary is its prediction, and must be kept.
    """
    widths = np.ptp(window.spans, axis=1)
    piled = (np.nan_to_num(window.points) % 1 == 0).all(axis=1) & (widths <= MOST_PILES)
    return np.minimum(0.4, widths / 40) * piled * bool(window.hidden_features)


def class_label(data: Dataset, k: int) -> str:
    """A bare number would not read as a class in a legend, unless there are many."""
    name = data.class_names[k]
    joint = " " if data.target_name == "class" else " = "
    return data.target_name + joint + name if name.lstrip("-").isdigit() and data.classes <= 4 else name


def point_size(window: Window) -> float:
    return 4.2 if len(window.rows) <= 400 else 3.2 if len(window.rows) <= 900 else 2.6


def row_marks(data: Dataset, window: Window, scale: float = 1, legend: bool = True) -> list[Mark]:
    """Training rows solid and validation rows hollow, in their classes' colors and shapes."""
    x, y = point_places(data, window)
    size = point_size(window) * scale
    marks: list[Mark] = []
    for held_out, style, part in [(False, "solid", "training"), (True, "hollow", "validation")]:
        for k, name in enumerate(data.class_names):
            own = (data.y[window.rows] == k) & (window.held_out == held_out)
            tips = {"class": name, "used for": part, **dict(zip(window.names, window.points[:, own], strict=True))}
            label = class_label(data, k) if legend and not held_out else ""
            shape = class_shape(k, data.classes)
            marks.append(Points(x[own], y[own], shape, size, style, tips=tips, color=class_color(k), label=label))
    return [*marks, Points([], [], style="hollow", color=MUTED, label="validation")] if legend else marks


def window_panel(title: Any, data: Dataset, window: Window, marks: Sequence[Mark], **more: Any) -> Panel:
    """Any marks over the window's axes."""
    x = Axis(window.names[0], window.spans[0])
    y = Axis(window.names[1], window.spans[1]) if len(window.axes) == 2 else Axis("probability", (-0.07, 1.07))
    zoom_key = str(data.key[0]) if isinstance(data.key, tuple) else ""
    more = {"note": window_note(window), "zoom_key": zoom_key, **more}
    return Panel(title, x, y, marks, **more)


def window_note(window: Window) -> str:
    notes = []
    if window.hidden_features:
        others = counted(window.hidden_features, "other feature")
        notes.append(f"A slice: {others} held at typical values. Rings mark the errors of the whole model.")
    if is_jittered(window):
        notes.append("Points are jittered.")
    if window.sample_note:
        notes.append(f"{window.sample_note} The model uses all the rows.")
    return " ".join(notes)


def axis_pickers(data: Dataset, window: Window) -> list[Picker]:
    if not window.hidden_features:
        return []
    options = [(name, name) for name in dict.fromkeys([*data.feature_names[:MOST_AXIS_OPTIONS], *window.names])]
    across, up = window.names
    return [
        Picker("x_axis", across, options, "Across", {up: "on the other axis"}),
        Picker("y_axis", up, options, "Up", {across: "on the other axis"}),
    ]


def boundary_panel(
    data: Dataset, window: Window, frames: Frames, title: Any = "Decision boundary", scale: float = 1
) -> Panel:
    """`scale` shrinks the points for a small panel."""
    x, y = point_places(data, window)
    marks: list[Mark] = [field_mark(frames.field, data.classes, frames.thresholds), *row_marks(data, window, scale)]
    ring = point_size(window) * scale + 2.6
    marks.append(Points(x, y, size=ring, style="ring", only=per_frame(frames.wrong), opacity=0.8, label="error"))
    if len(window.axes) == 1:
        marks += _s_curves(data, window, frames)
    summaries = [
        f"Decision boundary over {' and '.join(window.names)}. Validation accuracy is {percent(share)}."
        for share in frames.validation_accuracy.tolist()
    ]
    return window_panel(title, data, window, marks, summary=per_frame(summaries), pickers=axis_pickers(data, window))


def _s_curves(data: Dataset, window: Window, frames: Frames) -> list[Mark]:
    along = grid_places(window.spans, frames.curves.shape[-1])[0]
    curves = [
        Line(along, per_frame(curve), 2.5, halo=True) for curve in frames.curves.astype(np.float32).swapaxes(0, 1)
    ]
    if data.classes > 2:
        return [replace(curve, color=class_color(k)) for k, curve in enumerate(curves)]
    return [
        replace(curves[0], color=INK, label=f"P({data.class_names[1]})"),
        Rule(y=per_frame(frames.thresholds), color=MUTED, label="threshold"),
    ]

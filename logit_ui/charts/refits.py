"""Many refits at once: their boundaries, where they disagree, and the parts of their error."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core.data.dataset import Dataset
from logit_core.studies.choosing.refits import GRID, Refits
from logit_core.studies.window import Grid, Window, grid_places
from logit_core.wording import decimals, percent
from logit_ui.charts.boundary import field_mark, row_marks, window_panel
from logit_ui.charts.fields import frame_of
from logit_ui.charts.landscape import cell_at, cell_axis, outline
from logit_ui.charts.marks import Boxes, Line, Mark, Relief
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import FIELD_LEAD, GOLD, GREEN, INK, MUTED, PATH, VIOLET, class_color

MOVING_REFITS = 5


def bayes_line(data: Dataset, truth: Grid | None) -> list[Mark]:
    return [field_mark(truth, data.classes, colors=(), color=GREEN, width=3, label="Bayes boundary")] if truth else []


def overlay_panel(
    title: str, data: Dataset, window: Window, refits: Refits, index: int, degree: int, truth: Grid | None, **more: Any
) -> Panel:
    marks = row_marks(data, window, 0.62, legend=False)
    style: dict[str, Any] = {"width": 1.2, "opacity": 0.4}
    if len(window.axes) == 1:
        along = grid_places(window.spans, GRID)[0]
        for k in range(data.classes == 2, data.classes):
            color = INK if data.classes == 2 else class_color(k)
            marks += [Line(along, curve, color=color, **style) for curve in refits.curves[:, index, k]]
    else:
        marks += [
            field_mark(frame_of(field, index, degree), data.classes, colors=(), **style) for field in refits.fields
        ]
    marks += [Line([], [], label=f"{len(refits.fields)} refits", **style), *bayes_line(data, truth)]
    return window_panel(title, data, window, marks, note="", summary=f"{title}: the boundary of every refit.", **more)


def disagreement_panel(data: Dataset, window: Window, refits: Refits, index: int) -> Panel:
    height = (1 - np.minimum(1, 2 * refits.disagreement[index])).astype(np.float32)
    share = percent(float(refits.disputed[index]))
    marks = [
        Relief(height, window.spans, color=PATH),
        Boxes([], [], [], [], color=PATH, opacity=0.55, label="an even split"),
        Boxes([], [], [], [], color=PATH, opacity=0.11, label="1 in 10 dissents"),
        *row_marks(data, window, 0.45, legend=False),
    ]
    note = f"bias²{' + noise' * (refits.noise is None)} {decimals(refits.bias[index])}"
    note += f", variance {decimals(refits.variance[index])}"
    summary = f"On a new row, {share} of the refits dissent from the majority."
    panel = window_panel(f"Where they disagree · {share} of votes", data, window, marks, note=note, summary=summary)
    return panel if len(window.axes) == 2 else replace(panel, y=Axis("class", (-0.07, 1.07), ticks={}, room=28))


def parts_panel(refits: Refits, setting: str, values: Sequence[Any], **more: Any) -> Panel:
    places = np.arange(len(values))
    parts = {"bias² + noise" if refits.noise is None else "bias²": (refits.bias, VIOLET)}
    parts["variance"] = refits.variance, PATH
    if refits.noise is not None:
        parts = {"noise": (np.full(len(values), refits.noise), MUTED), **parts}
    tips = {setting: np.array(values), **{name: part for name, (part, _) in parts.items()}, "Brier": refits.brier}
    marks: list[Mark] = []
    floor = np.zeros(len(values))
    for name, (part, color) in parts.items():
        marks.append(
            Boxes(places - 0.4, floor, places + 0.4, floor + part, color=color, opacity=0.8, label=name, tips=tips)
        )
        floor = floor + part
    top = 1.1 * max(float(floor.max()), 1e-3)
    marks.append(outline(places, np.full(len(values), top / 2), 0.995 * top, GOLD))
    return Panel(
        "The Brier score, in parts",
        cell_axis(setting, values),
        Axis("Brier score on new rows", (0, top), room=4),
        marks,
        hint="Click to adopt",
        summary=f"Bias and variance at each {setting}.",
        on_click=lambda x, _: {setting: values[cell_at(x, len(values))]},
        **more,
    )


def average_panel(data: Dataset, window: Window, refits: Refits, truth: Grid | None, **more: Any) -> Panel:
    """Bias is the average boundary's distance from the truth, and variance the refits' distance from the average."""
    shading = field_mark(truth or refits.average, data.classes, width=0, lead=FIELD_LEAD)
    marks = [shading, *(bayes_line(data, truth) or row_marks(data, window, 0.6, legend=False))]
    marks += [
        field_mark(field, data.classes, colors=(), color=PATH, width=1.2, opacity=0.7, label=label)
        for field, label in zip(refits.fields, [f"{MOVING_REFITS} refits"] + [""] * (MOVING_REFITS - 1), strict=False)
    ]
    marks.append(field_mark(refits.average, data.classes, colors=(), color=VIOLET, width=3, label="average of all"))
    title = "The true probability, and the refits" if truth else "The average probability, and the refits"
    return window_panel(title, data, window, marks, summary=f"{title}.", **more)

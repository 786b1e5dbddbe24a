"""Marks and panels that the Multiclass and Multi-label pages share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core.arrays import Floats
from logit_core.data.dataset import Dataset
from logit_core.studies.window import Window
from logit_core.wording import shortened
from logit_ui.charts.boundary import window_panel
from logit_ui.charts.marks import Boxes, Labels, Mark, Relief, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import BLUE, INK, ORANGE, PAPER

MOST_TICKS = 16


def map_panel(title: str, data: Dataset, window: Window, marks: Sequence[Mark], **more: Any) -> Panel:
    """With one feature no curve is drawn, so the height means nothing and has no scale."""
    panel = window_panel(title, data, window, marks, **more)
    return panel if len(window.axes) == 2 else replace(panel, y=Axis("", (-0.07, 1.07), ticks={}))


def overlay(window: Window, covered: Floats, label: str, color: str, opacity: float) -> Relief:
    """A tint and an outline over the covered part of a grid."""
    return Relief(1 - covered, window.spans, [0.5], color=color, line_color=color, label=label, opacity=opacity)


def area_names(window: Window, places: Floats, texts: Sequence[str], size: float, pixels: int) -> list[Mark]:
    """Text with a rim of paper, kept inside a plot about `pixels` wide. A name gives way to those before it."""
    low, high = np.transpose((*window.spans, (0, 1))[:2])
    reach = np.array([[0.26 * len(text), 0.75] for text in texts]).reshape(-1, 2) * size / pixels
    shares = np.clip((places.T - low) / (high - low), reach, 1 - reach)
    kept: list[int] = []
    for at in range(len(texts)):
        if (np.abs(shares[kept] - shares[at]) > reach[kept] + reach[at]).any(axis=1).all():
            kept.append(at)
    places, texts = (low + shares[kept] * (high - low)).T, [texts[at] for at in kept]
    shifts = [(across, down) for across in (-1.5, 0, 1.5) for down in (-1.5, 0, 1.5) if across or down]
    rim = [Labels(places[0], places[1], texts, size, shift=shift, bold=True, color=PAPER) for shift in shifts]
    return [*rim, Labels(places[0], places[1], texts, size, bold=True, color=INK)]


def name_axis(title: str, names: Sequence[str], upright: bool = False, longest: int = 14) -> Axis:
    """A name at each whole number; on an upright axis, from the top. Of many, only some are written."""
    stride = -(-len(names) // MOST_TICKS)
    ticks = {float(at * stride): name for at, name in enumerate(shortened(names[::stride], longest))}
    width, ends = max(map(len, ticks.values())), (-0.5, len(names) - 0.5)
    if upright:
        return Axis(title, ends[::-1], ticks=ticks, room=max(0, 6 * width - 20))
    return Axis(title, ends, ticks=ticks, room=4 * width * (width * len(ticks) > 45))


def heatmap(
    title: str, values: Floats, across: Axis, up: Axis, texts: Sequence[Sequence[str]], tips: Any, **more: Any
) -> Panel:
    """`values` has shape (frames, rows, columns) and runs from −1, deepest blue, to 1, deepest orange."""
    y, x = np.divmod(np.arange(values[0].size), values.shape[2])
    cells = values.reshape(len(values), -1).astype(np.float32)
    corners = x - 0.48, y - 0.48, x + 0.48, y + 0.48
    marks: list[Mark] = [
        Boxes(*corners, strengths=per_frame(0.75 * np.clip(cells, 0, 1)), color=ORANGE, tips=tips),
        Boxes(*corners, strengths=per_frame(0.75 * np.clip(-cells, 0, 1)), color=BLUE),
    ]
    if texts:
        marks.append(Labels(x, y, per_frame(texts), 14 if values.shape[2] <= 5 else 10.5))
    return Panel(title, across, up, marks, **more)

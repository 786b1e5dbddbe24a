"""Fields and rows of models that were each fitted on rows of their own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.data.dataset import Dataset
from logit_core.studies.window import Grid, Polynomials, Window
from logit_ui.charts.boundary import field_mark, is_jittered
from logit_ui.charts.marks import Field, Mark, Points, per_frame
from logit_ui.charts.theme import class_color, class_shape


def frame_of(field: Polynomials | Grid, index: int, degree: int) -> Polynomials | Grid:
    """One frame, without the zeros that pad it to a higher degree."""
    if isinstance(field, Grid):
        return replace(field, values=field.values[index, None])
    return replace(field, coefficients=field.coefficients[index, None, :, : degree + 1, : degree + 1])


def field_by_frame(fields: Sequence[Polynomials | Grid], classes: int, **style: Any) -> Field:
    """A frame for each one-frame field. Unlike a sweep's, they need not share a scaling."""
    marks = [field_mark(field, classes, **style) for field in fields]
    moving = ("grid",) if isinstance(fields[0], Grid) else ("coefficients", "center", "gain")
    return replace(marks[0], **{name: per_frame([getattr(mark, name) for mark in marks]) for name in moving})


def places_of(data: Dataset, points: Floats, labels: Ints) -> Floats:
    """(2, rows). With one feature, each class gets a strip of its own."""
    strips = labels / (data.classes - 1) + np.random.default_rng(0).uniform(-0.03, 0.03, len(labels))
    return np.array([points[0], points[1] if len(points) == 2 else strips], np.float32)


def rows_by_frame(data: Dataset, frames: Sequence[tuple[Floats, Ints]], **style: Any) -> list[Mark]:
    """Each frame's places and classes as points."""
    return [
        Points(
            per_frame([places[0, labels == k] for places, labels in frames]),
            per_frame([places[1, labels == k] for places, labels in frames]),
            class_shape(k, data.classes),
            color=class_color(k),
            **style,
        )
        for k in range(data.classes)
    ]


def slice_note(window: Window, *, may_jitter: bool = True) -> str:
    """For small panels. Rows placed by `places_of` are never jittered."""
    if may_jitter and is_jittered(window):
        return "A slice at typical values of the rest. Points are jittered."
    return "A slice: the other features are held at typical values." * bool(window.hidden_features)

"""The one set of colors and shapes. The browser resolves INK, MUTED, FAINT and PAPER for light or dark."""

import numpy as np
from scipy.special import expit

INK, MUTED, FAINT, PAPER = "ink", "muted", "faint", "paper"

BLUE, ORANGE = "#2f7ed8", "#f08a24"
GREEN, PINK, GOLD, SKY, RED, VIOLET = "#12a37f", "#cc6fae", "#c9ae16", "#56c4e9", "#d6453d", "#8465e0"

# Told apart with color-blindness too, helped by a shape each.
_CLASS_COLORS = (BLUE, ORANGE, GREEN, PINK, GOLD, SKY, RED, VIOLET, "#96693f", "#7f8b99")
_CLASS_SHAPES = ("circle", "square", "triangle", "diamond", "down", "plus", "cross")

# Blue and orange mean classes, so the rest keep clear of them.
TRAINING, VALIDATION, PATH = MUTED, VIOLET, "#e0367e"
SERIES = (PATH, VIOLET, GREEN, GOLD, SKY, "#96693f")
RELIEF = "#2a9d9f"
GREY = "#8b94a1"  # for 3D scenes and fields, which cannot follow the theme

# The probability field: a class's color deepens with its lead in log odds, in step with |2p − 1|.
FIELD_LEAD = 8.0
FIELD_OPACITY = (0.36 * (2 * expit(np.linspace(0, FIELD_LEAD, 128)) - 1)).astype(np.float32)


def class_color(index: int) -> str:
    return _CLASS_COLORS[index % len(_CLASS_COLORS)]


def class_shape(index: int, classes: int) -> str:
    return "circle" if classes == 2 else _CLASS_SHAPES[index % len(_CLASS_SHAPES)]

"""The word in a title that says that a curve leaves its axes."""

import numpy as np

from logit_core.arrays import Floats
from logit_ui.charts.panel import Axis


def title_with_overflow(title: str, y: Axis, *curves: Floats) -> str:
    above = any(np.any(curve > y.span[1]) for curve in curves)
    below = any(np.any(curve < y.span[0]) for curve in curves)
    if not above and not below:
        return title
    return f"{title} · off the {'chart' if above and below else 'top' if above else 'bottom'}"

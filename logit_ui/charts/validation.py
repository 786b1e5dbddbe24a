"""A cross-validation curve with its band, its best and the current setting."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_core.metrics import METRICS
from logit_core.settings.table import SETTINGS
from logit_core.studies.curves import Curve
from logit_core.wording import decimals, number
from logit_ui.charts.marks import Band, Line, Points, Rule, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import INK, PATH, VALIDATION


def setting_axis(setting: str, values: Sequence[float]) -> Axis:
    """Degrees in even steps; anything else on a log scale."""
    low, high = min(values), max(values)
    if setting == "degree":
        return Axis("degree", (low - 0.4, high + 0.4), ticks={value: str(value) for value in values})
    label = SETTINGS[setting].label
    return Axis(label[0].lower() + label[1:], (low / 1.4, high * 1.4), log=True)


def nearest(values: Sequence[float], place: float, log: bool) -> Any:
    return min(values, key=lambda value: abs(np.log(value / place) if log else value - place))


def curve_panel(curve: Curve, current: Sequence[float], **more: Any) -> Panel:
    """`current` is the setting's value at each frame, or its one value. A click adopts the nearest stop."""
    metric, mean, error = METRICS[curve.scoring], curve.mean, curve.error
    if np.isnan(mean).all():
        return Panel("Cross-validation", message=f"{metric.label} is undefined on every fold.", **more)
    values, best = np.array(curve.values, float), curve.best
    x = setting_axis(curve.setting, sorted({*curve.values, *current}))
    tips = {x.title: values, metric.label: mean, "standard error": error}
    marks = [
        Band(values, mean - error, mean + error, color=VALIDATION, opacity=0.18),
        Line(values, mean, color=VALIDATION, tips=tips),
        Points(values, mean, size=2.8, color=VALIDATION, hidden=len(values) > 12),
        Rule(x=per_frame(list(current)), color=PATH, label="current"),
        Points([values[best]], [mean[best]], "star", 5.5, color=INK, label=f"best: {number(values[best])}"),
    ]
    low, high = np.nanmin(mean - error), np.nanmax(mean + error)
    # An overfitted loss can be huge, and would flatten the part of the curve that matters.
    span = (
        (0, min(1.08 * high, max(1.0, 4 * mean[best])))
        if metric.sign < 0
        else (max(0, low - 0.03), min(1.01, high + 0.03))
    )
    how = f"{curve.scores.shape[1]} folds, exact optimum, ± 1 standard error."
    return Panel(
        "Cross-validation",
        x,
        Axis(metric.label if metric.label.isupper() else metric.label.lower(), span),
        marks,
        note=" ".join([*curve.notes, how]),
        hint="Click to adopt",
        summary=f"{metric.label} by {x.title}: the best is {decimals(mean[best])} at {number(values[best])}.",
        on_click=lambda at, _: {curve.setting: nearest(curve.values, at, x.log)},
        **more,
    )

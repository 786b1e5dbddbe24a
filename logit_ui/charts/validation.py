"""A cross-validation curve with its band, its best and the current setting."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_core.arrays import Floats
from logit_core.metrics import METRICS, mean_of_defined
from logit_core.settings.table import SETTINGS
from logit_core.studies.choosing.verdicts import metric_name
from logit_core.studies.curves import Curve, fault_notes
from logit_core.wording import decimals, number
from logit_ui.charts.marks import Band, Line, Mark, Points, Rule, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import GREEN, INK, MUTED, PATH, RED, TRAINING, VALIDATION


def setting_axis(setting: str, values: Sequence[float]) -> Axis:
    """Degrees in even steps; anything else on a log scale."""
    low, high = min(values), max(values)
    if setting == "degree":
        return Axis("degree", (low - 0.5, high + 0.5), ticks={value: str(value) for value in values})
    label = SETTINGS[setting].label
    ticks = {value: f"{value:,}" for value in values} if setting in ("batch_size", "rows") else None
    return Axis(label[0].lower() + label[1:], (low / 1.4, high * 1.4), log=True, ticks=ticks)


def score_axis(scoring: str, scores: Floats, from_zero: bool = True) -> Axis:
    low, high = float(np.nanmin(scores)), float(np.nanmax(scores))
    if METRICS[scoring].sign > 0:
        return Axis(metric_name(scoring), (max(-0.01, low - 0.03), min(1.01, high + 0.03)))
    # An overfitted loss can be huge, and would flatten the part of the curve that matters.
    top = min(1.08 * high + 1e-9, max(1.0, 2 * float(np.nanquantile(scores, 0.25))))
    return Axis(metric_name(scoring), (0 if from_zero else max(0, low - (top - low) / 8), top))


def off_chart_note(name: str, values: Floats, axis: Axis) -> str:
    """Says so if a curve rises above its axis."""
    highest = float(np.nan_to_num(values, nan=-np.inf).max())
    return f"{name} rises off the chart, to {number(highest)}." if highest > axis.span[1] else ""


def nearest(values: Sequence[float], place: float, log: bool) -> Any:
    return min(values, key=lambda value: abs(np.log(value / place) if log else value - place))


def curve_panel(
    curve: Curve,
    current: Sequence[float],
    title: str = "Cross-validation",
    *,
    marker: str = "current",
    is_beaten: bool = False,
    **more: Any,
) -> Panel:
    """`current` is the setting's value at each frame, or its one value, and `marker` names it.

    A curve `is_beaten` if one beside it has a better best. A click picks the nearest stop.
    """
    metric, mean, error = METRICS[curve.scoring], curve.mean, curve.error
    if np.isnan(mean).all():
        return Panel(title, message=f"{metric.label} is undefined on every fold.", **more)
    values, best, simplest = np.array(curve.values, float), curve.best, curve.within_one_error
    x = setting_axis(curve.setting, sorted({*curve.values, *current}))
    training = mean if curve.training is None else mean_of_defined(curve.training)
    y = score_axis(curve.scoring, np.array([mean - error, mean + error, training]), from_zero=curve.training is None)
    tips = {x.title: values, metric.label: mean, "standard error": error}
    marks: list[Mark] = [
        Band(values, mean - error, mean + error, color=VALIDATION, opacity=0.18),
        Line(values, mean, color=VALIDATION, tips=tips, label="" if curve.training is None else "held out"),
        Points(values, mean, size=2.8, color=VALIDATION, hidden=len(values) > 12),
    ]
    if curve.training is not None:
        tips = {x.title: values, f"training {y.title}": training}
        marks.append(Line(values, training, color=TRAINING, tips=tips, label="training"))
    marks.append(Rule(x=per_frame(list(current)), color=PATH, label=marker))
    if curve.training is not None and best is not None and simplest is not None and not is_beaten:
        label = f"simplest within 1 SE: {number(values[simplest])}"
        marks += [
            Rule(y=mean[best] - metric.sign * error[best], color=GREEN, width=1),
            Points([values[simplest]], [mean[simplest]], "diamond", 7.5, color=GREEN, label=label),
        ]
    summary = f"{metric.label} by {x.title}"
    if best is not None:
        label = f"{'best of this curve' if is_beaten else 'best'}: {number(values[best])}"
        marks.append(Points([values[best]], [mean[best]], "star", 5.5, label=label, color=MUTED if is_beaten else INK))
        summary += f": the best is {decimals(mean[best])} at {number(values[best])}"
    if curve.fault.any():
        inside = np.clip(mean, *np.interp([0.03, 0.97], [0, 1], y.span))
        marks.append(Points(values, inside, "cross", 4.5, only=curve.fault > 0, color=RED, label="cannot win"))
    how = f"{curve.scores.shape[1]} folds, {'exact optimum' if curve.exact else 'real optimizer'}, ± 1 standard error."
    notes = [off_chart_note("The loss", mean, y), *curve.notes, *fault_notes(curve.fault, "value"), how]
    shown: dict[str, Any] = {
        "note": " ".join(filter(None, notes)),
        "hint": "Click to adopt",
        "summary": summary + ".",
        "on_click": lambda at, _: {curve.setting: nearest(curve.values, at, x.log)},
    }
    return Panel(title, x, y, marks, **shown | more)

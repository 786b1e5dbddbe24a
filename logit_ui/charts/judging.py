"""A model's scores on the validation rows. Where there is a scrubber, its frames are the thresholds."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from logit_core.arrays import Floats
from logit_core.data.dataset import Dataset
from logit_core.studies.explaining.report import HISTOGRAM_BINS, OF_PREDICTIONS, Calibration, Report
from logit_core.wording import decimals
from logit_ui.charts.boundary import class_label
from logit_ui.charts.marks import Boxes, Line, Mark, Points, Rule, Segments, Table, per_frame
from logit_ui.charts.overflow import title_with_overflow
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.roc import UNIT
from logit_ui.charts.theme import FAINT, GOLD, GREEN, INK, MUTED, PATH, VALIDATION, class_color, class_shape

CRITERIA = {"youden": ("Youden", GREEN), "f1": ("F1", PATH), "cost": ("cost", GOLD)}


def moving(values: Floats) -> Any:
    """A table's cell that follows the scrubber."""
    return per_frame([decimals(value) for value in values.tolist()])


def _color(data: Dataset, k: int) -> str:
    return VALIDATION if data.classes == 2 else class_color(k)


def histogram_panel(data: Dataset, report: Report, focus: int, **more: Any) -> Panel:
    """The class's own rows stand above the axis, and the others hang below it."""
    binary = data.classes == 2
    others, own = report.histograms[0 if binary else focus]
    edges = np.linspace(0, 1, HISTOGRAM_BINS + 1)
    left, right, zero = edges[:-1] + 0.002, edges[1:] - 0.002, np.zeros(HISTOGRAM_BINS)
    rest = (class_color(0), class_label(data, 0)) if binary else (MUTED, "the rest")
    sides = (own, 1, class_color(focus), class_label(data, focus)), (others, -1, *rest)
    marks: list[Mark] = [
        Boxes(left, zero, right, sign * np.sqrt(counts), color=color, label=label, tips={"rows": counts})
        for counts, sign, color, label in sides
    ]
    marks.append(Rule(y=0, color=FAINT, dash=(), width=1))
    if binary:
        labels = per_frame([f"τ = {value:.2f}" for value in report.thresholds])
        marks.append(Rule(x=per_frame(report.thresholds), width=2, dash=(), label=labels))
    top = np.sqrt(max(own.max(), others.max(), 1))
    counts = {int(float(f"{(share * top) ** 2:.1g}")) for share in (0, 0.45, 0.85)}
    ticks = {sign * count**0.5: f"{count:,}" for count in sorted(counts) for sign in ((1, -1) if count else (1,))}
    y = Axis("rows (√ scale)", (-1.08 * top, 1.08 * top), ticks=ticks, room=8 * (top > 30))
    x = Axis(f"predicted probability of {class_label(data, focus)}", (-0.01, 1.01))
    return Panel("Scores by true class", x, y, marks, summary="Histograms of the predicted probability.", **more)


def precision_recall_panel(data: Dataset, report: Report) -> Panel:
    area, binary = float(report.scores["Average precision"][0]), data.classes == 2
    if np.isnan(area):
        return Panel("Precision–recall", message="Recall is undefined: no validation row is positive.")
    marks: list[Mark] = [Rule(y=float(report.prevalence[0]), color=FAINT, label="guessing")] if binary else []
    for at, k in enumerate(report.judged.tolist()):
        recall, precision = report.recall_precision[:, at]
        # Each precision holds back to the recall before it, as average precision counts it.
        x, y = np.repeat(recall, 2)[1:-1], np.repeat(precision, 2)[2:]
        found, right = (per_frame(report.by_class[name][:, at, None]) for name in ("Recall", "Precision"))
        tips = {"class": data.class_names[k], "recall": x, "precision": y}
        label = "" if binary else class_label(data, k)
        marks += [
            Line(x, y, color=_color(data, k), tips=tips),
            Points(found, right, class_shape(k, data.classes), 5, color=INK if binary else class_color(k), label=label),
        ]
    title = f"Precision–recall · {'' if binary else 'mean '}AP {decimals(area)}"
    return Panel(title, Axis("recall", UNIT), Axis("precision", UNIT), marks, note="AP is the average precision.")


def scores_panel(data: Dataset, report: Report) -> Panel:
    rows = [[name, moving(report.scores[name]), decimals(report.baseline[name])] for name in OF_PREDICTIONS]
    note = f"The baseline always predicts {class_label(data, report.majority)}."
    note += " All but accuracy are means over the classes." * (data.classes > 2)
    return Panel("Scores on validation rows", marks=[Table(["", "Model", "Baseline"], rows)], note=note)


def classes_panel(data: Dataset, report: Report) -> Panel:
    names = "Precision", "Recall", "F1", "AUC"
    rows = [
        [name, *(decimals(report.by_class[score][0, k], 2) for score in names)]
        for k, name in enumerate(data.class_names)
    ]
    colors = [class_color(k) for k in range(data.classes)]
    return Panel("Each class against the rest", marks=[Table(["", *names], rows, colors)])


def criteria_panel(report: Report, curves: Mapping[str, Floats], best: Mapping[str, int], **more: Any) -> Panel:
    x = report.thresholds
    marks: list[Mark] = [Rule(x=per_frame(x), width=2, dash=())]
    for name, at in best.items():
        label, color = CRITERIA[name]
        marks += [
            Line(x, curves[name], color=color, label=label, tips={"τ": x, label: curves[name]}),
            Points([x[at]], [curves[name][at]], "star", 6, color=color),
        ]
    note = "Stars mark the best. Cost is a share of the worst possible."
    y = Axis("score", UNIT)
    title = title_with_overflow("Choosing τ", y, *curves.values())
    return Panel(title, Axis("threshold τ", (0, 1)), y, marks, note=note, summary=note, **more)


def calibration_panel(data: Dataset, calibration: Calibration, judged: Sequence[int], focus: int) -> Panel:
    marks: list[Mark] = [Line([0, 1], [0, 1], 1.2, (4, 3), color=MUTED, label="perfectly calibrated")]
    for at, k in enumerate(judged):
        filled, color = calibration.rows[at] > 0, _color(data, k)
        x, y, low, high, rows = (
            values[at, filled]
            for values in (
                calibration.predicted,
                calibration.observed,
                calibration.low,
                calibration.high,
                calibration.rows,
            )
        )
        tips = {"class": data.class_names[k], "predicted": x, "observed": y, "rows": rows}
        strength = 1.0 if k == focus else 0.35
        marks += [
            Segments(x, low, x, high, 2, color=color, opacity=0.4, hidden=k != focus),
            Line(x, y, color=color, opacity=strength),
            Points(
                x,
                y,
                class_shape(k, data.classes),
                5,
                color=color,
                opacity=strength,
                tips=tips,
                label=class_label(data, k),
            ),
        ]
    note = "Validation rows in ten bins of probability, with 95% intervals. A bin of few rows says little."
    x_axis, y_axis = Axis("mean predicted probability", UNIT), Axis("share that truly are of the class", UNIT)
    return Panel("Calibration", x_axis, y_axis, marks, note=note, summary=note)


def side_by_side_roc(curves: Sequence[tuple[str, Floats, str]], classes: int) -> Panel:
    """Each has a name, rates of shape (2, judged classes, points) and a color."""
    marks: list[Mark] = [Line([0, 1], [0, 1], 1.2, (4, 3), color=FAINT)]
    for name, (false, true), color in curves:
        marks += [Line(false[k], true[k], color=color, label=name * (k == 0)) for k in range(len(false))]
    note = "On validation rows" + (": each class against the rest." if classes > 2 else ".")
    return Panel("ROC curves", Axis("false positive rate", UNIT), Axis("true positive rate", UNIT), marks, note=note)

"""The ROC curve, with the point at which the model operates."""

import numpy as np

from logit_core.studies.frames import Frames
from logit_core.wording import decimals
from logit_ui.charts.marks import Line, Mark, Points, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import FAINT, INK, VALIDATION, class_color, class_shape

UNIT = (-0.03, 1.03)


def roc_panel(frames: Frames, class_names: tuple[str, ...]) -> Panel:
    classes = len(class_names)
    if np.isnan(frames.auc).all():
        return Panel("ROC curve", message="AUC is undefined: the validation rows hold only one class.")
    marks: list[Mark] = [Line([0, 1], [0, 1], 1.2, (4, 3), color=FAINT)]
    for k in range(frames.roc.shape[2]):
        false, true = per_frame(frames.roc[:, 0, k]), per_frame(frames.roc[:, 1, k])
        tips = {"class": class_names[k + (classes == 2)], "false positive rate": false, "true positive rate": true}
        marks.append(Line(false, true, color=VALIDATION if classes == 2 else class_color(k), tips=tips))
    for k in range(frames.roc.shape[2]):
        x, y = (per_frame(frames.operating[:, rate, k, None]) for rate in (0, 1))
        label = per_frame([f"τ = {value:.2f}" for value in frames.thresholds]) if classes == 2 else ""
        color = INK if classes == 2 else class_color(k)
        marks.append(Points(x, y, class_shape(k, classes), 5, color=color, label=label))
    areas = [f"{'' if classes == 2 else 'mean '}AUC {decimals(area)}" for area in frames.auc.tolist()]
    return Panel(
        per_frame([f"ROC curve · {area}" for area in areas]),
        Axis("false positive rate", UNIT),
        Axis("true positive rate", UNIT),
        marks,
        note="On validation rows"
        + (f"; the positive class is {class_names[1]}." if classes == 2 else ": each class against the rest."),
        summary=per_frame([f"ROC curve on validation rows, {area}." for area in areas]),
    )

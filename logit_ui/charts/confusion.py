"""The confusion matrix: true classes in rows, predicted classes in columns."""

from typing import Any

import numpy as np

from logit_core.arrays import Ints
from logit_core.wording import quoted
from logit_ui.charts.marks import Boxes, Labels, Mark, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import GREEN, MUTED, RED

CELL_NAMES = ("true negatives", "false positives", "false negatives", "true positives")


def confusion_panel(counts: Ints, class_names: tuple[str, ...], title: str = "Confusion matrix", **more: Any) -> Panel:
    """`counts` has shape (frames, true class, predicted class). A cell's shade is its share of its row."""
    classes = len(class_names)
    true, predicted = np.divmod(np.arange(classes**2), classes)
    cells = counts.reshape(len(counts), -1)
    shares = (counts / np.maximum(1, counts.sum(axis=-1, keepdims=True))).reshape(cells.shape)
    x, y = predicted, classes - 1 - true
    names = np.array(class_names)
    texts = [[f"{count:,}" if count or classes <= 4 else "" for count in frame] for frame in cells.tolist()]
    size = 24 if classes == 2 else 18 if classes <= 4 else 12 if classes <= 12 else 8
    marks: list[Mark] = [
        Boxes(
            *(x - 0.485, y - 0.485, x + 0.485, y + 0.485),
            colors=np.where(true == predicted, GREEN, RED).tolist(),
            strengths=per_frame(np.where(cells > 0, 0.14 + 0.46 * shares, 0.04).astype(np.float32)),
            tips={"true": names[true], "predicted": names[predicted], "rows": per_frame(cells)},
        ),
        Labels(x, y, per_frame(texts), size, bold=True, shift=(0, -7 * (classes == 2))),
    ]
    if classes == 2:
        marks.append(Labels(x, y, CELL_NAMES, 11.5, shift=(0, 15), color=MUTED))
    ticks = [quoted(name, 10)[1:-1] for name in class_names]
    longest, span = max(map(len, ticks)), (-0.5, classes - 0.5)
    across = Axis("predicted class", span, ticks=dict(enumerate(ticks)), room=5 * longest * (longest * classes > 36))
    up = Axis("true class", span, ticks=dict(enumerate(ticks[::-1])), room=max(0, 6 * longest - 22))
    summaries = [f"Confusion matrix, a row for each true class: {frame}." for frame in counts.tolist()]
    return Panel(title, across, up, marks, summary=per_frame(summaries), **more)

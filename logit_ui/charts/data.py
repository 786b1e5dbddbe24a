"""The rows themselves: class balance, the split, a painting and thumbnails."""

import numpy as np

from logit_core.arrays import Ints
from logit_core.data.dataset import TEST, TRAINING, VALIDATION
from logit_core.data.painting import Painting
from logit_core.data.sampling import sample_rows
from logit_core.data.split import Split
from logit_core.studies.window import Window
from logit_core.wording import percent, shortened
from logit_ui.charts import theme
from logit_ui.charts.marks import Boxes, Labels, Mark, Points
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import MUTED, class_color, class_shape

PARTS = {TRAINING: "training", VALIDATION: "validation", TEST: "test"}
LONGEST_TICK = 14


def balance_panel(split: Split) -> Panel:
    names, counts = split.dataset.class_names, split.counts.sum(axis=0)
    rows, zeros = -np.arange(len(names)), np.zeros(len(names))
    texts = [f"{count:,} · {percent(count / counts.sum(), 0)}" for count in counts]
    ticks = shortened(names, LONGEST_TICK)
    colors = [class_color(k) for k in range(len(names))]
    return Panel(
        "Class balance",
        Axis("rows", (0, 1.45 * counts.max())),
        Axis(
            "",
            (0.4 - len(names), 0.6),
            ticks=dict(zip(rows.tolist(), ticks, strict=True)),
            room=max(0, 6 * max(map(len, ticks)) - 18),
        ),
        [
            Boxes(zeros, rows - 0.38, counts, rows + 0.38, colors, tips={"class": names, "rows": counts}),
            Labels(counts, rows, texts, align="left", shift=(5, 0), hidden=len(names) > 12),
        ],
        summary="Rows by class. " + ", ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True)),
    )


def split_panel(split: Split) -> Panel:
    """One bar of all the rows, part by part, with each part's classes under it."""
    counts, classes = split.counts, split.dataset.classes
    sizes, ends = counts.sum(axis=1), counts.ravel().cumsum()
    gaps = np.arange(3) * 0.008 * sizes.sum()
    starts, lefts = sizes.cumsum() - sizes + gaps, ends - counts.ravel() + gaps.repeat(classes)
    tips = {"class": split.dataset.class_names * 3, "rows": counts.ravel()}
    marks: list[Mark] = [
        Boxes([start], [0.32], [start + size], [1], color=color, opacity=0.3, label=name)
        for start, size, color, name in zip(
            starts, sizes, (theme.TRAINING, theme.VALIDATION, theme.GOLD), PARTS.values(), strict=True
        )
    ]
    marks += [
        Labels(starts + sizes / 2, [0.66] * 3, [f"{size:,}" for size in sizes], 13, bold=True),
        Boxes(
            lefts,
            0 * lefts,
            lefts + counts.ravel(),
            0 * lefts + 0.26,
            [class_color(k) for k in range(classes)] * 3,
            tips=tips,
        ),
    ]
    return Panel(
        "The split",
        Axis("", (0, float(starts[-1] + sizes[-1])), ticks={}),
        Axis("", (0, 1), ticks={}),
        marks,
        note="Under each part, its classes.",
        summary=", ".join(f"{size:,} {name} rows" for size, name in zip(sizes, PARTS.values(), strict=True)),
    )


def painting_marks(painting: Painting) -> list[Mark]:
    """Every point, test rows too: a painter should see all that was painted."""
    x, y = painting.places.T
    classes, parts = painting.points[:, 2:].T
    styles = {TRAINING: ("solid", 4.2, 1), VALIDATION: ("hollow", 4.2, 1), TEST: ("solid", 2.8, 0.55)}
    marks: list[Mark] = []
    for part, (style, size, opacity) in styles.items():
        for k in range(painting.classes):
            own, label = (classes == k) & (parts == part), f"class {k}" * (part == TRAINING)
            shape = class_shape(k, painting.classes)
            marks.append(Points(x[own], y[own], shape, size, style, color=class_color(k), opacity=opacity, label=label))
        if part != TRAINING:
            marks.append(Points([], [], "circle", size, style, color=MUTED, opacity=opacity, label=PARTS[part]))
    return marks


def thumbnail(window: Window, y: Ints, most: int = 220) -> str:
    """The rows of a window as a small SVG picture."""
    (left, right), (bottom, top) = window.spans
    across, down = (window.points[0] - left) / (right - left) * 160, (top - window.points[1]) / (top - bottom) * 100
    placed = np.flatnonzero(np.isfinite(across + down))
    dots = [
        f'<circle cx="{across[at]:.0f}" cy="{down[at]:.0f}" r="2.1" fill="{class_color(y[window.rows[at]])}"/>'
        for at in placed[sample_rows(y[window.rows[placed]], most, seed=0).rows]
    ]
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 100">{"".join(dots)}</svg>'

"""The folds as a diagram, one fold's rows and boundary, and the settings that reshuffles choose."""

import numpy as np

from logit_core.data.dataset import Dataset
from logit_core.data.sampling import sample_rows
from logit_core.studies.choosing.schemes import Choices, Folds
from logit_core.studies.window import Window
from logit_core.wording import decimals, number
from logit_ui.charts.boundary import axis_pickers, window_panel
from logit_ui.charts.fields import field_by_frame, places_of, rows_by_frame, slice_note
from logit_ui.charts.marks import Boxes, Labels, Line, Mark, Points, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import GOLD, MUTED, PATH, VALIDATION

MOST_POINTS = 500
SCHEME_COLORS = GOLD, VALIDATION


def fold_name(index: int) -> str:
    return f"fold {index}" if index else "hold-out"


def diagram_panel(folds: Folds, metric: str) -> Panel:
    """Rows are laid out fold by fold, so that each fold is one block."""
    sizes = folds.held_out.sum(axis=1)
    rows, count = folds.held_out.shape[1], len(sizes)
    ends = np.append(rows, sizes[1:].cumsum())
    places = np.append(0.5, -np.arange(1, count))
    names = [fold_name(index) for index in range(count)]
    tips = {"split": names, "training rows": rows - sizes, "held-out rows": sizes, metric: folds.scores}
    top, bottom, zeros, right = places + 0.4, places - 0.4, np.zeros(count), 1.17 * rows
    frame = np.array([-0.006 * rows, right, right, -0.006 * rows, -0.006 * rows])
    texts = ["separable" if fault else decimals(score) for score, fault in zip(folds.scores, folds.faults, strict=True)]
    marks = [
        Boxes(zeros, top, zeros + rows, bottom, color=MUTED, opacity=0.25, label="training", tips=tips),
        Boxes(
            ends - sizes, top, ends, bottom, colors=[GOLD] + [VALIDATION] * count, color=VALIDATION, label="held out"
        ),
        Labels(zeros + 1.09 * rows, places, texts, size=12 if count <= 12 else 9),
        Line(frame, per_frame(places[:, None] + 0.5 * np.array([1, 1, -1, -1, 1])), color=PATH),
    ]
    every = 1 if count <= 12 else 2
    return Panel(
        f"Each split, and its held-out {metric}",
        Axis("", (-0.015 * rows, 1.18 * rows), ticks={0: "0", rows: f"{rows:,} rows"}),
        Axis("", (0.3 - count, 1.2), ticks=dict(zip(places.tolist()[::every], names[::every], strict=True)), room=22),
        marks,
        hint="Click to show this split",
        summary=f"One hold-out split, and {count - 1} folds that hold out each row once.",
        on_click=lambda _, y: {"fold": int(np.abs(places - y).argmin())},
    )


def fold_panel(data: Dataset, window: Window, folds: Folds, threshold: float) -> Panel:
    sample = sample_rows(folds.rows.y, MOST_POINTS, seed=0)
    drawn = sample.rows
    labels = folds.rows.y[drawn]
    places = places_of(data, folds.rows.X[drawn][:, window.axes].T, labels)
    held = [(places[:, own], labels[own]) for own in folds.held_out[:, drawn]]
    marks: list[Mark] = [
        field_by_frame(folds.fields, data.classes, thresholds=[threshold]),
        # Every row, still; each held-out one is then covered by its hollow mark.
        *rows_by_frame(data, [(places, labels)], size=3.2),
        *rows_by_frame(data, held, size=6, style="hollow"),
        Points([], [], color=MUTED, label="training"),
        Points([], [], style="hollow", color=MUTED, label="held out"),
    ]
    titles = per_frame([f"{fold_name(index).capitalize()}: rows and boundary" for index in range(len(held))])
    note = f"{slice_note(window, may_jitter=False)} {sample.drawing_note}".strip()
    return window_panel(titles, data, window, marks, pickers=axis_pickers(data, window), note=note)


def choices_panel(choices: Choices, setting: str, folds: int, stand_in: str = "") -> Panel:
    """`stand_in` is the penalty that was used, if the sidebar has none."""
    places, name = np.arange(len(choices.values)), "degree" if setting == "degree" else "α"
    texts = [number(value) for value in choices.values]
    marks = [
        Boxes(left, 0 * places, left + 0.4, counts, color=color, label=label, tips={name: texts, "chosen": counts})
        for left, counts, color, label in zip(
            (places - 0.4, places), choices.counts, SCHEME_COLORS, ("hold-out", f"{folds}-fold"), strict=True
        )
    ]
    counted_at = range(0, choices.reshuffles + 1, max(1, choices.reshuffles // 4))
    every = 1 if setting == "degree" else 1 + len(places) // 8
    title = f"The {name} chosen in {choices.reshuffles} reshuffles"
    return Panel(
        f"{title}, under {stand_in}" if stand_in else title,
        Axis(name, (-0.6, len(places) - 0.4), ticks=dict(list(enumerate(texts))[::every])),
        Axis("times chosen", (0, choices.reshuffles * 1.03), ticks={count: str(count) for count in counted_at}),
        marks,
        note=" ".join(choices.notes),
        summary=f"How often each {name} wins, under a hold-out split and under {folds} folds.",
    )

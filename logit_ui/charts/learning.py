"""Learning curves, and the score over degree and rows."""

from dataclasses import replace

import numpy as np

from logit_core.metrics import METRICS, mean_of_defined
from logit_core.studies.choosing.learning import Learning
from logit_core.studies.choosing.verdicts import metric_name
from logit_core.wording import decimals
from logit_ui.charts.landscape import Shading, cell_at, cell_axis, cells, crosses, outline
from logit_ui.charts.marks import Band, Labels, Line, Points, Rule, per_frame
from logit_ui.charts.panel import Panel
from logit_ui.charts.theme import INK, MUTED, RED, TRAINING, VALIDATION
from logit_ui.charts.validation import off_chart_note, score_axis, setting_axis

HIGHEST_END = 4  # of a log loss axis


def learning_panel(learning: Learning) -> Panel:
    sizes, curves, name = np.array(learning.sizes, float), learning.curves, metric_name(learning.scoring)
    means, errors = np.array([[curve.mean, curve.error] for curve in curves]).swapaxes(0, 1)
    trainings = mean_of_defined(learning.training)
    held, training, failed = per_frame(means), per_frame(trainings), learning.faults.max(axis=-1) > 0
    tips = {"rows": sizes, f"held-out {name}": held, f"training {name}": training}
    y, rows_now = score_axis(learning.scoring, np.array([means, trainings])), learning.rows
    # Every degree's curve should at least end on the chart.
    highest_end = min(HIGHEST_END, 1.1 * float(np.nan_to_num(means[:, -1]).max()))
    if METRICS[learning.scoring].sign < 0 and highest_end > y.span[1]:
        y = replace(y, span=(y.span[0], highest_end))
    edge = np.full(len(sizes), 0.98 * y.span[1])
    notes = [f"{off_chart_note('▲ The held-out loss', mean, y)} Exact optimum, ± 1 standard error." for mean in means]
    marks = [
        Points(sizes, edge, "triangle", 5, only=per_frame(means > y.span[1]), color=VALIDATION, tips=tips),
        Band(sizes, per_frame(means - errors), per_frame(means + errors), color=VALIDATION, opacity=0.18),
        Line(sizes, held, 2.5, color=VALIDATION, label="held out", tips=tips),
        Points(sizes, held, size=3.5, color=VALIDATION),
        Line(sizes, training, 2.5, color=TRAINING, label="training", tips=tips),
        Points(sizes, training, size=3.5, color=TRAINING),
        Points(sizes, training, "cross", 5, only=per_frame(failed), color=RED, label="separable" * bool(failed.any())),
        Rule(x=rows_now, color=MUTED, label=f"your {rows_now:,} training rows" * (rows_now < 1.4 * learning.sizes[-1])),
    ]
    return Panel(
        per_frame([f"Learning curve at degree {degree}" for degree in learning.degrees]),
        setting_axis("rows", learning.sizes),
        y,
        marks,
        note=per_frame([note.strip() for note in notes]),
        summary=f"Training and held-out {name} against the number of training rows.",
    )


def rows_by_degree_panel(learning: Learning) -> Panel:
    curves, degrees = learning.curves, learning.degrees
    merits, means = np.array([[curve.merit, curve.mean] for curve in curves]).swapaxes(0, 1)
    y, x = np.indices(merits.shape, float).reshape(2, -1)
    shading, columns = Shading.of(merits), np.arange(len(learning.sizes))
    best = np.where(np.isfinite(merits.max(axis=0)), merits.argmax(axis=0), np.nan)
    marks = [
        cells(x, y, 0.8 * shading.strengths(merits.ravel())),
        Labels(x, y, [decimals(mean, 2) for mean in means.ravel().tolist()]),
        *crosses(x + 0.36, y, learning.faults.max(axis=-1).ravel(), label="separable"),
        Points(columns - 0.35, best, "star", 4.5, color=INK, label="best degree for these rows"),
        outline(np.full(len(degrees), columns.mean()), np.arange(len(degrees)), width=0.995 * len(columns)),
    ]
    return Panel(
        f"Held-out {metric_name(learning.scoring)} by degree and rows",
        cell_axis("rows", learning.sizes),
        cell_axis("degree", degrees),
        marks,
        note="Stronger color is better.",
        hint="Click to adopt the degree",
        summary="The held-out score at each degree and number of rows.",
        on_click=lambda _, at: {"degree": degrees[cell_at(at, len(degrees))]},
    )

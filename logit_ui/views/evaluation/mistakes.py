"""The validation rows that the model gets most wrong."""

from dataclasses import replace

import numpy as np

from logit_core.studies.reading import Reading
from logit_core.wording import counted, decimals, number, percent
from logit_ui.board import Board
from logit_ui.charts.boundary import point_places
from logit_ui.charts.marks import Labels, Points, Table
from logit_ui.charts.panel import Panel
from logit_ui.charts.theme import PATH
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.tables import download_csv
from logit_ui.unfinished import flagged, model_boundary
from logit_ui.views.evaluation.common import beside_baseline, mistakes_of, report_of
from logit_ui.views.explaining import Maths, formulas, tex

MOST_LISTED, MOST_MARKED = 50, 10
SURPRISING = 0.05  # a probability of the true class

EXPERIMENTS = (
    Experiment(
        "Find the wrong labels",
        "The classes have a clean gap, and 8% of labels were flipped. Every mistake in the table is such a row.",
        {"evaluation_view": "mistakes", "dataset": "separable", "degree": 1, "label_noise": 0.08},
    ),
    Experiment(
        "See which digits fool it",
        "Of ten classes, it gets over 95% of validation rows right. Its few mistakes carry over 40% of the loss.",
        {"evaluation_view": "mistakes", "dataset": "digits"},
    ),
)


def draw(lab: Lab) -> Maths:
    data, window, wrong, report = lab.dataset, lab.window, mistakes_of(lab), report_of(lab)
    listed, names = wrong.rows[:MOST_LISTED], data.class_names
    values, numbers = data.X[listed][:, window.axes], data.row_numbers(listed)
    rows = [
        [str(at + 1), names[data.y[row]], names[wrong.predicted[at]], f"{numbers[at]:,}"]
        + [number(value, 4) if np.isfinite(value) else "missing" for value in values[at]]
        + [number(wrong.probabilities[at], 2), decimals(wrong.losses[at], 2)]
        for at, row in enumerate(listed.tolist())
    ]
    header = ["", "True", "Predicted", "Row", *window.names, "p of true class", "Loss"]
    note = f"The worst {len(listed)} of {len(wrong.rows):,}. " * (len(listed) < len(wrong.rows))
    table = Panel(
        "Worst mistakes", marks=[Table(header, rows, text_columns=3)], note=f"{note}The download has every feature."
    )
    x, y = point_places(data, replace(window, rows=listed[:MOST_MARKED], points=values[:MOST_MARKED].T))
    ranks = [str(at + 1) for at in range(len(x))]
    boundary = model_boundary(lab, scale=0.85)
    marked = [Points(x, y, size=11, style="hollow", color=PATH), Labels(x, y, ranks, 11, shift=(0, 0.5), bold=True)]
    tone = "good" if report.baseline["Accuracy"] < 1 else "neutral"
    reading = Reading("No mistakes", f"All {report.rows:,} validation rows are predicted right.", tone)
    if len(listed):
        text = (
            f"Mistakes are {percent(len(wrong.rows) / report.rows)} of the validation rows and carry "
            f"{percent(wrong.losses.sum() / wrong.all_losses.sum(), 0)} of the loss."
        )
        if report.has_lower_loss and wrong.probabilities[0] < SURPRISING:
            text += f" The worst gets only {percent(wrong.probabilities[0])} for its class, so its label may be wrong."
        reading = Reading(counted(len(wrong.rows), "mistake"), text, "neutral")
    Board("mistakes", ["boundary worst"]).send(
        {
            "boundary": replace(boundary, marks=[*boundary.marks, *marked]),
            "worst": table if rows else Panel("Worst mistakes", message="There are none."),
        },
        stats=beside_baseline(lab, report),
        reading=flagged(lab, reading),
    )
    problem = lab.problem
    download_csv("Download all mistakes", lambda: wrong.table(problem), "mistakes.csv")
    worst = f" = {tex(wrong.losses[0])}" if rows else ""
    return formulas(
        (
            "Mistakes are ranked by their **loss**: how little the model gave the true class.",
            r"\max_i\ -\log p(y_i \mid x_i)" + worst,
        )
    )

"""The regions, models, weights and worked numbers of softmax, one-vs-rest and one-vs-one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core.arrays import Floats
from logit_core.coding import Coding, OneVsOne
from logit_core.data.dataset import Dataset
from logit_core.studies.many.multiclass import Inside, Worked
from logit_core.studies.problem import Problem
from logit_core.studies.window import Grid, Polynomials, Window
from logit_core.wording import counted, decimals, number, percent
from logit_ui.charts.boundary import class_label, field_mark, row_marks
from logit_ui.charts.many import area_names, heatmap, map_panel, name_axis, overlay
from logit_ui.charts.marks import Boxes, Labels, Mark, Points, Table, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import FIELD_LEAD, GREY, INK, PATH, class_color

MOST_IN_LEGEND = 10
MOST_VOTES_WRITTEN = 5  # classes
MOST_WEIGHTS = (45, 66)  # models and terms in the heatmap


def regions_panel(
    title: str,
    data: Dataset,
    window: Window,
    field: Polynomials | Grid,
    under: Sequence[Mark] = (),
    over: Sequence[Mark] = (),
    scale: float = 0.85,
    legend: bool = True,
    **more: Any,
) -> Panel:
    """Class regions shaded by confidence, with more marks under and over the rows."""
    rows = row_marks(data, window, scale, legend and data.classes <= MOST_IN_LEGEND)
    marks = [field_mark(field, data.classes, lead=FIELD_LEAD), *under, *rows, *over]
    summary = f"{title}: the predicted class over {' and '.join(window.names)}."
    return map_panel(title, data, window, marks, summary=summary, **more)


def dispute_marks(window: Window, found: Inside) -> list[Mark]:
    return [
        overlay(window, covered, name, *((INK, 0.5) if name.startswith("no ") else (PATH, 1)))
        for name, covered in found.disputed.items()
    ]


def vote_marks(window: Window, found: Inside) -> list[Mark]:
    texts = ["–".join(map(str, votes)) for votes in found.votes.tolist()]
    return (
        area_names(window, found.vote_places, texts, 15, 430)
        if texts and found.votes.shape[1] <= MOST_VOTES_WRITTEN
        else []
    )


def model_names(data: Dataset, coding: Coding) -> list[str]:
    names = [class_label(data, k) for k in range(data.classes)]
    if isinstance(coding, OneVsOne):
        return [f"{names[a]} against {names[b]}" for a, b in zip(*coding.pairs, strict=True)]
    return [f"{name} against the rest" for name in names]


def model_panel(problem: Problem, window: Window, field: Polynomials | Grid, found: Inside, model: int) -> Panel:
    """One two-class model with the rows that it sees, in the colors of its two sides."""
    data, coding = problem.dataset, problem.coding
    rows = list(enumerate(row_marks(data, window, 0.65, legend=False)))
    if isinstance(coding, OneVsOne):
        sides = [int(side[model]) for side in coding.pairs]
        colors, marks = [class_color(k) for k in sides], [mark for at, mark in rows if at % data.classes in sides]
    else:
        colors = [GREY, class_color(model)]
        marks = [mark if at % data.classes == model else replace(mark, color=GREY) for at, mark in rows]
    right = found.model_accuracies[model]
    score = "" if np.isnan(right) else f"; {percent(right, 0)} right in validation"
    return map_panel(
        model_names(data, coding)[model],
        data,
        window,
        [field_mark(field, 2, colors=colors, lead=FIELD_LEAD), *marks],
        note=f"{counted(int(found.model_rows[model]), 'training row')}{score}.",
    )


def disputes_panel(found: Inside) -> Panel:
    kinds = zip(["clear winner", *found.disputed], found.area_shares, found.rows, found.accuracies, strict=True)
    rows = [
        [name, percent(area, 0), f"{count:,}", percent(right, 0) if count else "–"]
        for name, area, count, right in kinds
    ]
    table = Table(["", "Area", "Rows", "Right"], rows)
    return Panel("Who decides", marks=[table], note="The share of the map, and the validation rows there.")


def point_marks(window: Window, place: Floats, worked: Worked) -> list[Mark]:
    x, y = [place[0]], [place[1] if len(window.axes) == 2 else 0.5]
    return [
        Points(x, y, size=14, style="hollow", color=PATH),
        Points(x, y, "star", 8, color=class_color(worked.true_class)),
    ]


def steps_panel(data: Dataset, coding: Coding, worked: Worked) -> Panel:
    """A row for each class, from its score or votes to its part of the cross-entropy."""
    z = worked.z
    if isinstance(coding, OneVsOne):
        title = "Votes → prediction → loss"
        steps = {
            "Votes": [number(count) for count in coding.votes(z[:, None])[:, 0]],
            "Summed p": [decimals(total) for total in coding.summed_probabilities(z[:, None])[:, 0]],
        }
    else:
        title = "Scores → probabilities → loss"
        name, values = ("exp(z − max z)", worked.powers) if coding.loss.coupled else ("σ(z)", worked.sigmoids)
        steps = {"Score z": [decimals(score, 2) for score in z], name: [decimals(value) for value in values]}
    own = np.arange(data.classes) == worked.true_class
    columns = {
        "Class": list(data.class_names),
        **steps,
        "Probability p": [decimals(p) for p in worked.probabilities],
        "One-hot y": np.where(own, "1", "0").tolist(),
        "−y log p": np.where(own, decimals(worked.loss), "0").tolist(),
    }
    colors = [class_color(k) for k in range(data.classes)]
    return Panel(title, marks=[Table(list(columns), list(zip(*columns.values(), strict=True)), colors)])


def duels_panel(data: Dataset, coding: OneVsOne, worked: Worked) -> Panel:
    first, second = coding.pairs
    winners, losers = np.where(worked.z >= 0, [second, first], [first, second]).tolist()
    rows = [
        [data.class_names[winner], data.class_names[loser], decimals(lead, 2), decimals(max(p, 1 - p))]
        for winner, loser, lead, p in zip(winners, losers, np.abs(worked.z), worked.sigmoids, strict=True)
    ]
    table = Table(["Vote for", "Over", "z", "p"], rows, [class_color(k) for k in winners], text_columns=2)
    return Panel("Each pair's vote", marks=[table])


def probability_panel(data: Dataset, worked: Worked) -> Panel:
    at, p = np.arange(data.classes), worked.probabilities
    colors = [class_color(k) for k in range(data.classes)]
    marks: list[Mark] = [Boxes(0 * p, at - 0.38, p, at + 0.38, colors, tips={"class": data.class_names, "p": p})]
    if data.classes <= MOST_IN_LEGEND:
        marks.append(Labels(p, at, [percent(share) for share in p], align="left", shift=(4, 0)))
    across = Axis("", (0, 1.3), ticks={0: "0", 0.5: "½", 1: "1"})
    return Panel("Probabilities", across, name_axis("", data.class_names, upright=True), marks)


def weights_panel(problem: Problem, thetas: Floats) -> Panel:
    """θ has shape (frames, scores, terms). The colors keep one scale over all frames."""
    shown = thetas[:, : MOST_WEIGHTS[0], : MOST_WEIGHTS[1]]
    models = problem.coding.score_names(problem.dataset.class_names)[: shown.shape[1]]
    terms = ("b", *problem.weight_names[1 : shown.shape[2]])
    cells, largest = shown.reshape(len(shown), -1), max(float(np.abs(shown).max()), 1e-12)
    written = len(terms) <= 10 and len(models) <= 8
    texts = [[decimals(value, 1) for value in frame] for frame in cells.tolist()] if written else []
    tips = {
        "score": np.repeat(models, len(terms)),
        "term": np.tile(terms, len(models)),
        "weight": per_frame(cells.astype(np.float32)),
    }
    part = f" The first {len(models)} × {len(terms)}." * (shown.shape != thetas.shape)
    units = "Standardized" if problem.form.standardize else "In your units"
    return heatmap(
        "Intercepts b and weights W",
        shown / largest,
        name_axis("", terms, longest=10),
        name_axis("", models, upright=True),
        texts,
        tips,
        note=f"{units}. Orange raises a score; blue lowers it.{part} {problem.weight_note}".strip(),
    )

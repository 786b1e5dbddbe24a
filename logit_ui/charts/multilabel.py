"""Maps of label sets, each label's boundaries, and counts of what occurs together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logit_core.arrays import Ints
from logit_core.data.labels import Labeled
from logit_core.models.multilabel import METHODS
from logit_core.studies.many.multilabel import MOST_COLORED, RARE, Census, Judged, SetMap, set_numbers
from logit_core.studies.window import Grid, Window
from logit_core.wording import counted, decimals, number, percent, quoted
from logit_ui.charts.boundary import field_mark, point_places, point_size, row_marks
from logit_ui.charts.fields import slice_note
from logit_ui.charts.many import area_names, heatmap, map_panel, name_axis, overlay
from logit_ui.charts.marks import Boxes, Labels, Line, Mark, Points, Rule, Table
from logit_ui.charts.panel import Axis, Panel, Picker
from logit_ui.charts.theme import FIELD_LEAD, GREEN, GREY, MUTED, PATH, VIOLET, class_color, class_shape

METHOD_COLORS = {"relevance": VIOLET, "chain": PATH, "powerset": GREEN}
METHOD_WIDTHS = {"relevance": 4.5, "chain": 2.6, "powerset": 2.0}  # so that lines that coincide all show
MOST_BARS = 16
OTHER_SETS = "#b9a58c"


def set_colors(known: Census) -> list[str]:
    """Of the commonest sets, and last of all the others. The empty set is grey."""
    filled = known.sets[:, :MOST_COLORED].max(axis=0) > 0
    return [
        *(class_color(at) if has else GREY for at, has in zip(filled.cumsum() - 1, filled, strict=True)),
        OTHER_SETS,
    ]


def set_map_panel(title: str, data: Labeled, window: Window, known: Census, found: SetMap, **more: Any) -> Panel:
    """Areas are colored by predicted set, and rows by true set."""
    colors, dataset, Y = set_colors(known), data.split.dataset, data.Y[:, window.rows]
    numbers = set_numbers(known.sets[:, :MOST_COLORED], Y)
    x, y = point_places(dataset, window)
    names, size = np.array([data.set_name(values) for values in Y.T]), 0.75 * point_size(window)
    marks: list[Mark] = [field_mark(found.field, 0, colors=[colors[at] for at in found.shown], lead=FIELD_LEAD / 2)]
    marks.append(overlay(window, found.unseen, "never seen in training" * bool(found.unseen.any()), PATH, 0.75))
    for at in np.unique(numbers).tolist():
        for held_out, style in [(False, "solid"), (True, "hollow")]:
            own = (numbers == at) & (window.held_out == held_out)
            shape = class_shape(at, MOST_COLORED)
            marks.append(Points(x[own], y[own], shape, size, style, tips={"labels": names[own]}, color=colors[at]))
    texts = [quoted(data.set_name(values), 36)[1:-1] for values in found.named.T]
    marks += area_names(window, found.places, texts, 12, 270)
    summary = f"{title}: predicted label sets over {' and '.join(window.names)}, among them {', '.join(texts)}."
    return map_panel(title, dataset, window, marks, note=slice_note(window), summary=summary, **more)


def label_panel(data: Labeled, window: Window, label: int, fields: Mapping[str, Grid], **more: Any) -> Panel:
    """One label's rows, over binary relevance's shading and every method's boundary."""
    levels = data.levels[label]
    own = replace(data.split.dataset, y=data.Y[label], class_names=levels, target_name=data.names[label])
    marks: list[Mark] = [field_mark(fields["relevance"], len(levels), width=0, lead=FIELD_LEAD)]
    marks += row_marks(own, window, 0.75)[:-1]
    marks += [
        field_mark(field, len(levels), colors=(), color=METHOD_COLORS[name], width=METHOD_WIDTHS[name])
        for name, field in fields.items()
    ]
    summary = f"Each method's boundary for {data.names[label]}."
    return map_panel(data.names[label], own, window, marks, note=slice_note(window), summary=summary, **more)


def scores_panel(judged: Mapping[str, Judged], rows: int, pickers: Sequence[Picker]) -> Panel:
    header = ["", "Hamming loss", "Subset accuracy", "Micro F1", "Macro F1", "Jaccard", "Never-seen sets"]
    cells = [
        [METHODS[name], decimals(own.scores.hamming), percent(own.scores.subset)]
        + [decimals(score) for score in (own.scores.micro_f1, own.scores.macro_f1, own.scores.jaccard)]
        + [percent(own.unseen_share)]
        for name, own in judged.items()
    ]
    return Panel(f"On {counted(rows, 'validation row')}", marks=[Table(header, cells)], pickers=pickers)


def label_scores_panel(data: Labeled, judged: Mapping[str, Judged], **more: Any) -> Panel:
    cells = [[METHODS[name], *map(decimals, own.scores.f1s)] for name, own in judged.items()]
    table = Table(["Boundary", *data.names], cells, [METHOD_COLORS[name] for name in judged])
    return Panel("Validation F1 of each label", marks=[table], **more)


def together_panel(data: Labeled, known: Census) -> Panel:
    count, counts = len(data.names), known.together.ravel()
    shades = np.nan_to_num(known.correlations) * (1 - np.eye(count))
    tips = {
        "label": np.repeat(data.names, count),
        "with": np.tile(data.names, count),
        "rows": counts,
        "correlation": known.correlations.ravel(),
    }
    return heatmap(
        "Rows with both labels",
        shades[None],
        name_axis("", data.names, longest=10),
        name_axis("", data.names, upright=True, longest=10),
        [[f"{rows:,}" for rows in counts.tolist()]] if count <= 10 else [],
        tips,
        note="Orange: together more often than by chance. Blue: less often.",
    )


def counts_panel(data: Labeled, known: Census) -> Panel:
    counts: Ints = known.counts[:MOST_BARS]
    at, names = np.arange(len(counts)), [data.set_name(values) for values in known.sets.T[:MOST_BARS]]
    colors = set_colors(known)
    bars = Boxes(
        *(0 * at, at - 0.38, counts, at + 0.38),
        colors=[colors[min(bar, len(colors) - 1)] for bar in range(len(counts))],
        tips={"labels": names, "rows": counts},
    )
    texts = Labels(counts, at, [f"{count:,}" for count in counts.tolist()], align="left", shift=(4, 0))
    rest = known.counts[MOST_BARS:]
    return Panel(
        "Rows in each label set",
        Axis("training rows", (0, 1.15 * max(RARE, int(counts[0])))),
        name_axis("", names, upright=True, longest=30),
        [bars, Rule(x=RARE, color=MUTED, label=f"{RARE} rows"), texts],
        note=f"And {counted(len(rest), 'more set')}, with {counted(int(rest.sum()), 'row')} in all." * bool(len(rest)),
    )


def growth_panel(data: Labeled, known: Census) -> Panel:
    used = np.arange(1, len(data.names) + 1)
    series = [
        ("possible", known.possible, MUTED),
        ("seen", known.seen, VIOLET),
        (f"{RARE}+ rows", known.learnable, GREEN),
    ]
    marks: list[Mark] = []
    for rank, (label, counts, color) in enumerate(series):
        shown, tips = np.where(counts > 0, counts, np.nan), {"last label added": data.names, label: counts}
        marks += [
            Line(used, shown, 5.5 - 1.8 * rank, color=color, label=label),
            Points(used, shown, size=6.5 - 1.5 * rank, color=color, tips=tips),
        ]
    powers = 2.0 ** np.arange(0, np.log2(known.possible[-1]) + 1, 1 + int(np.log2(known.possible[-1])) // 7)
    return Panel(
        "Sets as labels are added",
        Axis("labels used", (0.5, len(used) + 0.5), ticks={at: str(at) for at in used.tolist()}),
        Axis("sets", (0.8, 1.4 * known.possible[-1]), log=True, ticks={at: number(at, 7) for at in powers}, room=12),
        marks,
    )

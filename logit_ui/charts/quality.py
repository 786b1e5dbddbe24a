"""Spoiled training rows: the boundary at each level of damage, and the scores across the levels."""

from collections.abc import Sequence

import numpy as np

from logit_core.data.dataset import Dataset
from logit_core.studies.choosing.quality import Outcome
from logit_core.studies.window import Window
from logit_ui.charts.boundary import window_panel
from logit_ui.charts.fields import field_by_frame, places_of, rows_by_frame, slice_note
from logit_ui.charts.landscape import cell_at
from logit_ui.charts.marks import Line, Mark, Points, Rule, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import GREEN, INK


def damage_panel(
    titles: Sequence[str],
    data: Dataset,
    window: Window,
    threshold: float,
    outcomes: Sequence[Outcome],
    repaired: Sequence[Outcome] = (),
) -> Panel:
    labels = [outcome.labels[outcome.drawn] for outcome in outcomes]
    places = [places_of(data, o.points[:, o.drawn], own) for o, own in zip(outcomes, labels, strict=True)]
    marks: list[Mark] = [
        field_by_frame(
            [outcome.field for outcome in outcomes],
            data.classes,
            thresholds=[threshold],
            label="no weights" if repaired else "fit",
        ),
        *rows_by_frame(data, list(zip(places, labels, strict=True)), size=2.8),
    ]
    if outcomes[-1].changed.any():
        x, y = (per_frame([own[axis] for own in places]) for axis in (0, 1))
        changed = per_frame([outcome.changed[outcome.drawn] for outcome in outcomes])
        marks.append(Points(x, y, size=4.8, style="ring", only=changed, opacity=0.6, label="wrong label"))
    if repaired:
        fields = [outcome.field for outcome in repaired]
        marks.append(
            field_by_frame(
                fields, data.classes, thresholds=[threshold], colors=(), color=GREEN, width=3, label="class weights"
            )
        )
    return window_panel(per_frame(titles), data, window, marks, note=slice_note(window, may_jitter=False))


def levels_panel(title: str, axis: str, levels: Sequence[str], lines: dict[str, tuple[list[float], str]]) -> Panel:
    """`lines` holds, by label, a share at each level and a color."""
    places = np.arange(len(levels))
    marks: list[Mark] = [Rule(x=per_frame(places), color=INK, width=1)]
    for label, (shares, color) in lines.items():
        marks += [
            Line(places, shares, color=color, label=label, tips={axis: levels, label: shares}),
            Points(per_frame(places[:, None]), per_frame(np.array(shares)[:, None]), size=4.5, color=color),
        ]
    lowest = min(0.5, np.floor(10 * np.nan_to_num([shares for shares, _ in lines.values()], nan=1).min()) / 10)
    return Panel(
        title,
        Axis(axis, (-0.3, len(levels) - 0.7), ticks=dict(enumerate(levels))),
        Axis("", (lowest - 0.02, 1.02), format=".0%", room=6),
        marks,
        hint="Click to show this level",
        on_click=lambda x, _: {"damage": cell_at(x, len(levels))},
    )

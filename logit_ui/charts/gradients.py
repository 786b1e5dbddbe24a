"""Gradients up close: one step's arrows, the learning rate's limits, a chord, and the warm-up bowl."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.settings.explaining import WARMUP_REACH
from logit_core.solvers.run import Run, Status
from logit_core.studies.explaining import warmup
from logit_core.studies.explaining.contrasts import Profile
from logit_core.studies.explaining.microscope import Steps
from logit_core.studies.explaining.race import RateStudy
from logit_core.studies.window import grid_places
from logit_core.wording import number
from logit_ui.charts.descent import relief_mark
from logit_ui.charts.lanes import time_axis
from logit_ui.charts.marks import Boxes, Line, Mark, Points, Rule, Segments, per_frame
from logit_ui.charts.overflow import title_with_overflow
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import GOLD, GREEN, INK, MUTED, PATH, RED, VIOLET

LONGEST_ARROW = 1.2


def arrows_panel(steps: Steps) -> Panel:
    styles = (("−full gradient", GREEN, 5), ("−batch gradient", PATH, 3), ("the move", INK, 1.5))
    marks: list[Mark] = [
        Segments([0], [0], per_frame(to[:, :1]), per_frame(to[:, 1:]), width, arrows=True, color=color, label=label)
        for to, (label, color, width) in zip(steps.arrows, styles, strict=True)
    ]
    x, y = Axis("downhill →", (-1.05, 1.05), ticks={}), Axis("sideways", (-0.7, 1.05), ticks={})
    note = "The gradients' angle and ratio are exact. The move shows only its direction."
    return Panel("Directions", x, y, [*marks, Points([0], [0])], note=note, summary=note, equal_scales=True)


def gradient_bars(steps: Steps, weights: Ints) -> Panel:
    x = np.arange(len(weights), dtype=float)
    batch, full = steps.relative_gradients(weights)
    marks = [
        Boxes(x - 0.38, 0 * x, x, per_frame(full), color=GREEN, label="all rows"),
        Boxes(x, 0 * x, x + 0.38, per_frame(batch), color=PATH, label="the batch"),
        Rule(y=0, color=MUTED, dash=(), width=1),
    ]
    across = Axis("weight, as numbered below", (-0.6, len(x) - 0.4), ticks={at: str(int(at) + 1) for at in x})
    return Panel("Gradient by weight", across, Axis("share of the largest", (-1.08, 1.08)), marks)


def rate_panel(rates: Sequence[float], runs: Sequence[Run], study: RateStudy) -> Panel:
    """A frame for each rate."""
    x, safe = np.array(rates), 1 / study.smoothness
    low = max(0.8 * study.values.min(), 1e-6)
    y = Axis("final J", (low, float(np.clip(1.3 * study.values.max(), 3 * low, max(100, 100 * low)))), log=True)
    values = study.values.clip(y.span[0] * 1.05, y.span[1] / 1.05)
    wild = np.array([run.status == Status.DIVERGED or run.bouncing for run in runs])
    marks = [
        Rule(y=study.lowest, color=MUTED, dash=(), width=1, label="optimum", hidden=study.lowest < y.span[0]),
        Rule(x=safe, color=GREEN, label=f"1/L = {number(safe)}"),
        Rule(x=2 * safe, color=GOLD, label=f"2/L = {number(2 * safe)}"),
        Line(x, values, color=VIOLET),
        Points(x, values, size=3.5, color=VIOLET, tips={"η": x, "final J": study.values}),
        Points(x, values, "cross", 5.5, only=wild, color=RED, label="diverged or bouncing"),
        Points(per_frame(x[:, None]), per_frame(values[:, None]), size=9, style="hollow", color=PATH, label="current"),
    ]
    if study.curvature:
        marks.insert(3, Rule(x=2 / study.curvature, color=RED, label=f"2/λ = {number(2 / study.curvature)}"))
    across = Axis("learning rate η", (min(x[0], safe) / 1.4, max(x[-1], 2 * safe) * 1.4), log=True)
    note = "L is the largest curvature anywhere, and λ the largest at the optimum. The marks hold for gradient descent."
    if study.values.max() > y.span[1]:
        note += " A J off the top is drawn at the edge."
    return Panel("Final loss against learning rate", across, y, marks, note=note, summary=note, hint="Click to adopt")


def profile_panel(title: str, profile: Profile, chord: tuple[int, int], color: str) -> Panel:
    t, values, ends = profile.places, profile.values, list(chord)
    marks = [
        Line(t, values, 2.5, color=color, tips={"t": t, "mean loss": values}),
        Line(t[ends], values[ends], 1.5, (5, 4), label="a chord"),
        Points(t[:1], values[:1], size=6, style="hollow", color=color, label="the start"),
    ]
    convex = profile.excess(*chord) <= 1e-12
    note = "The curve stays under its chord." if convex else "The curve rises over its chord."
    x = Axis("t, along θ = t · a good model", (t[0] - 0.03 * np.ptp(t), t[-1]))
    title += " · not convex" * (not convex)
    return Panel(title, x, Axis("mean loss", (0, 1.1 * values.max())), marks, note=note, summary=note)


def bowl_panel(walk: warmup.Walk, **more: Any) -> Panel:
    """A frame for each step."""
    wide = (-2 * WARMUP_REACH, 2 * WARMUP_REACH)  # equal scales show more than the axes' spans
    relief = relief_mark(warmup.height(*grid_places((wide, wide), 101)).reshape(101, 101), (wide, wide))
    x, y = walk.places.T

    def each_step(places: Floats) -> tuple[Any, Any]:
        return per_frame(places[:, :1]), per_frame(places[:, 1:])

    arrows = walk.gradients / np.maximum(1, np.linalg.norm(walk.gradients, axis=1, keepdims=True) / LONGEST_ARROW)
    here, steps = each_step(walk.places), np.arange(len(x))
    marks = [
        relief,
        Points([0], [0], "star", 5.5, label="minimum"),
        Line(x, y, 1.2, color=PATH, opacity=0.35, tips={"step": steps, "f": walk.heights}),
        Line(x, y, 2.2, upto=per_frame(steps + 1), halo=True, color=PATH, label="descent"),
        Points(x, y, size=2.8, color=PATH, only=per_frame(steps <= steps[:, None])),
        Segments(*here, *each_step(walk.places + arrows), 2.5, arrows=True, color=VIOLET, label="gradient ∇f"),
        Points(*here, size=5.5, color=PATH),
    ]
    span = (-WARMUP_REACH, WARMUP_REACH)
    note = "The gradient points uphill, square to the contours; a long one is drawn shorter. Steps go the other way."
    title = "f(x, y) = 0.1x⁴ + 0.5y²"
    return Panel(title, Axis("x", span), Axis("y", span), marks, note=note, summary=note, equal_scales=True, **more)


def walk_panel(title: str, walk: warmup.Walk, y: Axis, curves: Sequence[tuple[str, Floats, str]]) -> Panel:
    """Each curve has a name, a value at each step and a color."""
    steps = np.arange(len(walk.places))
    marks: list[Mark] = [Rule(x=per_frame(steps), color=MUTED, width=1)]
    for name, values, color in curves:
        marks += [
            Line(steps, values, color=color, label=name, tips={"step": steps, name: values}),
            Points(per_frame(steps[:, None]), per_frame(values[:, None]), size=4.5, color=color),
        ]
    return Panel(title_with_overflow(title, y, *(values for _, values, _ in curves)), time_axis(steps), y, marks)

"""Weights under a penalty: their paths over α, their bars, the objective's parts, and the geometry of two."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logit_core.arrays import Bools, Floats, Ints
from logit_core.studies.choosing.penalties import Fits, Geometry, penalty_balls
from logit_core.wording import number, shortened
from logit_ui.charts.descent import relief_mark
from logit_ui.charts.marks import Band, Boxes, Field, Line, Mark, Points, Rule, Segments, per_frame
from logit_ui.charts.panel import Axis, Panel
from logit_ui.charts.theme import BLUE, FAINT, GREEN, INK, MUTED, ORANGE, PATH, SERIES, VALIDATION, VIOLET, class_color
from logit_ui.charts.validation import nearest, off_chart_note, setting_axis

MOST_PATHS, MOST_BARS, MOST_COLUMNS = 80, 20, 150
PENALTY_COLORS = {"l2": VIOLET, "l1": GREEN}
LONGEST_NAME, ENDING = 22, 8  # a weight's name ends in its class
OFF_CHART = "At this α the optimum may lie off the chart."  # the panel's shape decides


def squeezed(weights: Any) -> Floats:
    """Linear near zero and logarithmic far from it, since weights shrink a thousandfold along a path."""
    return np.arcsinh(2 * np.asarray(weights)).astype(np.float32)


def weight_axis(*fits: Fits, every: int = 1) -> Axis:
    reach = 1.06 * max(0.5, *(float(np.abs(squeezed(one.weights)).max()) for one in fits))
    sizes = [1, 3, 10, 30] if reach < 5 and every == 1 else [1, 10, 100, 1e3, 1e4][every - 1 :: every]
    ticks = {float(squeezed(sign * size)): number(sign * size) for size in [0, *sizes] for sign in (-1, 1)}
    return Axis("weight (compressed)", (-reach, reach), ticks=ticks, room=4)


def leading(most: int, *fits: Fits) -> Ints:
    """The weights that are largest along the paths, largest first."""
    sizes = np.sum([np.abs(squeezed(one.weights)).sum(axis=0) for one in fits], axis=0)
    return np.argsort(-sizes, kind="stable")[:most]


def over_alpha(title: str, alphas: Sequence[float], y: Axis, marks: Sequence[Mark], **more: Any) -> Panel:
    """Any marks over α, with the scrubber's place. A click picks the nearest stop."""
    return Panel(
        title,
        setting_axis("alpha", alphas),
        y,
        [*marks, Rule(x=per_frame(list(alphas)), color=INK)],
        hint="Click to adopt",
        on_click=lambda at, _: {"alpha": nearest(alphas, at, log=True)},
        **more,
    )


def path_panel(title: str, fits: Fits, alphas: Sequence[float], beside: Sequence[Fits] = (), **more: Any) -> Panel:
    """Paths `beside` these share their scale and their colors."""
    order, along = leading(MOST_PATHS, fits, *beside), np.array(alphas)
    paths, named = squeezed(fits.weights.T[order]), len(SERIES)

    def line(rank: int, **style: Any) -> Line:
        tips = {"term": fits.names[order[rank]], "α": along, "weight": fits.weights[:, order[rank]].astype(np.float32)}
        return Line(along, paths[rank], tips=tips, **style)

    marks: list[Mark] = [Rule(y=0, color=FAINT, dash=())]
    marks += [line(rank, width=1, color=MUTED, opacity=0.45) for rank in range(named, len(order))]
    labels = shortened([fits.names[at] for at in order[:named]], LONGEST_NAME, ENDING)
    marks += [line(rank, color=SERIES[rank], label=label) for rank, label in enumerate(labels)]
    drawn = f"The {len(order)} largest of {len(fits.names):,} weights." * (len(order) < len(fits.names))
    summary = f"The path of each weight over α. The largest is that of {fits.names[order[0]]}."
    return over_alpha(title, alphas, weight_axis(fits, *beside), marks, note=drawn, summary=summary, **more)


def bars_panel(fits: dict[str, Fits]) -> Panel:
    """A bar for each weight and penalty. One penalty's bars take the color of the class that they favor."""
    first = next(iter(fits.values()))
    shown = np.sort(leading(MOST_BARS, *fits.values()))
    names, places, height = [first.names[at] for at in shown], -np.arange(len(shown)), 0.76 / len(fits)
    marks: list[Mark] = [Rule(x=0, color=MUTED, dash=(), width=1)]
    for index, (penalty, own) in enumerate(fits.items()):
        weights, top = own.weights[:, shown], places + 0.38 - index * height
        style: dict[str, Any] = {"color": PENALTY_COLORS.get(penalty), "label": penalty.upper()}
        if len(fits) == 1 and own.scores == 1:
            style = {"colors": per_frame(np.where(weights > 0, ORANGE, BLUE).tolist())}
        elif len(fits) == 1:
            style = {"colors": [class_color(score) for score in shown // (len(own.names) // own.scores)]}
        zeros, tips = np.zeros(len(shown)), {"term": names, "weight": per_frame(weights.astype(np.float32))}
        label = "exactly zero" * (index == len(fits) - 1)
        marks += [
            Boxes(zeros, top, per_frame(squeezed(weights)), top - height, tips=tips, **style),
            Points(zeros, top - height / 2, size=3.2, style="hollow", only=per_frame(weights == 0), label=label),
        ]
    ticks = dict(zip(map(float, places), shortened(names, LONGEST_NAME, ENDING), strict=True))
    room = max(0, round(5.8 * max(map(len, ticks.values()))) - 22)
    some = f"The {len(shown)} largest of {len(first.names):,}." * (len(shown) < len(first.names))
    x, y = weight_axis(*fits.values()), Axis("", (0.4 - len(shown), 0.6), ticks=ticks, room=room)
    x = Axis(x.title, x.span, ticks=weight_axis(*fits.values(), every=1 + (x.span[1] > 5 or room > 50)).ticks)
    return Panel("Weights", x, y, marks, note=some, summary="A bar for each weight at this α.")


def objective_panel(fits: Fits, alphas: Sequence[float]) -> Panel:
    along, total, held = np.array(alphas), fits.loss + fits.price, fits.frames.validation_loss
    tips = {"α": along, "loss": fits.loss, "penalty": fits.price, "objective": total}
    marks = [
        Band(along, 0 * along, fits.loss, color=MUTED, opacity=0.35, label="training loss"),
        Band(along, fits.loss, total, color=PATH, opacity=0.6, label="penalty"),
        Line(along, total, 1.2, tips=tips),
        Line(along, held, color=VALIDATION, label="validation loss", tips={"α": along, "validation loss": held}),
    ]
    y = Axis("log loss", (0, 1.15 * max(float(total.max()), 0.1)))
    note, summary = off_chart_note("Validation loss", held, y), "The objective's two parts over α."
    return over_alpha("Objective = loss + penalty", alphas, y, marks, note=note, summary=summary)


def columns_panel(title: str, fits: Fits, is_noise: Bools, scale: Axis) -> Panel:
    """Every weight as a column: the real terms, then the noise."""
    largest = leading(len(is_noise), fits)
    real, noise = (np.sort(largest[is_noise[largest] == kind][: MOST_COLUMNS // 2]) for kind in (False, True))
    marks: list[Mark] = [Rule(y=0, color=MUTED, dash=(), width=1)]
    ticks = {}
    for first, shown, color, label in [(0, real, GREEN, "real terms"), (len(real) + 1, noise, PATH, "noise")]:
        places, weights, zeros = first + np.arange(len(shown)), fits.weights[:, shown], np.zeros(len(shown))
        tips = {"term": [fits.names[at] for at in shown], "weight": per_frame(weights.astype(np.float32))}
        zero = "exactly zero" * bool(first)
        marks += [
            Boxes(places - 0.4, zeros, places + 0.4, per_frame(squeezed(weights)), tips=tips, color=color, label=label),
            Points(places, zeros, size=2.6, style="hollow", only=per_frame(weights == 0), label=zero),
        ]
        ticks[float(places.mean())] = label
    count = len(real) + len(noise)
    some = f"The {count} largest of {len(is_noise):,} weights." * (count < len(is_noise))
    x, y = Axis("", (-1, count + 1), ticks=ticks), Axis("weight", scale.span, ticks=scale.ticks, room=4)
    return Panel(title, x, y, marks, note=some, summary=f"{title}: a column for each weight.")


def geometry_panel(geometry: Geometry, penalty: str, names: Sequence[str], **more: Any) -> Panel:
    optima, color = geometry.optima[penalty], PENALTY_COLORS[penalty]
    across, up = penalty_balls(optima, 2 if penalty == "l2" else 1).astype(np.float32)
    (left, right), (bottom, top) = geometry.spans
    pulls = geometry.pulls[penalty]
    tip = optima + pulls * (right - left) / 9 / np.maximum(np.linalg.norm(pulls, axis=1, keepdims=True), 1e-12)
    x, y = per_frame(optima[:, :1]), per_frame(optima[:, 1:])
    surface, levels = geometry.surface[None].astype(np.float32), per_frame(geometry.losses[penalty])
    marks = [
        relief_mark(geometry.surface, geometry.spans),
        Rule(x=0, color=MUTED, dash=(), width=1),
        Rule(y=0, color=MUTED, dash=(), width=1),
        Line(optima[:, 0], optima[:, 1], 1.5, (4, 3), color=PATH, label="path over α"),
        Field(grid=surface, spans=geometry.spans, level=levels, width=2, label="same loss"),
        Line(per_frame(across), per_frame(up), 3, color=color, halo=True, label="same penalty"),
        Segments(x, y, per_frame(tip[:, :1]), per_frame(tip[:, 1:]), arrows=True, color=PATH),
        Points(x, y, size=6, color=PATH, label="optimum, and the loss's pull"),
    ]
    shape = "L2: a circle" if penalty == "l2" else "L1: a diamond"
    inset = (right - left) / 7
    notes = [
        "" if left + inset < w1 < right - inset and bottom + inset < w2 < top - inset else OFF_CHART
        for w1, w2 in optima.tolist()
    ]
    return Panel(
        shape,
        Axis(f"w₁, the weight of {names[0]}", (left + inset, right - inset)),
        Axis(f"w₂, the weight of {names[1]}", (bottom + inset, top - inset)),
        marks,
        equal_scales=True,
        note=per_frame(notes) if any(notes) else "",
        summary=f"{shape}. The optimum is where a contour of the loss touches it.",
        **more,
    )

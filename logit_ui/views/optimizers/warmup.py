"""Descent on a bowl with two parameters and no data."""

from typing import Any

import numpy as np
import streamlit as st

from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.explaining import WARMUP_REACH, Explaining
from logit_core.settings.kinds import Number
from logit_core.settings.table import SETTINGS
from logit_core.studies.explaining import warmup
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import counted, number
from logit_ui.board import Board
from logit_ui.charts.gradients import bowl_panel, walk_panel
from logit_ui.charts.lanes import log_axis
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Axis, Stat
from logit_ui.charts.theme import GREEN, PATH, VIOLET
from logit_ui.controls import control
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import timeline
from logit_ui.views.explaining import Maths, formulas, tex

SLOW = 0.1  # a walk that ends above this share of its first height is still on its way

EXPERIMENTS = (
    Experiment(
        "Check a gradient",
        "At (1, −1) the gradient is (0.4, −1). Step forward: at η = 0.2 the next place is (0.92, −0.8).",
        {"optimizers_view": "warmup", "warmup_start": (1.0, -1.0), "demo_step": 0},
    ),
    Experiment(
        "Overshoot the steep wall",
        "From x = 3 a rate of 0.7 lands higher on the far wall each time, and diverges. From x = 1 it is safe.",
        {"optimizers_view": "warmup", "warmup_start": (3.0, 1.0), "warmup_rate": 0.7},
    ),
)


def draw(lab: Lab) -> Maths:
    settings = lab.settings.explaining
    rule, rate, _ = st.columns([1, 1.5, 1.5], gap="medium")
    with rule:
        control("warmup_optimizer")
    with rate:
        control("warmup_rate")
    (walk,) = warmup.walks(settings.warmup_start, settings.warmup_optimizer, [settings.warmup_rate])
    heights, scrub = walk.heights, timeline(lab, "demo_step", range(len(walk.places)))

    def start_at(*place: float) -> dict[str, object]:
        return {"warmup_start": tuple(np.clip(place, -WARMUP_REACH, WARMUP_REACH).round(1).tolist()), "demo_step": 0}

    def pairs(values: np.ndarray) -> Any:
        return per_frame([f"({number(x)}, {number(y)})" for x, y in values.tolist()])

    floored, (x, y) = np.maximum(heights, 1e-12), walk.places.T
    places = Axis("place", (-WARMUP_REACH - 0.2, WARMUP_REACH + 0.2))
    Board("warmup", ["bowl height", "bowl place"], columns="1.4fr 1fr").send(
        {
            "bowl": bowl_panel(walk, on_click=start_at, hint="Click to start from here"),
            "height": walk_panel("Height by step", walk, log_axis("f", [floored]), [("f", floored, PATH)]),
            "place": walk_panel("Place by step", walk, places, [("x", x, GREEN), ("y", y, VIOLET)]),
        },
        scrub=scrub,
        stats=[
            Stat("Place (x, y)", pairs(walk.places.round(4))),
            Stat("Gradient", pairs(walk.gradients.round(4)), "(0.4x³, y)"),
        ],
        reading=read_walk(walk, settings),
    )
    (at_x, at_y), (slope_x, slope_y) = walk.places[scrub.index], walk.gradients[scrub.index]
    optimizer = OPTIMIZERS[settings.warmup_optimizer]
    return formulas(
        (
            "The **gradient** holds the slope along each axis.",
            rf"g = \nabla f({tex(at_x)}, {tex(at_y)}) = (0.4x^3,\ y) = ({tex(slope_x)}, {tex(slope_y)})",
        ),
        (
            f"**{optimizer.label}** moves θ = (x, y) against it, with η = {number(settings.warmup_rate)}.",
            optimizer.formula,
        ),
    )


def read_walk(walk: warmup.Walk, settings: Explaining) -> Reading:
    first, last, steps = walk.heights[0], walk.heights[-1], counted(len(walk.places) - 1, "step")
    if not first:
        return Reading("At the bottom", "The gradient is zero here, so no step moves.", "neutral")
    if walk.diverged:
        text = f"The steps overshoot, and f grows from {number(first)} to {number(last)} in {steps}."
        return Reading("Diverged", text, "bad", _other_rate(settings, last, lower=True))
    if not walk.settles:
        text = f"The steps jump from wall to wall and do not settle: after {steps}, f is {number(last)}."
        return Reading("Bouncing", text, "warning", _other_rate(settings, last, lower=True))
    text = f"f falls from {number(first)} to {number(last)} in {steps}."
    if walk.climbs:
        return Reading("Overshooting", f"{text} On the way it passes the bottom and climbs again.", "neutral")
    if walk.crossings.sum() > warmup.LATE:
        return Reading("Zigzagging", f"{text} It never climbs, but the steps keep crossing the valley.", "neutral")
    if last > SLOW * first:
        text += " The steps are too small to reach the bottom in time."
        return Reading("Crawling", text, "neutral", _other_rate(settings, last, lower=False))
    return Reading("Downhill all the way", f"{text} Near the bottom, x⁴ is much flatter than y².", "good")


def _other_rate(settings: Explaining, height: float, *, lower: bool) -> Advice | None:
    """A stop of the slider that has been tried, and ends under this height."""
    kind, now = SETTINGS["warmup_rate"].kind, settings.warmup_rate
    assert isinstance(kind, Number)
    rates = [rate for rate in kind.stops if (rate < now if lower else rate > now)]
    rate = warmup.best_rate(settings.warmup_start, settings.warmup_optimizer, rates, height)
    return Advice(f"{'Lower' if lower else 'Raise'} η to {number(rate)}", {"warmup_rate": rate}) if rate else None

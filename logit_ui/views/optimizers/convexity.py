"""Cross-entropy beside squared error, from a start that is sure and wrong."""

from collections.abc import Sequence

import streamlit as st

from logit_core.studies.explaining.contrasts import STEPS, Profile, loss_profiles
from logit_core.studies.reading import PENDING, Advice, Reading
from logit_core.wording import percent
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import boundary_panel
from logit_ui.charts.gradients import profile_panel
from logit_ui.charts.headline import stat
from logit_ui.charts.lanes import curves_panel, log_axis
from logit_ui.charts.panel import Axis
from logit_ui.charts.theme import SERIES
from logit_ui.controls import control
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import timeline
from logit_ui.views.explaining import Maths, focus_pickers, formulas, tex
from logit_ui.views.optimizers.sampled import TwoClasses

NAMES = "cross-entropy", "squared error"
BEHIND = 0.15  # in accuracy, which counts as a stall
WORST = 50.0  # the start that is offered

_BLOBS = {"optimizers_view": "convexity", "dataset": "blobs", "degree": 1}
EXPERIMENTS = (
    Experiment(
        "Stall squared error",
        "From a sure and wrong start, cross-entropy gets over 90% right. Squared error is stuck under 10%.",
        {**_BLOBS, "wrong_start": 50.0},
    ),
    Experiment(
        "Start nearer",
        "From a mildly wrong start both losses get over 90% right. Squared error needs such a start.",
        {**_BLOBS, "wrong_start": 1.0},
    ),
)


def draw(whole: Lab) -> Maths:
    with st.container(key="controls-row").columns([2, 3])[0]:
        control("wrong_start")
    lab = TwoClasses(whole.settings.change(standardize=True))
    profiles = cached(loss_profiles, lab.problem, whole.settings.explaining.wrong_start)
    lanes, chord = [profile.lane for profile in profiles], profiles[1].chord
    frames = [lab.frames_along(lane, STEPS) for lane in lanes]
    right = [profile.right for profile in profiles]
    is_balanced = lab.split.rare_class is not None
    norms, data = [lane.gradient_norms for lane in lanes], lab.split.dataset
    share = Axis("training", (-0.03, 1.03), format=".0%", room=6)
    panels = {
        "accuracy": curves_panel(
            "Balanced accuracy" if is_balanced else "Accuracy",
            share,
            lanes,
            right,
            STEPS,
            NAMES,
            pickers=focus_pickers(whole),
        ),
        "norm": curves_panel(
            "Gradient norm", log_axis("‖∇‖", norms), lanes, norms, STEPS, note=f"Standardized, no penalty.{lab.note}"
        ),
    }
    for side, area in enumerate(("entropy", "squared")):
        panels[area] = profile_panel(NAMES[side].capitalize(), profiles[side], chord, SERIES[side])
        panels[f"by-{area}"] = boundary_panel(
            data, lab.window, frames[side], lab.titled(f"By {NAMES[side]}, with no penalty"), 0.6
        )
    meaning = "The share of training rows predicted right" + (", averaged over the classes." if is_balanced else ".")
    board = Board("convexity", ["entropy by-entropy accuracy", "squared by-squared norm"])
    board.send(
        panels,
        scrub=timeline(whole, "demo_step", STEPS.tolist()),
        stats=[
            stat(f"Right by {name}", own[lane.reached(STEPS.astype(float), "steps")], percent, meaning)
            for name, own, lane in zip(NAMES, right, lanes, strict=True)
        ],
        reading=PENDING,
    )
    # Another start is tried before it is advised, which the charts do not wait for.
    board.send({}, reading=_read(lab, profiles))
    return formulas(
        (
            "Squared error's **slope** carries a factor p(1 − p), "
            "which vanishes where the model is sure, right or wrong.",
            r"\frac{\partial}{\partial z}\,\text{cross-entropy} = p - y, \qquad"
            r"\frac{\partial}{\partial z}\,(p - y)^2 = 2\,(p - y)\,p\,(1 - p)",
        ),
        (
            "A **convex** loss never rises above a chord. Along the drawn one, the most that each does is:",
            rf"\text{{cross-entropy: }} {tex(round(profiles[0].excess(*chord), 9))}, \qquad"
            rf"\text{{squared error: }} {tex(profiles[1].excess(*chord))}",
        ),
    )


def _stalls(profiles: Sequence[Profile]) -> bool:
    return bool(profiles[0].right[-1] - profiles[1].right[-1] > BEHIND)


def _recover(profiles: Sequence[Profile]) -> bool:
    return all(own.attainable - own.right[-1] <= BEHIND for own in profiles)


def _read(lab: Lab, profiles: Sequence[Profile]) -> Reading:
    entropy, squared = (percent(own.right[-1], 0) for own in profiles)
    text = f"After {STEPS[-1]} steps, cross-entropy gets {entropy} right and squared error {squared}."
    if _stalls(profiles):
        text += " Where a model is sure and wrong, squared error has almost no slope."
        return Reading("Squared error stalls", text, "warning")
    text += f" A good model gets {percent(profiles[0].attainable, 0)}."
    if _recover(profiles):
        stalls = _stalls(cached(loss_profiles, lab.problem, WORST))
        advice = Advice("Start more wrong", {"wrong_start": WORST}) if stalls else None
        return Reading("No stall from here", text, "neutral", advice)
    return Reading("Not recovered yet", text, "neutral")

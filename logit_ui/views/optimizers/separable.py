"""Weights that grow without end, and the penalty that stops them."""

from dataclasses import replace

import streamlit as st

from logit_core.studies.explaining.contrasts import LONG_STEPS, growth
from logit_core.studies.reading import Reading
from logit_core.wording import number
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import boundary_panel
from logit_ui.charts.headline import stat
from logit_ui.charts.lanes import curves_panel, log_axis
from logit_ui.charts.marks import Rule
from logit_ui.charts.panel import Axis
from logit_ui.charts.theme import MUTED
from logit_ui.descriptions import penalty_name
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.scrubbing import timeline
from logit_ui.views.explaining import Maths, focus_pickers, formulas, offer, tex
from logit_ui.views.optimizers.sampled import TwoClasses

_SEPARABLE = {"dataset": "separable", "degree": 1, "label_noise": 0.0}
EXPERIMENTS = (
    Experiment(
        "Grow without end",
        "Every row is right after a few steps, yet with no penalty ‖w‖ rises at every one of the 3,000.",
        {"optimizers_view": "separable", **_SEPARABLE, "alpha": 0.01},
    ),
    Experiment(
        "Spoil the gap",
        "A few wrong labels punish overconfidence, so ‖w‖ levels off even with no penalty.",
        {"optimizers_view": "separable", **_SEPARABLE, "alpha": 0.01, "label_noise": 0.05},
    ),
)


def draw(whole: Lab) -> Maths:
    lab, penalty = TwoClasses(whole.settings), whole.settings.penalty
    penalty = penalty if penalty.strength else replace(penalty, penalty="l2")
    study = cached(growth, lab.problem, penalty)
    if not study.separated:
        with st.container(horizontal=True, vertical_alignment="center"):
            offer("Use separable data", _SEPARABLE, type="primary")
            aside("These classes overlap, so the weights have somewhere to stop.")
    lanes, norms, names = study.lanes, study.norms, ("no penalty", f"α = {number(penalty.alpha)}")
    frames, values = [lab.frames_along(lane, LONG_STEPS) for lane in lanes], [lane.gaps for lane in lanes]
    x = Axis("step", (0.9, 1.15 * LONG_STEPS[-1]), log=True)
    y = Axis("‖w‖", (0, 1.08 * max(study.penalized_norm, *(float(norm.max()) for norm in norms)) or 1))
    level = [Rule(y=study.penalized_norm, color=MUTED, label="penalized optimum")]
    note, pickers = f"Gradient descent at η = 1/L.{lab.note}", focus_pickers(whole)
    now = [norm[lane.reached(LONG_STEPS.astype(float), "steps")] for norm, lane in zip(norms, lanes, strict=True)]
    penalized = penalty_name(penalty) if whole.settings.penalty.strength else f"{penalty_name(penalty)}, added here"
    held = f"With the penalty its limit is {number(study.penalized_norm)}."
    text = f"‖w‖ is {number(norms[0][-1])} after {LONG_STEPS[-1]:,} steps"
    Board("separable", ["norm free", "loss held"], columns="1.3fr 1fr").send(
        {
            "norm": curves_panel(
                "Size of the weights", y, lanes, norms, LONG_STEPS, names, x=x, marks=level, pickers=pickers
            ),
            "loss": curves_panel("Objective", log_axis("J", values), lanes, values, LONG_STEPS, x=x, note=note),
            "free": boundary_panel(lab.split.dataset, lab.window, frames[0], lab.titled("Descent · no penalty"), 0.7),
            "held": boundary_panel(lab.split.dataset, lab.window, frames[1], lab.titled(f"Descent · {penalized}"), 0.7),
        },
        scrub=timeline(whole, "demo_step", LONG_STEPS.tolist()),
        stats=[stat(f"‖w‖, {name}", own, number) for name, own in zip(names, now, strict=True)],
        reading=Reading("Separable", f"With no penalty, {text} and will grow for ever. {held}", "warning")
        if study.separated
        else Reading("Not separable", f"With no penalty, {text}, and has a finite limit. {held}", "neutral"),
    )
    return formulas(
        (
            "If every row is on its right side, with a margin m > 0, "
            "**scaling up** the weights always lowers the loss.",
            r"\log\big(1 + e^{-c\,m}\big) \to 0 \quad \text{as} \quad c \to \infty",
        ),
        (
            "A **penalty** grows with c, so the sum has a lowest point.",
            rf"\alpha = {tex(penalty.alpha)} \quad\Rightarrow\quad \lVert w \rVert = {tex(study.penalized_norm)}",
        ),
    )

"""What every view adds to a model that is not the optimum: a dashed optimum, a word, and the way there."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from logit_core.settings.model import Penalty
from logit_core.settings.table import Settings
from logit_core.solvers.run import Run, Status
from logit_core.studies.candidates import Candidate
from logit_core.studies.problem import Problem
from logit_core.studies.reading import Advice, Reading
from logit_core.studies.window import Window, class_field
from logit_ui import state
from logit_ui.charts.boundary import boundary_panel, optimum_mark
from logit_ui.charts.marks import Mark, PerFrame
from logit_ui.charts.panel import Panel
from logit_ui.descriptions import ending_of
from logit_ui.lab import Lab
from logit_ui.messages import notice

# With the usual α: the sidebar's has had no effect, and may be anything.
ADD_A_PENALTY = Advice("Add a penalty", {"penalty": "l2", "alpha": Penalty().alpha})


def to_optimum(settings: Settings) -> dict[str, Any]:
    """The changes that make the model the exact optimum."""
    return {**settings.training.way_to_optimum, "step": "last"}


def adoption(settings: Settings, candidate: Candidate) -> dict[str, Any]:
    """The changes that make the model exactly a candidate that a study has scored."""
    penalty = candidate.penalty
    values: dict[str, Any] = {"degree": candidate.degree, "penalty": penalty.penalty}
    if penalty.strength:
        values["alpha"] = penalty.alpha
    if penalty.penalty == "elasticnet":
        values["l1_ratio"] = penalty.l1_ratio
    if candidate.training is None:
        return values | to_optimum(settings)
    # A study scores what the run reaches, so a training that is all "auto" must be kept from going on.
    training = candidate.training
    limit = {"max_steps": training.step_limit} if training.is_automatic else {}
    return values | vars(training) | limit | {"step": "last"}


def advice_for(settings: Settings, fit: Run) -> Advice | None:
    """How to get from a model to an optimum, if it is not one."""
    if fit.arrived:
        return None
    if fit.status == Status.SEPARATED:
        return Advice(ADD_A_PENALTY.label, {**to_optimum(settings), **ADD_A_PENALTY.values})
    if fit.status == Status.PAUSED or not settings.training.is_automatic:
        return Advice("Train to the optimum", to_optimum(settings))
    # Newton's method itself gave up, which raw terms of very different sizes can make it do.
    return None if settings.form.standardize else Advice("Standardize", {"standardize": True})


def _warning(fit: Run) -> str:
    if fit.status == Status.SEPARATED:
        return "The classes separate, so there is no optimum."
    return f"Training is {ending_of(fit)}."


def flagged(lab: Lab, reading: Reading | PerFrame, fit: Run | None = None) -> Any:
    """A sentence about the model, or one for each frame. An unfinished model is called so, and is never praised."""
    fit = fit or lab.fit
    if fit.arrived:
        return reading
    if isinstance(reading, PerFrame):
        return PerFrame([flagged(lab, own, fit) for own in reading.frames])
    text = f"{reading.text} {_warning(fit)}"
    tone = "bad" if reading.tone == "bad" or fit.status == Status.DIVERGED else "warning"
    return Reading(reading.verdict, text, tone, advice_for(lab.settings, fit))


def unfinished_notice(lab: Lab, place: str = "page") -> None:
    """The same for a place that has no board."""
    if lab.fit.arrived:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(_warning(lab.fit), "warning")
        advice = advice_for(lab.settings, lab.fit)
        if advice and st.button(advice.label, key=f"unfinished:{place}"):
            state.adopt(**advice.values)
            st.rerun()  # in a dialog, the press alone would redraw only the dialog


def optimum_marks(lab: Lab, window: Window | None = None, thresholds: Sequence[float] = ()) -> list[Mark]:
    """The optimum's boundary, where there is one and the model is elsewhere."""
    return optimum_marks_of(
        lab.problem, window or lab.window, lab.fit, lab.optimum, thresholds or [lab.model.threshold]
    )


def optimum_marks_of(
    problem: Problem, window: Window, fit: Run, optimum: Run, thresholds: Sequence[float]
) -> list[Mark]:
    if fit.arrived or not optimum.arrived:
        return []
    field = class_field(window, problem.design.expansion, problem.coding, optimum.theta[None])
    return [optimum_mark(field, problem.dataset.classes, thresholds)]


def model_boundary(lab: Lab, title: str = "Decision boundary", scale: float = 1) -> Panel:
    panel = boundary_panel(lab.dataset, lab.window, lab.frames, title, scale)
    return replace(panel, marks=[*panel.marks, *optimum_marks(lab)])

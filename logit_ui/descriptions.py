"""Which model a number is of, in words. None of it is users' text."""

from logit_core.settings.data import EXAMPLES, OWN_DATA
from logit_core.settings.model import Penalty
from logit_core.solvers.run import Run, Status
from logit_core.wording import counted, number
from logit_ui.lab import Lab

_PENALTIES = {"l2": "L2", "l1": "L1", "elasticnet": "elastic net"}


def penalty_name(penalty: Penalty) -> str:
    if not penalty.strength:
        return "no penalty"
    return f"{_PENALTIES[penalty.penalty]} with α = {number(penalty.alpha, 4)}"


def ending_of(fit: Run) -> str:
    """Where training left a model."""
    steps = counted(fit.last_step, "step")
    return {
        Status.CONVERGED: "at the optimum",
        Status.SEPARATED: "with no optimum, since the classes separate",
        Status.PAUSED: f"unfinished at step {fit.last_step:,}",
        Status.MAX_STEPS: f"unfinished after {steps}",
        Status.STOPPED_SHORT: f"unfinished, as the tolerance stopped it after {steps}",
        Status.DIVERGED: f"unfinished, as it diverged in {steps}",
    }[fit.status]


def model_name(lab: Lab, fit: Run | None = None) -> str:
    """Such as "Moons, degree 3, L2 with α = 0.001, at the optimum, threshold 0.5". `fit` may be a refit."""
    settings, dataset = lab.settings, lab.settings.data.dataset
    parts = [OWN_DATA.get(dataset) or EXAMPLES[dataset].label, f"degree {settings.form.degree}"]
    if lab.dataset.classes > 2:
        parts.append(lab.problem.coding.label.lower())
    parts.append(penalty_name(settings.penalty))
    if settings.form.class_weight != "none":
        parts.append("class weights")
    parts.append(ending_of(fit or lab.fit))
    if lab.dataset.classes == 2:
        parts.append(f"threshold {number(settings.view.threshold)}")
    return ", ".join(parts)

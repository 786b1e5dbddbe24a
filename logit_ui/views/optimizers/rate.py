"""Where training ends, for every learning rate."""

from dataclasses import replace

from logit_core.optimizers import OPTIMIZERS
from logit_core.solvers.run import Run, Status
from logit_core.studies.explaining.race import RateStudy, rate_study
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import counted, number
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.descent import loss_panel
from logit_ui.charts.gradients import rate_panel
from logit_ui.charts.headline import stat
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Stat
from logit_ui.charts.validation import nearest
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import Scrubbing
from logit_ui.unfinished import ADD_A_PENALTY
from logit_ui.views.explaining import Maths, formulas, tex
from logit_ui.views.optimizers.sampled import Sampled

_DESCENT = {"optimizers_view": "rate", "optimizer": "gd", "alpha": 0.03}
EXPERIMENTS = (
    Experiment(
        "Cross the limit",
        "Gradient descent converges at η = 1 and diverges at η = 100. Drag η up to find where it breaks.",
        {**_DESCENT, "learning_rate": 1.0},
    ),
    Experiment(
        "Shrink the safe zone",
        "Raw degree 6 terms make the loss over 50 times more curved, and the safe rate 1/L as much smaller.",
        {**_DESCENT, "standardize": False, "degree": 6},
    ),
)


def draw(whole: Lab) -> Maths:
    has_rate = OPTIMIZERS[whole.settings.training.optimizer].rule is not None
    lab = Sampled(whole.settings.change(step="last", **({} if has_rate else {"optimizer": "gd"})))
    # This view is about where each run ends, so none goes on to the optimum.
    lab = lab.but(max_steps=lab.settings.training.step_limit)
    scrubbing = Scrubbing(lab, "learning_rate")
    sweep, rates = scrubbing.sweep, [scrubbing.auto_rate if rate == "auto" else rate for rate in scrubbing.values]
    study = cached(rate_study, lab.problem, lab.settings.penalty, tuple(sweep.runs), lab.optimum)
    panel = rate_panel(rates, sweep.runs, study)
    optimizer = OPTIMIZERS[lab.settings.training.optimizer].label
    if not has_rate:
        optimizer += ", as Newton has no rate"
    best = Advice(f"Use η = {number(rates[study.best])}", {"learning_rate": scrubbing.values[study.best]})
    lowest = "none" if lab.optimum.status == Status.SEPARATED else number(study.lowest)
    Board("rate", ["rates loss", "rates boundary"], columns="1.6fr 1fr").send(
        {
            "rates": replace(
                panel,
                title=lab.titled(f"{panel.title}: {optimizer}"),
                note=f"{panel.note}{lab.note}",
                on_click=lambda at, _: {"learning_rate": nearest(rates, at, log=True)},
            ),
            "loss": loss_panel(sweep, lab.dataset.classes),
            "boundary": scrubbing.boundary(lab.titled("Where the run ends"), 0.7),
        },
        scrub=scrubbing.scrub,
        stats=[
            stat("Final J", study.values, number, "The objective where the run stopped."),
            Stat("Lowest J", lowest, "The objective at the optimum."),
        ],
        reading=per_frame([_read(at, rates[at], run, study, best) for at, run in enumerate(sweep.runs)]),
    )
    return formulas(
        (
            "**L** bounds the curvature of J, with c = ¼ for a sigmoid and ½ for softmax. Under 2/L, every step of "
            "gradient descent lowers J, and 1/L gives the best guarantee.",
            rf"L = c\,\lambda_{{\max}}(\Phi^\top \Phi / n) + \alpha (1 - r) = {tex(study.smoothness)}",
        ),
        (
            "Along a direction of curvature λ, a step multiplies the distance to the optimum by 1 − ηλ. Past η = 2/λ "
            "the distance **grows**. J is flatter at the optimum than L allows, so rates above 2/L often still work.",
            rf"|1 - \eta\lambda| < 1 \iff \eta < 2/\lambda, \qquad \eta = {tex(lab.rate)}",
        ),
    )


def _read(at: int, rate: float, run: Run, study: RateStudy, best: Advice) -> Reading:
    size, steps = f"η is about {number(rate * study.smoothness, 2)}/L", counted(run.last_step, "step")
    gap, advice = number(max(study.values[at] - study.lowest, 0), 2), None if at == study.best else best
    if run.status == Status.DIVERGED:
        return Reading("Diverged", f"{size}: the steps overshoot, and J ends above where it began.", "bad", advice)
    if run.status == Status.SEPARATED:
        text = f"{size}. With no penalty there is no bottom to reach."
        return Reading("Separable", text, "warning", ADD_A_PENALTY)
    if run.bouncing:
        return Reading("Bouncing", f"{size}, and after {steps} J is still jumping up and down.", "warning", advice)
    if not run.arrived:
        text = f"{size}. After {steps} the run is short of the tolerance, with J {gap} above its lowest."
        return Reading("Not there yet", text, "neutral", advice)
    if not study.is_at_optimum(at):
        text = f"{size}. The tolerance stops the run after {steps}, with J {gap} above its lowest."
        return Reading("Stopped short", text, "warning", Advice("Use the auto tolerance", {"tol": "auto"}))
    return Reading("Converged", f"{size}, and the run meets the tolerance in {steps}.", "good")

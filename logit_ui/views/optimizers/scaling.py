"""The same descent on raw and on standardized terms."""

import math
from dataclasses import replace

from logit_core.studies.explaining.contrasts import STEPS, Valley, valley
from logit_core.studies.reading import Reading
from logit_core.wording import counted, number
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.descent import surface_panel
from logit_ui.charts.lanes import curves_panel, lane_paths, log_axis
from logit_ui.charts.panel import Axis, Panel, Stat
from logit_ui.charts.theme import SERIES
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import timeline
from logit_ui.views.explaining import Maths, focus_pickers, formulas, tex
from logit_ui.views.optimizers.sampled import TwoClasses

NAMES = "raw", "standardized"
ROUNDER = 3  # a ratio of condition numbers that counts as another shape

EXPERIMENTS = (
    Experiment(
        "Round the valley",
        "Tumor radius and texture, standardized: the condition number falls over 100-fold, and descent converges.",
        {
            "optimizers_view": "scaling",
            "dataset": "breast_cancer",
            "features": ("worst radius", "worst texture"),
            "alpha": 0.01,
        },
    ),
    Experiment(
        "Nothing to fix",
        "These features already share a center and a scale, so the condition number changes less than threefold.",
        {"optimizers_view": "scaling", "dataset": "linear", "noise": 2.0, "degree": 1},
    ),
)


def draw(whole: Lab) -> Maths:
    labs = [TwoClasses(whole.settings.change(standardize=on)) for on in (False, True)]
    valleys = [cached(valley, lab.problem, lab.settings.penalty, lab.settings.training.tol) for lab in labs]
    lanes = [each.lane for each in valleys]
    stops, gaps = (
        STEPS[: STEPS.searchsorted(max(lane.run.last_step for lane in lanes)) + 1],
        [lane.gaps for lane in lanes],
    )

    def panel(side: int) -> Panel:
        surface, lane = valleys[side].surface, lanes[side]
        paths = lane_paths(surface, lane, stops, "steps", SERIES[side], f"η = 1/L = {number(lane.rate)}")
        note = "The whole surface." if surface.is_whole else "A slice through the optimum."
        title = labs[side].titled(f"Gradient descent on {NAMES[side]} terms")
        if valleys[side].penalty_added:
            title += ", L2 added"
        whole = surface_panel(surface, paths, [1], title, note=f"{note} Both axes have one scale.", equal_scales=True)
        x, y = (Axis(name, (-valleys[side].reach, valleys[side].reach)) for name in surface.axis_names)
        return replace(whole, x=x, y=y)

    added = " With no optimum otherwise, a light L2 penalty was added." * any(each.penalty_added for each in valleys)
    note, pickers = f"Each against its own optimum.{added}{labs[0].note}", focus_pickers(whole)
    gap = curves_panel(
        "Loss gap", log_axis("J − lowest J", gaps), lanes, gaps, stops, NAMES, note=note, pickers=pickers
    )
    meaning = "The condition number: the steepest curvature at the optimum over the flattest."
    Board("scaling", ["raw standardized gap"], columns="1.2fr 1.2fr 1fr").send(
        {"raw": panel(0), "standardized": panel(1), "gap": gap},
        scrub=timeline(whole, "demo_step", stops.tolist()),
        stats=[
            Stat(f"Condition, {name}", number(each.condition), meaning)
            for name, each in zip(NAMES, valleys, strict=True)
        ],
        reading=_read(*valleys),
    )
    raw, scaled = (tex(each.condition, 3) for each in valleys)
    return formulas(
        (
            "The steepest direction limits the rate, and the flattest then sets the pace. Gradient descent needs "
            "steps in proportion to their ratio, the **condition number**.",
            rf"\kappa = \frac{{\lambda_{{\max}}(H)}}{{\lambda_{{\min}}(H)}}, \qquad"
            rf"\kappa_{{\text{{raw}}}} = {raw}, \qquad \kappa_{{\text{{standardized}}}} = {scaled}",
        ),
        (
            "**Standardizing** evens out centers and scales. It cannot undo correlation.",
            r"\varphi \leftarrow (\varphi - \bar\varphi) / s",
        ),
    )


def _read(raw: Valley, scaled: Valley) -> Reading:
    def outcome(each: Valley) -> str:
        run = each.lane.run
        if run.arrived:
            return f"converges in {counted(run.last_step, 'step')}"
        return f"ends {number(each.lane.gaps[-1], 2)} above the lowest J"

    text = f"Descent {outcome(raw)} on raw terms, and {outcome(scaled)} on standardized ones."
    if math.isinf(raw.condition) and math.isinf(scaled.condition):
        return Reading("Both valleys have a flat direction", text, "neutral")
    if scaled.condition > ROUNDER * raw.condition:
        return Reading("Here the raw valley is rounder", text, "neutral")
    if raw.condition <= ROUNDER * scaled.condition:
        return Reading("Valleys of a similar shape", text, "neutral")
    if not scaled.is_ahead_of(raw):
        return Reading("Rounder, but no faster", text, "neutral")
    return Reading("Standardizing rounds the valley", text, "good")

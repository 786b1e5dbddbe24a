"""A pinned model beside the current one, on the same validation rows."""

import streamlit as st

from logit_core.errors import InputError
from logit_core.settings.structured import MODEL_KINDS
from logit_core.settings.table import SETTINGS
from logit_core.studies.explaining.report import disagreement, loss_difference
from logit_core.studies.explaining.significance import SIGNIFICANT
from logit_core.studies.reading import Reading
from logit_core.wording import decimals, number
from logit_ui.board import Board
from logit_ui.charts.judging import side_by_side_roc
from logit_ui.charts.marks import Table
from logit_ui.charts.panel import Panel
from logit_ui.charts.theme import GREEN, VALIDATION
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.unfinished import flagged, model_boundary
from logit_ui.views.evaluation.common import beside_baseline, mistakes_of, report_of
from logit_ui.views.explaining import Maths, formulas, offer, tex

NEGLIGIBLE = 0.005  # in log loss: a smaller difference makes no model better, however steady it is

EXPERIMENTS = (
    Experiment(
        "A real difference",
        "Degree 3 against a pinned straight line, on 600 validation rows: the gain is too large for chance.",
        {"evaluation_view": "compare", "rows": 3000, "pinned": (("degree", 1),)},
    ),
    Experiment(
        "A difference of luck",
        "Degree 5 against a pinned degree 3, on 60 validation rows: the differences are small enough to be luck.",
        {"evaluation_view": "compare", "degree": 5, "pinned": (("degree", 3),)},
    ),
)


def draw(lab: Lab) -> Maths:
    pin = lab.settings.explaining.pinned
    old = lab.but(**{name: SETTINGS[name].default for name in MODEL_KINDS} | dict(pin))
    with st.container(horizontal=True, vertical_alignment="center"):
        current = tuple((name, lab.settings[name]) for name in MODEL_KINDS)
        offer(
            "Pin this model", {"pinned": current}, type="primary", icon=":material/keep:", help=SETTINGS["pinned"].help
        )
        offer("Unpin", {"pinned": ()}, disabled=not pin)
        aside(_differences(old, lab) if pin else "")
    obstacle = "" if pin else "Pin this model, then change any setting in the sidebar."
    models = {"current": (lab, report_of(lab), VALIDATION)}
    if pin:
        try:
            models = {"pinned": (old, report_of(old), GREEN), **models}
        except InputError as error:
            obstacle = f"The pinned model does not suit this data. {error}"

    report, data = models["current"][1], lab.dataset
    rows = [
        [name, *(decimals(own.scores[name][0]) for _, own, _ in models.values()), decimals(baseline)]
        for name, baseline in report.baseline.items()
    ]
    header = ["", *map(str.capitalize, models), "Baseline"]
    panels = {
        "pinned": Panel("Pinned", message=obstacle),
        **{
            name: model_boundary(
                own, name.capitalize() if own.fit.arrived else f"{name.capitalize()} (unfinished)", 0.7
            )
            for name, (own, _, _) in models.items()
        },
        "scores": Panel("On validation rows", marks=[Table(header, rows)]),
        "roc": side_by_side_roc(
            [(name, own.frames.roc[0], color) for name, (own, _, color) in models.items()], data.classes
        ),
    }
    both = mistakes_of(lab), mistakes_of(lab if obstacle else old)
    (wins, losses, p), (difference, loss_p) = disagreement(*both), loss_difference(*both)
    Board("compare", ["pinned current scores"] * 3 + ["pinned current roc"] * 2).send(
        panels,
        stats=beside_baseline(lab, report),
        reading=flagged(lab, Reading("Nothing to compare", obstacle, "neutral") if obstacle else _read(old, lab)),
    )
    return formulas(
        (
            "Only rows that one model gets right and the other wrong tell them apart. Between equal models each such "
            "row is a coin toss: **McNemar's test**.",
            rf"p = \min\big(1,\ 2\,P[\operatorname{{Binomial}}({wins + losses}, "
            rf"\tfrac12) \le {min(wins, losses)}]\big) = {tex(p, 2)}",
        ),
        (
            "Probabilities can differ where the predictions do not. The **paired t-test** takes each row's current "
            "loss less its pinned one, d, and asks whether the mean is more than luck.",
            rf"\bar d = {tex(difference, 3)}, \qquad t = \frac{{\bar d}}{{s_d / \sqrt n}}, "
            rf"\qquad p = {tex(loss_p, 2)}",
        ),
    )


def _differences(old: Lab, new: Lab) -> str:
    changes = [
        f"{SETTINGS[name].label}: "
        + ("moved" if name == "start" else f"{kind.text(old.settings[name])} → {kind.text(new.settings[name])}")
        for name, kind in MODEL_KINDS.items()
        if old.settings[name] != new.settings[name]
    ]
    return "; ".join(changes) or "The two are the same so far: change a setting in the sidebar."


def _read(old: Lab, new: Lab) -> Reading:
    both, report = (mistakes_of(new), mistakes_of(old)), report_of(new)
    (wins, losses, rows_p), (difference, loss_p) = disagreement(*both), loss_difference(*both)
    if not wins + losses and abs(difference) < 0.0005:
        return Reading("No difference", "Both get the same validation rows right, with the same log loss.", "neutral")
    now, then = (decimals(own.all_losses.mean()) for own in both)
    thresholds = [number(own.settings.view.threshold) for own in (new, old)]
    at = f" at τ = {' and '.join(thresholds)}" if len(set(thresholds)) > 1 and new.dataset.classes == 2 else ""
    text = (
        f"Current against pinned: log loss {now} and {then} (p = {number(loss_p, 2)}); "
        f"mistakes{at}: {len(both[0].rows):,} and {len(both[1].rows):,} (p = {number(rows_p, 2)})."
    )
    by_loss = by_rows = ""
    if loss_p < SIGNIFICANT and abs(difference) >= NEGLIGIBLE:
        by_loss = "current" if difference < 0 else "pinned"
    if rows_p < SIGNIFICANT:
        by_rows = "current" if wins > losses else "pinned"
    if not by_loss and not by_rows:
        return Reading("Too close to tell", text, "neutral")
    if by_loss and by_rows and by_loss != by_rows:
        return Reading("Each wins on one score", text, "neutral")
    merit = "is better" if by_loss and by_rows else "has the lower loss" if by_loss else "is more accurate"
    verdict = f"The {by_loss or by_rows} model {merit}"
    if "pinned" in (by_loss, by_rows):
        return Reading(verdict, text, "warning")
    beats_baseline = report.has_lower_loss and report.scores["Accuracy"][0] > report.baseline["Accuracy"]
    # Accuracy hardly notices a rare class, so by itself it earns no praise there.
    is_telling = bool(by_loss) or new.split.rare_class is None
    return Reading(verdict, text, "good" if beats_baseline and is_telling else "neutral")

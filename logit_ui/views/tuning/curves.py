"""Validation curves over one setting, beside the boundary at each of its values."""

from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from logit_core.metrics import mean_of_defined
from logit_core.optimizers import OPTIMIZERS
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.verdicts import Score, baseline_score, best_of, metric_name, scores_along
from logit_core.studies.curves import Curve, validation_curve
from logit_core.studies.reading import PENDING, Reading
from logit_core.wording import counted, decimals
from logit_ui import state
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.headline import stat
from logit_ui.charts.landscape import PENALTY_NAMES
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Panel
from logit_ui.charts.validation import curve_panel
from logit_ui.lab import Lab
from logit_ui.unfinished import adoption
from logit_ui.views.studying import (
    Maths,
    OptimumBoard,
    adopting,
    adopting_scrub,
    boundary_of,
    candidate_of,
    checked,
    controls_row,
    degree_note,
    fits_of,
    footnotes,
    form_of,
    judging_of,
    tex,
    values_of,
)
from logit_ui.views.tuning.readings import Contest


def curves_view(lab: Lab) -> Maths:
    (spare,) = controls_row("curve_over", "scoring", "folds", "max_degree", spare=1)
    setting, judging = lab.settings.choosing.curve_over, judging_of(lab)
    base, values = candidate_of(lab, setting), values_of(lab, setting)
    own = base.penalty.penalty
    bases = {name: base.but(penalty=name) for name in (["l2", "l1", own] if setting == "alpha" else [own])}
    curves = {
        name: cached(validation_curve, lab.split, form_of(lab), each, setting, values, judging)
        for name, each in bases.items()
    }
    scores = {name: scores_along(curve, bases[name]) for name, curve in curves.items()}
    # The sidebar's penalty comes first, so that a tie does not change it.
    best = best_of(scores[name][at] for name in (own, *curves) if (at := curves[name].best) is not None)

    def panel_of(name: str) -> Panel:
        title, marker = "Validation curve", "current"
        if setting == "alpha":
            title, marker = f"Validation curve under {PENALTY_NAMES[name]}", "current" if name == own else "same α"
        elif base.training:
            title, marker = f"Validation curve of {_runs(base, setting)}", "run shown"
        is_beaten = best is not None and best.candidate.penalty.penalty != name
        return adopting(lab, bases[name], curve_panel(curves[name], values, title, marker=marker, is_beaten=is_beaten))

    curve, metric, scrub = curves[own], metric_name(judging.scoring), adopting_scrub(lab, base, setting, values)
    assert curve.training is not None
    areas = {("curve" if len(curves) == 1 else name): name for name in curves}
    layout = f"curves{len(curves)}", [f"{area} boundary" for area in areas], "1.35fr 1fr"
    board = Board(*layout) if base.training else OptimumBoard(lab, *layout, varied=[setting])
    of_run = " of this run" if base.training else ""
    stats = [
        stat(f"Held-out {metric}{of_run}", curve.mean, decimals, "The mean over the folds."),
        stat(f"Training {metric}{of_run}", mean_of_defined(curve.training), decimals, "The mean over the folds."),
    ]
    board.send(
        {area: panel_of(name) for area, name in areas.items()},
        scrub=scrub,
        stats=stats,
        reading=PENDING,
    )
    candidates = base.over(setting, values)
    title = "Where this run ends, on the training rows" if base.training else "Fitted on the training rows"
    board.send({"boundary": boundary_of(lab, fits_of(lab, candidates), title)})
    with spare:
        adopt_button(lab, best.candidate if best else None)
    varied = ("penalty", "alpha") if setting == "alpha" else (setting,)
    contest = Contest(lab.settings, varied, best, cached(baseline_score, lab.split, judging.scoring))
    board.send({}, reading=per_frame(checked(lab, candidates, _read(contest, curves, scores, own))))
    footnotes(lab, degree_note(lab, values) if setting == "degree" else "", _run_note(lab, base), varied=[setting])
    return lambda: cv_maths(scores[own][scrub.index])


def _read(
    contest: Contest, curves: Mapping[str, Curve], scores: Mapping[str, Sequence[Score]], own: str
) -> list[Reading]:
    best, at = contest.best, curves[own].within_one_error
    tied = [score for along in scores.values() for score in along if best and score.ties(best)]
    # A smaller rate or batch is no simpler a model.
    simplest = scores[own][at] if at is not None and curves[own].exact else None
    return [contest.read(score, simplest, is_tied=len(tied) > 1) for score in scores[own]]


def _runs(base: Candidate, setting: str) -> str:
    assert base.training
    runs = f"{OPTIMIZERS[base.training.optimizer].label} runs"
    return runs if setting == "max_steps" else f"{runs}, up to {counted(base.training.step_limit, 'step')}"


def _run_note(lab: Lab, base: Candidate) -> str:
    if not (base.training and lab.model.is_optimum):
        return ""
    return "The sidebar's model is the exact optimum. Adopting a value here makes it what that run reaches."


def adopt_button(lab: Lab, best: Candidate | None) -> None:
    values = adoption(lab.settings, best) if best else {}
    changes = {name for name, value in values.items() if value != lab.settings[name]}
    st.button(
        "Adopt the best",
        on_click=state.adopt,
        kwargs=values,
        disabled=best is None or bool(state.locked() & changes),
        icon=":material/star:",
        width="stretch",
        help="No setting has a sound score." if best is None else "Makes this the model of every page.",
    )


def cv_maths(score: Score) -> None:
    terms = [tex(decimals(value)) for value in score.folds[~np.isnan(score.folds)].tolist()]
    folds = len(terms)
    listed = " + ".join(terms if folds <= 4 else [*terms[:3], r"\dots", terms[-1]])
    st.markdown(
        f"Each of the {len(score.folds)} folds is held out once, and the model and its scaling are fitted on the rest. "
        f"The **cross-validation score** is the mean of the K = {folds} held-out scores that are defined."
    )
    st.latex(rf"\bar s = \frac{{1}}{{K}} \sum_k s_k = \frac{{{listed}}}{{{folds}}} = {tex(decimals(score.mean))}")
    st.markdown(
        "Its **standard error** is a rough guide to how much of a difference may be luck. The "
        "one-standard-error rule takes the simplest model whose score is within that much of the best."
    )
    st.latex(rf"\mathrm{{SE}} = \sqrt{{\frac{{\sum_k (s_k - \bar s)^2}}{{K (K - 1)}}}} = {tex(decimals(score.error))}")

"""Validation curves over one setting, beside the boundary at each of its values."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from logit_core.metrics import mean_of_defined
from logit_core.studies.choosing.verdicts import metric_name, read_curve
from logit_core.studies.curves import Curve, validation_curve
from logit_core.wording import decimals
from logit_ui import state
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.headline import stat
from logit_ui.charts.landscape import PENALTY_NAMES
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Panel
from logit_ui.charts.validation import curve_panel, nearest
from logit_ui.lab import Lab
from logit_ui.views.studying import (
    Maths,
    boundary_of,
    candidate_of,
    controls_row,
    degree_note,
    fits_of,
    footnotes,
    form_of,
    judging_of,
    scrub_over,
    stand_ins,
    tex,
    values_of,
)


def curves_view(lab: Lab) -> Maths:
    (spare,) = controls_row("curve_over", "scoring", "folds", "max_degree", spare=1)
    setting, judging = lab.settings.choosing.curve_over, judging_of(lab)
    base, values, implied = candidate_of(lab, setting), values_of(lab, setting), stand_ins(lab, [setting])
    own = base.penalty.penalty
    penalties = list(dict.fromkeys(["l2", "l1", own])) if setting == "alpha" else [own]
    curves = {
        name: cached(validation_curve, lab.split, form_of(lab), base.but(penalty=name), setting, values, judging)
        for name in penalties
    }

    def panel_of(name: str) -> Panel:
        title = f"Validation curve under {PENALTY_NAMES[name]}" if setting == "alpha" else "Validation curve"
        also = implied | ({"penalty": name} if setting == "alpha" else {})
        panel = curve_panel(curves[name], values, title + " (current)" * (len(curves) > 1 and name == own))
        return replace(panel, on_click=lambda at, _: also | {setting: nearest(values, at, setting != "degree")})

    curve, metric, scrub = curves[own], metric_name(judging.scoring), scrub_over(lab, setting, values)
    assert curve.training is not None
    areas = {("curve" if len(curves) == 1 else name): name for name in penalties}
    board = Board(f"curves{len(curves)}", [f"{area} boundary" for area in areas], columns="1.35fr 1fr")
    board.send(
        {area: panel_of(name) for area, name in areas.items()},
        scrub=scrub,
        stats=[
            stat(f"Held-out {metric}", curve.mean, decimals, "The mean over the folds."),
            stat(f"Training {metric}", mean_of_defined(curve.training), decimals, "The mean over the folds."),
        ],
        reading=per_frame([read_curve(curve, index) for index in range(len(values))]),
    )
    fits = fits_of(lab, base.over(setting, values))
    board.send({"boundary": boundary_of(lab, fits, "Fitted on the training rows")})
    with spare:
        adopt_button(None if curve.best is None else implied | {setting: values[curve.best]})
    footnotes(lab, degree_note(lab, values) if setting == "degree" else "", varied=[setting])
    return lambda: cv_maths(curve, scrub.index)


def adopt_button(best: Mapping[str, Any] | None) -> None:
    st.button(
        "Adopt the best",
        on_click=state.adopt,
        kwargs=dict(best or {}),
        disabled=best is None or bool(state.locked() & best.keys()),
        icon=":material/star:",
        width="stretch",
        help="No setting has a sound score." if best is None else "Makes these the settings of every page.",
    )


def cv_maths(curve: Curve, index: int) -> None:
    folds = curve.scores.shape[1]
    terms = [tex(decimals(score)) for score in curve.scores[index].tolist()]
    listed = " + ".join(terms if folds <= 4 else [*terms[:3], r"\dots", terms[-1]])
    st.markdown(
        f"Each of the K = {folds} folds is held out once, and the model and its scaling are fitted on the rest. "
        "The **cross-validation score** is the mean of the held-out scores that are defined."
    )
    st.latex(
        rf"\bar s = \frac{{1}}{{K}} \sum_k s_k = \frac{{{listed}}}{{{folds}}} = {tex(decimals(curve.mean[index]))}"
    )
    st.markdown(
        "Its **standard error** says how much of a difference may be luck. The one-standard-error rule takes the "
        "simplest model whose score is within that much of the best."
    )
    st.latex(
        rf"\mathrm{{SE}} = \sqrt{{\frac{{\sum_k (s_k - \bar s)^2}}{{K (K - 1)}}}} = {tex(decimals(curve.error[index]))}"
    )

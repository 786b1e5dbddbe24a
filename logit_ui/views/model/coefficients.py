"""The fitted equation, its coefficients and the terms they multiply."""

import streamlit as st

from logit_core.solvers.run import Status
from logit_core.studies.explaining.inference import Coefficients, coefficients, first_rows
from logit_core.studies.reading import Reading
from logit_core.wording import number, quoted
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import class_label
from logit_ui.charts.panel import Panel, Picker
from logit_ui.charts.scoring import weights_panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.tables import download_csv
from logit_ui.unfinished import flagged, to_optimum
from logit_ui.views.explaining import Maths, formulas, offer, tex, toolbar

MOST_TERMS_WRITTEN = 10
HEIGHT = 330

_UNPENALIZED = {"penalty": "none", "class_weight": "none"}
EXPERIMENTS = (
    Experiment(
        "Find the terms that matter",
        "On XOR at degree 2, the cross term x₁·x₂ is the only weight whose 95% interval leaves out zero.",
        {"model_view": "coefficients", "dataset": "xor", "noise": 1.0, "degree": 2, **_UNPENALIZED},
    ),
    Experiment(
        "Lose the standard errors",
        "Separable classes have no finite optimum, so there is nothing to put an interval around.",
        {"model_view": "coefficients", "dataset": "separable", "degree": 1, **_UNPENALIZED},
    ),
)


def weights_of(lab: Lab) -> tuple[Coefficients, int]:
    """The shared model's coefficients, and the score to show."""
    weights = cached(coefficients, lab.problem, lab.settings.penalty, lab.fit)
    return weights, min(lab.settings.explaining.coefficient_score, len(weights.standardized) - 1)


def strongest_panel(lab: Lab, title: str) -> Panel:
    (weights, score), names = weights_of(lab), lab.dataset.class_names
    scores = lab.problem.coding.score_names(names)
    options = [(str(at), name) for at, name in enumerate(scores)]
    pickers = [Picker("coefficient_score", str(score), options, "Weights of")] * (len(scores) > 1)
    sides = class_label(lab.dataset, 0), class_label(lab.dataset, 1)
    toward = sides if len(scores) == 1 else ("the other side", scores[score])
    return weights_panel(weights, score, toward, title, lab.problem.weight_note, pickers=pickers)


def draw(lab: Lab) -> Maths:
    weights, score = weights_of(lab)
    top, table = weights.strongest(score, 1)[0], weights.table(score)
    notice(_equation(weights, score, lab.problem.coding.score_names(lab.dataset.class_names)[score]))
    chart, numbers = st.columns([1, 2])
    with chart:
        Board("coefficients", ["weights"], height=HEIGHT).send(
            {"weights": strongest_panel(lab, "Weights")}, reading=flagged(lab, _read(lab, weights, score, top))
        )
    with numbers:
        formats = {name: st.column_config.NumberColumn(format="%.4g") for name in table.select_dtypes("number").columns}
        st.dataframe(
            table,
            hide_index=True,
            placeholder="",
            column_config=formats,
            height=min(HEIGHT, 38 + 30 * len(table)),
            row_height=30,
        )
        with toolbar():
            download_csv("Download", lambda: table, "coefficients.csv")
            if lab.settings.change(**_UNPENALIZED) != lab.settings:
                offer("Refit with no penalty, for standard errors", _UNPENALIZED | to_optimum(lab.settings))
        aside(_meaning(lab))
    terms = first_rows(lab.problem)
    shown = f" (the first {terms.shape[1]})" * (terms.shape[1] < len(weights.names) - 1)
    aside(f"The terms φ(x) of the first training rows{shown}, in your units:")
    st.dataframe(terms, row_height=26)
    weight = weights.in_user_units[score, top]
    return formulas(
        (
            "One more unit of a term adds its weight to z, and so multiplies eᶻ, the odds of a two-class model, by "
            f"its **odds ratio**. In row {top + 1} of the table:",
            rf"e^{{w}} = e^{{{tex(weight)}}} = {tex(table['odds ratio'][top])}",
        ),
        (
            "**Standard errors** come from the curvature at an unpenalized optimum. "
            "They assume that the model is right.",
            r"\operatorname{Cov}(\hat\theta) = \big(\Phi^\top \operatorname{diag}(p(1 - p))\,\Phi\big)^{-1},"
            r"\qquad \hat w \pm 1.96\,\operatorname{se}(\hat w)",
        ),
    )


def _equation(weights: Coefficients, score: int, name: str) -> str:
    values, terms = weights.in_user_units[score], sorted(weights.strongest(score, MOST_TERMS_WRITTEN))
    parts = [f"{'−' if values[t] < 0 else '+'} {number(abs(values[t]))} {weights.names[t]}" for t in terms if values[t]]
    rest = int((values[1:] != 0).sum()) - len(parts)
    whose = f" for {quoted(name)}" * (len(weights.standardized) > 1)
    return " ".join([f"z{whose} = {number(values[0])}", *parts, *[f"+ {rest:,} more terms"] * (rest > 0)])


def _read(lab: Lab, weights: Coefficients, score: int, top: int) -> Reading:
    weight, name = weights.standardized[score, top], quoted(weights.standardized_names[top], 24)
    indicators = lab.dataset.indicators
    if not weight:
        strongest = "Every weight is zero."
    elif top <= len(indicators) and indicators[top - 1]:
        change = number(weights.in_user_units[score, top])
        strongest = f"{name} has the largest standardized weight. From 0 to 1, it moves z by {change}."
    elif lab.settings.form.degree > 1:
        # No feature can move one of its powers and hold the others still.
        strongest = f"{name} has the largest standardized weight, {number(weight)}."
    else:
        strongest = f"One standard deviation more of {name} moves z by {number(weight)}. No term moves it more."
    if not lab.fit.arrived and lab.fit.status != Status.SEPARATED:
        return Reading("", strongest, "neutral")  # the word on an unfinished model needs the room
    errors = f"No standard errors: {weights.obstacle}." if weights.obstacle else "The lines are 95% intervals."
    return Reading("", f"{strongest} {errors}", "neutral")


def _meaning(lab: Lab) -> str:
    text = "An odds ratio is per unit of its term, with the other terms held still."
    if lab.settings.form.degree > 1:
        text += " Powers of one feature move together, so read them together."
    if lab.problem.weight_note:
        text += " Standardized weights are of powers of centered features x′, so even their signs can differ."
    if lab.problem.coding.loss.coupled:
        text += " Under softmax, the odds of one class over another change by the quotient of their ratios."
    return text

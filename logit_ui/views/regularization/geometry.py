"""Two weights in the plane: a contour of the loss meets the circle or the diamond."""

import streamlit as st

from logit_core.models.monomials import count_terms, monomials
from logit_core.settings.table import SETTINGS
from logit_core.studies.choosing.penalties import GEOMETRY_ALPHAS, Geometry, two_weights
from logit_core.studies.problem import PRIME_NOTE, check_size
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import decimals, number, quoted
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Picker, Stat
from logit_ui.charts.penalty import geometry_panel
from logit_ui.lab import Lab
from logit_ui.unfinished import adoption
from logit_ui.views.studying import (
    Maths,
    adopting_scrub,
    footnotes,
    offer_other_data,
    paired_candidate,
    paired_note,
    tex,
)

MOST_TERM_OPTIONS = 200


def geometry_view(lab: Lab) -> Maths:
    data, chosen = lab.dataset, lab.settings.choosing
    check_size(data, lab.settings.form)
    # One feature has a second term from degree 2 on.
    degree = max(lab.settings.form.degree, 1 + (data.X.shape[1] == 1))
    last = count_terms(data.indicators, degree)
    if last < 2:
        offer_other_data("This view needs two terms, and a single 0/1 feature gives only one.")
        return _rule
    across, up = min(chosen.geometry_x, last), min(chosen.geometry_y, last)
    terms = across, up if up != across else across % last + 1
    alphas = tuple(sorted({*GEOMETRY_ALPHAS, lab.settings.penalty.alpha}))
    geometry = cached(two_weights, lab.split, degree, terms, alphas)
    names = monomials(data.indicators, degree).centered_names(data.feature_names)
    options = [(str(at), names[at]) for at in sorted({*range(1, min(last, MOST_TERM_OPTIONS) + 1), *terms})]
    pickers = [
        Picker(setting, str(own), options, SETTINGS[setting].label, {str(other): "on the other axis"})
        for setting, own, other in zip(("geometry_x", "geometry_y"), terms, terms[::-1], strict=True)
    ]
    axis_names, scrub = [names[at] for at in terms], adopting_scrub(lab, paired_candidate(lab), "alpha", alphas)
    Board("geometry", ["l2 l1"]).send(
        {
            "l2": geometry_panel(geometry, "l2", axis_names, pickers=pickers),
            "l1": geometry_panel(geometry, "l1", axis_names),
        },
        scrub=scrub,
        stats=[
            Stat(f"{name.upper()}: w₁, w₂", per_frame([", ".join(map(_weight, pair)) for pair in optima.tolist()]))
            for name, optima in geometry.optima.items()
        ],
        reading=per_frame([_read(lab, geometry, alphas, frame) for frame in range(len(alphas))]),
    )
    footnotes(
        lab,
        "A model of just these two standardized terms, with no intercept, fitted to the training rows.",
        geometry.note,
        paired_note(lab),
        PRIME_NOTE if degree > 1 else "",
        f"It tells {quoted(data.class_names[1])} from the rest." * (data.classes > 2),
    )
    return lambda: _maths(geometry, scrub.index, alphas[scrub.index])


def _weight(value: float) -> str:
    """Only an exact zero may look like one."""
    return decimals(value, 2) if abs(value) >= 0.005 else number(value, 1)


def _read(lab: Lab, geometry: Geometry, alphas: tuple[float, ...], frame: int) -> Reading:
    zeros, pulls, alpha = geometry.optima["l1"] == 0, abs(geometry.pulls["l1"][frame]), number(alphas[frame])
    if zeros[frame].all():
        kept = ("neither", "one", "both")[int((geometry.optima["l2"][frame] != 0).sum())]
        text = f"Under L1 the loss pulls on neither weight harder than α = {alpha}. L2 keeps {kept}."
        return Reading("Both zero", text, "neutral")
    if zeros[frame].any():
        at = int(zeros[frame].argmax())
        text = (
            f"The loss pulls on w{'₁₂'[at]} by {number(pulls[at])}, no more than α = {alpha}, so L1 holds it at "
            "exactly zero. A circle has no corner to catch it."
        )
        return Reading("On a corner", text, "neutral")
    text, advice = "The contour touches a side of the diamond, so both weights survive.", None
    if corners := [alphas[later] for later in range(frame, len(alphas)) if zeros[later].sum() == 1]:
        text += f" At α = {number(corners[0])} it meets a corner."
        advice = Advice("Raise α", adoption(lab.settings, paired_candidate(lab).but(alpha=corners[0])))
    return Reading("On an edge", text, "neutral", advice)


def _rule() -> None:
    st.markdown(
        "At the optimum the loss's pull g = −∇loss balances the penalty's. L2 pulls back by αw, which fades "
        "as w nears zero. L1 pulls back by a full α however small w is, so any weaker pull leaves w at zero."
    )
    st.latex(r"\text{L2: } g_j = \alpha w_j \qquad \text{L1: } w_j = 0 \text{ if } |g_j| < \alpha")


def _maths(geometry: Geometry, frame: int, alpha: float) -> None:
    _rule()
    for name, optima in geometry.optima.items():
        w, g = (", ".join(map(number, pair.tolist())) for pair in (optima[frame], geometry.pulls[name][frame]))
        st.latex(rf"{tex(name.upper())}: \alpha = {tex(number(alpha))}, \quad w = ({tex(w)}), \quad g = ({tex(g)})")

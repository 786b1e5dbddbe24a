"""The same model on thirty other training sets: overlaid, and as bias, variance and noise."""

from dataclasses import replace

import streamlit as st

from logit_core.limits import MAX_DEGREE
from logit_core.settings.model import Penalty, log_stops
from logit_core.settings.table import SETTINGS
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.refits import REFITS, Refits, refit, true_field
from logit_core.studies.effort import stops_of
from logit_core.studies.reading import PENDING
from logit_core.wording import counted, decimals
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers
from logit_ui.charts.fields import slice_note
from logit_ui.charts.headline import stat
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Picker, Stat, picker
from logit_ui.charts.refits import average_panel, disagreement_panel, overlay_panel, parts_panel
from logit_ui.descriptions import penalty_name
from logit_ui.lab import Lab
from logit_ui.views.generalization.readings import YOURS, read_parts, read_refits
from logit_ui.views.studying import (
    Maths,
    OptimumBoard,
    adopting,
    adopting_scrub,
    candidate_of,
    checked,
    footnotes,
    form_of,
    recipe_of,
    tex,
    values_of,
)

# The simple and the complex model ignore the sidebar's penalty, and stay still while it moves.
STRONG, USUAL, WEAK = Penalty(alpha=1.0), Penalty(), Penalty(alpha=1e-5)
BAR_ALPHAS = log_stops(1e-6, 10, (1, 3))


def refits_view(lab: Lab) -> Maths:
    chosen, yours = lab.settings.choosing, candidate_of(lab)
    degrees = stops_of("degree", lab.dataset, form_of(lab), MAX_DEGREE)
    by_degree = len(degrees) > 1
    models = {
        "simple": Candidate(min(chosen.simple_degree, degrees[-1]), USUAL if by_degree else STRONG),
        "yours": yours,
        "complex": Candidate(min(chosen.complex_degree, degrees[-1]), WEAK),
    }
    refits, truth = _refit(lab, tuple(models.values())), cached(true_field, lab.dataset, lab.window)
    panels = {}
    for index, (name, model) in enumerate(models.items()):
        setting, pickers = f"{name}_degree", []
        title = f"{name.capitalize()}: {penalty_name(model.penalty)}"
        if by_degree and setting in SETTINGS:
            options = [(str(degree), f"degree {degree}") for degree in degrees]
            pickers = [Picker(setting, str(model.degree), options, SETTINGS[setting].label)]
        else:
            title += f", degree {model.degree}"
        panels[name] = overlay_panel(
            title, lab.dataset, lab.window, refits, index, model.degree, truth, pickers=pickers
        )
        panels[f"{name}_map"] = disagreement_panel(lab.dataset, lab.window, refits, index)
    board = OptimumBoard(lab, "refits", [" ".join(models), " ".join(f"{name}_map" for name in models)])
    stats = [
        Stat(f"Brier, {name}", decimals(score), "The mean squared error of the probabilities on new rows.")
        for name, score in zip(models, refits.brier.tolist(), strict=True)
    ]
    board.send(panels, stats=stats, reading=PENDING)
    board.send({}, reading=checked(lab, [yours], [read_refits(lab, refits, tuple(models.values()))])[0])
    by_alpha = "This data has only one degree to offer, so the simple and the complex model differ only in α." * (
        not by_degree
    )
    _footnotes(lab, refits, by_alpha, slice_note(lab.window))
    return lambda: _maths(lab, refits, YOURS)


def bias_view(lab: Lab) -> Maths:
    one_degree = len(values_of(lab, "degree")) == 1
    setting = "alpha" if one_degree else lab.settings.choosing.bias_over
    values = values_of(lab, setting, BAR_ALPHAS)
    base = candidate_of(lab, setting)
    models = base.over(setting, values)
    refits = _refit(lab, models)
    menu = picker("bias_over", setting, {"degree": "only degree 1 fits this data"} if one_degree else {})
    truth, scrub = cached(true_field, lab.dataset, lab.window), adopting_scrub(lab, base, setting, values)
    stats = [
        stat("Bias²", refits.bias, decimals, "How far the average refit is from the truth."),
        stat("Variance", refits.variance, decimals, "How far the refits are from their average."),
    ]
    if refits.noise is None:
        stats[0] = replace(stats[0], label="Bias² + noise", help="How far the average refit is from the labels.")
    else:
        stats.append(Stat("Noise", decimals(refits.noise), "The error of the true probabilities themselves."))
    stats.append(stat("Brier score", refits.brier, decimals, "Their sum."))
    unknown = "The true probabilities are unknown, so bias² and noise are shown as one part." * (refits.noise is None)
    pickers = axis_pickers(lab.dataset, lab.window)
    board = OptimumBoard(lab, "bias", ["parts truth"], varied=[setting])
    board.send(
        {
            "parts": adopting(lab, base, parts_panel(refits, setting, values, pickers=[menu], note=unknown)),
            "truth": average_panel(
                lab.dataset, lab.window, refits, truth, pickers=pickers, note=slice_note(lab.window)
            ),
        },
        scrub=scrub,
        stats=stats,
        reading=PENDING,
    )
    readings = [read_parts(lab, refits, models, setting, index) for index in range(len(values))]
    board.send({}, reading=per_frame(checked(lab, models, readings)))
    _footnotes(lab, refits, varied=setting)
    return lambda: _maths(lab, refits, scrub.index)


def _refit(lab: Lab, candidates: tuple[Candidate, ...]) -> Refits:
    return cached(refit, lab.split, recipe_of(lab), lab.window, form_of(lab), candidates)


def _footnotes(lab: Lab, refits: Refits, *notes: str, varied: str = "") -> None:
    count = int(refits.separated.sum())
    separated = f"{counted(count, 'refit')} had separable rows, and so no optimum." if count else ""
    if lab.dataset.classes == 2 and lab.settings.view.threshold != 0.5:
        notes += ("These boundaries are at a probability of 0.5, not at the sidebar's threshold.",)
    footnotes(lab, refits.note, "Each refit is the exact optimum.", separated, *notes, varied=[varied])


def _maths(lab: Lab, refits: Refits, index: int) -> None:
    bias, variance, total = (tex(decimals(part[index], 4)) for part in (refits.bias, refits.variance, refits.brier))
    st.markdown(
        f"Each of the {REFITS} refits gives a new row a probability p, and p̄ is their mean. The **Brier score** is "
        f"the mean of (p − y)²{', summed over the classes' * (lab.dataset.classes > 2)}. "
        + ("Without the true probability, it has two parts." if refits.noise is None else "The true probability is q.")
    )
    spread = r"\underbrace{\mathbb E (p - \bar p)^2}_{\text{variance}}"
    if refits.noise is None:
        rest = r"\underbrace{(\bar p - y)^2}_{\text{bias}^2 + \text{noise}}"
        st.latex(f"{rest} + {spread} = {bias} + {variance} = {total}")
    else:
        st.latex(
            rf"\underbrace{{(\bar p - q)^2}}_{{\text{{bias}}^2}} + {spread}"
            rf" + \underbrace{{q(1 - q)}}_{{\text{{noise}}}}"
            rf" = {bias} + {variance} + {tex(decimals(refits.noise, 4))} = {total}"
        )

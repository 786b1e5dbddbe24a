"""The exact optimum along α: for one model, for several degrees, and for L2 beside L1."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from logit_core.settings.model import ALPHAS, Penalty
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.penalties import Fits, affordable_split, fit_candidates
from logit_core.studies.effort import stops_of
from logit_core.studies.reading import PENDING, Advice, Reading
from logit_core.wording import counted, decimals, number, percent
from logit_ui.cache import cached
from logit_ui.charts.fields import slice_note
from logit_ui.charts.headline import headline, stat
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Panel, Stat, picker
from logit_ui.charts.penalty import bars_panel, objective_panel, path_panel
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.unfinished import adoption
from logit_ui.verdicts import read_fits
from logit_ui.views.studying import (
    Maths,
    OptimumBoard,
    adopting,
    adopting_scrub,
    boundary_of,
    candidate_of,
    fits_of,
    footnotes,
    form_of,
    label_of,
    offer_other_data,
    paired_candidate,
    paired_note,
    tex,
    values_of,
)

GALLERY = (1, 2, 3, 5, 7, 10)
EXACT_NOTE = "Each fit is the exact optimum on the training rows, whatever the optimizer."


def path_view(lab: Lab) -> Maths:
    alphas, base = values_of(lab, "alpha"), candidate_of(lab, "alpha")
    candidates = base.over("alpha", alphas)
    fits = fits_of(lab, candidates)
    menu = picker("penalty", base.penalty.penalty, {"none": "it has no path"})
    scrub, rows = adopting_scrub(lab, base, "alpha", alphas), ["boundary path bars", "boundary objective bars"]
    board = OptimumBoard(lab, "path", rows, "1.25fr 1.2fr 0.8fr", varied=["alpha"])
    board.send(
        {
            "boundary": boundary_of(lab, fits),
            "path": adopting(lab, base, path_panel("Weight paths", fits, alphas, pickers=[menu])),
            "objective": adopting(lab, base, objective_panel(fits, alphas)),
            "bars": bars_panel({base.penalty.penalty: fits}),
        },
        scrub=scrub,
        stats=[
            headline(fits.frames)[-1],
            stat("Loss", fits.loss, decimals, "Mean log loss on the training rows, with any class weights."),
            stat("Penalty", fits.price, decimals, "α times the size of the weights."),
            headline(fits.frames)[0],
        ],
        reading=PENDING,
    )
    # The verdict needs cross-validation, which the charts should not wait for.
    board.send({}, reading=per_frame(read_fits(lab, candidates, fits)))
    footnotes(lab, EXACT_NOTE, _units(lab), varied=["alpha"])
    return lambda: objective_maths(lab, {base.penalty: fits}, scrub.index)


def degrees_view(lab: Lab) -> Maths:
    possible = stops_of("degree", lab.dataset, form_of(lab), GALLERY[-1])
    degrees = GALLERY if len(possible) == GALLERY[-1] else (*possible[:-1][: len(GALLERY) - 1], possible[-1])
    if len(degrees) == 1:
        offer_other_data("With these features, a degree above 1 would add no terms, or too many to compare.")
        return path_view(lab)
    base, penalized = candidate_of(lab, "alpha", "degree"), bool(lab.settings.penalty.strength)
    if not penalized:
        base = replace(base, penalty=Penalty("none"))
    alphas = values_of(lab.but(degree=degrees[-1]), "alpha", ALPHAS[::2]) if penalized else (base.penalty.alpha,)
    paths = {degree: base.but(degree=degree).over("alpha", alphas) for degree in degrees}
    # One sample for all degrees, or their scores could not be compared.
    split = affordable_split(lab.split, form_of(lab), [model for path in paths.values() for model in path])
    form, threshold = form_of(lab), lab.settings.view.threshold
    fits = {degree: cached(fit_candidates, split, lab.window, form, path, threshold) for degree, path in paths.items()}
    names = [f"degree{degree}" for degree in degrees]
    readings = {degree: read_fits(lab, paths[degree], own) for degree, own in fits.items()}
    across = 2 if len(degrees) in (2, 4) else 3
    slots = names + ["."] * (-len(names) % across)
    scrub = adopting_scrub(lab, candidate_of(lab), "alpha", alphas) if penalized else None
    name = f"degrees{len(degrees)}" + "-free" * (not penalized)
    if lab.window.hidden_features:
        aside(slice_note(lab.window))
    sentences = [
        _read_degrees(lab, {paths[degree][frame]: own[frame] for degree, own in readings.items()})
        for frame in range(len(alphas))
    ]
    OptimumBoard(lab, name, [" ".join(slots[first : first + across]) for first in range(0, len(slots), across)]).send(
        {f"degree{degree}": _small_boundary(lab, degree, own, readings[degree]) for degree, own in fits.items()},
        scrub=scrub,
        reading=per_frame(sentences),
    )
    footnotes(lab, EXACT_NOTE, "Hollow points are validation rows, and rings are errors.", split.sample_note)
    return lambda: objective_maths(lab, {base.penalty: fits[degrees[-1]]}, scrub.index if scrub else 0)


def _small_boundary(lab: Lab, degree: int, fits: Fits, readings: list[Reading]) -> Panel:
    frames = fits.frames
    titles = per_frame([f"Degree {degree} · {reading.verdict.lower()}" for reading in readings])
    scores = zip(
        frames.training_loss, frames.training_accuracy, frames.validation_loss, frames.validation_accuracy, strict=True
    )
    notes = [
        f"Loss (accuracy): training {decimals(a)} ({percent(b, 0)}), validation {decimals(c)} ({percent(d, 0)})"
        for a, b, c, d in scores
    ]
    panel = small_boundary(lab, fits, titles)
    panel = replace(
        panel, note=per_frame(notes), hint="Click to adopt this degree", on_click=lambda *_: {"degree": degree}
    )
    return adopting(lab, candidate_of(lab), panel)


def _read_degrees(lab: Lab, readings: Mapping[Candidate, Reading]) -> Reading:
    """The Playground's verdicts, gathered. The lowest of six validation losses would often be luck."""
    groups: dict[str, list[str]] = {}
    for candidate, reading in readings.items():
        groups.setdefault(reading.verdict, []).append(str(candidate.degree))
    text = " ".join(
        f"{verdict}: {'degrees' if len(degrees) > 1 else 'degree'} {', '.join(degrees)}."
        for verdict, degrees in groups.items()
    )
    good = [candidate for candidate, reading in readings.items() if reading.tone == "good"]
    if not good:
        return Reading("No clear winner", text, "neutral")
    advice = None
    if lab.settings.form.degree != good[0].degree:
        advice = Advice(f"Use degree {good[0].degree}", adoption(lab.settings, good[0]))
    return Reading(f"Degree {good[0].degree} is enough", text, "good", advice)


def small_boundary(lab: Lab, fits: Fits, title: object) -> Panel:
    """Without a legend or menus."""
    panel = boundary_of(lab, fits, title, scale=0.62)
    return replace(
        panel, marks=[replace(mark, label="") for mark in panel.marks], pickers=(), note=slice_note(lab.window)
    )


def compare_view(lab: Lab) -> Maths:
    alphas, base = values_of(lab, "alpha"), candidate_of(lab, "alpha", "penalty")
    fits = {name: fits_of(lab, base.but(penalty=name).over("alpha", alphas)) for name in ("l2", "l1")}
    l2, l1 = fits.values()
    panels = {"bars": bars_panel(fits)}
    for name, own in fits.items():
        panels[name] = small_boundary(lab, own, f"{name.upper()} boundary")
        panels[f"{name}_path"] = adopting(
            lab, base.but(penalty=name), path_panel(f"{name.upper()} paths", own, alphas, [l2, l1])
        )
    counts = zip(
        l2.frames.nonzero, l1.frames.nonzero, l2.frames.validation_loss, l1.frames.validation_loss, strict=True
    )
    readings = [
        Reading(
            "No zeros yet" if kept >= every else "L1 selects" if kept else "L1 drops them all",
            f"L2 keeps {counted(every, 'weight')} and L1 keeps {kept:,}. Validation loss is {decimals(loss2)} "
            f"under L2 and {decimals(loss1)} under L1.",
            "neutral",
        )
        for every, kept, loss2, loss1 in counts
    ]
    scrub = adopting_scrub(lab, paired_candidate(lab), "alpha", alphas)
    OptimumBoard(lab, "compare", ["l2 l1 bars", "l2_path l1_path bars"], columns="1.15fr 1.15fr 0.9fr").send(
        panels,
        scrub=scrub,
        stats=[Stat(f"In use under {name.upper()}", headline(own.frames)[-1].value) for name, own in fits.items()],
        reading=per_frame(readings),
    )
    footnotes(lab, EXACT_NOTE, _units(lab), l1.note, paired_note(lab))
    return lambda: objective_maths(lab, {Penalty(name): own for name, own in fits.items()}, scrub.index)


def _units(lab: Lab) -> str:
    if not lab.settings.form.standardize:
        return "Weights are of the raw terms."
    return f"Weights are of the standardized terms. {lab.problem.weight_note}".strip()


def objective_maths(lab: Lab, fits: dict[Penalty, Fits], frame: int) -> None:
    st.markdown("The **objective** is the mean log loss plus α times a size of the weights. The intercept is free.")
    st.latex(r"J = \text{loss} + \alpha \left[ \frac{1 - r}{2} \lVert w \rVert^2 + r \lVert w \rVert_1 \right]")
    for kind, own in fits.items():
        penalty, weights = replace(kind, alpha=lab.settings.penalty.alpha), own.weights[frame]
        loss, price, share = own.loss[frame], own.price[frame], penalty.l1_share
        squares, sizes = own.sums(frame)
        st.markdown(
            f"**{label_of('penalty', penalty.penalty)}**, with {len(weights):,} weights: r = {share:g}, "
            f"and scikit-learn's C = 1/(nα) = {number(penalty.sklearn_c(len(lab.split.train)))}."
        )
        st.latex(
            rf"J = {tex(decimals(loss, 4))} + {tex(number(penalty.strength))} \left[ {(1 - share) / 2:g} \cdot "
            rf"{tex(number(squares, 4))} + {share:g} \cdot {tex(number(sizes, 4))} \right]"
            rf" = {tex(decimals(loss + price, 4))}"
        )

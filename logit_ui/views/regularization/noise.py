"""Columns of pure noise join the data: L1 drops them, and L2 only shrinks them."""

import numpy as np

from logit_core.metrics import log_loss
from logit_core.settings.model import ALPHAS, Penalty
from logit_core.studies.baseline import majority_baseline
from logit_core.studies.choosing.penalties import fit_with_noise
from logit_core.studies.diagnosis import CLEAR_GAIN, LEAST_SIGNAL
from logit_core.studies.reading import Reading
from logit_core.wording import decimals
from logit_ui.cache import cached
from logit_ui.charts.marks import Line, per_frame
from logit_ui.charts.panel import Axis, Stat
from logit_ui.charts.penalty import PENALTY_COLORS, columns_panel, over_alpha, weight_axis
from logit_ui.charts.theme import INK, PATH
from logit_ui.charts.validation import off_chart_note, score_axis
from logit_ui.lab import Lab
from logit_ui.views.regularization.paths import EXACT_NOTE, objective_maths
from logit_ui.views.studying import (
    Maths,
    OptimumBoard,
    adopting,
    adopting_scrub,
    candidate_of,
    controls_row,
    footnotes,
    form_of,
    paired_candidate,
    paired_note,
    values_of,
)


def noise_view(lab: Lab) -> Maths:
    controls_row("noise_features", spare=2)
    # Under a weaker penalty the noise is simply memorized, slowly.
    alphas = values_of(lab, "alpha", tuple(alpha for alpha in ALPHAS if 1e-3 <= alpha <= 1))
    base, count, fits = candidate_of(lab, "alpha", "penalty"), lab.settings.choosing.noise_features, {}
    for name in ("l1", "l2"):
        candidates = base.but(penalty=name).over("alpha", alphas)
        fits[name], is_noise = cached(fit_with_noise, lab.split, form_of(lab), candidates, count)
    noise, real = (
        {name: (own.weights[:, part] != 0).sum(axis=1) for name, own in fits.items()} for part in (is_noise, ~is_noise)
    )
    losses, along = {name: own.frames.validation_loss for name, own in fits.items()}, np.array(alphas)
    all_noise, all_real, scale = int(is_noise.sum()), int((~is_noise).sum()), weight_axis(*fits.values())
    kept = [
        Line(along, counts / whole, color=color, dash=dash, label=label, tips={"α": along, label: counts})
        for counts, whole, color, dash, label in [
            (noise["l2"], all_noise, PATH, (4, 3), "noise under L2"),
            (noise["l1"], all_noise, PATH, (), "noise under L1"),
            (real["l1"], all_real, INK, (), "real under L1"),
        ]
    ]
    curves = [
        Line(along, loss, color=PENALTY_COLORS[name], label=name.upper(), tips={"α": along, "loss": loss})
        for name, loss in losses.items()
    ]
    # Dropping the noise is praised only if the fit has not paid much for it.
    baseline = float(log_loss(majority_baseline(lab.split)))
    good_loss = min(baseline - LEAST_SIGNAL, float(losses["l1"].min()) + CLEAR_GAIN)
    readings = [
        Reading(
            "Noise kept" if noises else "Noise dropped" if reals else "Everything dropped",
            f"L1 keeps {noises:,} of {all_noise:,} noise weights and {reals:,} of {all_real:,} real ones. "
            f"Validation loss is {decimals(l1)} under L1 and {decimals(l2)} under L2.",
            "warning" if noises or not reals else "good" if l1 < good_loss else "neutral",
        )
        for noises, reals, l1, l2 in zip(noise["l1"], real["l1"], losses["l1"], losses["l2"], strict=True)
    ]
    adopted, both = paired_candidate(lab), np.array([*losses.values()])
    scrub, y = adopting_scrub(lab, adopted, "alpha", alphas), score_axis("neg_log_loss", both)
    kept_panel = over_alpha("Weights in use", alphas, Axis("", (-0.05, 1.05), format=".0%", room=22), kept)
    loss_panel = over_alpha("Validation loss", alphas, y, curves, note=off_chart_note("The loss", both, y))
    OptimumBoard(lab, "noise", ["l1 kept", "l2 loss"], columns="1.6fr 1fr").send(
        {
            **{
                name: columns_panel(f"Weights under {name.upper()}", own, is_noise, scale) for name, own in fits.items()
            },
            "kept": adopting(lab, adopted, kept_panel),
            "loss": adopting(lab, adopted, loss_panel),
        },
        scrub=scrub,
        stats=[
            Stat(f"Noise kept by {name.upper()}", per_frame([f"{n:,} of {all_noise:,}" for n in counts.tolist()]))
            for name, counts in noise.items()
        ],
        reading=per_frame(readings),
    )
    footnotes(
        lab,
        EXACT_NOTE,
        "The noise is added in this view only. Weights are on a compressed scale.",
        fits["l1"].note,
        paired_note(lab),
    )
    return lambda: objective_maths(lab, {Penalty(name): own for name, own in fits.items()}, scrub.index)

"""One hold-out split against K folds."""

from logit_core.settings.model import log_stops
from logit_core.studies.choosing.schemes import Choices, fit_folds, reshuffled_choices
from logit_core.studies.choosing.verdicts import Score, metric_name, setting_at
from logit_core.studies.effort import stops_of
from logit_core.studies.reading import PENDING, Reading
from logit_core.wording import decimals, number, percent
from logit_ui.cache import cached
from logit_ui.charts.folds import choices_panel, diagram_panel, fold_name, fold_panel
from logit_ui.charts.headline import stat
from logit_ui.charts.panel import Stat
from logit_ui.lab import Lab
from logit_ui.views.studying import (
    Maths,
    OptimumBoard,
    candidate_of,
    controls_row,
    footnotes,
    form_of,
    judging_of,
    penalty_advice,
    scrub_over,
    stand_ins,
)
from logit_ui.views.tuning.curves import cv_maths
from logit_ui.views.tuning.readings import read_undefined

RESHUFFLED_ALPHAS = log_stops(1e-5, 1, (1, 3))


def folds_view(lab: Lab) -> Maths:
    controls_row("folds", "scoring", "choice_over", spare=1)
    chosen, judging, form = lab.settings.choosing, judging_of(lab), form_of(lab)
    folds = cached(fit_folds, lab.split, lab.window, form, candidate_of(lab), judging)
    score = Score(candidate_of(lab), folds.scores[1:], int(folds.faults[1:].max()), judging.scoring)
    splits, metric = range(judging.folds + 1), metric_name(judging.scoring)
    stats = [
        stat("This split", folds.scores, decimals, f"The held-out {metric} of the split that is shown."),
        Stat(
            f"Mean of {judging.folds} folds",
            f"{decimals(score.mean)} ± {decimals(score.error)}",
            "With its standard error.",
        ),
    ]
    board = OptimumBoard(lab, "folds", ["diagram boundary choices"], columns="1fr 1.25fr 0.85fr")
    board.send(
        {
            "diagram": diagram_panel(folds, metric),
            "boundary": fold_panel(lab.dataset, lab.window, folds, judging.threshold),
        },
        scrub=scrub_over(lab, "fold", splits, [fold_name(index) for index in splits], min(chosen.fold, judging.folds)),
        stats=stats,
        reading=PENDING,
    )
    over = chosen.choice_over
    if over == "degree" and len(stops_of("degree", lab.dataset, form, chosen.max_degree)) == 1:
        over = "alpha"
    degree = chosen.max_degree if over == "degree" else lab.settings.form.degree
    values = stops_of(over, lab.dataset, form, degree, RESHUFFLED_ALPHAS)
    choices = cached(reshuffled_choices, lab.split, form, candidate_of(lab, over), over, values, judging)
    board.send(
        {"choices": choices_panel(choices, over, judging.folds, "L2" if stand_ins(lab, [over]) else "")},
        stats=stats,
        reading=_read(lab, choices, over, score),
    )
    footnotes(
        lab,
        "Each fit is the exact optimum. The rows are shuffled, and drawn here in the order of their folds.",
        *folds.notes,
        "" if over == chosen.choice_over else "This data has only one degree to offer, so the reshuffles choose α.",
        varied=[over],
    )
    return lambda: cv_maths(score)


def _read(lab: Lab, choices: Choices, setting: str, score: Score) -> Reading:
    spans = [choices.span(scheme) for scheme in (0, 1)]
    if not (spans[0] and spans[1]):
        if lab.settings.penalty.strength or setting == "alpha":
            return read_undefined(score.scoring)
        text = "At every degree some split's rows separate, so with no penalty it has no optimum."
        return Reading("No winner", text, "warning", penalty_advice(lab.settings))
    single, many = (
        setting_at(setting, low) if high == low else f"{setting_at(setting, low)} to {number(high)}"
        for low, high in filter(None, spans)
    )
    hold_out, k_fold = (percent(share, 0) for share in choices.agreement.tolist())
    text = (
        f"Hold-out splits pick {single}, and {hold_out} of them make the commonest pick. "
        f"With {len(score.folds)} folds it is {many}, and {k_fold}."
    )
    verdicts = {0: "Hold-out is steadier here", 1: "Folds are steadier", None: "Too close to tell"}
    return Reading(verdicts[choices.steadier], text, "neutral")

"""One hold-out split against K folds."""

from logit_core.settings.model import log_stops
from logit_core.studies.choosing.schemes import fit_folds, reshuffled_choices
from logit_core.studies.choosing.verdicts import metric_name, read_choices, read_folds
from logit_core.studies.curves import Curve
from logit_core.studies.effort import stops_of
from logit_core.wording import decimals
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.folds import choices_panel, diagram_panel, fold_name, fold_panel
from logit_ui.charts.headline import stat
from logit_ui.charts.panel import Stat
from logit_ui.lab import Lab
from logit_ui.views.studying import Maths, candidate_of, controls_row, footnotes, form_of, judging_of, scrub_over
from logit_ui.views.tuning.curves import cv_maths

RESHUFFLED_ALPHAS = log_stops(1e-5, 1, (1, 3))


def folds_view(lab: Lab) -> Maths:
    controls_row("folds", "scoring", "choice_over", spare=1)
    chosen, judging, form = lab.settings.choosing, judging_of(lab), form_of(lab)
    folds = cached(fit_folds, lab.split, lab.window, form, candidate_of(lab), judging)
    curve = Curve("degree", (lab.settings.form.degree,), folds.scores[None, 1:], judging.scoring, ())
    splits, metric = range(judging.folds + 1), metric_name(judging.scoring)
    stats = [
        stat("This split", folds.scores, decimals, f"The held-out {metric} of the split that is shown."),
        Stat(f"Mean of {judging.folds} folds", f"{decimals(curve.mean[0])} ± {decimals(curve.error[0])}"),
    ]
    board = Board("folds", ["diagram boundary choices"], columns="1fr 1.25fr 0.85fr")
    board.send(
        {
            "diagram": diagram_panel(folds, metric),
            "boundary": fold_panel(lab.dataset, lab.window, folds, judging.threshold),
        },
        scrub=scrub_over(lab, "fold", splits, [fold_name(index) for index in splits], min(chosen.fold, judging.folds)),
        stats=stats,
        reading=read_folds(curve, float(folds.scores[0])),
    )
    over = chosen.choice_over
    if over == "degree" and len(stops_of("degree", lab.dataset, form, chosen.max_degree)) == 1:
        over = "alpha"
    degree = chosen.max_degree if over == "degree" else lab.settings.form.degree
    values = stops_of(over, lab.dataset, form, degree, RESHUFFLED_ALPHAS)
    choices = cached(reshuffled_choices, lab.split, form, candidate_of(lab, over), over, values, judging)
    board.send(
        {"choices": choices_panel(choices, over, judging.folds)},
        stats=stats,
        reading=read_choices(choices, over, judging.folds),
    )
    footnotes(
        lab,
        "Each fit is the exact optimum. The rows are shuffled, and drawn here in the order of their folds.",
        *folds.notes,
        "This data has only one degree to offer, so the reshuffles choose α." * (over != chosen.choice_over),
        varied=[over],
    )
    return lambda: cv_maths(curve, 0)

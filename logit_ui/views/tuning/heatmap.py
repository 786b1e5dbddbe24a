"""The cross-validation score at every degree and α."""

import numpy as np

from logit_core.studies.choosing.searching.space import score_beside, space_of, whole_landscape
from logit_core.studies.choosing.verdicts import baseline_score, metric_name
from logit_core.studies.curves import TIE
from logit_core.studies.reading import PENDING
from logit_core.wording import decimals
from logit_ui.cache import cached
from logit_ui.charts.landscape import heatmap_panel
from logit_ui.charts.panel import Stat
from logit_ui.descriptions import penalty_name
from logit_ui.lab import Lab
from logit_ui.views.studying import (
    Maths,
    OptimumBoard,
    adopting,
    boundary_of,
    candidate_of,
    checked,
    controls_row,
    degree_note,
    fits_of,
    footnotes,
    form_of,
    judging_of,
)
from logit_ui.views.tuning.curves import adopt_button, cv_maths
from logit_ui.views.tuning.readings import Contest

VARIED = ("degree", "alpha")


def heatmap_view(lab: Lab) -> Maths:
    _, spare = controls_row("scoring", "folds", "max_degree", spare=2)
    form, judging, model = form_of(lab), judging_of(lab), candidate_of(lab)
    space = space_of(lab.dataset, form, candidate_of(lab, *VARIED), VARIED, lab.settings.choosing.max_degree)
    landscape = cached(whole_landscape, lab.split, form, space, judging)
    cells = list(map(space.candidate, landscape.points))
    if model in cells:
        own = landscape.score(cells.index(model))
    else:
        own = cached(score_beside, lab.split, form, space, judging, model)
    best, metric = None if landscape.best is None else landscape.score(landscape.best), metric_name(judging.scoring)
    stats = [Stat(f"Held-out {metric}", decimals(own.mean), "Of the model on the right: the mean over the folds.")]
    close, tied = np.zeros(space.size, bool), 0
    if best:
        close, tied = landscape.merit >= best.merit - best.error, np.isclose(landscape.merit, best.merit, 0, TIE).sum()
        stats += [
            Stat(f"Best {metric}", f"{decimals(best.mean)} ± {decimals(best.error)}", "With its standard error."),
            Stat("Cells within 1 SE", f"{close.sum()} of {space.size}", "Those too close to the best to rank."),
        ]
    title = f"Degree {model.degree}, {penalty_name(model.penalty)}"
    board = OptimumBoard(lab, "heatmap", ["heatmap boundary"], "1.6fr 1fr")
    board.send(
        {
            "heatmap": adopting(lab, space.base, heatmap_panel(landscape, model, close)),
            "boundary": boundary_of(lab, fits_of(lab, (model,)), title),
        },
        stats=stats,
        reading=PENDING,
    )
    with spare:
        adopt_button(lab, best.candidate if best else None)
    varied = VARIED if model.penalty.strength else ("degree", "penalty", "alpha")
    contest = Contest(lab.settings, varied, best, cached(baseline_score, lab.split, judging.scoring))
    board.send({}, reading=checked(lab, [model], [contest.read(own, is_tied=bool(tied > 1))])[0])
    footnotes(lab, *landscape.notes[1:], degree_note(lab, space.values[0]), varied=VARIED)
    return lambda: cv_maths(own)

"""The cross-validation score at every degree and α."""

import numpy as np

from logit_core.studies.choosing.searching.space import space_of, whole_landscape
from logit_core.studies.choosing.verdicts import metric_name
from logit_core.studies.curves import Curve, validation_curve
from logit_core.studies.reading import Reading
from logit_core.wording import decimals
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.landscape import heatmap_panel, settings_text
from logit_ui.charts.panel import Stat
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
    stand_ins,
)
from logit_ui.views.tuning.curves import adopt_button, cv_maths

VARIED = ("degree", "alpha")


def heatmap_view(lab: Lab) -> Maths:
    _, spare = controls_row("scoring", "folds", "max_degree", spare=2)
    form, judging, implied = form_of(lab), judging_of(lab), stand_ins(lab, VARIED)
    space = space_of(lab.dataset, form, candidate_of(lab, *VARIED), VARIED, lab.settings.choosing.max_degree)
    landscape = cached(whole_landscape, lab.split, form, space, judging)
    now = {name: lab.settings[name] for name in VARIED}
    model, metric = space.base.but(**now), metric_name(judging.scoring)
    if all(now[name] in values for name, values in zip(VARIED, space.values, strict=True)):
        scores = landscape.scores[[list(map(space.candidate, landscape.points)).index(model)]]
        current = Curve("alpha", (now["alpha"],), scores, judging.scoring, ())
    else:
        current = cached(validation_curve, lab.split, form, model, "alpha", (now["alpha"],), judging)
    best = None if landscape.best is None else space.settings(landscape.points[landscape.best])
    stats = [Stat(f"Current {metric}", decimals(current.mean[0]), "The mean over the held-out folds.")]
    reading = Reading("No winner", f"No cell has a sound {metric}.", "bad")
    close = np.zeros(space.size, bool)
    if best and landscape.best is not None:
        top = Curve("alpha", (best["alpha"],), landscape.scores[[landscape.best]], judging.scoring, ())
        stats.append(Stat(f"Best {metric}", f"{decimals(top.mean[0])} ± {decimals(top.error[0])}"))
        close = landscape.merit >= top.merit[0] - top.error[0]
        is_close = current.merit[0] >= top.merit[0] - top.error[0]
        text = (
            f"The best cell is {settings_text(best)}. {close.sum()} of the {space.size} cells are within one standard "
            f"error of it, {'and so is' if is_close else 'but not'} the current model."
        )
        reading = Reading(
            "As good as the best" if is_close else "Can do better", text, "good" if is_close else "warning"
        )
    fits = fits_of(lab, (model,))
    Board("heatmap", ["heatmap boundary"], columns="1.6fr 1fr").send(
        {
            "heatmap": heatmap_panel(landscape, now["degree"], now["alpha"], close, implied),
            "boundary": boundary_of(lab, fits, "The current cell"),
        },
        stats=stats,
        reading=reading,
    )
    with spare:
        adopt_button(best and implied | best)
    footnotes(lab, *landscape.notes[1:], degree_note(lab, space.values[0]), varied=VARIED)
    return lambda: cv_maths(current, 0)

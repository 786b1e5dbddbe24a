"""Each label's boundary under the three methods."""

import math
from dataclasses import replace

from logit_core.data.labels import Labeled
from logit_core.models.multilabel import METHODS
from logit_core.studies.explaining.significance import SIGNIFICANT, f1_difference_p
from logit_core.studies.many.multilabel import Judged, label_fields
from logit_core.studies.reading import Reading
from logit_core.wording import decimals, quoted
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers
from logit_ui.charts.multilabel import label_panel, label_scores_panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.views.explaining import Maths, formulas
from logit_ui.views.many import group_around, group_pickers
from logit_ui.views.multilabel.common import FORMULAS, about_study, fitted_on, study_of, write_notes

_HERE = {"multilabel_view": "labels", "dataset": "regions"}
EXPERIMENTS = (
    Experiment(
        "Reverse the chain",
        "The first link is given no labels, so for C the chain's boundary is now exactly binary relevance's.",
        {**_HERE, "dependence": "correlated", "degree": 2, "chain_order": ("C", "B", "A")},
    ),
    Experiment(
        "Bend with straight lines",
        "At degree 1, binary relevance has one line for a label. The powerset joins several, and has the better F1.",
        {**_HERE, "dependence": "exclusive", "degree": 1, "rows": 1000},
    ),
)


def draw(lab: Lab, data: Labeled) -> Maths:
    study, names, wanted = study_of(lab, data), data.names, lab.settings.many.shown_label
    chosen = names.index(wanted) if wanted in names else 0
    shown = group_around(chosen, len(names))
    fields = {
        name: cached(label_fields, method, study.window, lab.settings.view.threshold, shown)
        for name, method in study.methods.items()
    }
    panels = {
        f"label{slot}": label_panel(data, study.window, label, {name: own[slot] for name, own in fields.items()})
        for slot, label in enumerate(shown)
    }
    panels = {area: replace(panel, title=f"{panel.title}{fitted_on(data)}") for area, panel in panels.items()}
    rows = [" ".join(panels)] * 5 + [" ".join(["scores"] * len(panels))] * 2
    pickers = [*group_pickers("shown_label", chosen, names, names), *axis_pickers(data.split.dataset, study.window)]
    panels["scores"] = label_scores_panel(data, study.judged, pickers=pickers)
    Board("labels", rows).send(panels, reading=about_study(lab, study, _read(data, study.judged)))
    refusals = [f"{METHODS[name]}: {why}" for name, why in study.refusals.items()]
    write_notes(data, "The shading is binary relevance's.", *refusals)
    return formulas(*FORMULAS)


def _read(data: Labeled, judged: dict[str, Judged]) -> Reading:
    alone = judged["relevance"].scores.f1s
    defined = [label for label, score in enumerate(alone) if not math.isnan(score)]
    if not defined:
        return Reading("Nothing to score", "No validation row has a label or is given one.", "warning")
    hardest = min(defined, key=alone.__getitem__)
    is_shared = sum(decimals(alone[label]) == decimals(alone[hardest]) for label in defined) > 1
    verdict = f"{quoted(data.names[hardest], 20)} {'shares' if is_shared else 'has'} the lowest F1"
    text = f"Alone it gets {decimals(alone[hardest])}"
    f1s = {name: own.scores.f1s[hardest] for name, own in judged.items()}
    better = {name: score for name, score in f1s.items() if round(score, 3) > round(alone[hardest], 3)}
    if better:
        best = max(better, key=better.__getitem__)
        true = data.Y[hardest, data.split.validation] > 0
        p = f1_difference_p(true, judged[best].guessed[hardest] > 0, judged["relevance"].guessed[hardest] > 0)
        standing = "a clear gain" if p < SIGNIFICANT / (len(judged) - 1) else "too close to tell"
        text += f", and by the {METHODS[best].lower()} {decimals(better[best])}: {standing}"
    elif len(judged) > 1:
        text += ", and no method that uses the other labels gets more"
    return Reading(verdict, f"{text}.", "neutral")

"""The three methods' maps of predicted label sets, and their scores."""

from logit_core.data.labels import Labeled
from logit_core.models.multilabel import METHODS
from logit_core.studies.many.multilabel import Judged, set_map
from logit_core.studies.reading import Reading
from logit_core.wording import counted, decimals, percent, quoted
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers
from logit_ui.charts.multilabel import scores_panel, set_map_panel
from logit_ui.charts.panel import Panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.views.explaining import Maths, formulas, tex
from logit_ui.views.many import about_methods
from logit_ui.views.multilabel.common import FORMULAS, study_of, write_notes

EXPERIMENTS = (
    Experiment(
        "Predict the impossible",
        "No row has two labels, yet binary relevance gives some rows two. The powerset cannot.",
        {"dataset": "regions", "dependence": "exclusive", "degree": 2, "rows": 1000, "class_weight": "balanced"},
    ),
    Experiment(
        "Let the powerset win",
        "Each label mixes unlike digits, but a set is only a digit or two. Subset accuracy gains over 10 points.",
        {"dataset": "digit_labels"},
    ),
    Experiment(
        "Starve the powerset",
        "Eight noisy labels make dozens of sets with a row or two each, and the powerset has the worst Hamming loss.",
        {"dataset": "regions", "region_count": 8, "degree": 2, "rows": 150, "noise": 0.5},
    ),
)


def draw(lab: Lab, data: Labeled) -> Maths:
    study = study_of(lab, data)
    window, known = study.window, study.known
    ordered = " → ".join(quoted(data.names[label], 8)[1:-1] for label in study.order[:3])
    details = {
        "relevance": counted(len(data.names), "model"),
        "chain": ordered + " → …" * (len(data.names) > 3),
        "powerset": counted(len(known.counts), "class", "classes"),
    }
    panels = {name: Panel(METHODS[name], message=why) for name, why in study.refusals.items()}
    for name, method in study.methods.items():
        found = cached(set_map, method, window, known, lab.settings.view.threshold)
        panels[name] = set_map_panel(f"{METHODS[name]}: {details[name]}", data, window, known, found)
    panels["scores"] = scores_panel(study.judged, len(data.split.validation), axis_pickers(data.split.dataset, window))
    Board("methods", [" ".join(METHODS)] * 5 + ["scores scores scores"] * 2).send(
        panels, reading=about_methods(lab, study.runs, _read(study.judged))
    )
    write_notes(data, "Areas have the color of the predicted set, and rows that of their true set.")
    scores = study.judged["relevance"].scores
    return formulas(
        *FORMULAS,
        (
            "**Hamming loss** is the share of single labels that are wrong. **Subset accuracy** is the share of rows "
            "with all labels right. The numbers here are binary relevance's.",
            rf"\frac{{1}}{{nL}} \sum_{{i,l}} [\hat y_{{il}} \ne y_{{il}}] = {tex(scores.hamming)}, \qquad "
            rf"\frac{{1}}{{n}} \sum_i [\hat S_i = S_i] = {tex(scores.subset)}",
        ),
        (
            "**Micro F1** pools all labels' counts, and **macro F1** averages their own F1. **Jaccard** is the overlap "
            "of a row's two sets, and 1 if both are empty.",
            rf"\frac{{2\,TP}}{{2\,TP + FP + FN}} = {tex(scores.micro_f1)}, \qquad "
            rf"\frac{{1}}{{L}} \sum_l F1_l = {tex(scores.macro_f1)}, \qquad "
            rf"\frac{{1}}{{n}} \sum_i \frac{{|\hat S_i \cap S_i|}}{{|\hat S_i \cup S_i|}} = {tex(scores.jaccard)}",
        ),
    )


def _read(judged: dict[str, Judged]) -> Reading:
    best = max(judged, key=lambda name: judged[name].scores.subset)
    scores, unseen = judged[best].scores, judged["relevance"].unseen_share
    leaders = sum(own.scores.subset == scores.subset for own in judged.values())
    text = (
        f"All labels are right on {percent(scores.subset)} of rows, with a Hamming loss of {decimals(scores.hamming)}."
    )
    if unseen:
        text += f" Binary relevance gives {percent(unseen)} a set never seen in training."
    standing = "" if len(judged) == 1 else " leads" if leaders == 1 else " shares the lead"
    return Reading(METHODS[best] + standing, text, "neutral")

"""The three methods' maps of predicted label sets, and their scores."""

from logit_core.data.labels import Labeled
from logit_core.models.multilabel import METHODS
from logit_core.studies.explaining.significance import standings
from logit_core.studies.many.multilabel import Judged, set_map
from logit_core.studies.reading import Reading
from logit_core.wording import counted, number, percent, quoted
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers
from logit_ui.charts.multilabel import scores_panel, set_map_panel
from logit_ui.charts.panel import Panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.views.explaining import Maths, formulas, tex
from logit_ui.views.multilabel.common import FORMULAS, about_study, fitted_on, study_of, write_notes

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
    cut = f", τ = {number(lab.settings.view.threshold)}"
    details = {
        "relevance": counted(len(data.names), "model") + cut,
        "chain": (f"{ordered} → …" if len(data.names) > 3 else ordered) + cut,
        "powerset": counted(len(known.counts), "class", "classes"),
    }
    panels = {name: Panel(METHODS[name], message=why) for name, why in study.refusals.items()}
    for name, method in study.methods.items():
        found = cached(set_map, method, window, known, lab.settings.view.threshold)
        panels[name] = set_map_panel(f"{METHODS[name]}: {details[name]}{fitted_on(data)}", data, window, known, found)
    panels["scores"] = scores_panel(study.judged, len(data.split.validation), axis_pickers(data.split.dataset, window))
    unseen = study.judged["relevance"].unseen_share
    remark = f"Binary relevance gives {percent(unseen)} a set never seen in training." if unseen else ""
    Board("methods", [" ".join(METHODS)] * 5 + ["scores scores scores"] * 2).send(
        panels, reading=about_study(lab, study, _read(study.judged), remark)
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
    order = standings({name: own.right for name, own in judged.items()})
    shares = {name: percent(own.scores.subset) for name, own in judged.items()}
    first, last = order.ranked[0], order.ranked[-1]
    if not order.behind:
        span = shares[first] if shares[first] == shares[last] else f"{shares[last]} to {shares[first]}"
        text = f"All labels are right on {span} of {counted(len(judged[first].right), 'row')}."
        return Reading("Too close to tell" if len(judged) > 1 else METHODS[first], text, "neutral")
    if len(order.behind) == len(judged) - 1:
        named, other, standing = first, order.behind[0], "leads"
    else:
        named, other, standing = order.behind[-1], first, "falls behind"
    text = f"It gets all labels right on {shares[named]} of rows, against {shares[other]} for {METHODS[other].lower()}."
    return Reading(f"{METHODS[named]} {standing}", text, "neutral")

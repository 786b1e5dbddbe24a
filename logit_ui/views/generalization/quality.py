"""Wrong labels, irrelevant features and a rare class, each at seven levels."""

import streamlit as st

from logit_core.settings.table import SETTINGS
from logit_core.studies.choosing.quality import (
    EXTRA_FEATURES,
    KEPT_SHARES,
    THINNED_CLASS,
    WRONG_LABELS,
    Outcome,
    Quality,
    spoil,
)
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import counted, number, percent, quoted
from logit_ui.cache import cached
from logit_ui.charts.marks import per_frame
from logit_ui.charts.quality import damage_panel, levels_panel
from logit_ui.charts.theme import GOLD, GREEN, INK, TRAINING, VALIDATION
from logit_ui.lab import Lab
from logit_ui.views.studying import Maths, OptimumBoard, candidate_of, footnotes, form_of, recipe_of, scrub_over, tex


def quality_view(lab: Lab) -> Maths:
    data, window, threshold = lab.dataset, lab.window, lab.settings.view.threshold
    quality = cached(spoil, lab.split, recipe_of(lab), window, form_of(lab), candidate_of(lab), threshold)
    levels, rare = range(len(WRONG_LABELS)), f"class {quoted(data.class_names[THINNED_CLASS], 16)}"
    wrong, kept = ([percent(share, 0) for share in shares] for shares in (WRONG_LABELS, KEPT_SHARES))
    recalls = {
        "no weights": ([outcome.recall for outcome in quality.thinned], INK),
        "class weights": ([outcome.recall for outcome in quality.reweighted], GREEN),
    }
    extra = [counted(count, "irrelevant feature") for count in EXTRA_FEATURES]
    OptimumBoard(lab, "quality", ["labels features balance", "label_scores feature_scores balance_scores"]).send(
        {
            "labels": damage_panel(
                [f"{share} wrong labels" for share in wrong], data, window, threshold, quality.wrong_labels
            ),
            "features": damage_panel(extra, data, window, threshold, quality.extra_features),
            "balance": damage_panel(
                [f"{share} of {rare} kept" for share in kept],
                data,
                window,
                threshold,
                quality.thinned,
                quality.reweighted,
            ),
            "label_scores": levels_panel(
                "Accuracy and confidence", "wrong labels", wrong, _lines(quality.wrong_labels)
            ),
            "feature_scores": levels_panel(
                "Accuracy and confidence",
                "irrelevant features",
                list(map(str, EXTRA_FEATURES)),
                _lines(quality.extra_features),
            ),
            "balance_scores": levels_panel(f"Recall of {rare}", "share of its rows kept", kept, recalls),
        },
        scrub=scrub_over(lab, "damage", levels, [f"damage {level} of {levels[-1]}" for level in levels]),
        reading=per_frame([_read(quality, level) for level in levels]),
    )
    footnotes(
        lab,
        "Only training rows are spoiled. Confidence is the mean probability given to a new row's true class.",
        f"Scores are means over {quality.note}",
        "Boundaries are of the first, with irrelevant features at zero.",
    )
    return lambda: _maths(quality, lab.settings.choosing.damage, data.classes)


def _lines(outcomes: list[Outcome]) -> dict[str, tuple[list[float], str]]:
    return {
        "training": ([outcome.training_accuracy for outcome in outcomes], TRAINING),
        "new rows": ([outcome.accuracy for outcome in outcomes], VALIDATION),
        "confidence": ([outcome.belief for outcome in outcomes], GOLD),
    }


def _read(quality: Quality, level: int) -> Reading:
    clean = quality.wrong_labels[0]
    if not level:
        text = f"Accuracy on new rows is {percent(clean.accuracy, 0)}, with the training rows as they are."
        return Reading("Not spoiled", text, "neutral", Advice("Spoil them", {"damage": SETTINGS["damage"].default}))
    wrong, extra = quality.wrong_labels[level], quality.extra_features[level]
    text = (
        f"Wrong labels: confidence {percent(clean.belief, 0)} → {percent(wrong.belief, 0)}. "
        f"Irrelevant features: accuracy {percent(clean.accuracy, 0)} → {percent(extra.accuracy, 0)}. "
        f"Thinned class: recall {percent(quality.thinned[0].recall, 0)} → {percent(quality.thinned[level].recall, 0)}, "
        f"or {percent(quality.reweighted[level].recall, 0)} with class weights."
    )
    return Reading("Spoiled", text, "warning")


def _maths(quality: Quality, level: int, classes: int) -> None:
    share, labels = WRONG_LABELS[level], quality.thinned[level].labels
    st.markdown("When a share ε of the labels is swapped, a class of true probability q is seen with probability")
    st.latex(
        rf"(1 - \varepsilon)\,q + \frac{{\varepsilon\,(1 - q)}}{{K - 1}},"
        rf" \qquad \varepsilon = {share:g},\; K = {classes}"
    )
    if count := int((labels == THINNED_CLASS).sum()):
        present = len(set(labels.tolist()))
        st.markdown("**Class weights** make every class count the same in the loss. A row of the thinned class weighs")
        st.latex(
            rf"\frac{{n}}{{K\,n_k}} = \frac{{{len(labels)}}}{{{present} \cdot {count}}}"
            rf" = {tex(number(len(labels) / (present * count)))}"
        )

"""The test score, on request, and a count of how often it has been asked for."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import streamlit as st

from logit_core.metrics import METRICS, ratio
from logit_core.solvers.run import Status
from logit_core.studies.final import FinalScore, score_on_test
from logit_core.studies.reading import Reading
from logit_core.wording import counted, decimals
from logit_ui import workspace
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.confusion import confusion_panel
from logit_ui.charts.panel import Stat
from logit_ui.descriptions import model_name
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.unfinished import advice_for


def final_score(lab: Lab) -> None:
    """The button, and once it is pressed for this model, the scores and counts on the test rows."""
    # Not disabled once pressed, which would drop the keyboard's focus.
    _reveal_button(lab, type="primary")
    if _model_of(lab) in _consulted(lab):
        _show(lab)
    count_looks(lab)


def final_score_dialog(lab: Lab) -> None:
    """The same over the page, for a page whose charts fill the screen."""
    if _reveal_button(lab, width="stretch"):
        _dialog(lab)


@st.dialog("The test score", width="medium")
def _dialog(lab: Lab) -> None:
    _show(lab)
    count_looks(lab)


def _reveal_button(lab: Lab, **style: Any) -> bool:
    does = "Refits this model on the training and validation rows, then scores it on the test rows."
    return st.button(
        "Reveal the test score",
        on_click=_consulted(lab).add,
        args=(_model_of(lab),),
        icon=":material/lock_open:",
        help=None if lab.settings.lecture.lesson else does,  # it would cover the lesson's buttons
        **style,
    )


def count_looks(lab: Lab) -> None:
    consulted = _consulted(lab)
    so_far = f"have been consulted for {counted(len(consulted), 'model')}" if consulted else "have not been consulted"
    aside(
        f"The {counted(len(lab.split.test), 'test row')} {so_far}. Look once, when every choice is made: "
        "choosing among models by their test scores makes the winner's score too hopeful."
    )


def _model_of(lab: Lab) -> Hashable:
    return lab.problem.key, lab.model


def _consulted(lab: Lab) -> set[Hashable]:
    """The models that these test rows have scored. A choice of other columns leaves them the same rows."""
    rows = (lab.source or lab.dataset).key, hash(lab.split.test.tobytes())
    return workspace.current().test_looks.setdefault(rows, set())


def _show(lab: Lab) -> None:
    final = cached(score_on_test, lab.split, lab.problem.form, lab.model)
    order = ("accuracy", "balanced_accuracy", "f1", "roc_auc", "neg_log_loss")
    if lab.split.rare_class is not None:
        order = ("balanced_accuracy", "f1", "accuracy", "roc_auc", "neg_log_loss")
    stats = [
        Stat(METRICS[name].label, decimals(final.scores[name]), f"The baseline's is {decimals(final.baseline[name])}.")
        for name in order
    ]
    Board("final", ["test"], height=280 if lab.dataset.classes <= 4 else 380).send(
        {"test": confusion_panel(final.confusion[None], lab.dataset.class_names, "Confusion matrix on test rows")},
        stats=stats,
        reading=_read(lab, final),
    )
    aside("For the code, press Export and set FINAL = True in its script.")


def _read(lab: Lab, final: FinalScore) -> Reading:
    """It is green only for an optimum that beats the baseline, both in its predictions and in its loss."""
    text = (
        f"{model_name(lab, final.fit)}. Refitted on {final.fitted_rows:,} rows, it gets "
        f"{final.confusion.trace():,} of {counted(final.test_rows, 'test row')} right."
    )
    if not final.fit.arrived:
        tone = "bad" if final.fit.status == Status.DIVERGED else "warning"
        return Reading("Test score", text, tone, advice_for(lab.settings, final.fit))
    scores, baseline = final.scores, final.baseline
    if scores["accuracy"] <= baseline["accuracy"]:
        guessing = f"Always guessing the commonest class gets {round(baseline['accuracy'] * final.test_rows):,}."
        return Reading("Test score", f"{text} {guessing}", "warning")
    if scores["neg_log_loss"] >= baseline["neg_log_loss"]:
        guessing = f"Its log loss is worse than the {decimals(baseline['neg_log_loss'])} of ignoring the features."
        return Reading("Test score", f"{text} {guessing}", "warning")
    recalls = ratio(final.confusion.diagonal(), final.confusion.sum(axis=1))
    if np.nanmin(recalls) < 0.5:
        return Reading("Test score", f"{text} It misses most rows of one class.", "warning")
    return Reading("Test score", text, "good")

"""The one look at the test rows, beside what the model has learned."""

import streamlit as st

from logit_ui.board import Board
from logit_ui.final_score import final_score
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.verdicts import reading_of
from logit_ui.views.evaluation.common import beside_baseline, report_of
from logit_ui.views.explaining import Maths, formulas, tex
from logit_ui.views.model.coefficients import strongest_panel

SPAM_FILTER = Experiment(
    "Open the Spam filter",
    "Its strongest words are on the left. On 921 test emails it scores 0.920, "
    "blocking 25 real ones and missing 49 spam.",
    {"evaluation_view": "test", "dataset": "spam", "stratify": False, "alpha": 1 / 3680},
)
EXPERIMENTS = (
    SPAM_FILTER,
    Experiment(
        "Catch an overfit",
        "Degree 9 gets every training row right. The test rows, which it has never seen, give it under 90%.",
        {"evaluation_view": "test", "rows": 75, "noise": 0.35, "degree": 9, "alpha": 1e-9},
    ),
)


def draw(lab: Lab) -> Maths:
    learned, tested = st.columns(2, gap="medium")
    with learned:
        title = "Strongest words" if lab.settings.data.dataset == "spam" else "Strongest terms"
        Board("learned", ["weights"]).send(
            {"weights": strongest_panel(lab, title)},
            stats=beside_baseline(lab, report_of(lab)),
            reading=reading_of(lab),
        )
    with tested:
        final_score(lab)
        if lab.settings != SPAM_FILTER.settings:
            st.button(SPAM_FILTER.label, on_click=SPAM_FILTER.open, key="open:spam", icon=":material/mail:")
            aside("That opens other data and settings. “Restore my work”, at the top, then brings yours back.")
    split = lab.split
    return formulas(
        (
            "Validation rows guided your choices, so their score is hopeful. The final model is **refitted** on all "
            "rows but the test rows, scaling included.",
            rf"n_{{\text{{fit}}}} = {len(split.train)} + {len(split.validation)}, "
            rf"\qquad n_{{\text{{test}}}} = {len(split.test)}",
        ),
        (
            "A test accuracy a is itself an estimate, with this **standard error**.",
            rf"\sqrt{{a\,(1 - a) / {len(split.test)}}} \le {tex(0.5 / len(split.test) ** 0.5, 2)}",
        ),
    )

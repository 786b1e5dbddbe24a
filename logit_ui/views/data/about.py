"""The Data page's experiments and formulas."""

import pandas as pd
import streamlit as st

from logit_ui.footer import Experiment
from logit_ui.lab import Lab

EXPERIMENTS = (
    Experiment(
        "Drop one outlier",
        "Click one orange point deep in the blue side: the line shifts, and the model grows far less sure.",
        {"data_view": "paint", "dataset": "separable", "rows": 50, "degree": 1, "optimizer": "newton", "brush": "1"},
    ),
    Experiment(
        "Use a single feature",
        "One measurement gives the S-curve, and still gets nine tumors in ten right.",
        {"dataset": "breast_cancer", "features": ("worst radius",)},
    ),
    Experiment(
        "Split a rare class by chance",
        "Without stratifying, this split leaves the validation rows with none of the rare class.",
        {"rows": 100, "balance": 0.06, "stratify": False, "seed": 3},
    ),
)


def maths(lab: Lab) -> None:
    data, scaling = lab.dataset, lab.problem.design.expansion.inputs
    st.markdown(
        f"A missing value gets its feature's mean. Each feature is then centered and scaled, by numbers learned from "
        f"the {len(lab.split.train):,} training rows alone. A category gets a 0/1 feature per level but the first."
    )
    st.latex(r"u = (x - \text{center}) \cdot \text{gain}, \qquad \text{gain} = 1 / \text{standard deviation}")
    st.dataframe(
        pd.DataFrame({"feature": data.feature_names, "center": scaling.center, "gain": scaling.gain}),
        hide_index=True,
        width="content",
    )

"""The current model's results as tables, and the recipe for its code."""

import numpy as np
import pandas as pd

from logit_core.data.source import encoding_of, resolve
from logit_core.metrics import METRICS
from logit_core.studies.curves import Curve
from logit_core.studies.explaining.inference import coefficients
from logit_core.studies.prediction import beside, predictions
from logit_ui.descriptions import model_name
from logit_ui.export.code import Recipe
from logit_ui.lab import Lab


def recipe_of(lab: Lab) -> Recipe:
    return Recipe(model_name(lab), lab.problem, encoding_of(lab.table, lab.columns), lab.model, lab.fit)


def labeled_rows(lab: Lab) -> pd.DataFrame:
    """The rows of the table that the data set was made from, in its order."""
    return lab.table.frame.dropna(subset=resolve(lab.table, lab.columns).target)


def coefficient_table(lab: Lab) -> pd.DataFrame:
    found = coefficients(lab.problem, lab.settings.penalty, lab.fit)
    scores = lab.problem.coding.score_names(lab.dataset.class_names)
    tables = {name: found.table(score) for score, name in enumerate(scores)}
    return pd.concat(tables, names=["score for"]).reset_index(level=0)


def prediction_table(lab: Lab) -> pd.DataFrame:
    """The training and validation rows. The test rows' answers would give the test score away."""
    rows = np.sort(lab.split.development)
    given = lab.table.as_typed().iloc[lab.dataset.row_numbers(rows) - 1].reset_index(drop=True)
    answers = predictions(lab.problem, lab.theta, lab.settings.view.threshold, lab.dataset.X[rows])
    answers.insert(0, "used for", np.where(np.isin(rows, lab.split.train), "training", "validation"))
    return beside(given, answers)


def curve_table(curve: Curve) -> pd.DataFrame:
    label = METRICS[curve.scoring].label
    folds = {f"fold {fold + 1}": scores for fold, scores in enumerate(curve.scores.T)}
    return pd.DataFrame(
        {curve.setting: curve.values, f"mean {label}": curve.mean, "standard error": curve.error} | folds
    )

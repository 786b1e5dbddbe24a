"""A model's answers for rows it has never seen, in the user's own labels."""

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, chunks
from logit_core.data.source import Encoding
from logit_core.limits import check_model_size
from logit_core.studies.problem import Problem
from logit_core.wording import counted, listed, quoted


def predictions(problem: Problem, theta: Floats, threshold: float, X: Floats) -> pd.DataFrame:
    """The predicted class of each row, then each class's probability."""
    expansion, coding, data = problem.design.expansion, problem.coding, problem.dataset
    check_model_size(len(X), 1, coding.scores)
    z = np.concatenate([expansion.scores(theta, X[part]) for part in chunks(len(X), theta.shape[-1])], axis=1)
    columns = {f"predicted {data.target_name}": np.array(data.class_names)[coding.predict(z, threshold)]}
    probabilities = np.exp(coding.log_probabilities(z))
    return pd.DataFrame(columns | {f"P({name})": p for name, p in zip(data.class_names, probabilities, strict=True)})


def predict_table(
    problem: Problem, theta: Floats, threshold: float, encoding: Encoding, features: pd.DataFrame
) -> tuple[pd.DataFrame, list[str]]:
    """The predictions with the threshold that they used, and notes on values that had to be filled."""
    X, notes = encoding.apply(features), []
    for name, levels in encoding.levels.items():
        if levels and (unseen := encoding.unseen(features[name])):
            notes.append(f"{quoted(name)} holds {listed(unseen)}, which the model has not seen; read as missing.")
    if incomplete := int(np.isnan(X).any(axis=1).sum()):
        notes.append(f"{counted(incomplete, 'row')} with missing values, filled with the training rows' mean.")
    answers = predictions(problem, theta, threshold, X)
    if problem.dataset.classes == 2:
        answers["threshold"] = threshold
    return answers, notes


def beside(given: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """The user's columns, then the answers. A column of theirs with an answer's name is marked as given."""

    def own_name(name: str) -> str:
        if name in answers:
            while name in answers or name in given:
                name += " (given)"
        return name

    return given.rename(columns=own_name).join(answers)

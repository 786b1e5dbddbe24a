"""A model's answers for rows it has never seen, in the user's own labels."""

import unicodedata

import numpy as np
import pandas as pd

from logit_core.arrays import Floats, chunks
from logit_core.data.reading.reader import Table
from logit_core.data.source import Encoding
from logit_core.errors import InputError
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
    problem: Problem, theta: Floats, threshold: float, encoding: Encoding, table: Table
) -> tuple[pd.DataFrame, list[str]]:
    """The table as it was typed with the predictions added, and notes on values that had to be filled."""
    features = _matched(table, encoding)
    X, notes = encoding.apply(features), []
    for name, levels in encoding.levels.items():
        if levels and (unseen := encoding.unseen(features[name])):
            notes.append(f"{quoted(name)} holds {listed(unseen)}, which the model has not seen; read as missing.")
    if incomplete := int(np.isnan(X).any(axis=1).sum()):
        notes.append(f"{counted(incomplete, 'row')} with missing values, filled with the training rows' mean.")
    return table.as_typed.join(predictions(problem, theta, threshold, X), suffixes=(" (given)", "")), notes


def _matched(table: Table, encoding: Encoding) -> pd.DataFrame:
    """The model's columns, found by name in any order, case or spacing."""

    def loose(name: str) -> str:
        return "".join(unicodedata.normalize("NFKC", name).casefold().split())

    frame = table.frame
    by_loose_name = {loose(name): name for name in frame.columns}
    found = {name: name if name in frame else by_loose_name.get(loose(name), "") for name in encoding.levels}
    if not table.decisions.header and frame.shape[1] == len(found):
        found = dict(zip(found, frame.columns, strict=True))
    if absent := [name for name, column in found.items() if not column]:
        raise InputError(
            f"The file lacks {listed(absent)}, which the model needs. It has {listed(list(frame.columns))}."
        )
    for name, column in found.items():
        if (
            encoding.levels[name] is None
            and not pd.api.types.is_numeric_dtype(frame[column])
            and frame[column].notna().any()
        ):
            words = frame[column][pd.to_numeric(frame[column], errors="coerce").isna()].dropna()
            raise InputError(
                f"The model needs numbers in {quoted(column)}, and the file has {listed(words.unique()[:3].tolist())}."
            )
    return pd.DataFrame({name: frame[column] for name, column in found.items()})

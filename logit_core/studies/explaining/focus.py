"""Smaller versions of a problem: one class against the rest, or a sample of the rows."""

from dataclasses import replace

import numpy as np

from logit_core.arrays import Floats
from logit_core.data.dataset import Dataset
from logit_core.data.split import Split
from logit_core.metrics import Scored
from logit_core.studies.problem import Problem
from logit_core.studies.window import Window, scores_at

MOST_ROWS, FEWEST_ROWS = 5_000, 500
MOST_CELLS = 1_000_000  # rows × weights


def focus_of(data: Dataset, name: str) -> int:
    """The class to single out: the positive one of two, or else the one named, or else the first."""
    return 1 if data.classes == 2 else data.class_names.index(name) if name in data.class_names else 0


def against_rest(split: Split, focus: int) -> Split:
    """The same rows as two classes."""
    data = split.dataset
    if data.classes == 2:
        return split
    names, y = ("the rest", data.class_names[focus]), (data.y == focus).astype(np.intp)
    two = replace(data, key=(data.key, "against the rest", focus), y=y, class_names=names, truth=None)
    return replace(split, key=(split.key, "against the rest", focus), dataset=two)


def affordable(problem: Problem) -> Problem:
    """With few enough training rows to train many runs at once."""
    return problem.sampled(
        int(np.clip(MOST_CELLS // np.prod(problem.design.unpenalized.shape), FEWEST_ROWS, MOST_ROWS))
    )


def log_odds_at(problem: Problem, window: Window, theta: Floats, focus: int, places: Floats) -> Floats:
    """logit(p) of one class at places in the window. Of two classes, that is the score z itself."""
    z = scores_at(window, problem.design.expansion, theta, places)
    return Scored(problem.coding, z, np.zeros(0, int)).log_odds[focus if problem.coding.classes > 2 else 0]

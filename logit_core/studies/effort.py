"""How much of a study is affordable while the user waits: which values to try, and on how many rows."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from logit_core.coding import coding_for
from logit_core.data.dataset import Dataset
from logit_core.limits import MAX_CELLS
from logit_core.models.monomials import count_terms
from logit_core.settings.model import ALPHAS, Form, log_stops
from logit_core.studies.candidates import Candidate
from logit_core.studies.problem import highest_degree

FEWEST_ROWS, MOST_ROWS = 400, 6_000  # of a sample
FEWEST_REPEATS = 3
WORK = 4e9  # in the units of `row_work`: a second or two
MOST_WEIGHTS = 200  # of a degree that is tried unasked
MANY_WEIGHTS, WIDE = 100, 300  # a model with more gets half the values of α, or only a few

GRID_ALPHAS = tuple(float(f"{10 ** (power / 4):.2g}") for power in range(-24, 6))
STOPS: dict[str, tuple[Any, ...]] = {
    "penalty": ("l2", "elasticnet", "l1"),
    "learning_rate": log_stops(1e-3, 100, (1, 3)),
    "batch_size": (1, 2, 4, 8, 16, 32, 64, 128),
    "max_steps": tuple(map(int, log_stops(1, 1000, (1, 2, 5)))),
}


def count_weights(data: Dataset, form: Form, degree: int) -> int:
    return count_terms(data.indicators, degree) * coding_for(data.classes, form.multiclass).scores


def stops_of(
    setting: str, data: Dataset, form: Form, degree: int, alphas: tuple[float, ...] = ALPHAS
) -> tuple[Any, ...]:
    """The values to try. `degree` is the highest one wanted, or for other settings the one in use."""
    if setting == "degree":
        most_terms = MOST_WEIGHTS // coding_for(data.classes, form.multiclass).scores
        return tuple(range(1, min(degree, highest_degree(data, most_terms, MAX_CELLS)) + 1))
    if setting != "alpha":
        return STOPS[setting]
    weights = count_weights(data, form, degree)
    return log_stops(1e-4, 1, (1,)) if weights > WIDE else alphas[:: 1 if weights <= MANY_WEIGHTS else 2]


def row_work(data: Dataset, form: Form, candidates: Iterable[Candidate]) -> float:
    """Roughly what one row costs when all the candidates are fitted once: a Hessian each, or their steps."""
    scores, total = coding_for(data.classes, form.multiclass).scores, 0.0
    for candidate in candidates:
        weights = count_terms(data.indicators, candidate.degree) * scores
        steps = candidate.training.step_limit if candidate.training else 0
        total += steps * (weights + 20 * scores) if steps else weights * min(weights, 600) + 500 * scores
    return total


def affordable_repeats(data: Dataset, form: Form, largest: Candidate, usual: int) -> int:
    """Fewer for a model of many weights. With L1 or no penalty, each fit takes many times the steps."""
    is_smooth = largest.penalty.strength and not largest.penalty.l1_share
    is_dear = count_weights(data, form, largest.degree) > (WIDE if is_smooth else MANY_WEIGHTS)
    return max(FEWEST_REPEATS, usual // 5) if is_dear else usual


def affordable_rows(data: Dataset, form: Form, candidates: Iterable[Candidate], repeats: int) -> int:
    """How many rows each of `repeats` fits of every candidate may have."""
    rows = np.clip(WORK / (repeats * row_work(data, form, candidates)), FEWEST_ROWS, MOST_ROWS)
    return int(float(f"{rows:.1g}"))  # round, so that a small change of the candidates keeps the sample

"""Many settings of one model, fitted on a batch of folds or resamples.

Terms are ordered by degree and scaled one by one, so a lower degree is just the first terms of a higher
one. The rows are expanded once, and each candidate's θ is padded with zeros.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from logit_core.arrays import Bools, Floats, Ints, chunks
from logit_core.models.design import best_conditioned
from logit_core.models.monomials import count_terms
from logit_core.objective import Objective
from logit_core.progress import each
from logit_core.settings.model import EXACT, Form, Penalty, Training
from logit_core.solvers.auto import tightened
from logit_core.solvers.exact import optimum
from logit_core.solvers.path import solve_path
from logit_core.solvers.run import Run, Status
from logit_core.solvers.separation import is_separated
from logit_core.solvers.train import ENDS_ONLY, train

LIVE_TOL = 1e-6
BATCH_CELLS = 1_200_000  # runs are stacked up to this many numbers


class Fault(IntEnum):
    """Why a fit has no score worth comparing."""

    NONE = 0
    SEPARATED = 1
    DIVERGED = 2


@dataclass(frozen=True)
class Candidate:
    degree: int
    penalty: Penalty
    training: Training | None = None  # None stands for the exact optimum
    tol: float | None = None  # for the exact optimum, where a caller insists on one

    def but(self, **values: Any) -> Self:
        """With some settings changed, by their names in the table of settings."""
        degree = values.pop("degree", self.degree)
        penalty = replace(self.penalty, **{name: values.pop(name) for name in ("penalty", "alpha") if name in values})
        return replace(
            self, degree=degree, penalty=penalty, training=self.training and replace(self.training, **values)
        )

    def over(self, setting: str, values: Sequence[Any]) -> tuple[Self, ...]:
        return tuple(self.but(**{setting: value}) for value in values)


def form_for(form: Form, candidates: Sequence[Candidate]) -> Form:
    """The form whose terms serve every candidate."""
    strongest = max(candidates, key=lambda candidate: candidate.penalty.strength)
    widest = replace(form, degree=max(candidate.degree for candidate in candidates))
    return best_conditioned(widest, strongest.penalty, strongest.training or EXACT)


def solve(
    objective: Objective, candidates: Sequence[Candidate], indicators: tuple[bool, ...], tol: float = LIVE_TOL
) -> tuple[Floats, Ints, Bools]:
    """θ, shape (candidates, runs, scores, terms). For each candidate and run, a `Fault` and whether it converged."""
    thetas = np.zeros((len(candidates), objective.runs, *objective.shape))
    faults = np.zeros(thetas.shape[:2], int)
    converged = np.zeros(thetas.shape[:2], bool)
    groups: dict[tuple[int, bool, float], list[int]] = defaultdict(list)
    for index, candidate in enumerate(candidates):
        steps = candidate.training is not None
        groups[candidate.degree, steps, 0 if steps else candidate.penalty.l1_share].append(index)
    solved: list[int] = []  # penalized optima so far, by rising degree

    def solve_group(key: tuple[int, bool, float]) -> None:
        (degree, steps, l1_share), members = key, groups[key]
        size, chosen = count_terms(indicators, degree) + 1, [candidates[index] for index in members]
        own, first = objective.on_terms(slice(size)), chosen[0].penalty
        strengths = np.array([candidate.penalty.strength for candidate in chosen])
        tols = np.full(len(chosen), chosen[0].tol) if chosen[0].tol is not None else tightened(tol, own, strengths)
        if steps:
            thetas[members, ..., :size], statuses = _trained(own, chosen)
            faults[members] = (statuses == Status.DIVERGED) * Fault.DIVERGED
            converged[members] = statuses == Status.CONVERGED
        elif np.ptp(strengths):
            thetas[members, ..., :size], converged[members] = solve_path(own, strengths, l1_share, tols)
        else:
            # The optimum of a lower degree is a good start, unless it lies at infinity.
            start = thetas[solved[-1], ..., :size] if solved and first.strength else None
            penalized = own.penalized(first.strength, l1_share)
            thetas[members, ..., :size], converged[members] = optimum(penalized, start, tols[0])
            solved.extend(members[:1] if first.strength else [])
        if free := [index for index in members if not candidates[index].penalty.strength]:
            near = optimum(own, None if steps else thetas[free[0], ..., :size])[0]
            faults[free] = np.maximum(faults[free], _separated(own, near) * Fault.SEPARATED)

    each(solve_group, sorted(groups))
    return thetas, faults, converged


def _trained(objective: Objective, candidates: Sequence[Candidate]) -> tuple[Floats, NDArray[np.str_]]:
    """Where the real optimizer ends for each candidate and run, and with which `Status`."""
    pairs = [(candidate, run) for candidate in candidates for run in range(objective.runs)]

    def train_part(part: slice) -> list[Run]:
        chosen, runs = zip(*pairs[part], strict=True)
        strengths, shares = np.array([(c.penalty.strength, c.penalty.l1_share) for c in chosen]).T
        own = objective.take(np.array(runs)).penalized(strengths, shares)
        return train(own, [candidate.training for candidate in chosen], ENDS_ONLY)

    parts = list(chunks(len(pairs), objective.terms[0].size + objective.targets[0].size, BATCH_CELLS))
    ends = [run for part in each(train_part, parts) for run in part]
    thetas = np.array([run.theta for run in ends]).reshape(len(candidates), objective.runs, *objective.shape)
    return thetas, np.array([run.status for run in ends]).reshape(thetas.shape[:2])


def _separated(objective: Objective, near: Floats) -> Bools:
    return np.array(each(lambda run: is_separated(objective.take(np.array([run])), near[run]), range(len(near))))

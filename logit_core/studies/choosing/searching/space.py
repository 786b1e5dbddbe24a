"""A grid of settings, and their cross-validation scores, computed when first asked for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.data.dataset import Dataset
from logit_core.data.split import Split
from logit_core.metrics import mean_of_defined
from logit_core.settings.model import Form
from logit_core.studies.candidates import Candidate, form_for
from logit_core.studies.choosing.verdicts import Score
from logit_core.studies.curves import TIE, folded_rows, merit_of
from logit_core.studies.effort import GRID_ALPHAS, affordable_rows, stops_of
from logit_core.studies.problem import check_size
from logit_core.studies.validation import FoldedRows, Judging, fold_scores

Point = tuple[int, ...]  # an index into each setting's values

SEARCH_TOL = 1e-5


@dataclass(frozen=True)
class Space:
    base: Candidate  # what is not varied
    names: tuple[str, ...]
    values: tuple[tuple[Any, ...], ...]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.values))

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def settings(self, point: Point) -> dict[str, Any]:
        return {name: values[at] for name, values, at in zip(self.names, self.values, point, strict=True)}

    def candidate(self, point: Point) -> Candidate:
        return self.base.but(**self.settings(point))

    def points(self, numbers: Ints | None = None) -> list[Point]:
        """The points with these numbers, or all."""
        indices = np.unravel_index(np.arange(self.size) if numbers is None else numbers, self.shape)
        return list(map(tuple, np.transpose(indices).tolist()))

    def complexity(self, point: Point) -> Point:
        """Sorts simpler models first: a lower degree, then a larger α."""
        return tuple(-at if name == "alpha" else at for name, at in zip(self.names, point, strict=True))

    def best_of(self, points: Sequence[Point], merits: Floats) -> int | None:
        """The index of the best point, if any is sound. A tie goes to the simpler model."""
        tied = np.flatnonzero(np.isfinite(merits) & (merits >= merits.max(initial=-np.inf) - TIE)).tolist()
        return min(tied, key=lambda index: self.complexity(points[index]), default=None)


def space_of(data: Dataset, form: Form, base: Candidate, names: Sequence[str], max_degree: int) -> Space:
    degrees = stops_of("degree", data, form, max_degree)
    top = degrees[-1] if "degree" in names else base.degree
    values = (degrees if name == "degree" else stops_of(name, data, form, top, GRID_ALPHAS) for name in names)
    return Space(base, tuple(names), tuple(values))


class Scorer:
    """Scores points on one set of folds, and fits no point twice on the same fold."""

    def __init__(self, rows: FoldedRows, form: Form, space: Space, judging: Judging) -> None:
        self.rows, self.form, self.space, self.judging = rows, form, space, judging
        self._known: dict[Point, list[tuple[float, int]]] = {}  # a score and a fault for each of the first folds

    def score(self, points: Sequence[Point], folds: int) -> tuple[Floats, Ints]:
        """Each point's scores on the first `folds` folds, and its worst fault there."""
        done = {point: len(self._known.setdefault(point, [])) for point in points}
        for first in sorted({count for count in done.values() if count < folds}):
            own = [point for point, count in done.items() if count == first]
            rows = replace(self.rows, folds=self.rows.folds[first:folds])
            found = fold_scores(rows, self.form, list(map(self.space.candidate, own)), self.judging, tol=SEARCH_TOL)
            for point, scores, faults in zip(own, found.held_out.tolist(), found.faults.tolist(), strict=True):
                self._known[point] += zip(scores, faults, strict=True)
        table = np.array([self._known[point][:folds] for point in points])
        return table[..., 0], table[..., 1].max(axis=1).astype(int)


@dataclass(frozen=True, eq=False)
class Landscape:
    """Every point of a space, or of a slice through it, on all folds."""

    space: Space
    points: list[Point]
    scores: Floats  # (points, folds)
    faults: Ints
    scoring: str
    notes: tuple[str, ...]

    @property
    def mean(self) -> Floats:
        return mean_of_defined(self.scores)

    @property
    def merit(self) -> Floats:
        return merit_of(self.mean, self.faults, self.scoring)

    @property
    def best(self) -> int | None:
        return self.space.best_of(self.points, self.merit)

    def score(self, index: int) -> Score:
        candidate = self.space.candidate(self.points[index])
        return Score(candidate, self.scores[index], int(self.faults[index]), self.scoring)


def scorer_for(
    split: Split, form: Form, space: Space, judging: Judging, planned: Sequence[Point]
) -> tuple[Scorer, tuple[str, ...]]:
    """A scorer on as many rows as the planned points can afford, and the notes on those rows."""
    candidates = list(map(space.candidate, planned))
    check_size(split.dataset, form_for(form, candidates))
    rows, notes = folded_rows(split, judging.folds, affordable_rows(split.dataset, form, candidates, judging.folds))
    return Scorer(rows, form, space, judging), notes


def whole_landscape(split: Split, form: Form, space: Space, judging: Judging) -> Landscape:
    points = space.points()
    scorer, notes = scorer_for(split, form, space, judging, points)
    return Landscape(space, points, *scorer.score(points, judging.folds), judging.scoring, notes)


def score_beside(split: Split, form: Form, space: Space, judging: Judging, candidate: Candidate) -> Score:
    """A model from outside a space, on the rows and folds of that space's whole landscape."""
    check_size(split.dataset, form_for(form, [candidate]))
    rows = scorer_for(split, form, space, judging, space.points())[0].rows
    found = fold_scores(rows, form, [candidate], judging)
    return Score(candidate, found.held_out[0], int(found.faults.max()), judging.scoring)

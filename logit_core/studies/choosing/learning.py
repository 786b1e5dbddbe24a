"""Learning curves: the score against the number of training rows, at each degree."""

from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.data.sampling import stratified_order
from logit_core.data.split import Split
from logit_core.progress import each
from logit_core.settings.data import DataSettings
from logit_core.settings.model import Form, log_stops
from logit_core.studies.candidates import Candidate, form_for
from logit_core.studies.choosing.resampling import SCORED_ROWS, fresh_draws
from logit_core.studies.curves import Curve, folded_rows
from logit_core.studies.effort import affordable_repeats, affordable_rows
from logit_core.studies.problem import check_size
from logit_core.studies.validation import FoldScores, Judging, fold_scores

DRAWS, MOST_DRAWN = 10, 1_000
SIZES = tuple(map(int, log_stops(10, 10_000, (1, 2, 5))))


@dataclass(frozen=True, eq=False)
class Learning:
    degrees: tuple[int, ...]
    sizes: tuple[int, ...]
    held_out: Floats  # (degrees, sizes, folds or draws)
    training: Floats
    faults: Ints
    scoring: str
    notes: tuple[str, ...]

    @property
    def curves(self) -> list[Curve]:
        """One for each degree."""
        parts = zip(self.held_out, self.training, self.faults, strict=True)
        return [Curve("rows", self.sizes, held, self.scoring, (), training, faults) for held, training, faults in parts]


def learning_curves(
    split: Split, recipe: DataSettings | None, form: Form, base: Candidate, degrees: tuple[int, ...], judging: Judging
) -> Learning:
    """The sizes are nested parts of every fresh draw or, for a table, of every fold's training rows."""
    data, candidates = split.dataset, base.over("degree", degrees)
    check_size(data, form_for(form, candidates))
    most = affordable_rows(data, form, candidates, 2 * (DRAWS if recipe else judging.folds))
    if recipe:
        draws = affordable_repeats(data, form, candidates[-1], DRAWS)
        most = min(most, MOST_DRAWN)
        rows = fresh_draws(split, recipe, draws, most, most)
        notes: tuple[str, ...] = (f"{draws} fresh draws of each size, scored on {SCORED_ROWS:,} more rows.",)
    else:
        rows, notes = folded_rows(split, judging.folds, most)
        notes += (f"Random parts of each of {judging.folds} folds, scored on its held-out rows.",)
    # Every class keeps its share at every size: with extra rare rows, a small size would pass for a larger one.
    folds = [(fit[stratified_order(rows.y[fit], split.seed + at)], held) for at, (fit, held) in enumerate(rows.folds)]
    largest = min(len(fit) for fit, _ in rows.folds)
    sizes = (*(size for size in SIZES if 4 * data.classes <= size < largest / 1.4), largest)

    def at_size(size: int) -> FoldScores:
        fewer = replace(rows, folds=[(fit[:size], held) for fit, held in folds])
        return fold_scores(fewer, form, candidates, judging, training_too=True, tol=1e-5)

    found = each(at_size, sizes)
    held_out, training, faults = (
        np.stack([getattr(scores, name) for scores in found], axis=1) for name in ("held_out", "training", "faults")
    )
    return Learning(degrees, sizes, held_out, training, faults, judging.scoring, notes)

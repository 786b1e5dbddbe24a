"""Learning curves: the score against the number of training rows, at each degree."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.data.sampling import stratified_order
from logit_core.data.split import Split
from logit_core.metrics import METRICS, mean_of_defined
from logit_core.progress import each
from logit_core.settings.data import DataSettings
from logit_core.settings.model import Form, log_stops
from logit_core.studies.candidates import Candidate, form_for
from logit_core.studies.choosing.resampling import SCORED_ROWS, fresh_draws
from logit_core.studies.choosing.verdicts import Score, best_of, clear_gain
from logit_core.studies.curves import Curve, folded_rows
from logit_core.studies.effort import affordable_repeats, affordable_rows
from logit_core.studies.problem import check_size
from logit_core.studies.validation import FoldScores, Judging, fold_scores

DRAWS, MOST_DRAWN = 10, 1_000
SIZES = tuple(map(int, log_stops(10, 10_000, (1, 2, 5))))
APART = 1.4  # sizes within this ratio of each other count as one


@dataclass(frozen=True, eq=False)
class Learning:
    degrees: tuple[int, ...]
    sizes: tuple[int, ...]
    held_out: Floats  # (degrees, sizes, folds or draws)
    training: Floats
    faults: Ints
    scoring: str
    notes: tuple[str, ...]
    base: Candidate
    rows: int  # the user's own training rows

    @property
    def own(self) -> int:
        """The index of the size that is nearest to the user's own."""
        return int(np.abs(np.log(np.array(self.sizes) / self.rows)).argmin())

    def score(self, degree: int, size: int) -> Score:
        """Both are indices."""
        candidate = self.base.but(degree=self.degrees[degree])
        return Score(candidate, self.held_out[degree, size], int(self.faults[degree, size].max()), self.scoring)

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
    sizes = _sizes(4 * data.classes, len(split.train), largest)

    def at_size(size: int) -> FoldScores:
        fewer = replace(rows, folds=[(fit[:size], held) for fit, held in folds])
        return fold_scores(fewer, form, candidates, judging, training_too=True, tol=1e-5)

    found = each(at_size, sizes)
    held_out, training, faults = (
        np.stack([getattr(scores, name) for scores in found], axis=1) for name in ("held_out", "training", "faults")
    )
    return Learning(degrees, sizes, held_out, training, faults, judging.scoring, notes, base, len(split.train))


def _sizes(smallest: int, own: int, largest: int) -> tuple[int, ...]:
    """Round sizes up to the largest, with the user's own in place of any that is close to it."""
    sizes = [largest]
    for size in (own, *(size for size in SIZES if size >= smallest)):
        if size < largest and all(max(size / other, other / size) > APART for other in sizes):
            sizes.append(size)
    return tuple(sorted(sizes))


class Outlook(Enum):
    """What more rows would do for a model, from the user's own size on."""

    SEPARABLE = auto()
    MORE_ROWS_HELP = auto()  # the curve goes on past that size, and shows it
    TOO_SIMPLE = auto()
    GAP_OPEN = auto()  # the curve shows no clear gain, but the training score is still well ahead
    ENDS_TOO_SOON = auto()  # the same, at a size well under the user's
    LEVEL = auto()


def outlook_of(learning: Learning, degree: int) -> tuple[Outlook, Score | None]:
    """For the degree of this index. With it comes the best degree at the user's size, if that is clearly better."""
    own, margin = learning.score(degree, learning.own), clear_gain(learning.scoring)
    if own.fault:
        return Outlook.SEPARABLE, None
    scores = (learning.score(other, learning.own) for other in range(len(learning.degrees)))
    rival = best_of(score for score in scores if score.clearly_beats(own))
    training = METRICS[learning.scoring].sign * mean_of_defined(learning.training[degree, learning.own])
    # More rows move both curves, so the held-out one gains about half of the gap.
    is_open = training - own.merit > 1.5 * margin
    if learning.score(degree, -1).clearly_beats(own):
        return Outlook.MORE_ROWS_HELP, rival
    if is_open and learning.rows > APART * learning.sizes[-1]:
        return Outlook.ENDS_TOO_SOON, None
    if is_open:
        return Outlook.GAP_OPEN, rival
    if rival and rival.candidate.degree > own.candidate.degree:
        return Outlook.TOO_SIMPLE, rival
    return Outlook.LEVEL, rival

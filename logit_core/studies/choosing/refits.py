"""One model refitted on many training sets: where the fits disagree, and the parts of their Brier score.

For a predicted probability p with mean p̄ over the refits, and a true probability q:

    E(p − y)² = (p̄ − q)² + E(p − p̄)² + q(1 − q) = bias² + variance + noise

It is taken of class 1 for two classes, and summed over the classes for more.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Bools, Floats, Ints, row_mean
from logit_core.data.dataset import Dataset
from logit_core.data.split import Split
from logit_core.settings.data import DataSettings
from logit_core.settings.model import Form
from logit_core.studies.candidates import Candidate, form_for
from logit_core.studies.choosing.resampling import resample
from logit_core.studies.effort import affordable_rows
from logit_core.studies.problem import check_size
from logit_core.studies.validation import FoldFit, over_folds
from logit_core.studies.window import Grid, Polynomials, Window, class_field, grid_places, rows_at

REFITS = 30
GRID = 41
REFIT_TOL = 1e-5
CLEAR_RATIO, CLEAR_BRIER = 0.05, 0.004  # a gain in Brier score that matters is over both: a share of it, and an amount


@dataclass(frozen=True, eq=False)
class Refits:
    """Arrays, and the frames of each field, run over the candidates."""

    fields: list[Polynomials | Grid]  # one for each refit
    curves: Floats  # of one feature: (refits, candidates, classes, places)
    average: Grid  # the ranks of the mean probabilities
    disagreement: Floats  # (candidates, rows up, columns across): the share of refits against the majority
    disputed: Floats  # the same share, averaged over the scored rows
    bias: Floats  # squared; where the truth is unknown it includes the noise
    variance: Floats
    noise: float | None
    separated: Ints  # how many refits had no optimum
    note: str
    row_errors: Floats  # (candidates, scored rows): bias² + variance on each
    row_weights: Floats | None
    baseline: float  # the Brier score of giving every row the class shares

    @property
    def brier(self) -> Floats:
        return self.bias + self.variance + (self.noise or 0)

    @property
    def best(self) -> int:
        """The candidate with the lowest Brier score. One with a refit that has no optimum comes last."""
        return int(np.lexsort((self.brier, self.separated > 0))[0])

    def clearly_beats(self, one: int, other: int) -> bool:
        """By enough to matter, and by two standard errors over the scored rows."""
        gains = self.row_errors[other] - self.row_errors[one]
        gain = float(row_mean(gains, self.row_weights))
        shares = np.ones(len(gains)) if self.row_weights is None else self.row_weights
        error = float(np.linalg.norm(shares * (gains - gain)) / shares.sum())
        return bool(gain > max(CLEAR_RATIO * self.brier[one], CLEAR_BRIER * min(1, 4 * self.baseline), 2 * error))

    def beats_baseline(self, index: int) -> bool:
        return bool(self.brier[index] < (1 - CLEAR_RATIO) * self.baseline)


def refit(
    split: Split, recipe: DataSettings | None, window: Window, form: Form, candidates: Sequence[Candidate]
) -> Refits:
    data, classes = split.dataset, split.dataset.classes
    check_size(data, form_for(form, candidates))
    samples = resample(split, recipe, REFITS, affordable_rows(data, form, candidates, REFITS))
    places, scored, judged = grid_places(window.spans, GRID), samples.scored, slice(classes == 2, None)
    everywhere = np.asfortranarray(np.concatenate([rows_at(window, places), scored]))
    fields, curves = [], []
    # Sums over the refits: of p, of p², and of votes. The grid's places come first, then the scored rows.
    sums = np.zeros((3, len(candidates), classes, places.shape[1] + len(scored)))

    def judge(fit: FoldFit) -> Bools:
        expansion, coding = fit.design.expansion, fit.design.coding
        # Single precision is plenty for a mean of thirty probabilities, and much quicker.
        z = expansion.scores(fit.theta, everywhere).clip(-1e30, 1e30).astype(np.float32)
        p = np.exp(coding.log_probabilities(z)).astype(float)
        for total, part in zip(
            sums, (p, p * p, coding.predict(z)[:, None] == np.arange(classes)[:, None]), strict=True
        ):
            total += part
        fields.append(class_field(window, expansion, coding, fit.theta, REFITS * len(candidates)))
        curves.append(p[..., : GRID * (len(window.axes) == 1)].copy())
        return fit.faults > 0

    separated = np.sum(over_folds(samples.rows, form, candidates, judge, REFIT_TOL), axis=0)
    (on_grid, _, grid_votes), (mean, squares, votes) = np.split(sums / REFITS, [places.shape[1]], axis=-1)
    known = data.truth if samples.fresh else None
    truth = known(scored) if known else samples.rows.y[samples.rows.folds[0][1]] == np.arange(classes)[:, None]

    def total_of(parts: Floats) -> Floats:
        return row_mean(parts[..., judged, :].sum(axis=-2), samples.scored_weights)

    variances, shares = np.maximum(squares - mean**2, 0), row_mean(truth, samples.scored_weights)[judged]
    return Refits(
        fields,
        np.array(curves),
        _ranks(on_grid, window, GRID),
        (1 - grid_votes.max(axis=1)).reshape(len(candidates), -1, GRID),
        row_mean(1 - votes.max(axis=1), samples.scored_weights),
        total_of((mean - truth) ** 2),
        total_of(variances),
        float(total_of(truth * (1 - truth))) if known else None,
        separated,
        samples.note,
        row_errors=((mean - truth) ** 2 + variances)[:, judged].sum(axis=1),
        row_weights=samples.scored_weights,
        baseline=float(shares @ (1 - shares)),
    )


def true_field(data: Dataset, window: Window, size: int = 61) -> Grid | None:
    """The true log odds over the window, whose boundary is the Bayes boundary; None if they are unknown."""
    return _ranks(data.truth(grid_places(window.spans, size).T)[None], window, size) if data.truth else None


def _ranks(probabilities: Floats, window: Window, size: int) -> Grid:
    logs = np.log(np.maximum(probabilities, 1e-6))
    ranks = logs[:, 1:] - logs[:, :1] if logs.shape[1] == 2 else logs
    return Grid(ranks.reshape(*ranks.shape[:2], -1, size), window.spans)

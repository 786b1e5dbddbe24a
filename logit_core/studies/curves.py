"""Cross-validation curves of the exact optimum, over the training and validation rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Floats
from logit_core.coding import coding_for
from logit_core.data.split import Split, make_folds
from logit_core.metrics import METRICS, mean_of_defined
from logit_core.models.design import best_conditioned
from logit_core.models.monomials import count_terms
from logit_core.progress import each
from logit_core.settings.model import ALPHAS, EXACT, Form, Penalty
from logit_core.studies.problem import highest_degree
from logit_core.studies.validation import FoldedRows, check_folds, exact_solver, fold_scores
from logit_core.wording import counted, quoted

MOST_ROWS = 6_000  # of a live curve; past that, a sample stands in
LIVE_TOL = 1e-6


@dataclass(frozen=True)
class Judging:
    """How a cross-validation is run."""

    folds: int
    scoring: str
    threshold: float = 0.5


@dataclass(frozen=True, eq=False)
class Curve:
    setting: str
    values: tuple[float, ...]
    scores: Floats  # (values, folds), in the metric's own sign
    scoring: str
    notes: tuple[str, ...]

    @property
    def mean(self) -> Floats:
        return mean_of_defined(self.scores)

    @property
    def error(self) -> Floats:
        """The standard error of the mean over folds."""
        folds = (~np.isnan(self.scores)).sum(axis=1)
        return np.sqrt(mean_of_defined((self.scores - self.mean[:, None]) ** 2) / np.maximum(folds - 1, 1))

    @property
    def best(self) -> int:
        """The index of the best mean. A tie goes to the simpler model: a larger α, or less of anything else."""
        merit = np.nan_to_num(METRICS[self.scoring].sign * self.mean, nan=-np.inf)
        tied = np.flatnonzero(merit >= merit.max() - 1e-12)
        return int(tied[-1] if self.setting == "alpha" else tied[0])


def folded_rows(split: Split, folds: int, most_rows: int = MOST_ROWS) -> tuple[FoldedRows, tuple[str, ...]]:
    """The training and validation rows in folds, and notes on whatever had to give."""
    data, rows = split.dataset, split.development
    notes = []
    if len(rows) > most_rows:
        # The rows are shuffled already. Each class gives its share, and all it has if that is few.
        quotas = np.maximum(folds, np.bincount(data.y[rows], minlength=data.classes) * most_rows // len(rows))
        sample = np.concatenate([rows[data.y[rows] == k][:quota] for k, quota in enumerate(quotas)])
        notes.append(f"On a sample of {len(sample):,} of the {len(rows):,} rows.")
        rows = sample
    y = data.y[rows]
    made = make_folds(y, folds, split.seed, split.stratify)
    check_folds(made, y, data.class_names)
    notes += [
        f"Class {quoted(name)} has {counted(count, 'row')} here, fewer than the {folds} folds."
        for name, count in zip(data.class_names, np.bincount(y, minlength=data.classes), strict=True)
        if 0 < count < folds
    ]
    return FoldedRows(data.X[rows], y, data.classes, made, data.indicators), tuple(notes)


def alpha_curve(split: Split, form: Form, l1_share: float, judging: Judging) -> Curve:
    rows, notes = folded_rows(split, judging.folds)
    weights = count_terms(split.dataset.indicators, form.degree) * coding_for(rows.classes, form.multiclass).scores
    work = len(rows.y) * weights**2
    alphas: Sequence[float] = ALPHAS if work < 3e6 else ALPHAS[::2] if work < 5e7 else ALPHAS[12::6]
    solve = exact_solver(alphas, l1_share, LIVE_TOL)
    scores = fold_scores(rows, form, solve, judging.scoring, judging.threshold)[0]
    return Curve("alpha", tuple(alphas), scores, judging.scoring, notes)


def degree_curve(split: Split, form: Form, penalty: Penalty, judging: Judging, degrees: tuple[int, ...]) -> Curve:
    rows, notes = folded_rows(split, judging.folds)
    solve = exact_solver([penalty.strength], penalty.l1_share, LIVE_TOL)

    def at_degree(degree: int) -> Floats:
        own = best_conditioned(replace(form, degree=degree), penalty, EXACT)
        return fold_scores(rows, own, solve, judging.scoring, judging.threshold)[0, 0]

    return Curve("degree", degrees, np.array(each(at_degree, degrees)), judging.scoring, notes)


def live_degrees(split: Split, current: int) -> tuple[int, ...]:
    """The degrees that can be cross-validated while the user waits, and the current one."""
    scores = coding_for(split.dataset.classes).scores
    return tuple(sorted({*range(1, highest_degree(split.dataset, 400 // scores, 2_000_000) + 1), current}))

"""Cross-validation curves over the training and validation rows, and the choices that they lead to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.coding import coding_for
from logit_core.data.sampling import sample_rows
from logit_core.data.split import Split, make_folds
from logit_core.metrics import METRICS, mean_of_defined
from logit_core.settings.model import ALPHAS, Form, Penalty
from logit_core.studies.candidates import Candidate, Fault
from logit_core.studies.effort import MOST_ROWS, affordable_rows, count_weights
from logit_core.studies.problem import check_size, highest_degree
from logit_core.studies.validation import FoldedRows, Judging, check_folds, fold_scores
from logit_core.wording import counted, quoted

TIE = 1e-12


@dataclass(frozen=True, eq=False)
class Curve:
    setting: str
    values: tuple[Any, ...]  # rising
    scores: Floats  # (values, folds), in the metric's own sign
    scoring: str
    notes: tuple[str, ...]
    training: Floats | None = None  # the same on each fold's training rows
    faults: Ints | None = None
    exact: bool = True

    @property
    def mean(self) -> Floats:
        return mean_of_defined(self.scores)

    @property
    def error(self) -> Floats:
        return standard_error(self.scores)

    @property
    def fault(self) -> Ints:
        """The worst `Fault` of each value's folds."""
        return np.zeros(len(self.values), int) if self.faults is None else self.faults.max(axis=1)

    @property
    def merit(self) -> Floats:
        return merit_of(self.mean, self.fault, self.scoring)

    @property
    def best(self) -> int | None:
        """The index of the best mean, if any value has a sound one. A tie goes to the simpler model."""
        return self._simplest_within(TIE)

    @property
    def within_one_error(self) -> int | None:
        """The simplest model whose mean is within one standard error of the best."""
        return None if self.best is None else self._simplest_within(self.error[self.best] + TIE)

    def _simplest_within(self, margin: float) -> int | None:
        """Simpler means a larger α, or less of anything else."""
        merit = self.merit
        close = np.flatnonzero(np.isfinite(merit) & (merit >= merit.max() - margin))
        return int(close[-1 if self.setting == "alpha" else 0]) if len(close) else None


def standard_error(scores: Floats) -> Floats:
    """Of the mean over the last axis, which runs over folds. Undefined scores are left out."""
    folds, mean = (~np.isnan(scores)).sum(axis=-1), np.expand_dims(mean_of_defined(scores), -1)
    return np.sqrt(mean_of_defined((scores - mean) ** 2) / np.maximum(folds - 1, 1))


def merit_of(mean: Floats, fault: Ints, scoring: str) -> Floats:
    """Higher is better. An undefined score, or one with a fault on any fold, can never win."""
    return np.where(np.isnan(mean) | (fault > 0), -np.inf, METRICS[scoring].sign * mean)


def fault_notes(faults: Ints, noun: str) -> tuple[str, ...]:
    """Sentences on the candidates that cannot win, given each one's worst fault."""
    reasons = {
        Fault.SEPARATED: "a fold's training rows are separable, so there is no optimum without a penalty",
        Fault.DIVERGED: "training diverged on a fold, because the steps are too large",
    }
    return tuple(
        f"{counted(count, noun)} cannot win: {reason}."
        for fault, reason in reasons.items()
        if (count := int((faults == fault).sum()))
    )


def folded_rows(split: Split, folds: int, most_rows: int = MOST_ROWS) -> tuple[FoldedRows, tuple[str, ...]]:
    """The training and validation rows in folds, and notes on whatever had to give."""
    data, rows = split.dataset, split.development
    sample = sample_rows(data.y[rows], most_rows, split.seed, split.weights_of(rows))
    rows, notes = rows[sample.rows], [sample.note("On")]
    y = data.y[rows]
    made = make_folds(y, folds, split.seed, split.stratify)
    check_folds(made, y, data.class_names)
    notes += [
        f"Class {quoted(name)} has {counted(count, 'row')} here, fewer than the {folds} folds."
        for name, count in zip(data.class_names, np.bincount(y, minlength=data.classes), strict=True)
        if 0 < count < folds
    ]
    return FoldedRows(data.X[rows], y, data.classes, made, data.indicators, sample.weights), tuple(filter(None, notes))


def validation_curve(
    split: Split, form: Form, base: Candidate, setting: str, values: tuple[Any, ...], judging: Judging
) -> Curve:
    """Training and held-out scores of `base` at each value of one setting."""
    candidates = base.over(setting, values)
    check_size(split.dataset, Form(candidates[-1].degree, multiclass=form.multiclass))
    rows, notes = folded_rows(split, judging.folds, affordable_rows(split.dataset, form, candidates, judging.folds))
    found = fold_scores(rows, form, candidates, judging, training_too=True)
    return Curve(
        setting, values, found.held_out, judging.scoring, notes, found.training, found.faults, not base.training
    )


def alpha_curve(split: Split, form: Form, l1_share: float, judging: Judging) -> Curve:
    """The Playground's quick curve: held-out scores only."""
    work = min(len(split.development), MOST_ROWS) * count_weights(split.dataset, form, form.degree) ** 2
    alphas: Sequence[float] = ALPHAS if work < 3e6 else ALPHAS[::2] if work < 5e7 else ALPHAS[12::6]
    base = Candidate(form.degree, Penalty("elasticnet", l1_ratio=l1_share))
    return _held_out_curve(split, form, base, "alpha", tuple(alphas), judging)


def degree_curve(split: Split, form: Form, penalty: Penalty, judging: Judging, degrees: tuple[int, ...]) -> Curve:
    return _held_out_curve(split, form, Candidate(1, penalty), "degree", degrees, judging)


def _held_out_curve(
    split: Split, form: Form, base: Candidate, setting: str, values: tuple[Any, ...], judging: Judging
) -> Curve:
    rows, notes = folded_rows(split, judging.folds)
    found = fold_scores(rows, form, base.over(setting, values), judging)
    return Curve(setting, values, found.held_out, judging.scoring, notes, faults=found.faults)


def live_degrees(split: Split, current: int) -> tuple[int, ...]:
    """The degrees that can be cross-validated while the user waits, and the current one."""
    scores = coding_for(split.dataset.classes).scores
    return tuple(sorted({*range(1, highest_degree(split.dataset, 400 // scores, 2_000_000) + 1), current}))

"""Cross-validation. Each fold learns its own scaling, and all folds are solved as one batch."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_X_y

from logit_core.arrays import Bools, Floats, Ints, chunks
from logit_core.coding import coding_for
from logit_core.data.split import Fold
from logit_core.errors import InputError
from logit_core.metrics import METRICS, Scored
from logit_core.models.design import Design
from logit_core.models.estimator import WARNINGS, LogitClassifier
from logit_core.models.expansion import scores_of
from logit_core.models.monomials import count_terms
from logit_core.models.parameters import settings_of
from logit_core.models.rows import TrainingRows, plain_labels
from logit_core.objective import stack
from logit_core.progress import each
from logit_core.settings.model import Form
from logit_core.solvers.auto import EXACT_TOL
from logit_core.solvers.run import Status
from logit_core.studies.candidates import BATCH_CELLS, LIVE_TOL, Candidate, Fault, form_for, solve
from logit_core.wording import counted, quoted

Result = TypeVar("Result")

ENOUGH_NEWTON_STEPS = 50  # with fewer, a fit may stop short of the optimum, and so must its folds


@dataclass(frozen=True, eq=False)
class FoldedRows:
    X: Floats
    y: Ints
    classes: int
    folds: Sequence[Fold]
    indicators: tuple[bool, ...] | None = None
    weights: Floats | None = None  # of each row, in the fits and in the scores

    def weights_of(self, rows: Ints) -> Floats | None:
        return None if self.weights is None else self.weights[rows]


@dataclass(frozen=True, eq=False)
class FoldFit:
    """Every candidate, fitted on one fold's training rows."""

    rows: FoldedRows
    fold: Fold
    design: Design
    theta: Floats  # (candidates, scores, terms)
    faults: Ints
    converged: Bools

    def measured(self, measure: Callable[[Scored], Floats], threshold: float = 0.5, held_out: bool = True) -> Floats:
        """A measure of each candidate, on the held-out rows or the training rows."""
        own, design = self.fold[held_out], self.design
        terms = design.expansion.transform(self.rows.X[own]) if held_out else design.unpenalized.terms[0]
        parts = chunks(len(self.theta), len(own) * design.coding.scores)
        y, weights = self.rows.y[own], self.rows.weights_of(own)
        scored = (Scored(design.coding, scores_of(self.theta[p], terms), y, threshold, weights) for p in parts)
        return np.concatenate([measure(part) for part in scored])


def over_folds(
    rows: FoldedRows, form: Form, candidates: Sequence[Candidate], judge: Callable[[FoldFit], Result], tol: float
) -> list[Result]:
    """What `judge` makes of each fold's fits. The candidates set the degree."""
    form, indicators = form_for(form, candidates), rows.indicators or (False,) * rows.X.shape[1]

    def judge_batch(folds: Sequence[Fold]) -> list[Result]:
        designs = [
            Design.of(rows.X[fit], rows.y[fit], rows.classes, form, indicators, rows.weights_of(fit))
            for fit, _ in folds
        ]
        thetas, faults, converged = solve(
            stack([design.unpenalized for design in designs]), candidates, indicators, tol
        )
        fits = zip(folds, designs, thetas.swapaxes(0, 1), faults.T, converged.T, strict=True)
        return each(judge, [FoldFit(rows, *parts) for parts in fits])

    # An optimizer's folds are stacked only with others of their size, so that no minibatch draws a padding row.
    steps = any(candidate.training for candidate in candidates)
    groups = [list(same) for _, same in groupby(rows.folds, lambda fold: steps and len(fold[0]))]
    width = count_terms(indicators, form.degree) + coding_for(rows.classes, form.multiclass).scores
    batches = [group[part] for group in groups for part in chunks(len(group), len(group[0][0]) * width, BATCH_CELLS)]
    return [result for batch in each(judge_batch, batches) for result in batch]


@dataclass(frozen=True)
class Judging:
    """How a cross-validation is run."""

    folds: int
    scoring: str
    threshold: float = 0.5


@dataclass(frozen=True, eq=False)
class FoldScores:
    """Each of shape (candidates, folds), in the metric's own sign."""

    held_out: Floats
    training: Floats | None
    faults: Ints
    converged: Bools


def fold_scores(
    rows: FoldedRows,
    form: Form,
    candidates: Sequence[Candidate],
    judging: Judging,
    *,
    training_too: bool = False,
    tol: float = LIVE_TOL,
) -> FoldScores:
    measure = METRICS[judging.scoring].measure

    def judge(fit: FoldFit) -> list[np.ndarray]:
        sides = (True, False) if training_too else (True,)
        return [fit.faults, fit.converged, *(fit.measured(measure, judging.threshold, held_out) for held_out in sides)]

    by_fold = np.array(over_folds(rows, form, candidates, judge, tol))
    faults, converged, held_out, *training = np.moveaxis(by_fold, 0, -1)
    return FoldScores(held_out, training[0] if training else None, faults.astype(int), converged.astype(bool))


def cv_path(
    model: LogitClassifier,
    X: ArrayLike,
    y: ArrayLike,
    alphas: ArrayLike,
    cv: Any = 10,
    scoring: str = "neg_log_loss",
    *,
    sample_weight: ArrayLike | None = None,
) -> Floats:
    """Held-out scores of `model` at each α, shape (alphas, folds). Higher is better.

    It equals scikit-learn's `validation_curve` over alpha, and takes `cv` in the same forms. `sample_weight` weights
    the rows in the fits and in the scores. Fits that are unfinished, diverged or separated give a `ConvergenceWarning`.
    """
    if scoring not in METRICS:
        raise InputError(f"scoring must be one of {', '.join(METRICS)}, not {scoring!r}.")
    strengths = np.asarray(alphas, float)
    if strengths.ndim != 1 or not strengths.size or not (np.isfinite(strengths) & (strengths >= 0)).all():
        raise InputError("alphas must be a list of one or more numbers, each zero or more.")
    inputs, labels = check_X_y(X, plain_labels(y), accept_sparse="csr", dtype=np.float64)
    given = TrainingRows.of(inputs, labels, sample_weight)
    form, penalty, training = settings_of(model, given)
    folds = list(check_cv(cv, labels, classifier=True).split(inputs, labels))
    if len(given.kept) < len(labels):
        folds = _among_kept(folds, given.kept, len(labels))
    check_folds(folds, given.y, [str(label) for label in given.classes])

    exact = training.is_newton and training.step_limit >= ENOUGH_NEWTON_STEPS
    tol = None if isinstance(training.tol, str) else training.tol
    base = Candidate(form.degree, penalty, None if exact else training, tol)
    candidates = [base.but(alpha=alpha) for alpha in strengths.tolist()]
    rows = FoldedRows(given.X, given.y, len(given.classes), folds, weights=given.weights)
    scores = fold_scores(rows, form, candidates, Judging(len(folds), scoring), tol=EXACT_TOL)
    _warn_of_failed_fits(scores, strengths)
    return METRICS[scoring].sign * scores.held_out


def _among_kept(folds: Sequence[Fold], kept: Ints, count: int) -> list[Fold]:
    """Folds of all `count` rows, without the rows of weight zero and numbered among those that remain."""
    numbers = np.full(count, -1)
    numbers[kept] = np.arange(len(kept))
    renumbered = [(numbers[fit], numbers[held_out]) for fit, held_out in folds]
    if any((held_out < 0).all() for _, held_out in renumbered):
        raise InputError("Every held-out row of one fold has a sample weight of zero. Use fewer or shuffled folds.")
    return [(fit[fit >= 0], held_out[held_out >= 0]) for fit, held_out in renumbered]


def _warn_of_failed_fits(scores: FoldScores, alphas: Floats) -> None:
    """One warning for each kind of failure, however many fits it concerns."""
    failures = {
        Status.MAX_STEPS: ~scores.converged & (scores.faults == Fault.NONE),
        Status.DIVERGED: scores.faults == Fault.DIVERGED,
        Status.SEPARATED: scores.faults == Fault.SEPARATED,
    }
    for status, failed in failures.items():
        if failed.any():
            own = alphas[failed.any(axis=1)]
            where = f"{own[0]:.3g}" if len(own) == 1 else f"{own.min():.3g} to {own.max():.3g}"
            text = f"{failed.sum():,} of {counted(failed.size, 'fit')}, at alpha {where}, {WARNINGS[status]}."
            warnings.warn(text, ConvergenceWarning, stacklevel=3)


def check_folds(folds: Sequence[Fold], y: Ints, class_names: Sequence[str]) -> None:
    """Refuse folds that would be scored on a class they never saw."""
    counts = np.bincount(y, minlength=len(class_names))
    for fit, _ in folds:
        unseen = np.flatnonzero((np.bincount(y[fit], minlength=len(counts)) == 0) & (counts > 0))
        if len(unseen):
            name, count = class_names[unseen[0]], counts[unseen[0]]
            raise InputError(
                f"Class {quoted(name)} has {counted(count, 'row')}, so one of the {len(folds)} folds would "
                "train without it. Add rows of that class, or leave it out."
            )

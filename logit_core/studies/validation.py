"""Cross-validation. Each fold learns its own scaling, and all folds are solved as one batch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_X_y

from logit_core.arrays import Floats, Ints, chunks
from logit_core.coding import coding_for
from logit_core.data.split import Fold
from logit_core.errors import InputError
from logit_core.metrics import METRICS, Scored
from logit_core.models.design import Design
from logit_core.models.estimator import LogitClassifier, encode_classes, plain_labels, settings_of
from logit_core.models.expansion import scores_of
from logit_core.models.monomials import count_terms
from logit_core.objective import stack
from logit_core.progress import each
from logit_core.settings.model import Form
from logit_core.solvers.auto import EXACT_TOL
from logit_core.studies.candidates import BATCH_CELLS, LIVE_TOL, Candidate, form_for, solve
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
        thetas, faults = solve(stack([design.unpenalized for design in designs]), candidates, indicators, tol)
        fits = zip(folds, designs, thetas.swapaxes(0, 1), faults.T, strict=True)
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
        return [fit.faults, *(fit.measured(measure, judging.threshold, held_out) for held_out in sides)]

    faults, held_out, *training = np.moveaxis(np.array(over_folds(rows, form, candidates, judge, tol)), 0, -1)
    return FoldScores(held_out, training[0] if training else None, faults.astype(int))


def cv_path(
    model: LogitClassifier, X: ArrayLike, y: ArrayLike, alphas: ArrayLike, cv: Any = 10, scoring: str = "neg_log_loss"
) -> Floats:
    """Held-out scores of `model` at each α, shape (alphas, folds). Higher is better.

    It equals scikit-learn's `validation_curve` over alpha, and takes `cv` in the same forms.
    """
    if scoring not in METRICS:
        raise InputError(f"scoring must be one of {', '.join(METRICS)}, not {scoring!r}.")
    strengths = np.asarray(alphas, float)
    if strengths.ndim != 1 or not strengths.size or not (np.isfinite(strengths) & (strengths >= 0)).all():
        raise InputError("alphas must be a list of one or more numbers, each zero or more.")
    inputs, labels = check_X_y(X, plain_labels(y), dtype=np.float64)
    classes, codes = encode_classes(labels)
    form, penalty, training = settings_of(model, classes, inputs.shape[1])
    folds = list(check_cv(cv, codes, classifier=True).split(inputs, codes))
    check_folds(folds, codes, [str(label) for label in classes])

    exact = training.is_newton and training.step_limit >= ENOUGH_NEWTON_STEPS
    tol = None if isinstance(training.tol, str) else training.tol
    base = Candidate(form.degree, penalty, None if exact else training, tol)
    candidates = [base.but(alpha=alpha) for alpha in strengths.tolist()]
    rows = FoldedRows(inputs, codes, len(classes), folds)
    scores = fold_scores(rows, form, candidates, Judging(len(folds), scoring), tol=EXACT_TOL)
    return METRICS[scoring].sign * scores.held_out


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

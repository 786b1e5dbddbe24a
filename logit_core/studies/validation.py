"""Cross-validation. Each fold learns its own scaling, and all folds are solved as one batch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_X_y

from logit_core.arrays import Floats, Ints, chunks
from logit_core.data.split import Fold
from logit_core.errors import InputError
from logit_core.metrics import METRICS, Scored
from logit_core.models.design import Design, best_conditioned
from logit_core.models.estimator import LogitClassifier, encode_classes, plain_labels, settings_of
from logit_core.models.expansion import scores_of
from logit_core.models.monomials import count_terms
from logit_core.objective import Objective, stack
from logit_core.optimizers import OPTIMIZERS
from logit_core.progress import each
from logit_core.settings.model import EXACT, Form, Penalty, Training
from logit_core.solvers.path import alpha_path
from logit_core.solvers.train import ENDS_ONLY, train
from logit_core.wording import counted, quoted

Solve = Callable[[Objective], Floats]  # a batch of folds → θ, shape (candidates, folds, scores, terms)

ENOUGH_NEWTON_STEPS = 50  # with fewer, a fit may stop short of the optimum, and so must its folds
BATCH_CELLS = 1_500_000  # folds are stacked up to this many numbers


@dataclass(frozen=True, eq=False)
class FoldedRows:
    X: Floats
    y: Ints
    classes: int
    folds: Sequence[Fold]
    indicators: tuple[bool, ...] | None = None


def fold_scores(
    rows: FoldedRows,
    form: Form,
    solve: Solve,
    scoring: str,
    threshold: float = 0.5,
    *,
    training_too: bool = False,
    equal_sizes: bool = False,
) -> Floats:
    """The metric on held-out rows, then on training rows if asked: shape (1 or 2, candidates, folds).

    `equal_sizes` stacks only folds of one size, so that no minibatch draws a padding row.
    """
    measure = METRICS[scoring].measure
    terms = count_terms(rows.indicators or (False,) * rows.X.shape[1], form.degree) + 1

    def score_batch(folds: Sequence[Fold]) -> Floats:
        designs = [Design.of(rows.X[fit], rows.y[fit], rows.classes, form, rows.indicators) for fit, _ in folds]
        thetas = solve(stack([design.unpenalized for design in designs]))
        columns = []
        for design, (fit, held), theta in zip(designs, folds, thetas.swapaxes(0, 1), strict=True):
            parts = [(design.expansion.transform(rows.X[held]), rows.y[held])]
            parts += [(design.unpenalized.terms[0], rows.y[fit])] * training_too
            columns.append([measured(design, theta, values, y) for values, y in parts])
        return np.moveaxis(np.array(columns), 0, -1)

    def measured(design: Design, theta: Floats, values: Floats, y: Ints) -> Floats:
        parts = chunks(len(theta), len(y) * design.coding.scores)
        return np.concatenate(
            [measure(Scored(design.coding, scores_of(theta[p], values), y, threshold)) for p in parts]
        )

    groups = [list(same) for _, same in groupby(rows.folds, lambda fold: equal_sizes and len(fold[0]))]
    batches = [group[part] for group in groups for part in chunks(len(group), len(rows.y) * terms, BATCH_CELLS)]
    return np.concatenate(each(score_batch, batches), axis=-1)


def exact_solver(alphas: ArrayLike, l1_share: float, tol: float = EXACT.tol) -> Solve:
    """The exact optimum at each α."""
    return lambda objective: alpha_path(objective, np.asarray(alphas, float), l1_share, tol)


def optimizer_solver(candidates: Sequence[tuple[Penalty, Training]]) -> Solve:
    """Where the real optimizer ends under each candidate. Use it with `equal_sizes`."""
    strengths, shares = np.array([(penalty.strength, penalty.l1_share) for penalty, _ in candidates]).T

    def solve(objective: Objective) -> Floats:
        def solve_fold(fold: int) -> list[Floats]:
            own = objective.take(np.array([fold])).penalized(strengths, shares)
            return [run.theta for run in train(own, [training for _, training in candidates], ENDS_ONLY)]

        return np.array(each(solve_fold, range(objective.runs))).swapaxes(0, 1)

    return solve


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

    penalties = [replace(penalty, alpha=alpha) for alpha in strengths.tolist()]
    exact = OPTIMIZERS[training.optimizer].rule is None and training.max_steps >= ENOUGH_NEWTON_STEPS
    form = best_conditioned(form, penalties[strengths.argmax()], training)
    if exact:
        solve = exact_solver([p.strength for p in penalties], penalty.l1_share, training.tol)
    else:
        solve = optimizer_solver([(p, training) for p in penalties])
    scores = fold_scores(FoldedRows(inputs, codes, len(classes), folds), form, solve, scoring, equal_sizes=not exact)
    return METRICS[scoring].sign * scores[0]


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

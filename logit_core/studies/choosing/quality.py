"""What spoiled training rows do to a model. The rows that score it are left as they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Bools, Floats, Ints, row_mean
from logit_core.data.generators import mislabeled
from logit_core.data.sampling import sample_rows
from logit_core.data.split import Split
from logit_core.metrics import Scored, accuracy, class_recalls, mean_of_defined
from logit_core.progress import each
from logit_core.settings.data import DataSettings
from logit_core.settings.model import Form
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.penalties import noise_columns
from logit_core.studies.choosing.resampling import resample
from logit_core.studies.effort import affordable_repeats, affordable_rows
from logit_core.studies.problem import check_size
from logit_core.studies.validation import FoldedRows, FoldFit, over_folds
from logit_core.studies.window import Grid, Polynomials, Window, class_field

REPEATS = 8
MOST_DRAWN = 250
THINNED_CLASS = 1
# At each level of damage:
WRONG_LABELS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4)
EXTRA_FEATURES = (0, 2, 5, 10, 20, 40, 80)
KEPT_SHARES = (1.0, 0.5, 0.3, 0.15, 0.08, 0.05, 0.02)


@dataclass(frozen=True, eq=False)
class Outcome:
    """One level of one kind of damage. Scores are means over the repeats; the rest is of the first repeat."""

    training_accuracy: float
    accuracy: float
    belief: float  # the mean probability given to a scored row's own class
    recall: float  # of the thinned class
    field: Polynomials | Grid
    points: Floats  # (axes, training rows)
    labels: Ints
    changed: Bools
    drawn: Bools  # the same rows at every level, but for those thinned away


@dataclass(frozen=True, eq=False)
class Quality:
    wrong_labels: list[Outcome]
    extra_features: list[Outcome]
    thinned: list[Outcome]
    reweighted: list[Outcome]  # thinned, and fitted with balanced class weights
    note: str


def spoil(
    split: Split, recipe: DataSettings | None, window: Window, form: Form, candidate: Candidate, threshold: float = 0.5
) -> Quality:
    data, levels = split.dataset, len(WRONG_LABELS)
    check_size(data, replace(form, degree=candidate.degree))
    repeats = affordable_repeats(data, form, candidate, REPEATS)
    most = min(1_000, affordable_rows(data, form, [candidate], 4 * levels * REPEATS))
    samples = resample(split, recipe, repeats, most)
    # Every repeat gets rows of its own, so that a row drawn twice is spoiled twice over, independently.
    order = np.concatenate([samples.rows.folds[0][1], *(fit for fit, _ in samples.rows.folds)])
    held, fits = np.split(np.arange(len(order)), [len(samples.scored)])
    folds = [(fit, held) for fit in fits.reshape(repeats, -1)]
    source = samples.rows
    clean = replace(source, X=source.X[order], y=source.y[order], folds=folds, weights=source.weights_of(order))
    drawn = folds[0][0][sample_rows(clean.y[folds[0][0]], MOST_DRAWN, split.seed).rows]

    def outcome(rows: FoldedRows, own_form: Form = form) -> Outcome:
        extra = rows.X.shape[1] - len(window.held)
        own_window, first = replace(window, held=np.append(window.held, np.zeros(extra))), rows.folds[0][0]

        def judge(fit: FoldFit) -> tuple[Floats, FoldFit | None]:
            scores = np.append(
                fit.measured(accuracy, threshold, held_out=False), fit.measured(_held_out_measures, threshold)
            )
            return scores, fit if fit.fold[0] is first else None

        scores, (shown, *_) = zip(*over_folds(rows, own_form, [candidate], judge, 1e-5), strict=True)
        field = class_field(own_window, shown.design.expansion, shown.design.coding, shown.theta, 4 * levels)
        training, right, belief, recall = mean_of_defined(np.transpose(scores)).tolist()
        points, labels = rows.X[first][:, window.axes].T, rows.y[first]
        return Outcome(
            training, right, belief, recall, field, points, labels, labels != clean.y[first], np.isin(first, drawn)
        )

    def with_wrong_labels(share: float) -> Outcome:
        y = clean.y.copy()
        y[fits] = mislabeled(y[fits], share, data.classes, split.seed)
        return outcome(replace(clean, y=y))

    def with_extra_features(count: int) -> Outcome:
        X = np.column_stack([clean.X, noise_columns(len(order), count, split.seed)])
        return outcome(replace(clean, X=X, indicators=data.indicators + (True,) * count))

    def thinned(class_weight: str) -> Callable[[float], Outcome]:
        def keep(fit: Ints, share: float) -> Ints:
            rare = clean.y[fit] == THINNED_CLASS
            return fit[~rare | (rare.cumsum() <= max(1, round(share * rare.sum())))]

        own_form = replace(form, class_weight=class_weight)
        return lambda share: outcome(replace(clean, folds=[(keep(fit, share), held) for fit, _ in folds]), own_form)

    kinds: list[tuple[Callable[..., Outcome], Sequence[float]]] = [
        (with_wrong_labels, WRONG_LABELS),
        (with_extra_features, EXTRA_FEATURES),
        (thinned("none"), KEPT_SHARES),
        (thinned("balanced"), KEPT_SHARES),
    ]
    wrong, extra, plain, reweighted = each(lambda kind: each(*kind), kinds)
    return Quality(wrong, extra, plain, reweighted, samples.note)


def _held_out_measures(scored: Scored) -> Floats:
    belief = row_mean(np.exp(-scored.row_losses), scored.weights)
    return np.stack([accuracy(scored), belief, class_recalls(scored)[..., THINNED_CLASS]], axis=-1)

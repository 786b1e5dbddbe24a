"""Scores of many models on the same rows at once. An undefined score is NaN."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from propcache.api import cached_property

from logit_core.arrays import Bools, Floats, Ints, row_mean
from logit_core.coding import Coding


@dataclass(frozen=True, eq=False)
class Scored:
    """Raw scores z, shape (..., scores, rows), beside the rows' true classes."""

    coding: Coding
    z: Floats
    y: Ints
    threshold: float | Floats = 0.5
    weights: Floats | None = None  # a row of weight 2 counts as two rows, in every score

    @cached_property
    def predicted(self) -> Ints:
        return self.coding.predict(self.z, self.threshold)

    @cached_property
    def log_probabilities(self) -> Floats:
        return self.coding.log_probabilities(self.z)

    @property
    def row_losses(self) -> Floats:
        if self.coding.classes == 2:
            return self.coding.loss.value(self.z, self.coding.targets(self.y))[..., 0, :]
        return -self.log_probabilities[..., self.y, np.arange(len(self.y))]

    @cached_property
    def confusion(self) -> np.ndarray:
        """Counts, or sums of weights, shape (..., true class, predicted class)."""
        classes = self.coding.classes
        cells = (self.y * classes + self.predicted).reshape(-1, len(self.y))
        cells = cells + np.arange(len(cells))[:, None] * classes**2
        weights = None if self.weights is None else np.tile(self.weights, len(cells))
        counts = np.bincount(cells.ravel(), weights, minlength=len(cells) * classes**2)
        return counts.reshape(*self.predicted.shape[:-1], classes, classes)

    @property
    def judged_classes(self) -> Ints:
        """The classes that get a curve or a score of their own: class 1 of two, or else all."""
        return np.array([1]) if self.coding.classes == 2 else np.arange(self.coding.classes)

    @property
    def log_odds(self) -> Floats:
        """logit(p) of each judged class. Unlike p, it still ranks rows whose p rounds to 1."""
        if self.coding.classes == 2:
            return self.z
        logs = self.log_probabilities
        is_top = np.arange(self.coding.classes)[:, None] == logs.argmax(axis=-2, keepdims=True)
        others = np.where(is_top, -np.inf, logs)
        second = others.max(axis=-2, keepdims=True)
        rest_of_top = second + np.log(np.exp(others - second).sum(axis=-2, keepdims=True))
        return logs - np.where(is_top, rest_of_top, np.log1p(-np.exp(others)))

    @property
    def belongs(self) -> Bools:
        """Whether each row is of each judged class."""
        return self.y == self.judged_classes[:, None]

    @property
    def probabilities(self) -> Floats:
        """Of each judged class."""
        return np.exp(self.log_probabilities[..., self.judged_classes, :])

    @cached_property
    def roc(self) -> tuple[Floats, Floats]:
        """False and true positive rates, each of shape (..., judged classes, rows + 1)."""
        false, true = ranked_counts(self.log_odds, self.belongs, self.weights)
        return ratio(false, false[..., -1:]), ratio(true, true[..., -1:])

    @cached_property
    def recall_precision(self) -> tuple[Floats, Floats]:
        """Shaped as `roc`. Precision is undefined until a row is predicted positive."""
        false, true = ranked_counts(self.log_odds, self.belongs, self.weights)
        return ratio(true, true[..., -1:]), ratio(true, true + false)


def ranked_counts(scores: Floats, positive: Bools, weights: Floats | None = None) -> tuple[np.ndarray, np.ndarray]:
    """False and true positives as the threshold falls past each row, from (0, 0). Tied rows enter together."""
    order = np.argsort(-scores, axis=-1)
    ranked = np.take_along_axis(scores, order, axis=-1)
    is_hit = np.take_along_axis(np.broadcast_to(positive, scores.shape), order, axis=-1)
    if weights is None:
        hits = is_hit.cumsum(axis=-1)
        misses = np.arange(1, scores.shape[-1] + 1) - hits
    else:
        hits, misses = (weights[order] * is_hit).cumsum(axis=-1), (weights[order] * ~is_hit).cumsum(axis=-1)
    ends_a_tie = np.ones(scores.shape, bool)
    ends_a_tie[..., :-1] = ranked[..., 1:] != ranked[..., :-1]
    false, true = np.zeros((2, *scores.shape[:-1], scores.shape[-1] + 1), hits.dtype)
    true[..., 1:] = np.maximum.accumulate(hits * ends_a_tie, axis=-1)
    false[..., 1:] = np.maximum.accumulate(misses * ends_a_tie, axis=-1)
    return false, true


def ratio(part: np.ndarray, whole: np.ndarray) -> Floats:
    return part / np.where(whole == 0, np.nan, whole)


def mean_of_defined(values: Floats) -> Floats:
    """The mean over the last axis, leaving out NaN."""
    return ratio(np.nansum(values, axis=-1), (~np.isnan(values)).sum(axis=-1))


def class_recalls(scored: Scored) -> Floats:
    return ratio(np.diagonal(scored.confusion, axis1=-2, axis2=-1), scored.confusion.sum(axis=-1))


def class_precisions(scored: Scored) -> Floats:
    return ratio(np.diagonal(scored.confusion, axis1=-2, axis2=-1), scored.confusion.sum(axis=-2))


def class_f1s(scored: Scored) -> Floats:
    counts = scored.confusion
    return ratio(2 * np.diagonal(counts, axis1=-2, axis2=-1), counts.sum(axis=-1) + counts.sum(axis=-2))


def class_aucs(scored: Scored) -> Floats:
    """Of each judged class against the rest."""
    false, true = scored.roc
    return np.asarray(np.trapezoid(true, false, axis=-1))


def operating_points(scored: Scored) -> tuple[Floats, Floats]:
    """The false and true positive rate of each judged class, as the rows are predicted."""
    counts, judged = scored.confusion, scored.judged_classes
    others = 1 - np.eye(scored.coding.classes, dtype=int)  # summed and not subtracted, so weights leave no remainder
    false, negatives = (counts * others).sum(axis=-2), counts.sum(axis=-1) @ others
    return ratio(false, negatives)[..., judged], class_recalls(scored)[..., judged]


def accuracy(scored: Scored) -> Floats:
    return row_mean(scored.predicted == scored.y, scored.weights)


def balanced_accuracy(scored: Scored) -> Floats:
    return mean_of_defined(class_recalls(scored))


def log_loss(scored: Scored) -> Floats:
    return row_mean(scored.row_losses, scored.weights)


def balanced_log_loss(scored: Scored) -> Floats:
    """The mean over the classes of each one's log loss."""
    members = scored.y == np.arange(scored.coding.classes)[:, None]
    shares = members if scored.weights is None else members * scored.weights
    return mean_of_defined(ratio(scored.row_losses @ shares.T, shares.sum(axis=1)))


def auc(scored: Scored) -> Floats:
    """Area under the ROC curve; for more classes, the mean over each class against the rest."""
    return mean_of_defined(class_aucs(scored))


def average_precision(scored: Scored) -> Floats:
    """The area under the precision–recall steps, averaged as `auc` is."""
    recalls, precisions = scored.recall_precision
    return mean_of_defined((np.diff(recalls) * np.nan_to_num(precisions[..., 1:])).sum(axis=-1))


def brier(scored: Scored) -> Floats:
    """The mean of (p − y)², summed over the classes where there are more than two."""
    return row_mean(((scored.probabilities - scored.belongs) ** 2).sum(axis=-2), scored.weights)


def precision(scored: Scored) -> Floats:
    return mean_of_defined(class_precisions(scored)[..., scored.judged_classes])


def recall(scored: Scored) -> Floats:
    return mean_of_defined(operating_points(scored)[1])


def specificity(scored: Scored) -> Floats:
    return mean_of_defined(1 - operating_points(scored)[0])


def f1(scored: Scored) -> Floats:
    """F1 of class 1; for more classes, the mean over classes."""
    return mean_of_defined(class_f1s(scored)[..., scored.judged_classes])


@dataclass(frozen=True)
class Metric:
    label: str
    measure: Callable[[Scored], Floats]
    sign: int = 1  # −1 for a loss: sign × value is better when higher, as scikit-learn's scorers are
    uses_threshold: bool = True


# What a cross-validation can be scored by, under scikit-learn's names.
METRICS = {
    "neg_log_loss": Metric("Log loss", log_loss, sign=-1, uses_threshold=False),
    "accuracy": Metric("Accuracy", accuracy),
    "balanced_accuracy": Metric("Balanced accuracy", balanced_accuracy),
    "roc_auc": Metric("AUC", auc, uses_threshold=False),
    "f1": Metric("F1", f1),
}

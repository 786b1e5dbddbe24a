"""X, y and sample_weight as a caller gives them, turned into dense rows that all count."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.utils.multiclass import type_of_target

from logit_core.arrays import Floats, Ints
from logit_core.errors import InputError
from logit_core.limits import MAX_DENSE_CELLS


@dataclass(frozen=True, eq=False)
class TrainingRows:
    """Rows of weight zero are dropped, so they bring no class and no extreme value."""

    X: Floats
    y: Ints  # each row's number among the classes
    classes: NDArray[Any]
    weights: Floats | None
    kept: Ints  # each row's place among those that were given

    @classmethod
    def of(cls, X: Any, labels: NDArray[Any], sample_weight: ArrayLike | None) -> Self:
        """X and the labels have passed scikit-learn's validation."""
        weights, kept = None, np.arange(len(labels))
        if sample_weight is not None:
            weights = _checked_weights(sample_weight, len(labels))
            if not weights.all():
                kept = np.flatnonzero(weights)
                X, labels, weights = X[kept], labels[kept], weights[kept]
        classes, y = encode_classes(labels)
        return cls(dense(X), y, classes, weights, kept)


def _checked_weights(given: ArrayLike, rows: int) -> Floats:
    weights = np.asarray(given, float)
    if weights.ndim == 0:
        weights = np.full(rows, weights)
    if weights.shape != (rows,):
        raise InputError(f"sample_weight must have the shape ({rows},), one number for each row, not {weights.shape}.")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("sample_weight must hold finite numbers, each zero or more.")
    if not weights.any():
        raise InputError("Every sample weight is zero. At least one must be above zero.")
    return weights / weights.max()  # only their ratios matter, and their sum must not overflow


def dense(X: Any) -> Floats:
    if not issparse(X):
        return np.asarray(X)
    rows, columns = X.shape
    if rows * columns > MAX_DENSE_CELLS:
        raise InputError(
            f"This sparse matrix of {rows:,} rows × {columns:,} columns would take {rows * columns * 8 / 1e9:,.1f} GB "
            f"as the dense array that a fit needs. The limit is {MAX_DENSE_CELLS:,} cells. Use fewer rows or columns, "
            "as with OneHotEncoder's max_categories, or use scikit-learn's LogisticRegression."
        )
    return np.asarray(X.toarray())


def plain_labels(y: Any) -> Any:
    """pandas' nullable booleans and integers as NumPy's, which scikit-learn would turn into floats."""
    plain = getattr(getattr(y, "dtype", None), "numpy_dtype", None)
    return y if plain is None or y.isna().any() else y.to_numpy(plain)


def encode_classes(labels: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The sorted classes, and each row's number among them."""
    kind = "multiclass" if labels.dtype.kind in "biuU" else type_of_target(labels, "y", raise_unknown=True)
    if kind not in ("binary", "multiclass"):
        raise InputError(f"Unknown label type: {kind}. Logistic regression predicts classes, so y must hold classes.")
    classes = np.unique(labels)
    if len(classes) < 2:
        raise InputError(f"y holds only one class, {classes[0]}. A classifier needs two or more.")
    return classes, classes.searchsorted(labels)

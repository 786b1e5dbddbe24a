"""The estimator's parameters, checked, as the settings that the rest of the core takes."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state

from logit_core.errors import InputError
from logit_core.limits import MAX_DEGREE, MAX_TERMS, check_model_size
from logit_core.models.expansion import CONSTANT_WITHIN
from logit_core.models.monomials import count_terms
from logit_core.models.rows import TrainingRows
from logit_core.settings.model import Form, Penalty, Training
from logit_core.settings.table import SETTINGS

_RANGES: dict[str, tuple[type, float, float, str]] = {
    "degree": (Integral, 1, MAX_DEGREE, f"a whole number from 1 to {MAX_DEGREE}"),
    "alpha": (Real, 0, 1e100, "a number, zero or more"),
    "l1_ratio": (Real, 0, 1, "a number from 0 to 1"),
    "max_steps": (Integral, 0, np.inf, "a whole number, zero or more"),
    "learning_rate": (Real, 1e-300, 1e100, '"auto" or a number above zero'),
    "tol": (Real, 0, np.inf, '"auto" or a number, zero or more'),
}
_CAN_BE_AUTO = ("learning_rate", "tol")


def settings_of(model: BaseEstimator, rows: TrainingRows) -> tuple[Form, Penalty, Training]:
    _check_values(model)
    if model.degree > 1:
        check_model_size(0, count_terms((False,) * rows.X.shape[1], model.degree))
    if model.learning_rate == "auto" and model.optimizer != "newton":
        # The rate comes from the eigenvalues of a matrix of terms × terms.
        _require(rows.X.shape[1] <= MAX_TERMS, "learning_rate", "auto", f"a number for over {MAX_TERMS:,} columns")
    start = np.zeros((0, 0)) if model.start is None else np.atleast_2d(np.asarray(model.start, float))
    _require(start.ndim == 2 and bool(np.isfinite(start).all()), "start", model.start, "rows of finite numbers")
    has_intercept = model.fit_intercept or intercept_column(model, rows) is not None
    seed = model.random_state
    return (
        Form(int(model.degree), model.standardize, has_intercept, _weights(model, rows.classes), model.multiclass),
        Penalty(model.penalty or "none", model.alpha, model.l1_ratio),
        Training(
            model.optimizer,
            model.learning_rate,
            "all" if model.batch_size is None else int(model.batch_size),
            model.schedule,
            model.max_steps,
            model.tol,
            int(seed if isinstance(seed, Integral) else check_random_state(seed).randint(2**31)),
            tuple(map(tuple, start)),
        ),
    )


def intercept_column(model: BaseEstimator, rows: TrainingRows) -> int | None:
    """The user's own constant column, where it must serve as the intercept.

    Standardizing would turn it into zeros. Without standardizing, it is a term like any other.
    """
    if model.fit_intercept or not model.standardize:
        return None
    first = rows.X[0]
    is_constant = (np.ptp(rows.X, axis=0) <= CONSTANT_WITHIN * np.abs(first)) & (first != 0)
    return int(is_constant.argmax()) if is_constant.any() else None


def _check_values(model: BaseEstimator) -> None:
    for name, (kind, low, high, accepts) in _RANGES.items():
        value = getattr(model, name)
        if name in _CAN_BE_AUTO and str(value) == "auto":
            continue
        _require(isinstance(value, kind) and low <= value <= high, name, value, accepts)  # type: ignore[operator]
    for name in ("penalty", "multiclass", "optimizer", "schedule"):
        value, choice = getattr(model, name), SETTINGS[name].kind
        is_listed = isinstance(value, str) and value in choice.labels  # type: ignore[attr-defined]
        _require(is_listed or (name == "penalty" and value is None), name, value, choice.accepts)
    for name in ("standardize", "fit_intercept", "warm_start"):
        _require(getattr(model, name) in (True, False), name, getattr(model, name), "True or False")
    size = model.batch_size
    _require(size is None or (isinstance(size, Integral) and int(size) >= 1), "batch_size", size, "1 or more, or None")


def _weights(model: BaseEstimator, classes: NDArray[Any]) -> str | tuple[float, ...]:
    given = model.class_weight
    if not isinstance(given, Mapping):
        _require(given in (None, "balanced"), "class_weight", given, 'None, "balanced" or a dict of weights by class')
        return given or "none"
    known = classes.tolist()
    weights = tuple(float(given.get(label, 1)) for label in known)
    misspelled = set(given) - set(known) and set(known) - set(given)
    _require(not misspelled, "class_weight", given, f"keyed by the classes {known}")
    _require(all(0 <= w < np.inf for w in weights) and any(weights), "class_weight", given, "weights of zero or more")
    return weights


def _require(holds: bool, name: str, value: object, accepts: str) -> None:
    if not holds:
        raise InputError(f"{name} must be {accepts}, not {value!r}.")

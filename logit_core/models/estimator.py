"""The model as a scikit-learn estimator."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from logit_core.arrays import Floats, Ints
from logit_core.errors import InputError
from logit_core.limits import MAX_DEGREE, check_model_size
from logit_core.models.design import Design, best_conditioned
from logit_core.models.fit import fit_design, values_and_gradient_norms
from logit_core.models.monomials import count_terms
from logit_core.settings.model import Form, Penalty, Training
from logit_core.settings.table import SETTINGS

_RANGES: dict[str, tuple[type, float, float, str]] = {
    "degree": (Integral, 1, MAX_DEGREE, f"a whole number from 1 to {MAX_DEGREE}"),
    "alpha": (Real, 0, 1e100, "a number, zero or more"),
    "l1_ratio": (Real, 0, 1, "a number from 0 to 1"),
    "learning_rate": (Real, 1e-300, 1e100, "a number above zero"),
    "max_steps": (Integral, 0, np.inf, "a whole number, zero or more"),
}


class LogitClassifier(ClassifierMixin, BaseEstimator):
    """Polynomial logistic regression, minimizing

        mean log loss + alpha · [(1 − r)/2 · ‖w‖² + r · ‖w‖₁]

    where r is 0 for "l2", 1 for "l1" and `l1_ratio` for "elasticnet". scikit-learn's C is
    1/(rows · alpha). docs/python.md describes every parameter and fitted attribute.
    """

    def __init__(
        self,
        *,
        degree: int = 1,
        standardize: bool = True,
        fit_intercept: bool = True,
        penalty: str = "l2",
        alpha: float = 1e-3,
        l1_ratio: float = 0.5,
        class_weight: str | Mapping[Any, float] | None = None,
        multiclass: str = "softmax",
        optimizer: str = "newton",
        learning_rate: float = 0.1,
        batch_size: int | None = 16,
        schedule: str = "constant",
        max_steps: int = 500,
        tol: float | str = "auto",
        start: ArrayLike | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.degree = degree
        self.standardize = standardize
        self.fit_intercept = fit_intercept
        self.penalty = penalty
        self.alpha = alpha
        self.l1_ratio = l1_ratio
        self.class_weight = class_weight
        self.multiclass = multiclass
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.schedule = schedule
        self.max_steps = max_steps
        self.tol = tol
        self.start = start
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, labels = validate_data(self, X, plain_labels(y), dtype=np.float64)
        self.classes_, codes = encode_classes(labels)
        form, penalty, training = settings_of(self, self.classes_, inputs.shape[1])
        design = Design.of(inputs, codes, len(self.classes_), best_conditioned(form, penalty, training))
        self._fit = fit_design(design, penalty, training)

        run, objective = self._fit.run, design.objective(penalty)
        self.path_ = design.expansion.in_user_units(design.reported(run.path, penalty))
        self.intercept_, self.coef_ = self.path_[-1, :, 0].copy(), self.path_[-1, :, 1:].copy()
        self.loss_curve_, self.gradient_norms_ = values_and_gradient_norms(objective, run.path)
        self.status_, self.n_iter_ = run.status.value, run.last_step
        self._theta = design.reported(run.theta, penalty)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Log odds of the second class; for more classes, a column each, whose largest is the prediction."""
        z = self._scores(X)
        return z[0] if len(self.classes_) == 2 else self._fit.coding.ranks(z).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        z = self._scores(X)
        return self.classes_[self._fit.coding.predict(z)]

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        z = self._scores(X)
        return self._fit.coding.log_probabilities(z).T

    def predict_proba(self, X: ArrayLike) -> Floats:
        return np.exp(self.predict_log_proba(X))

    def _scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "status_")
        return self._fit.expansion.scores(self._theta, validate_data(self, X, dtype=np.float64, reset=False))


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


def settings_of(model: LogitClassifier, classes: NDArray[Any], inputs: int) -> tuple[Form, Penalty, Training]:
    """An estimator's parameters, checked, as the settings that the rest of the core takes."""
    for name, (kind, low, high, accepts) in _RANGES.items():
        value = getattr(model, name)
        _require(isinstance(value, kind) and low <= value <= high, name, value, accepts)  # type: ignore[operator]
    for name in ("penalty", "multiclass", "optimizer", "schedule"):
        value, choice = getattr(model, name), SETTINGS[name].kind
        _require(isinstance(value, str) and value in choice.labels, name, value, choice.accepts)  # type: ignore[attr-defined]
    for name in ("standardize", "fit_intercept"):
        _require(getattr(model, name) in (True, False), name, getattr(model, name), "True or False")
    tol = model.tol
    _require(tol == "auto" or (isinstance(tol, Real) and tol >= 0), "tol", tol, '"auto" or a number, zero or more')
    size = model.batch_size
    _require(size is None or (isinstance(size, Integral) and size >= 1), "batch_size", size, "1 or more, or None")
    if model.degree > 1:
        check_model_size(0, count_terms((False,) * inputs, model.degree))
    start = np.zeros((0, 0)) if model.start is None else np.atleast_2d(np.asarray(model.start, float))
    _require(start.ndim == 2 and bool(np.isfinite(start).all()), "start", model.start, "rows of finite numbers")
    seed = model.random_state
    return (
        Form(int(model.degree), model.standardize, model.fit_intercept, _weights(model, classes), model.multiclass),
        Penalty(model.penalty, model.alpha, model.l1_ratio),
        Training(
            model.optimizer,
            model.learning_rate,
            "all" if size is None else int(size),
            model.schedule,
            model.max_steps,
            model.tol,
            int(seed if isinstance(seed, Integral) else check_random_state(seed).randint(2**31)),
            tuple(map(tuple, start)),
        ),
    )


def _weights(model: LogitClassifier, classes: NDArray[Any]) -> str | tuple[float, ...]:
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

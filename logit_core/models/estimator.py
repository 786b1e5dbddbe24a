"""The model as a scikit-learn estimator."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from logit_core.arrays import Floats, chunks
from logit_core.errors import InputError
from logit_core.limits import MAX_CELLS
from logit_core.models.coefficients import Coefficients, in_user_units
from logit_core.models.design import Design, best_conditioned
from logit_core.models.fit import fit_design, values_and_gradient_norms
from logit_core.models.parameters import intercept_column, settings_of
from logit_core.models.rows import TrainingRows, plain_labels
from logit_core.solvers.run import Status

# What went wrong with a fit, and what to do about it.
WARNINGS = {
    Status.MAX_STEPS: "stopped before reaching the optimum. Raise max_steps, or use optimizer='newton' with tol='auto'",
    Status.DIVERGED: "diverged, because the steps are too large. Lower learning_rate, or set it to 'auto'",
    Status.SEPARATED: "found the classes separated, so the weights have no finite optimum. Add a penalty",
}


class LogitClassifier(ClassifierMixin, BaseEstimator):
    """Polynomial logistic regression, minimizing

        mean log loss + alpha · [(1 − r)/2 · ‖w‖² + r · ‖w‖₁]

    where r is 0 for "l2", 1 for "l1" and `l1_ratio` for "elasticnet". scikit-learn's C is 1/(rows · alpha),
    with the sum of the sample weights as the rows. docs/python.md describes every parameter and fitted attribute.
    """

    def __init__(
        self,
        *,
        degree: int = 1,
        standardize: bool = True,
        fit_intercept: bool = True,
        penalty: str | None = "l2",
        alpha: float = 1e-3,
        l1_ratio: float = 0.5,
        class_weight: str | Mapping[Any, float] | None = None,
        multiclass: str = "softmax",
        optimizer: str = "newton",
        learning_rate: float | str = 0.1,
        batch_size: int | None = 16,
        schedule: str = "constant",
        max_steps: int = 500,
        tol: float | str = "auto",
        start: ArrayLike | None = None,
        warm_start: bool = False,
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
        self.warm_start = warm_start
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X, dense or sparse, of shape (rows, features). A row of weight 2 counts as two rows.

        A fit that is unfinished, diverged or separated gives a `ConvergenceWarning`.
        """
        # The weights of a diverged fit are no place to go on from.
        resumes = self.warm_start and getattr(self, "status_", None) not in (None, Status.DIVERGED)
        inputs, labels = validate_data(
            self, X, plain_labels(y), accept_sparse="csr", dtype=np.float64, reset=not resumes
        )
        rows = TrainingRows.of(inputs, labels, sample_weight)
        form, penalty, training = settings_of(self, rows)
        form = best_conditioned(form, penalty, training)
        design = Design.of(rows.X, rows.y, len(rows.classes), form, weights=rows.weights)
        if resumes:
            training = replace(training, start=tuple(map(tuple, self._last_weights(design, rows))))
        run = fit_design(design, penalty, training).run

        path, column = design.reported(run.path, penalty), intercept_column(self, rows)
        self.classes_, self._coding = rows.classes, design.coding
        self.path_ = in_user_units(design.expansion, path, column)
        self._coefficients = Coefficients(design.expansion, path[-1], self.path_[-1].copy(), column)
        self.intercept_, self.coef_ = self.path_[-1, :, 0].copy(), self.path_[-1, :, 1:].copy()
        self.loss_curve_, self.gradient_norms_ = values_and_gradient_norms(design.objective(penalty), run.path)
        self.status_, self.n_iter_ = run.status.value, run.last_step
        if not run.arrived:
            warnings.warn(f"The fit {WARNINGS[run.status]}.", ConvergenceWarning, stacklevel=2)
        return self

    def _last_weights(self, design: Design, rows: TrainingRows) -> Floats:
        """Where the last fit ended, in the units of this one."""
        if design.coding != self._coding or not np.array_equal(rows.classes, self.classes_):
            raise InputError(
                f"warm_start needs the classes of the last fit, {self.classes_.tolist()}, and its multiclass setting. "
                "Set warm_start=False to start anew."
            )
        return self._coefficients.start_for(self._current(), design.expansion)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Log odds of the second class; for more classes, a column each, whose largest is the prediction."""
        z = self._scores(X)
        return z[0] if len(self.classes_) == 2 else self._coding.ranks(z).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        z = self._scores(X)
        return self.classes_[self._coding.predict(z)]

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        z = self._scores(X)
        return self._coding.log_probabilities(z).T

    def predict_proba(self, X: ArrayLike) -> Floats:
        return np.exp(self.predict_log_proba(X))

    def _scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "status_")
        inputs = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        current = self._current()
        if not issparse(inputs):
            return self._coefficients.scores(current, inputs)
        parts = chunks(inputs.shape[0], current.shape[1], MAX_CELLS)
        return np.hstack([self._coefficients.scores(current, inputs[part].toarray()) for part in parts])

    def _current(self) -> Floats:
        """`intercept_` and `coef_` side by side, with any edits."""
        current = np.empty_like(self._coefficients.fitted)
        scores, terms = current[:, 1:].shape
        if np.atleast_2d(self.coef_).shape != (scores, terms) or np.size(self.intercept_) not in (1, scores):
            raise InputError(f"coef_ must keep the shape ({scores}, {terms}), and intercept_ the shape ({scores},).")
        current[:, 0], current[:, 1:] = self.intercept_, self.coef_
        return current

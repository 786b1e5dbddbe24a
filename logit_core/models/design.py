"""Training rows made ready for a solver."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.coding import Coding, coding_for
from logit_core.models.expansion import Expansion
from logit_core.objective import Objective
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.model import Form, Penalty, Training


@dataclass(frozen=True, eq=False)
class Design:
    expansion: Expansion
    coding: Coding
    unpenalized: Objective

    @classmethod
    def of(
        cls,
        X: Floats,
        y: Ints,
        classes: int,
        form: Form,
        indicators: tuple[bool, ...] | None = None,
        weights: Floats | None = None,
    ) -> Self:
        """y holds class numbers. A class with no rows here keeps its place. A row of weight 2 counts as two rows."""
        expansion, terms = Expansion.learn(X, form, indicators, weights)
        coding = coding_for(classes, form.multiclass)
        shares = coding.shares(y, weights)
        if form.class_weight != "none":
            shares = shares * class_weights(form, y, classes, weights)[y]
        return cls(expansion, coding, Objective.unpenalized(coding.loss, terms, coding.targets(y), shares, weights))

    def objective(self, penalty: Penalty) -> Objective:
        return self.unpenalized.penalized(penalty.strength, penalty.l1_share)

    def reported(self, theta: Floats, penalty: Penalty) -> Floats:
        """Softmax ignores what is added to every class, so whatever the penalty leaves open is centered."""
        if not self.coding.loss.coupled:
            return theta
        is_open = np.arange(theta.shape[-1]) == 0 if penalty.strength else True
        return theta - theta.mean(axis=-2, keepdims=True) * is_open


def class_weights(form: Form, y: Ints, classes: int, weights: Floats | None = None) -> Floats:
    if form.class_weight != "balanced":
        return np.array(form.class_weight)
    counts = np.bincount(y, weights, classes)
    return counts.sum() / (np.count_nonzero(counts) * np.where(counts > 0, counts, 1))


def best_conditioned(form: Form, penalty: Penalty, training: Training) -> Form:
    """Standardized, where that cannot change the result.

    Without a penalty, Newton's method takes the same steps in any units. Raw powers of large values
    would only cost it precision.
    """
    is_newton = OPTIMIZERS[training.optimizer].rule is None
    same_in_any_units = is_newton and not penalty.strength and form.fit_intercept and not training.start
    return replace(form, standardize=True) if same_in_any_units else form

"""A fitted model in two forms: θ, which is precise, and coefficients in the user's units, which may be edited.

Raw powers of large values, such as years, cancel each other to more digits than a float has. So θ gives the scores,
and only an edit is computed from the raw powers.
"""

from dataclasses import dataclass

import numpy as np

from logit_core.arrays import Floats
from logit_core.models.expansion import CONSTANT_WITHIN, Expansion, Scaling


def in_user_units(expansion: Expansion, theta: Floats, intercept_column: int | None) -> Floats:
    """The intercept and weights. Where a constant column serves as the intercept, its weight holds that."""
    plain = expansion.in_user_units(theta)
    if intercept_column is not None:
        plain[..., 1 + intercept_column] = plain[..., 0] / expansion.typical[intercept_column]
        plain[..., 0] = 0
    return plain


@dataclass(frozen=True, eq=False)
class Coefficients:
    expansion: Expansion
    theta: Floats  # (scores, terms)
    fitted: Floats  # the same in the user's units, before any edit
    intercept_column: int | None

    def scores(self, current: Floats, X: Floats) -> Floats:
        """z, shape (scores, rows), under the current intercept and weights."""
        z = self.expansion.scores(self.theta, X)
        if (column := self.intercept_column) is not None:
            # New rows may hold another value there. A mere rounding must not be multiplied by a huge intercept.
            constant = self.expansion.typical[column]
            change = X[:, column] - constant
            change[np.abs(change) <= CONSTANT_WITHIN * abs(constant)] = 0
            z += np.outer(self.fitted[:, 1 + column], change)
        edit = current - self.fitted
        if not edit.any():
            return z
        # Rounding grows with the size of what is summed, so a small edit is added and a large one replaces.
        powers = self.expansion.monomials.evaluate(X.T)
        is_small = np.abs(edit) @ np.abs(powers) < np.abs(current) @ np.abs(powers)
        return np.where(is_small, z + edit @ powers, current @ powers)

    def start_for(self, current: Floats, new: Expansion) -> Floats:
        """The current model as a θ of another expansion, which may have other rows or another degree."""
        if np.array_equal(current, self.fitted):
            polynomial, inputs = self.expansion.polynomial(self.theta), self.expansion.inputs
        else:
            count = len(new.typical)
            polynomial, inputs = current, Scaling(np.zeros(count), np.ones(count))
        # Terms are ordered by degree, so those of the lower degree come first in both.
        resized = np.zeros((len(polynomial), len(new.monomials)))
        shared = min(resized.shape[1], polynomial.shape[1])
        resized[:, :shared] = polynomial[:, :shared]
        return new.theta_for(resized, inputs)

"""φ(x): fill gaps, scale the inputs, expand them, scale the terms. All is learned from training rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from logit_core.arrays import Floats, chunks, root_mean_square, row_mean
from logit_core.errors import InputError
from logit_core.models.monomials import Monomials, monomials
from logit_core.settings.model import Form

LARGEST_TERM = 1e100  # its square must still be a number
CONSTANT_WITHIN = 1e-13  # of a column's size; values that differ by less differ by rounding


@dataclass(frozen=True, eq=False)
class Scaling:
    """(value − center) · gain for each row of an array. What is constant gets a gain of zero."""

    center: Floats
    gain: Floats

    @classmethod
    def standardize(cls, values: Floats, center: Floats, weights: Floats | None) -> Self:
        """Learn the scaling about the rows' means, and apply it to `values` in place."""
        values -= center[:, None]
        deviation = root_mean_square(values, weights)
        # Relative to the size of the values: thirty copies of 0.1 are constant, and 1e-12 × (1..30) is not.
        varies = deviation > CONSTANT_WITHIN * np.abs(center)
        gain = np.divide(1, deviation, out=np.zeros_like(center), where=varies)
        values *= gain[:, None]
        return cls(center, gain)

    @classmethod
    def keep(cls, values: Floats, drop_constants: bool, weights: Floats | None) -> Self:
        """Leave `values` as they are, but for zeroing constant ones in place if asked."""
        counted = values if weights is None else values[:, weights > 0]
        gain = (np.ptp(counted, axis=1) > 0).astype(float) if drop_constants else np.ones(len(values))
        values *= gain[:, None]
        return cls(np.zeros(len(values)), gain)

    def apply(self, values: Floats) -> Floats:
        values -= self.center[:, None]
        values *= self.gain[:, None]
        return values


@dataclass(frozen=True, eq=False)
class Expansion:
    monomials: Monomials
    typical: Floats  # each input's training mean, which also fills its gaps
    inputs: Scaling
    terms: Scaling
    standardized: bool

    @classmethod
    def learn(
        cls, X: Floats, form: Form, indicators: tuple[bool, ...] | None = None, weights: Floats | None = None
    ) -> tuple[Self, Floats]:
        """The expansion for training rows X, and their terms, shape (terms, rows)."""
        basis = monomials(indicators or (False,) * X.shape[1], form.degree)
        count = X.shape[1]
        values = np.empty((len(basis), len(X)))
        columns = values[1 : count + 1]
        for rows in chunks(len(X), count, 20_000):  # transposed in pieces that stay in cache
            columns[:, rows] = X[rows].T
        typical = row_mean(columns, weights)
        if np.isnan(typical).any():
            gaps = np.isnan(columns)
            known = row_mean(~gaps, weights)
            typical = row_mean(np.where(gaps, 0, columns), weights) / np.where(known > 0, known, 1)
            np.copyto(columns, typical[:, None], where=gaps)
        _check_size(columns, 1 if form.standardize else form.degree)

        def scaling(rows: Floats, means: Floats) -> Scaling:
            if form.standardize:
                return Scaling.standardize(rows, means, weights)
            return Scaling.keep(rows, form.fit_intercept, weights)

        inputs = scaling(columns, typical)
        powers = basis.complete(values)[count + 1 :]  # the inputs themselves are scaled already
        higher = scaling(powers, row_mean(powers, weights))
        values[0] = form.fit_intercept
        center = np.concatenate([np.zeros(count + 1), higher.center])
        terms = Scaling(center, np.concatenate([[form.fit_intercept], inputs.gain > 0, higher.gain]))
        return cls(basis, typical, inputs, terms, form.standardize), values

    def transform(self, X: Floats) -> Floats:
        """(rows, inputs) → (terms, rows)."""
        columns = self.inputs.apply(np.ascontiguousarray(np.where(np.isnan(X), self.typical, X).T))
        _check_size(columns, self.monomials.degree)
        return self.terms.apply(self.monomials.evaluate(columns))

    def scores(self, theta: Floats, X: Floats) -> Floats:
        """z for rows X under θ of shape (..., scores, terms)."""
        return scores_of(theta, self.transform(X))

    def polynomial(self, theta: Floats) -> Floats:
        """θ as the coefficients of plain monomials in the scaled inputs."""
        coefficients = theta * self.terms.gain
        coefficients[..., 0] -= coefficients @ self.terms.center
        return coefficients

    def in_user_units(self, theta: Floats) -> Floats:
        """θ as the coefficients of plain monomials in the inputs as given, the constant first."""
        offsets = -self.inputs.center * self.inputs.gain
        return self.monomials.substitute(self.polynomial(theta), self.inputs.gain, offsets)

    def theta_for(self, coefficients: Floats, inputs: Scaling) -> Floats:
        """The θ of a polynomial in inputs that have another scaling. It undoes `polynomial` and `in_user_units`."""
        varies = self.inputs.gain > 0
        slopes = np.divide(inputs.gain, self.inputs.gain, out=np.zeros(len(varies)), where=varies)
        offsets = (np.where(varies, self.inputs.center, self.typical) - inputs.center) * inputs.gain
        own = self.monomials.substitute(coefficients, slopes, offsets)
        own[..., 0] += own @ self.terms.center
        return np.divide(own, self.terms.gain, out=np.zeros_like(own), where=self.terms.gain > 0)


def scores_of(theta: Floats, terms: Floats) -> Floats:
    """z, shape (..., scores, rows), for any number of models in one product."""
    return (theta.reshape(-1, len(terms)) @ terms).reshape(*theta.shape[:-1], -1)


def _check_size(columns: Floats, degree: int) -> None:
    largest = max(columns.max(initial=0), -columns.min(initial=0))
    if largest > LARGEST_TERM ** (1 / degree):
        raise InputError(
            f"A value of {largest:.3g} is too large to compute with at degree {degree}. "
            "Check the data for a wrong value, standardize, or lower the degree."
        )

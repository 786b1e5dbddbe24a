"""The polynomial terms of some inputs, in the order of scikit-learn's PolynomialFeatures."""

import math
from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
from propcache.api import cached_property

from logit_core.arrays import Floats, Ints

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def count_terms(indicators: tuple[bool, ...], degree: int) -> int:
    """The number of terms without the constant, found without building them."""
    return math.comb(indicators.count(False) + degree, degree) - 1 + indicators.count(True)


class Monomials:
    """Term 0 is the constant 1. Indicator inputs enter at degree 1 only."""

    def __init__(self, indicators: tuple[bool, ...], degree: int) -> None:
        self.degree = degree
        curved = [column for column, is_indicator in enumerate(indicators) if not is_indicator]
        levels: list[list[tuple[int, ...]]] = [[(column,) for column in range(len(indicators))]]
        levels += [list(combinations_with_replacement(curved, power)) for power in range(2, degree + 1)]
        self.factors: list[tuple[int, ...]] = [(), *(term for level in levels for term in level)]
        self._index = {term: index for index, term in enumerate(self.factors)}
        # Each term is an earlier term times one input, so a whole degree takes one multiplication.
        self._levels = [
            (
                slice(self._index[level[0]], self._index[level[-1]] + 1),
                np.array([self._index[term[:-1]] for term in level]),
                np.array([term[-1] for term in level]),
            )
            for level in levels[1:]
            if level
        ]

    def __len__(self) -> int:
        return len(self.factors)

    def evaluate(self, inputs: Floats) -> Floats:
        """(inputs, rows) → (terms, rows)."""
        terms = np.empty((len(self), inputs.shape[1]))
        terms[1 : len(inputs) + 1] = inputs
        return self.complete(terms)

    def complete(self, terms: Floats) -> Floats:
        """Fill in the rest of an array of terms that has the inputs in their places."""
        terms[0] = 1
        for level, parents, columns in self._levels:
            np.multiply(terms[parents], terms[1 + columns], out=terms[level])
        return terms

    def powers_of(self, column: int) -> Ints:
        return np.array([term.count(column) for term in self.factors])

    def names(self, input_names: tuple[str, ...]) -> tuple[str, ...]:
        def name(term: tuple[int, ...]) -> str:
            powers = Counter(term).items()
            return "·".join(input_names[c] + (str(n).translate(_SUPERSCRIPTS) if n > 1 else "") for c, n in powers)

        return ("intercept", *map(name, self.factors[1:]))

    def centered_names(self, input_names: tuple[str, ...]) -> tuple[str, ...]:
        """For terms of centered inputs. A power of one is another term than the plain power, so it gets a prime."""
        raised = {column for term in self.factors if len(term) > 1 for column in term}
        return self.names(tuple(f"{name}′" if at in raised else name for at, name in enumerate(input_names)))

    def substitute(self, coefficients: Floats, slopes: Floats, offsets: Floats) -> Floats:
        """Coefficients of a polynomial in u = slope · x + offset, rewritten as one in x."""
        if self.degree == 1:
            constant = coefficients[..., :1] + coefficients[..., 1:] @ offsets[:, None]
            return np.concatenate([constant, coefficients[..., 1:] * slopes], axis=-1)
        result = coefficients.copy()
        for column, (terms, powers, lowered) in self._terms_by_input.items():
            taken = result[..., terms]
            result[..., terms] = 0
            for drop in range(powers.max() + 1):
                has = powers >= drop
                choices = np.array([math.comb(power, drop) for power in powers[has]])
                binomial = choices * offsets[column] ** drop * slopes[column] ** (powers[has] - drop)
                result[..., lowered[has, drop]] += taken[..., has] * binomial
        return result

    @cached_property
    def _terms_by_input(self) -> dict[int, tuple[Ints, Ints, Ints]]:
        """Per input: the terms that hold it, its power in each, and those terms with 0, 1, … powers dropped."""
        rows: dict[int, list[list[int]]] = {}
        for index, term in enumerate(self.factors):
            for column, power in Counter(term).items():
                at = term.index(column)
                lowered = [self._index[term[:at] + term[at + min(drop, power) :]] for drop in range(self.degree + 1)]
                rows.setdefault(column, []).append([index, power, *lowered])
        tables = {column: np.array(table) for column, table in rows.items()}
        return {column: (table[:, 0], table[:, 1], table[:, 2:]) for column, table in tables.items()}


monomials = lru_cache(maxsize=64)(Monomials)

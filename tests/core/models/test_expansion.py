import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from logit_core.models.expansion import Expansion
from logit_core.models.monomials import count_terms, monomials
from logit_core.settings.model import Form
from tests.reference import pipeline


@given(st.integers(1, 4), st.integers(1, 5), st.booleans())
def test_terms_equal_scikit_learns(inputs, degree, standardize):
    X, other = np.random.default_rng(inputs).normal(2, 3, (2, 30, inputs))
    expansion, terms = Expansion.learn(X, Form(degree, standardize))
    theirs = pipeline(degree, "passthrough", standardize).fit(X)
    assert len(terms) == count_terms((False,) * inputs, degree) + 1
    assert_allclose(terms[1:].T, theirs.transform(X), atol=1e-9)
    assert_allclose(expansion.transform(other)[1:].T, theirs.transform(other), atol=1e-9)


def test_degree_two_check_values():
    terms = monomials((False, False), 2).evaluate(np.array([[-0.752759], [2.704286]]))
    assert_allclose(terms[3:, 0], [0.566646, -2.035676, 7.313163], atol=1e-6)


def test_indicators_are_not_raised_to_powers():
    assert monomials((False, True, False), 2).names(("a", "is", "b")) == (
        "intercept",
        "a",
        "is",
        "b",
        "a²",
        "a·b",
        "b²",
    )
    assert count_terms((False, True, False), 2) == 6


def test_gaps_are_filled_from_the_training_rows():
    expansion, terms = Expansion.learn(np.array([[1.0], [np.nan], [5.0]]), Form(1, standardize=False))
    assert terms[1].tolist() == [1, 3, 5]
    assert expansion.transform(np.array([[np.nan], [100.0]]))[1].tolist() == [3, 100]

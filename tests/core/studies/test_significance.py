"""The tests behind "too close to tell": equal to SciPy's, and seldom fooled by luck."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from logit_core.studies.explaining.significance import binomial_p, f1_difference_p, paired_p, standings


@pytest.mark.parametrize(("hits", "misses", "chance"), [(2, 9, 0.5), (7, 3, 0.1), (0, 30, 0.2), (5, 5, 0.5)])
def test_the_binomial_p_is_twice_the_smaller_tail(hits, misses, chance):
    tails = [stats.binomtest(hits, hits + misses, chance, side).pvalue for side in ("less", "greater")]
    assert binomial_p(hits, misses, chance) == pytest.approx(min(1, 2 * min(tails)))


def test_the_paired_p_equals_scipys():
    first, second = np.random.default_rng(0).exponential(size=(2, 40))
    assert paired_p(first - second) == pytest.approx(stats.ttest_rel(first, second).pvalue)
    assert paired_p(first - first) == 1


def test_the_p_of_a_difference_in_f1_equals_an_exact_permutation_test():
    true, first, second = np.array([[1, 1, 1, 1, 1, 0, 0, 0], [1, 1, 1, 1, 0, 0, 0, 1], [1, 0, 0, 0, 1, 1, 0, 1]], bool)
    exact = stats.permutation_test(
        (first, second), lambda a, b: f1_score(true, a) - f1_score(true, b), permutation_type="samples"
    )
    assert f1_difference_p(true, first, second) == pytest.approx(exact.pvalue, abs=0.03)


def test_equal_methods_seldom_get_a_loser_and_a_worse_one_is_found():
    random = np.random.default_rng(0)

    def behind(*chances):
        return standings({name: random.random(200) < own for name, own in zip("abc", chances, strict=True)}).behind

    assert np.mean([bool(behind(0.8, 0.8, 0.8)) for _ in range(500)]) < 0.05
    assert np.mean([behind(0.8, 0.55, 0.8) == ["b"] for _ in range(500)]) > 0.95

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logit_core import LogitClassifier
from logit_core.data.generators import GENERATORS, generate


@pytest.mark.parametrize("name", GENERATORS)
def test_the_stated_truth_is_how_often_each_class_occurs(name):
    data = generate(name, 6000, 0.5, label_noise=0.1, balance=0.3, classes=3)
    truth = data.truth(data.X)
    assert_allclose(truth.sum(axis=0), 1)
    for part in np.array_split(np.argsort(truth[1], kind="stable"), 6):
        assert (data.y[part] == 1).mean() == pytest.approx(truth[1, part].mean(), abs=0.05)


@pytest.mark.parametrize("name", GENERATORS)
def test_noise_moves_the_same_draws(name):
    before, after = generate(name, noise=0.3), generate(name, noise=0.35)
    assert np.abs(after.X - before.X).max() < 0.45
    assert (after.y != before.y).mean() < 0.03
    assert_array_equal(generate(name, noise=0.3).X, before.X)
    assert not np.allclose(generate(name, noise=0.3, seed=1).X, before.X)


@pytest.mark.parametrize("name", [name for name in GENERATORS if GENERATORS[name].classes(2) == 2])
def test_balance_and_label_noise_are_shares_of_rows(name):
    clean = generate(name, 4000, balance=0.1)
    assert clean.y.mean() == pytest.approx(0.1, abs=0.02)
    assert (generate(name, 4000, label_noise=0.2, balance=0.1).y != clean.y).mean() == pytest.approx(0.2, abs=0.02)


def test_separable_stays_separable_at_any_noise():
    data = generate("separable", 500, 2.0)
    assert LogitClassifier(penalty="none").fit(data.X, data.y).status_ == "separated"

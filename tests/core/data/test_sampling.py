import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logit_core.data.dataset import Dataset
from logit_core.data.sampling import sample_rows, stratified_order
from logit_core.data.split import split_rows
from logit_core.settings.data import SplitSettings

COUNTS = st.lists(st.integers(0, 30) | st.integers(200, 2000), min_size=2, max_size=8).filter(lambda c: sum(c) > 50)
SEEDS = st.integers(0, 2**32 - 1)


def sorted_classes(counts):
    return np.arange(len(counts)).repeat(counts)


def split_of(*counts):
    y = sorted_classes(counts)
    data = Dataset(counts, np.zeros((len(y), 1)), y, ("x",), tuple(map(str, range(len(counts)))), (False,))
    return split_rows(data, SplitSettings(), 0)


@given(COUNTS, st.integers(8, 50), SEEDS)
def test_a_sample_has_its_size_and_stands_for_every_class(counts, most, seed):
    y = sorted_classes(counts)
    sample = sample_rows(y, most, seed)
    assert len(set(sample.rows)) == most
    assert_allclose(np.bincount(y[sample.rows], sample.weights, len(counts)), counts)
    assert set(sample.rows) < set(sample_rows(y, most + 1, seed).rows)
    again = sample_rows(y[sample.rows], 8, seed, sample.weights)
    assert_allclose(np.bincount(y[sample.rows][again.rows], again.weights, len(counts)), counts)


@given(COUNTS, st.integers(8, 50), SEEDS)
def test_every_start_of_a_stratified_order_has_the_classes_shares(counts, size, seed):
    y = sorted_classes(counts)
    order = stratified_order(y, seed)
    assert_array_equal(np.sort(order), np.arange(len(y)))
    taken, due = np.bincount(y[order[:size]], minlength=len(counts)), np.array(counts) * size / len(y)
    assert_array_equal(taken > 0, due > 0)
    assert (taken <= due + 1).all()


def test_every_row_of_a_class_is_as_likely_wherever_it_stands():
    y = sorted_classes([90, 30])
    drawn = np.bincount(np.concatenate([sample_rows(y, 40, seed).rows for seed in range(600)]))
    assert_allclose(drawn / 600, 1 / 3, atol=0.08)


def test_rows_that_fit_are_left_alone():
    sample, split = sample_rows(sorted_classes([98, 2]), 100, 0), split_of(98, 2)
    assert (sample.rows.tolist(), sample.weights) == (list(range(100)), None)
    assert sample.note("On") == sample.drawing_note == ""
    assert split.sampled(60, validation_too=True) is split


@pytest.mark.parametrize(
    ("counts", "kept", "ending"),
    [
        ((8000, 2000), [800, 200], ""),
        ((9970, 30), [970, 30], " It has all 30 rare-class rows, weighted to their true share."),
        ((9500, 500), [791, 209], " It has 209 of the 500 rare-class rows, weighted to their true share."),
    ],
)
def test_a_rare_class_keeps_all_or_enough_and_the_note_says_so(counts, kept, ending):
    y = sorted_classes(counts)
    sample = sample_rows(y, 1000, 0)
    assert np.bincount(y[sample.rows]).tolist() == kept
    assert sample.note("On") == "On a sample of 1,000 of the 10,000 rows." + ending


@pytest.mark.parametrize(
    ("counts", "rare"),
    [
        ((950, 50), 1),
        ((50, 950), 0),
        ((850, 150), None),
        ((100,) * 10, None),
        ((50,) * 20, None),
        ((900, 60, 40), 2),
        ((900, 60, 1), 1),
    ],
)
def test_which_class_is_rare(counts, rare):
    split = split_of(*counts)
    assert split.rare_class == split.sampled(50, validation_too=True).rare_class == rare

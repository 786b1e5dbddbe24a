import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sklearn.model_selection import train_test_split

from logit_core.data.dataset import Dataset
from logit_core.data.source import bundled_source, dataset_of
from logit_core.data.split import make_folds, split_rows
from logit_core.settings.data import Columns, SplitSettings


def with_classes(*counts):
    y = np.repeat(np.arange(len(counts)), counts)
    return Dataset(counts, np.arange(len(y), dtype=float)[:, None], y, ("x",), tuple("abcde"[: len(counts)]), (False,))


@pytest.mark.parametrize("stratify", [True, False])
def test_test_rows_are_train_test_splits(stratify):
    spam = dataset_of(bundled_source("spam"), Columns())
    split = split_rows(spam, SplitSettings(stratify=stratify), 42)
    _, test = train_test_split(np.arange(4601), test_size=0.2, random_state=42, stratify=spam.y if stratify else None)
    assert_array_equal(split.test, test)
    assert (len(split.train), len(split.validation)) == (2760, 920)


@given(st.lists(st.integers(1, 30), max_size=3), st.floats(0.05, 0.4), st.floats(0.05, 0.4), st.integers(0, 99))
def test_the_parts_hold_every_row_once(counts, validation, test, seed):
    data = with_classes(12, 12, *counts)
    split = split_rows(data, SplitSettings(validation, test), seed)
    assert sorted([*split.train, *split.validation, *split.test]) == list(range(len(data.y)))
    assert min(len(split.validation), len(split.test)) >= 1


def test_a_lone_row_stays_for_training_and_is_named():
    split = split_rows(with_classes(7, 6, 1), SplitSettings(), 0)
    assert 13 in split.train
    assert "“c” has 1 row" in split.notes[0]


def test_a_rare_class_is_spread_over_the_folds():
    y = with_classes(20, 3).y
    folds = make_folds(y, 5, 0)
    assert sorted(y[held].sum() for _, held in folds) == [0, 0, 1, 1, 1]
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(23))

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from logit_core import read_table
from logit_core.data.bundled import BUNDLED
from logit_core.data.guesses import guess_positive
from logit_core.data.source import bundled_source, dataset_of, encoding_of, resolve, uploaded_source
from logit_core.data.split import split_rows
from logit_core.settings.data import Columns, SplitSettings
from logit_core.studies.leakage import leaking_columns

FAULTS = Path(__file__).parents[2] / "faults"
RANDOM, ROWS = np.random.default_rng(0), np.arange(200)
NOISE, Y = RANDOM.normal(size=200), RANDOM.integers(0, 2, 200)
YES_NO, THREE = np.array(["no", "yes"])[Y], np.array(["a", "b", "c"])[ROWS % 3]


def fault(name):
    return uploaded_source(read_table((FAULTS / name).read_bytes(), name).frame)


def table(**columns):
    return uploaded_source(pd.DataFrame(columns))


def different(low, high):
    return low + RANDOM.choice(high - low, 200, replace=False)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (fault("target_middle.csv"), "default"),
        (fault("target_first.csv"), "type"),
        (fault("target_before_comments.csv"), "Would you come back?"),
        (table(a=NOISE, relapse=Y, sex=YES_NO), "relapse"),
        (table(a=NOISE, has_churned=Y, owns_car=YES_NO), "has_churned"),
        (table(a=NOISE, relapse=Y, note=pd.Series(YES_NO).where(ROWS < 40)), "relapse"),
        (table(a=NOISE, Class=THREE, satisfaction=YES_NO, b=NOISE), "satisfaction"),
        (table(sex=Y, a=NOISE, breed=THREE), "breed"),
        (table(hair=Y, a=NOISE, class_type=ROWS % 7), "class_type"),
        (table(species=THREE, a=NOISE, tagged=Y), "species"),
        (table(a=NOISE, outcome=pd.Series(YES_NO).where(ROWS < 100), b=Y), "outcome"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_target(source, target):
    assert resolve(source, Columns()).target == target


@pytest.mark.parametrize(
    ("negative", "positive"),
    [
        ("NoDiabetes", "Diabetes"),
        ("no_cancer", "cancer"),
        ("not-admitted", "admitted"),
        ("Unsatisfied", "Satisfied"),
        ("neutral or dissatisfied", "satisfied"),
        ("invalid", "valid"),
        ("NOTFRAUD", "FRAUD"),
        ("never smoked", "current smoker"),
        ("disease-free", "disease"),
        ("-", "+"),
        ("−", "+"),
        ("HIV-", "HIV+"),
        ("-1", "1"),
        ("-1", "+1"),
        ("normal", "abnormal"),
        ("nein", "ja"),
        ("ne", "ano"),
        ("nonspam", "spam"),
        ("east", "north"),
        ("inside", "outside"),
        ("known", "notable"),
    ],
)
def test_a_negation_is_the_negative_class(negative, positive):
    assert guess_positive(*sorted([negative, positive])) == positive


def test_the_files_with_a_negated_class_and_a_client_number():
    assert dataset_of(fault("negated_class.csv"), Columns()).class_names == ("notgout", "gout")
    assert resolve(fault("client_number.csv"), Columns()).features == ("age",)


@pytest.mark.parametrize(
    ("name", "values", "is_id"),
    [
        ("PatientNo", different(1000, 90_000), True),
        ("EmployeeNumber", np.sort(different(1, 2000)), True),
        ("policy_no", different(100_000, 999_999), True),
        ("Kunden-Nr.", different(1, 90_000), True),
        ("numéro", 5000 + RANDOM.permutation(200), True),
        ("dossier", different(10**8, 10**9), True),
        ("income", different(20_000, 90_000), False),
        ("Einkommen", np.sort(different(20_000, 90_000)), False),
        ("revenue", different(10**8, 10**9), False),
        ("year", 1800 + ROWS, False),
        ("loan", different(1000, 90_000), False),
        ("number_of_children", ROWS % 5, False),
        ("number_of_followers", different(1000, 9999), False),
        ("children_no", ROWS % 5, False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_ids_are_left_out_and_measurements_are_not(name, values, is_id):
    assert (name not in resolve(table(a=NOISE, **{name: values}, y=Y), Columns()).features) == is_id


def leaks(source):
    return leaking_columns(source, Columns(), split_rows(dataset_of(source, Columns()), SplitSettings(), 0))


@pytest.mark.parametrize(
    ("column", "y", "is_leak"),
    [
        (Y + NOISE / 10, Y, True),
        (np.array(["open", "new", "closed", "lost"])[2 * Y + ROWS % 2], Y, True),
        (np.where(Y == 1, NOISE, np.nan), Y, True),
        (ROWS % 3 + NOISE / 10, THREE, True),
        (Y + NOISE / 3, Y, False),
        (ROWS // 199, ROWS < 100, False),  # nearly constant, in a table that is sorted by class
        (NOISE, ROWS % 40 == 0, False),  # always guessing the common class is 97.5% right
    ],
    ids=range(7),
)
def test_a_column_that_gives_the_target_away(column, y, is_leak):
    assert leaks(table(a=NOISE[::-1], b=column, y=y)) == (("b",) if is_leak else ())


def test_a_few_rows_can_line_up_by_chance():
    assert not leaks(table(a=NOISE[:10], b=ROWS[:10] / 3, y=ROWS[:10] < 5))


@pytest.mark.parametrize("name", BUNDLED)
def test_no_bundled_table_has_a_leak(name):
    assert not leaks(bundled_source(name))


def test_rare_levels_are_grouped():
    towns = ["Ayr"] * 60 + ["Bath"] * 39 + [None] + [f"town {row}" for row in range(100)]
    source = table(town=towns, remark=[f"text {row}" for row in ROWS], a=NOISE, y=Y)
    assert [profile.has_rare_levels for profile in source.profiles.values()] == [True, False, False, False]
    assert resolve(source, Columns()).features == ("a",)
    encoding = encoding_of(source, Columns(features=("town",), grouped=("town",)))
    assert encoding.names == ("town = Ayr", "town = Bath")
    new = pd.DataFrame({"town": ["bath", "town 7", "Elsewhere", None]})
    assert_array_equal(encoding.apply(new), [[0, 1], [0, 0], [0, 0], [np.nan, np.nan]])
    assert not encoding.unseen(new["town"])
    assert encoding_of(table(town=towns, y=Y), Columns()) == encoding

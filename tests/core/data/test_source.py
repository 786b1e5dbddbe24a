import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

from logit_core import InputError, LogitClassifier, ReadOptions
from logit_core.data.packing import fingerprint, pack_table, unpack_table
from logit_core.data.reading.more_rows import read_more_rows, values_of
from logit_core.data.source import dataset_of, encoding_of, resolve, uploaded_source
from logit_core.data.split import split_rows
from logit_core.data.writing import spreadsheet_safe_csv
from logit_core.settings.data import Columns, SplitSettings
from logit_core.settings.model import Form, Penalty
from logit_core.studies.fitting import exact_optimum
from logit_core.studies.prediction import beside, predict_table
from logit_core.studies.problem import prepare

ROWS = np.arange(60)
PATIENTS = pd.DataFrame(
    {
        "PatientId": 7000 + 3 * ROWS,
        "name": [f"patient {row}" for row in ROWS],
        "seen": [f"2024-03-{row % 28 + 1:02}" for row in ROWS],
        "age": 30.0 + ROWS * 7 % 41,
        "ward": np.array(["east", "north", "west"])[ROWS % 3],
        "sick": np.where(ROWS * 7 % 41 + ROWS % 11 * 3 > 35, "yes", "no"),
        "grade": ROWS % 4 + 1,
        "site": "A",
        "blank": np.nan,
    }
)
SOURCE = uploaded_source(PATIENTS)


def test_guesses_and_reasons():
    columns = resolve(SOURCE, Columns())
    assert (columns.target, columns.features) == ("sick", ("age", "ward", "grade"))
    reasons = {name: profile.left_out.split()[-1] for name, profile in SOURCE.profiles.items() if profile.left_out}
    assert reasons == {"PatientId": "id", "name": "values", "seen": "dates", "site": "constant", "blank": "empty"}


def test_text_and_chosen_codes_become_indicators():
    data = dataset_of(SOURCE, Columns(categorical=("grade",)))
    assert data.feature_names == ("age", "ward = north", "ward = west", "grade = 2", "grade = 3", "grade = 4")
    assert data.indicators == (False, *[True] * 5)
    assert_array_equal(data.X[:, 1:], pd.get_dummies(PATIENTS[["ward", "grade"]].astype(str), drop_first=True))


@pytest.mark.parametrize(
    ("labels", "positive"), [(("no", "yes"), "yes"), (("ja", "nein"), "ja"), ((0.0, 1.0), "1"), ((-1, 1), "1")]
)
def test_the_positive_class_is_guessed_and_can_be_chosen(labels, positive):
    source = uploaded_source(pd.DataFrame({"x": np.arange(8.0), "y": labels * 4}))
    guessed = dataset_of(source, Columns())
    assert guessed.class_names[1] == positive
    assert_array_equal(dataset_of(source, Columns(positive=guessed.class_names[0])).y, 1 - guessed.y)


def test_rows_with_no_target_are_dropped_and_counted():
    data = dataset_of(uploaded_source(PATIENTS.assign(sick=PATIENTS["sick"].mask(ROWS < 3))), Columns())
    assert (len(data.y), data.notes) == (57, ("3 rows with no “sick” left out.",))


@pytest.mark.parametrize(
    ("y", "cause"), [(["a"] * 60, "only one class"), (ROWS / 7, "continuous"), (ROWS // 1.5 * 3, "limit is 30 classes")]
)
def test_an_unfit_target_gets_a_plain_message(y, cause):
    with pytest.raises(InputError, match=cause):
        dataset_of(uploaded_source(pd.DataFrame({"x": ROWS % 5, "z": ROWS / 3, "outcome": y})), Columns())


def test_one_hot_terms_past_the_limit_are_refused():
    source = uploaded_source(pd.DataFrame({"name": [f"n{row}" for row in range(2500)], "y": np.arange(2500) % 2}))
    with pytest.raises(InputError, match="2,499 terms"):
        dataset_of(source, Columns(features=("name",)))


def predicted(text):
    problem = prepare(split_rows(dataset_of(SOURCE, Columns()), SplitSettings(), 0), Form(degree=1))
    theta, encoding = exact_optimum(problem, Penalty()).theta, encoding_of(SOURCE, Columns())
    grid = read_more_rows(text.encode(), "new.csv", SOURCE.schema, tuple(PATIENTS), ReadOptions())
    features, _ = values_of(grid, PATIENTS, SOURCE.schema, tuple(encoding.levels), "sick")
    answers, notes = predict_table(problem, theta, 0.3, encoding, features)
    return problem, beside(grid.as_typed, answers), notes


def test_a_second_file_gets_the_models_probabilities_and_keeps_its_own_cells():
    problem, answers, notes = predicted("code;Grade;WARD;age\n007;2;North;41.5\n008;4;east;60\n009;1;south;33")
    X, y = problem.dataset.X[problem.split.train], problem.dataset.y[problem.split.train]
    rows = [[41.5, 1, 0, 2], [60, 0, 0, 4], [33, *X[:, 1:3].mean(axis=0), 1]]
    expected = LogitClassifier().fit(X, y).predict_proba(rows)[:, 1]
    assert_allclose(answers["P(yes)"], expected)
    assert answers["predicted sick"].tolist() == np.where(expected >= 0.3, "yes", "no").tolist()
    assert answers["code"].tolist() == ["007", "008", "009"]
    assert "“south”" in notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("age,grade\n1,2", "lacks “ward”"), ("age,grade,ward\nold,2,east\nyoung,1,east", "numbers in “age”")],
)
def test_a_second_file_that_does_not_fit_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        predicted(text)


def test_formulas_stay_text_in_a_spreadsheet():
    frame = pd.DataFrame({"=1+1": ["@SUM(A1)", "+x", " =2", "a;=3", "-1.5", "plain"], "n": -np.arange(6)})
    rows = list(csv.reader(io.StringIO(spreadsheet_safe_csv(frame).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["'=1+1", "'@SUM(A1)", "'+x", "' =2", "a;'=3", "-1.5", "plain"]
    assert rows[-1][1] == "-5"


@given(
    st.lists(
        st.tuples(st.floats(allow_infinity=False), st.integers(-(2**53), 2**53), st.none() | st.text(max_size=5)),
        max_size=6,
    )
)
def test_a_packed_table_comes_back_whole(rows):
    frame = pd.DataFrame([(0.5, 1, "a"), *rows], columns=["é", "n", "<b>"]).astype({"<b>": "str"})
    again = unpack_table(pack_table(frame))
    assert_frame_equal(again, frame, check_exact=True)
    assert fingerprint(again) == fingerprint(frame) != fingerprint(frame.assign(n=frame["n"] + 2))

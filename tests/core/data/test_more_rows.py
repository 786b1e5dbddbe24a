"""A row's prediction depends on that row and the model, and on nothing else."""

import csv
import io
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from logit_core import InputError, ReadOptions, read_table
from logit_core.data.reading.more_rows import read_more_rows, values_of
from logit_core.data.reading.schema import Schema
from logit_core.data.source import dataset_of, encoding_of, uploaded_source
from logit_core.data.split import split_rows
from logit_core.data.writing import spreadsheet_safe_csv
from logit_core.settings.data import Columns, SplitSettings
from logit_core.settings.model import Form, Penalty
from logit_core.studies.fitting import exact_optimum
from logit_core.studies.prediction import beside, predict_table, predictions
from logit_core.studies.problem import prepare

FAULTS = Path(__file__).parents[2] / "faults"
CELLS = {
    "income": ["85.000", "1.250", "950", "12.500,5", "-99", "-99,0", ""],
    "kids": ["0", "1", "2", "3+"],
    "rating": ["Good", "Average", "average.", "Köln", "NA"],
    "height": ["1,5 m", "2 m", "1,125 m"],
}
HEADER = ";".join(CELLS)
ROWS = [";".join(np.random.default_rng(row).permutation(cells)[0] for cells in CELLS.values()) for row in range(80)]
TRAINING = "\n".join([f"{HEADER};y", *(f"{row};{'ab'[at % 3 == 0]}" for at, row in enumerate(ROWS))]).encode("cp1252")


class Model:
    def __init__(self, data, **options):
        table = read_table(data, options=ReadOptions(**options))
        self.source = uploaded_source(table.frame, table.schema)
        *features, target = table.frame
        columns = Columns(target, features=tuple(features))
        self.problem = prepare(split_rows(dataset_of(self.source, columns), SplitSettings(), 0), Form(degree=1))
        self.theta, self.encoding = exact_optimum(self.problem, Penalty()).theta, encoding_of(self.source, columns)

    def read(self, data, **options):
        frame, schema = self.source.frame, self.source.schema
        data = data.encode("cp1252") if isinstance(data, str) else data
        grid = read_more_rows(data, "new", schema, tuple(frame), ReadOptions(**options))
        return grid, values_of(grid, frame, schema, tuple(self.encoding.levels), frame.columns[-1])[0]

    def values(self, data, **options):
        return self.read(data, **options)[1].to_numpy().tolist()

    def predict(self, data):
        grid, features = self.read(data)
        return beside(grid.as_typed, predict_table(self.problem, self.theta, 0.5, self.encoding, features)[0])


@cache
def model():
    return Model(TRAINING, encoding="cp1252", missing=("-99", "NA"))


def test_thousands_points_are_read_as_in_training():
    answers = Model((FAULTS / "wages_train.csv").read_bytes()).predict((FAULTS / "wages_new.csv").read_bytes())
    assert answers.loc[0, ["lohn", "predicted kredit", "threshold"]].tolist() == ["3.500", "ja", 0.5]
    assert answers["P(ja)"][0] > 0.99


def test_a_known_level_among_numbers_stays_that_level():
    answers = Model((FAULTS / "kids_train.csv").read_bytes()).predict((FAULTS / "kids_new.csv").read_bytes())
    assert (answers["predicted late"][0], answers["P(yes)"][0]) == ("yes", pytest.approx(0.9, abs=0.03))


def test_the_training_file_gets_the_predictions_of_its_own_table():
    fitted = predictions(model().problem, model().theta, 0.5, model().problem.dataset.X)
    assert_allclose(model().predict(TRAINING)["P(b)"], fitted["P(b)"])


rows = st.tuples(*map(st.sampled_from, CELLS.values()))


@settings(max_examples=8, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.lists(rows.map(";".join), min_size=2, max_size=4), st.sampled_from(["", "a;b\n1;2", f"{HEADER}\n1.5;0;x;1"]))
def test_a_row_gets_the_same_prediction_alone_in_a_batch_and_after_a_refused_file(batch, refused):
    together = model().predict("\n".join([HEADER, *batch]))["P(b)"]
    with pytest.raises(InputError):
        model().predict(refused)
    assert_allclose([model().predict(f"{HEADER}\n{row}")["P(b)"].item() for row in batch], together)


def test_a_last_row_rated_average_is_kept_with_every_cell():
    answers = model().predict("rating;kids;income;height;ticket\nGood;0;950;2;007\nAverage;1;1.250;2;A/5 52863")
    assert answers["ticket"].tolist() == ["007", "A/5 52863"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("85000.5;0;Good;2", "“85000.5” on line 2.*another number format"),
        ("950;0;Good;1.125", "“1.125” on line 2.*another number format"),
        ("12%;0;Good;2", "“12%” on line 2.*has a percent sign"),
        ("950;0;Good;150 cm", "“150 cm” on line 2.*is in “m”"),
    ],
)
def test_another_format_is_named_and_not_guessed(row, cause):
    with pytest.raises(InputError, match=cause):
        model().predict(f"{HEADER}\n{row}")


def test_the_user_can_choose_the_second_files_decimal_mark():
    assert model().values(f"{HEADER}\n85000.5;1.0;GOOD;1.125", decimal=".") == [[85000.5, "1", "Good", 1.125]]


def test_a_workbooks_numbers_have_no_format_but_its_texts_do():
    with pd.ExcelWriter(file := io.BytesIO(), engine="openpyxl") as book:
        for sheet, income in [("First", 1.125), ("Second", "1.125")]:
            pd.DataFrame([[income, 2, "Good", 1.5]], columns=list(CELLS)).to_excel(book, sheet_name=sheet, index=False)
    assert model().values(file.getvalue()) == [[1.125, "2", "Good", 1.5]]
    assert model().values(file.getvalue(), sheet="Second") == [[1125, "2", "Good", 1.5]]


def test_one_column_with_decimal_commas_is_not_split():
    single = Model(("dose;y\n" + "".join(f"{row},5;{'ab'[row % 2]}\n" for row in range(20))).encode())
    assert single.values("dose\n1,5\n2,5") == [[1.5], [2.5]]


def test_a_column_of_percentages_takes_no_bare_points():
    rates = Model(("rate,y\n" + "".join(f"{row}%,{'ab'[row % 2]}\n" for row in range(20))).encode())
    assert rates.values("rate\n12%\n0.12") == [[0.12], [0.12]]
    with pytest.raises(InputError, match="no percent sign"):
        rates.values("rate\n12")


def test_a_table_with_no_header_takes_rows_with_none():
    bare = Model(b"red,big,a\nblue,big,b\nred,small,a\nblue,small,b\n" * 5)
    assert bare.values("red,small") == bare.values("red,small,a") == [["red", "small"]]


def test_answers_never_take_the_name_of_a_users_column():
    given = pd.DataFrame({"P(a)": [1], "P(a) (given)": [2]})
    assert beside(given, pd.DataFrame({"P(a)": [3]})).columns.is_unique


def test_a_schema_comes_back_from_its_text():
    assert Schema.from_text(model().source.schema.text) == model().source.schema != Schema()
    for damaged in ["[", '{"decimal":"x"}', '{"units":[1]}', '{"other":1}', '{"encoding":"rot13"}']:
        with pytest.raises(InputError, match="schema"):
            Schema.from_text(damaged)


def test_a_download_keeps_numbers_and_disarms_formulas():
    kept, formulas = ["-1,5", "-1.234,50", "+12%", "-$5", "-"], ["＝1+1", "＋A1", "－A1", "＠SUM(A1)", "-1+1", "-1\n=2"]
    content = spreadsheet_safe_csv(pd.DataFrame({"x": kept + formulas})).decode("utf-8-sig")
    cells = [row[0] for row in csv.reader(io.StringIO(content))][1:]
    assert cells[: len(kept)] == kept
    assert all(cell.startswith("'") for cell in cells[len(kept) :])

import csv
import io
import runpy
import zipfile

import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logit_core.data.source import uploaded_source
from logit_core.data.writing import spreadsheet_safe_csv
from logit_core.settings.table import Settings
from logit_core.studies.final import score_on_test
from logit_ui import lab as lab_module
from logit_ui import state
from logit_ui.export import results
from logit_ui.export.code import code_archive
from logit_ui.lab import Lab
from logit_ui.own_data import Upload
from logit_ui.views.playground import cv_curve
from tests.app import MARKUP_TABLE

EXACT = {"optimizer": "newton", "tol": 1e-9}
MIXED = {
    "dataset": "penguins",
    "features": ("island", "bill_depth_mm", "sex", "year", "body_mass_g"),
    "categorical": ("year",),
}


def lab_of(**values):
    return Lab(state.changed(Settings(), values))


@pytest.fixture
def markup_lab(monkeypatch):
    table = MARKUP_TABLE.assign(**{'"""\nimport os #': np.resize(["'; exit()", "=cmd", "\\"], 80)})
    source = uploaded_source(table)
    monkeypatch.setattr(lab_module, "uploaded", lambda table_id: Upload("t.csv", source))
    return lab_of(dataset="upload", target="</script>", **EXACT)


def assert_code_reproduces(lab, folder, monkeypatch, tolerance=2e-5):
    """Run the script and the notebook; return the script's text."""
    zipfile.ZipFile(io.BytesIO(code_archive(results.recipe_of(lab), results.labeled_rows(lab)))).extractall(folder)
    monkeypatch.chdir(folder)
    notebook, from_notebook = nbformat.read("model.ipynb", 4), {}
    nbformat.validate(notebook)
    for cell in notebook.cells:
        exec(cell.source if cell.cell_type == "code" else "", from_notebook)
    ours = lab.problem.on_validation(lab.theta, lab.settings.view.threshold)
    for theirs in (runpy.run_path("model.py"), from_notebook):
        assert_allclose(theirs["probabilities"][lab.split.validation].T, np.exp(ours.log_probabilities), atol=tolerance)
        assert_array_equal(theirs["predicted"][lab.split.validation], ours.predicted)
    return (folder / "model.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "values",
    [
        {"threshold": 0.2},
        {"penalty": "l1", "alpha": 0.01, "balance": 0.3, "class_weight": "balanced"},
        {"penalty": "none", "degree": 2, "standardize": False},
        {"penalty": "elasticnet", "alpha": 0.02, "fit_intercept": False, "standardize": False},
        {"dataset": "spam"},
        {**MIXED, "degree": 2},
        {**MIXED, "target": "sex", "positive": "female"},
        {**MIXED, "multiclass": "ovr", "class_weight": "balanced"},
        {**MIXED, "multiclass": "ovo", "class_weight": "balanced"},
    ],
    ids=range(9),
)
def test_scikit_learn_alone_reproduces_a_converged_model(values, tmp_path, monkeypatch):
    assert "logit_core" not in assert_code_reproduces(lab_of(**EXACT, **values), tmp_path, monkeypatch)


def test_the_script_states_how_near_the_default_model_is(tmp_path, monkeypatch):
    assert "within 0.002 of it" in assert_code_reproduces(lab_of(), tmp_path, monkeypatch, tolerance=0.0025)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"optimizer": "sgd", "learning_rate": 0.1, "schedule": "sqrt", "start": ((1.0, 2.0),)}, "had not converged"),
        ({**MIXED, "degree": 2, "step": 12, "multiclass": "ovo"}, "paused at step 12"),
        ({"step": 0}, "paused at step 0"),
        ({"dataset": "separable", "penalty": "none"}, "no finite optimum"),
        ({"optimizer": "gd", "learning_rate": 100.0, "alpha": 0.1}, "diverged"),
    ],
    ids=range(5),
)
def test_any_other_run_is_repeated_with_logit_core_and_says_why(values, why, tmp_path, monkeypatch):
    assert why in assert_code_reproduces(lab_of(**values), tmp_path, monkeypatch)


@pytest.mark.parametrize(
    "values",
    [
        {**EXACT, **MIXED, "target": "sex", "class_weight": "balanced", "threshold": 0.3},
        {"optimizer": "sgd", "step": 9},
    ],
    ids=["converged", "paused"],
)
def test_the_final_switch_reproduces_the_test_score(values, tmp_path, monkeypatch, capsys):
    lab = lab_of(**values)
    code = assert_code_reproduces(lab, tmp_path, monkeypatch)
    exec(code.replace("FINAL = False", "FINAL = True"), {})
    scores = score_on_test(lab.split, lab.problem.form, lab.model).scores
    expected = f"Test accuracy: {scores['accuracy']:.1%}\nTest log loss: {abs(scores['neg_log_loss']):.3f}"
    assert expected in capsys.readouterr().out


def test_names_that_look_like_code_stay_names(markup_lab, tmp_path, monkeypatch):
    assert repr('"""\nimport os #') in assert_code_reproduces(markup_lab, tmp_path, monkeypatch)


def test_no_cell_of_an_exported_table_is_a_formula(markup_lab):
    tables = results.coefficient_table(markup_lab), results.prediction_table(markup_lab)
    cells = {
        cell
        for table in tables
        for row in csv.reader(io.StringIO(spreadsheet_safe_csv(table).decode()))
        for cell in row
    }
    assert {"'=1+1", "'+no", "'=cmd"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


def test_the_tables_hold_the_numbers_on_screen():
    lab = lab_of(dataset="penguins", folds=3)
    rows = results.prediction_table(lab)
    held = rows[rows["used for"] == "validation"]
    assert len(rows) == 344 - len(lab.split.test)
    assert (held["predicted species"] == held["species"]).mean() == lab.frames.validation_accuracy[0]
    weights = results.coefficient_table(lab).set_index(["score for", "term"])["in your units"].unstack()
    z = rows[list(lab.dataset.feature_names)].assign(intercept=1.0).dropna() @ weights.T
    assert (z.idxmax(axis=1) == rows.loc[z.index, "predicted species"]).all()
    curve = results.curve_table(cv_curve(lab, "step"))
    assert_allclose(curve.filter(like="fold ").mean(axis=1), curve["mean Log loss"])

import csv
import io
import re
import runpy
import subprocess
import sys
import zipfile
from dataclasses import replace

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
from logit_ui.export.code import code_archive, script
from logit_ui.lab import Lab
from logit_ui.own_data import Upload
from logit_ui.views.playground import cv_curve
from tests.app import MARKUP_TABLE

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
    return lab_of(dataset="upload", target="</script>")


def unzip(lab, folder):
    """Returns the script's text."""
    zipfile.ZipFile(io.BytesIO(code_archive(results.recipe_of(lab), results.labeled_rows(lab)))).extractall(folder)
    return (folder / "model.py").read_text(encoding="utf-8")


def printed_scores(part, accuracy, loss):
    return f"{part} accuracy: {accuracy:.1%}\n{part} log loss: {loss:.3f}\n"


def assert_code_reproduces(lab, folder, monkeypatch):
    """Run the script and the notebook; return the script's text and its variables."""
    code = unzip(lab, folder)
    monkeypatch.chdir(folder)
    notebook, from_notebook = nbformat.read("model.ipynb", 4), {}
    nbformat.validate(notebook)
    for cell in notebook.cells:
        exec(cell.source if cell.cell_type == "code" else "", from_notebook)
    ours, rows = lab.problem.on_validation(lab.theta, lab.settings.view.threshold), lab.split.validation
    for theirs in (from_notebook, runpy.run_path("model.py")):
        assert_allclose(theirs["log_probabilities"][rows].T, ours.log_probabilities, rtol=1e-6, atol=1e-8)
        assert_array_equal(theirs["predicted"][rows], ours.predicted)
    return code, theirs


OPTIMA = [
    {"threshold": 0.2},
    {"penalty": "l1", "alpha": 0.01, "balance": 0.3, "class_weight": "balanced"},
    {"penalty": "none", "degree": 2, "standardize": False},
    {"penalty": "elasticnet", "alpha": 0.02, "fit_intercept": False, "standardize": False},
    {"dataset": "spam"},
    {**MIXED, "degree": 2},
    {**MIXED, "target": "sex", "positive": "female"},
    {**MIXED, "multiclass": "ovr", "class_weight": "balanced"},
    {**MIXED, "multiclass": "ovo", "class_weight": "balanced"},
]
WEAK_PENALTIES = [
    {"degree": 9, "penalty": "l1", "alpha": 1e-4},
    {"degree": 12, "alpha": 1e-6},
    {"degree": 12, "penalty": "elasticnet", "alpha": 1e-8},
    {"dataset": "blobs", "classes": 4, "degree": 6, "penalty": "l1", "alpha": 1e-6},
    {"dataset": "iris", "degree": 2, "alpha": 1e-7},
]


@pytest.mark.parametrize("values", OPTIMA + WEAK_PENALTIES, ids=str)
def test_the_script_gives_an_optimum_and_scikit_learn_agrees(values, tmp_path, monkeypatch):
    _, variables = assert_code_reproduces(lab_of(**values), tmp_path, monkeypatch)
    assert variables["gap"] < 1e-4 * variables["largest"]


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_the_refit_exposes_weights_that_are_not_the_optimum(penalty, tmp_path, monkeypatch):
    lab = lab_of(penalty=penalty)
    vars(lab)["fit"] = replace(lab.fit, path=1.1 * lab.fit.path)
    _, variables = assert_code_reproduces(lab, tmp_path, monkeypatch)
    assert_allclose(variables["refitted"], lab.optimum.theta, atol=1e-3)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"optimizer": "sgd", "learning_rate": 0.1, "schedule": "sqrt", "start": ((1.0, 2.0),)}, "unfinished after"),
        ({**MIXED, "degree": 2, "step": 12, "multiclass": "ovo"}, "unfinished at step 12"),
        ({"dataset": "iris", "step": 0, "multiclass": "ovo"}, "unfinished at step 0"),
        ({"step": 0}, "unfinished at step 0"),
        ({"tol": 0.1}, "the tolerance stopped it"),
        ({"dataset": "separable", "penalty": "none"}, "no optimum"),
        ({"optimizer": "gd", "learning_rate": 100.0, "alpha": 0.1}, "diverged"),
    ],
    ids=range(7),
)
def test_any_other_model_is_scored_but_not_refitted_and_the_script_says_why(values, why, tmp_path, monkeypatch):
    code, variables = assert_code_reproduces(lab_of(**values), tmp_path, monkeypatch)
    assert why in " ".join(variables["__doc__"].split())
    assert "LogisticRegression" not in code


@pytest.mark.parametrize("values", [WEAK_PENALTIES[0], WEAK_PENALTIES[3], {"step": 5}], ids=str)
def test_the_script_prints_the_apps_scores_without_logit_lab(values, tmp_path):
    lab = lab_of(**values)
    assert not re.search(r"logit_(core|ui)", unzip(lab, tmp_path))
    done = subprocess.run([sys.executable, "-I", "model.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    frames = lab.frames
    assert done.stdout.startswith(
        printed_scores("Validation", frames.validation_accuracy[0], frames.validation_loss[0])
    )
    assert "Test" not in done.stdout


def test_a_class_with_no_training_rows_is_scored_but_not_refitted(tmp_path, monkeypatch, capsys):
    lab = lab_of(dataset="blobs", classes=3, rows=20, balance=0.05)
    assert len(set(lab.dataset.y[lab.split.train])) == 2
    assert_code_reproduces(lab, tmp_path, monkeypatch)
    assert "not refitted" in capsys.readouterr().out


def test_the_script_names_its_model():
    introduction = " ".join(script(results.recipe_of(lab_of(threshold=0.3))).split('"""')[1].split())
    assert "Moons, degree 3, L2 with α = 0.001, at the optimum, threshold 0.3" in introduction


@pytest.mark.parametrize(
    "values",
    [
        {**MIXED, "target": "sex", "class_weight": "balanced", "threshold": 0.3},
        WEAK_PENALTIES[0],
        {"optimizer": "sgd", "step": 9},
    ],
    ids=["converged", "weak penalty", "paused"],
)
def test_the_final_switch_reproduces_the_test_score(values, tmp_path, monkeypatch, capsys):
    lab = lab_of(**values)
    monkeypatch.chdir(tmp_path)
    exec(unzip(lab, tmp_path).replace("FINAL = False", "FINAL = True"), {})
    scores = score_on_test(lab.split, lab.problem.form, lab.model).scores
    assert printed_scores("Test", scores["accuracy"], abs(scores["neg_log_loss"])) in capsys.readouterr().out


def test_names_that_look_like_code_stay_names(markup_lab, tmp_path, monkeypatch):
    code, _ = assert_code_reproduces(markup_lab, tmp_path, monkeypatch)
    assert repr('"""\nimport os #') in code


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

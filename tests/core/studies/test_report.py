"""Every score of the Evaluation page, against scikit-learn."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import binomtest
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve
from sklearn.dummy import DummyClassifier
from statsmodels.stats.contingency_tables import mcnemar

from logit_core import metrics
from logit_core.coding import Binary
from logit_core.data.generators import generate
from logit_core.data.source import dataset_of, uploaded_source
from logit_core.data.split import split_rows
from logit_core.settings.data import Columns, SplitSettings
from logit_core.settings.model import EXACT, Form, Penalty
from logit_core.studies.explaining.costs import Costs
from logit_core.studies.explaining.inference import first_rows
from logit_core.studies.explaining.report import calibration, criteria, disagreement, mistakes, report_on, suggestions
from logit_core.studies.final import score_on_test
from logit_core.studies.fitting import Model, exact_optimum
from logit_core.studies.problem import prepare
from logit_core.studies.sweeps import THRESHOLDS
from tests.reference import ByAlpha, pipeline


def fitted(classes=2, degree=2):
    split = split_rows(generate("blobs", 600, 0.7, balance=0.3, classes=classes), SplitSettings(), 0)
    problem, data = prepare(split, Form(degree)), split.dataset
    theirs = pipeline(degree, ByAlpha()).fit(data.X[split.train], data.y[split.train])
    run = exact_optimum(problem, Penalty())
    return (problem, run), data.y[split.validation], theirs.predict_proba(data.X[split.validation])


def scores_by_sklearn(y, p, predicted):
    binary, onehot = p.shape[1] == 2, np.eye(p.shape[1])[y]
    how = {"average": "binary" if binary else "macro", "zero_division": np.nan}
    negatives = reference.multilabel_confusion_matrix(y, predicted)[int(binary) :, 0]
    truth, score = (y, p[:, 1]) if binary else (onehot, p)
    return {
        "Accuracy": reference.accuracy_score(y, predicted),
        "Balanced accuracy": reference.balanced_accuracy_score(y, predicted),
        "Precision": reference.precision_score(y, predicted, **how),
        "Recall": reference.recall_score(y, predicted, **how),
        "Specificity": np.mean(negatives[:, 0] / negatives.sum(axis=1)),
        "F1": reference.f1_score(y, predicted, **how),
        "AUC": reference.roc_auc_score(truth, score),
        "Average precision": reference.average_precision_score(truth, score),
        "Log loss": reference.log_loss(y, p),
        "Brier score": reference.brier_score_loss(y, p),
    }


@pytest.mark.parametrize(("classes", "threshold"), [(2, 0.2), (2, 0.5), (2, 0.8), (4, 0.5)])
def test_scores_and_baseline_equal_sklearns(classes, threshold):
    model, y, p = fitted(classes)
    report, split = report_on(*model, (threshold,)), model[0].split
    predicted = (p[:, 1] >= threshold).astype(int) if classes == 2 else p.argmax(axis=1)
    ours = {name: values[0] for name, values in report.scores.items()}
    assert ours == pytest.approx(scores_by_sklearn(y, p, predicted), abs=1e-6)
    assert_array_equal(report.confusion[0], reference.confusion_matrix(y, predicted))
    each = reference.precision_recall_fscore_support(y, predicted, labels=report.judged, zero_division=np.nan)
    assert_allclose([report.by_class[name][0] for name in ("Precision", "Recall", "F1")], each[:3])
    k = report.judged[-1]
    assert_array_equal(report.histograms[-1, 1], np.histogram(p[y == k, k], 25, (0, 1))[0])
    dummy = DummyClassifier().fit(split.train, split.dataset.y[split.train])
    assert report.baseline == pytest.approx(scores_by_sklearn(y, dummy.predict_proba(y), dummy.predict(y)), nan_ok=True)


@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(0, 1)), min_size=1, max_size=20))
def test_precision_and_recall_survive_ties(rows):
    z, y = np.array([*rows, (0, 1)]).T
    scored = metrics.Scored(Binary(2), z[None].astype(float), y)
    assert metrics.average_precision(scored) == pytest.approx(reference.average_precision_score(y, z))
    precision, recall, _ = reference.precision_recall_curve(y, z)
    ours = np.array(scored.recall_precision)[:, 0]
    assert set(map(tuple, ours.T[~np.isnan(ours[1])])) == set(zip(recall[:-1], precision[:-1], strict=True))


def test_no_threshold_beats_a_suggested_one():
    model, y, p = fitted()
    report = report_on(*model, THRESHOLDS)
    best = suggestions(criteria(report, Costs(report.confusion, 1, 5)))
    predictions = [p[:, 1] >= threshold for threshold in THRESHOLDS]
    merits = {
        "youden": [reference.balanced_accuracy_score(y, predicted) for predicted in predictions],
        "f1": [reference.f1_score(y, predicted) for predicted in predictions],
        "cost": [-(predicted > y).sum() - 5 * (predicted < y).sum() for predicted in predictions],
    }
    assert {name: merits[name][at] for name, at in best.items()} == {name: max(own) for name, own in merits.items()}


def test_calibration_equals_sklearns_with_wilsons_intervals():
    model, y, p = fitted()
    ours = calibration(*model)
    filled = ours.rows[0] > 0
    assert_allclose(
        [ours.observed[0, filled], ours.predicted[0, filled]], calibration_curve(y, p[:, 1], n_bins=10), 1e-5
    )
    rows = int(ours.rows[0, 1])
    interval = binomtest(round(ours.observed[0, 1] * rows), rows).proportion_ci(method="wilson")
    assert (ours.low[0, 1], ours.high[0, 1]) == pytest.approx(tuple(interval))


def test_mistakes_are_ranked_and_compared():
    model, y, p = fitted()
    first, second = mistakes(*model, 0.5), mistakes(*model, 0.15)
    right, other = p.argmax(axis=1) == y, (p[:, 1] >= 0.15) == y
    assert_allclose(first.probabilities, np.sort(p[np.arange(len(y)), y][~right]), 1e-5)
    assert_array_equal(first.table(model[0])[["x₁", "x₂"]], model[0].dataset.X[first.rows])
    table = reference.confusion_matrix(right, other)
    assert disagreement(first, second) == pytest.approx((table[1, 0], table[0, 1], mcnemar(table).pvalue))


def test_row_numbers_count_the_rows_that_have_no_target():
    frame = pd.DataFrame({"number": np.arange(1.0, 61), "label": ["a", None, "b"] * 20})
    data = dataset_of(uploaded_source(frame), Columns("label", features=("number",)))
    problem = prepare(split_rows(data, SplitSettings(), 0), Form(1))
    run = exact_optimum(problem, Penalty())
    table, terms = mistakes(problem, run, 0.5).table(problem), first_rows(problem)
    assert len(table)
    assert_array_equal(table["row"], table["number"])
    assert_array_equal(terms.index, terms["number"])


def test_the_final_score_refits_on_all_but_the_test_rows():
    split = fitted(3)[0][0].split
    X, y = split.dataset.X, split.dataset.y
    theirs = pipeline(2, ByAlpha()).fit(X[split.development], y[split.development])
    model = Model(Penalty(), EXACT, "last", 0.5)
    final = score_on_test(split, Form(2), model)
    assert_array_equal(final.confusion, reference.confusion_matrix(y[split.test], theirs.predict(X[split.test])))
    expected = reference.log_loss(y[split.test], theirs.predict_proba(X[split.test]))
    assert final.scores["neg_log_loss"] == pytest.approx(expected, 1e-6)
    assert score_on_test(split, Form(2), replace(model, step=0)).scores["neg_log_loss"] == pytest.approx(np.log(3))

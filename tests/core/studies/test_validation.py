import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import KFold, ShuffleSplit, validation_curve

from logit_core import InputError, LogitClassifier, cv_path
from logit_core.data.generators import generate
from logit_core.data.split import make_folds, split_rows
from logit_core.settings.data import SplitSettings
from logit_core.settings.model import Form, Penalty
from logit_core.studies.curves import Curve, Judging, alpha_curve, degree_curve, folded_rows
from tests.reference import ByAlpha, pipeline

MOONS = generate("moons", 123, 0.35)
BLOBS = generate("blobs", 101, 0.7, classes=3)
ALPHAS = [0.01, 0.1, 0.003, 0.01, 0.05, 0.2]


def sklearns(model, name, data, values, cv, scoring):
    return validation_curve(model, data.X, data.y, param_name=name, param_range=values, cv=cv, scoring=scoring)[1]


@pytest.mark.parametrize(
    ("data", "penalty", "cv", "scoring"),
    [
        (MOONS, "l2", 5, "neg_log_loss"),
        (MOONS, "l1", 3, "neg_log_loss"),
        (MOONS, "l2", KFold(4, shuffle=True, random_state=1), "roc_auc"),
        (MOONS, "l2", ShuffleSplit(3, random_state=1), "f1"),
        (BLOBS, "l2", 4, "neg_log_loss"),
        (BLOBS, "l2", 4, "balanced_accuracy"),
        (BLOBS, "elasticnet", 3, "accuracy"),
    ],
)
def test_cv_path_equals_validation_curve(data, penalty, cv, scoring):
    theirs = pipeline(3, ByAlpha(l1_ratio={"l2": 0, "l1": 1, "elasticnet": 0.5}[penalty]))
    ours = cv_path(LogitClassifier(degree=3, penalty=penalty), data.X, data.y, ALPHAS, cv, scoring)
    assert_allclose(ours, sklearns(theirs, "byalpha__alpha", data, ALPHAS, cv, scoring), atol=5e-6)


@pytest.mark.parametrize(
    "options",
    [
        {"optimizer": "sgd", "max_steps": 40},
        {"standardize": False},
        {"multiclass": "ovo"},
        {"class_weight": "balanced"},
        {"penalty": "none"},
        {"max_steps": 2},
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_cv_path_equals_refitting_the_model(options):
    model = LogitClassifier(degree=2, **options)
    expected = sklearns(model, "alpha", BLOBS, ALPHAS, 4, "neg_log_loss")
    assert_allclose(cv_path(model, BLOBS.X, BLOBS.y, ALPHAS, cv=4), expected, atol=1e-5)


def test_a_rare_class_is_named_before_fitting():
    with pytest.raises(InputError, match="“c” has 1 row,"):
        cv_path(LogitClassifier(), np.c_[1:15], list("aaaaaaabbbbbbc"), [0.1], cv=5)


@pytest.mark.parametrize(("alphas", "scoring"), [([], "f1"), ([-1], "f1"), ([np.nan], "f1"), ([1], "r2")])
def test_bad_arguments_are_refused(alphas, scoring):
    with pytest.raises(InputError):
        cv_path(LogitClassifier(), MOONS.X, MOONS.y, alphas, scoring=scoring)


def test_live_curves_equal_scikit_learns_on_training_and_validation_rows():
    split = split_rows(MOONS, SplitSettings(), 3)
    rows = type("Rows", (), {"X": MOONS.X[split.development], "y": MOONS.y[split.development]})
    folds, judging = make_folds(rows.y, 4, 3), Judging(4, "neg_log_loss")
    by_alpha = alpha_curve(split, Form(3), 0, judging)
    theirs = sklearns(pipeline(3, ByAlpha()), "byalpha__alpha", rows, by_alpha.values[12::6], folds, "neg_log_loss")
    assert_allclose(by_alpha.scores[12::6], -theirs, atol=1e-3)
    by_degree = degree_curve(split, Form(), Penalty(), judging, (1, 2, 5))
    theirs = sklearns(pipeline(3, ByAlpha()), "polynomialfeatures__degree", rows, [1, 2, 5], folds, "neg_log_loss")
    assert_allclose(by_degree.scores, -theirs, atol=1e-3)


def test_ties_go_to_the_simpler_model():
    scores = np.array([[0.8, 0.8], [0.9, 0.9], [0.9, 0.9]])
    assert Curve("degree", (1, 2, 3), scores, "accuracy", ()).best == 1
    assert Curve("alpha", (0.1, 1, 10), scores, "accuracy", ()).best == 2


def test_a_large_data_set_is_sampled_and_says_so():
    rows, notes = folded_rows(split_rows(generate("moons", 1000, balance=0.02), SplitSettings(), 0), 10, most_rows=100)
    assert np.bincount(rows.y).tolist() == [84, 16]
    assert "sample of 100 of the 800 rows" in notes[0]

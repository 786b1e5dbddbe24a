"""What users of scikit-learn expect of a classifier, beyond its own checks."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures

from logit_core import InputError, LogitClassifier, cv_path
from logit_core.data.generators import generate

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

MOONS = generate("moons", 90, 0.4, balance=0.4)
BLOBS = generate("blobs", 90, 1.2, classes=3)
COUNTS = np.random.default_rng(0).integers(0, 4, 90)
YEARS = np.c_[1990.0:2020], np.array(list(map(int, "000000010011111111101001000000")))
RARE_EVENT = pd.read_csv(Path(__file__).parents[2] / "faults" / "rare_event.csv")

MODELS = st.builds(
    LogitClassifier,
    degree=st.integers(1, 3),
    standardize=st.booleans(),
    fit_intercept=st.booleans(),
    penalty=st.sampled_from(["l2", "elasticnet"]),
    alpha=st.just(0.02),
    class_weight=st.sampled_from([None, "balanced", {0: 3.0}]),
    multiclass=st.sampled_from(["softmax", "ovr", "ovo"]),
)


@settings(max_examples=40)
@given(MODELS, st.sampled_from([MOONS, BLOBS]), st.integers(0, 999))
def test_whole_weights_equal_repeated_rows_and_zero_weights_dropped_ones(model, data, seed):
    counts = np.random.default_rng(seed).integers(0, 4, len(data.y))
    X = np.where(counts[:, None] == 0, 1e200, data.X)
    weighted = clone(model).fit(X, data.y, sample_weight=counts)
    repeated = clone(model).fit(X.repeat(counts, axis=0), data.y.repeat(counts))
    assert_allclose(weighted.predict_proba(data.X), repeated.predict_proba(data.X), atol=1e-5)


def test_weights_give_scikit_learns_fit_and_are_left_as_they_were():
    weights = np.linspace(0.1, 5, 90)
    ours = LogitClassifier(standardize=False, alpha=1 / weights.sum()).fit(BLOBS.X, BLOBS.y, weights)
    theirs = LogisticRegression(solver="newton-cg", tol=1e-10).fit(BLOBS.X, BLOBS.y, weights)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-6)
    assert_array_equal(weights, np.linspace(0.1, 5, 90))


def test_a_class_with_no_weight_is_dropped():
    assert LogitClassifier().fit(BLOBS.X, BLOBS.y, BLOBS.y != 1).classes_.tolist() == [0, 2]


@pytest.mark.parametrize("weights", [-COUNTS, COUNTS[1:], COUNTS * np.nan, COUNTS * 0, COUNTS[:, None]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError, match=r"sample.weight"):
        LogitClassifier().fit(MOONS.X, MOONS.y, weights)


@pytest.mark.parametrize("scoring", ["neg_log_loss", "accuracy", "balanced_accuracy", "roc_auc", "f1"])
def test_weights_in_cv_path_equal_repeated_rows(scoring):
    folds = list(StratifiedKFold(3).split(BLOBS.X, BLOBS.y))
    repeated = [(fit.repeat(COUNTS[fit]), held.repeat(COUNTS[held])) for fit, held in folds]
    model, rest = LogitClassifier(degree=2), (BLOBS.X, BLOBS.y, [0.01, 0.1])
    weighted = cv_path(model, *rest, 3, scoring, sample_weight=COUNTS)
    assert_allclose(weighted, cv_path(model, *rest, repeated, scoring), atol=1e-6)


def test_a_fold_with_no_weight_to_score_is_refused():
    with pytest.raises(InputError, match="held-out"):
        cv_path(LogitClassifier(), MOONS.X, MOONS.y, [1], [(np.r_[1:90], np.r_[:1])], sample_weight=np.arange(90))


def test_sparse_input_equals_dense():
    levels = MOONS.X.round().astype(int).astype(str)
    on_sparse, on_dense = (
        make_pipeline(OneHotEncoder(sparse_output=is_sparse), LogitClassifier()).fit(levels, MOONS.y)
        for is_sparse in (True, False)
    )
    assert_allclose(on_sparse.predict_proba(levels), on_dense.predict_proba(levels))
    scores = [cv_path(LogitClassifier(), X, MOONS.y, [0.1], 3) for X in (sparse.coo_array(MOONS.X), MOONS.X)]
    assert_allclose(*scores)


def test_sparse_input_that_is_too_large_to_hold_dense_is_refused():
    with pytest.raises(InputError, match=r"100,000 rows × 100,000 columns would take 80\.0 GB"):
        LogitClassifier().fit(sparse.eye_array(100_000), np.arange(100_000) % 2)


@settings(max_examples=25)
@given(MODELS, st.sampled_from([MOONS, BLOBS]))
def test_a_warm_start_at_the_optimum_takes_no_more_than_a_step(model, data):
    cold = clone(model).fit(data.X, data.y)
    warm = pickle.loads(pickle.dumps(cold)).set_params(warm_start=True).fit(data.X, data.y)
    assert warm.n_iter_ <= 1 < cold.n_iter_
    assert_allclose(warm.path_[0], cold.path_[-1], atol=1e-9)


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_warm_start_carries_the_model_to_other_rows_and_a_higher_degree(is_edited):
    model = LogitClassifier(degree=2, warm_start=True).fit(MOONS.X, MOONS.y)
    if is_edited:
        model.coef_[0, 1] = 7
    before = np.r_[model.intercept_, model.coef_[0], np.zeros(4)]
    model.set_params(degree=3).fit(MOONS.X[:60] * 2 + 1, MOONS.y[:60])
    assert_allclose(model.path_[0, 0], before, atol=1e-9)


def test_a_warm_start_needs_the_same_columns_and_classes():
    model = LogitClassifier(warm_start=True).fit(MOONS.X, MOONS.y)
    with pytest.raises(InputError, match="warm_start"):
        model.fit(BLOBS.X, BLOBS.y)
    with pytest.raises(ValueError, match="expecting 2 features"):
        model.fit(MOONS.X[:, :1], MOONS.y)


def test_warm_steps_add_up_to_one_fit():
    in_steps = LogitClassifier(optimizer="gd", max_steps=2, warm_start=True)
    with pytest.warns(ConvergenceWarning):
        at_once = LogitClassifier(optimizer="gd", max_steps=4).fit(BLOBS.X, BLOBS.y)
    with pytest.warns(ConvergenceWarning):
        in_steps.fit(BLOBS.X, BLOBS.y).fit(BLOBS.X, BLOBS.y)
    assert_allclose(in_steps.coef_, at_once.coef_)


def test_the_automatic_learning_rate_is_refused_for_very_many_columns():
    with pytest.raises(InputError, match="learning_rate"):
        LogitClassifier(optimizer="gd", learning_rate="auto").fit(sparse.eye_array(4, 50_000), [0, 1, 0, 1])


def test_no_penalty_can_be_written_as_none():
    ours = LogitClassifier(penalty=None, alpha=5).fit(MOONS.X, MOONS.y)
    assert_allclose(ours.coef_, LogisticRegression(C=np.inf, tol=1e-10).fit(MOONS.X, MOONS.y).coef_, rtol=1e-5)


def test_the_automatic_learning_rate_converges_where_the_default_does_not():
    model = LogitClassifier(optimizer="gd", alpha=0.01, learning_rate="auto").fit(MOONS.X, MOONS.y)
    assert_allclose(model.coef_, LogitClassifier(alpha=0.01).fit(MOONS.X, MOONS.y).coef_, atol=0.01)
    assert np.isfinite(cv_path(model, MOONS.X, MOONS.y, [0.01, 0.1], 3)).all()
    with pytest.warns(ConvergenceWarning):
        model.set_params(learning_rate=0.1).fit(MOONS.X, MOONS.y)


@pytest.mark.parametrize(
    ("options", "y", "cause"),
    [
        ({"max_steps": 1}, MOONS.y, "stopped before"),
        ({"max_steps": 0}, MOONS.y, "stopped before"),
        ({"optimizer": "gd", "max_steps": 3}, MOONS.y, "stopped before"),
        ({"optimizer": "gd", "learning_rate": 1e5}, MOONS.y, "diverged"),
        ({"penalty": None}, MOONS.X[:, 0] > 0.5, "separated"),
    ],
)
def test_a_failed_fit_warns_once(options, y, cause):
    with pytest.warns(ConvergenceWarning, match=cause) as in_fit:
        LogitClassifier(**options).fit(MOONS.X, y)
    with pytest.warns(ConvergenceWarning, match=f"6 of 6 fits, at alpha 0.01 to 0.1, .*{cause}") as in_path:
        cv_path(LogitClassifier(**options), MOONS.X, y, [0.01, 0.1], 3)
    assert [warning.filename for warning in (*in_fit, *in_path)] == [__file__] * 2


@pytest.mark.parametrize("alphas", [[0.1], [0.01, 0.1]])
def test_cv_path_warns_where_newtons_method_misses_its_tolerance(alphas):
    with pytest.warns(ConvergenceWarning, match="stopped before"):
        cv_path(LogitClassifier(tol=0), MOONS.X, MOONS.y, alphas, 2)


@pytest.mark.parametrize("data", [MOONS, BLOBS], ids=["binary", "softmax"])
def test_predictions_follow_edited_weights(data):
    model = LogitClassifier(degree=2).fit(data.X, data.y)
    model.coef_[0, 2] += 0.5
    model.intercept_ = model.intercept_ - 1
    z = PolynomialFeatures(2, include_bias=False).fit_transform(data.X) @ model.coef_.T + model.intercept_
    assert_allclose(model.decision_function(data.X), z.squeeze(), atol=1e-9)
    model.coef_ = model.coef_[:, :1]
    with pytest.raises(InputError, match="shape"):
        model.predict(data.X)


def test_large_offsets_cost_no_precision_before_or_after_an_edit():
    X, y = YEARS
    model = LogitClassifier(degree=8).fit(X, y)
    near_zero = LogitClassifier(degree=8).fit(X - 2005, y).decision_function(X - 2005)
    assert_allclose(model.decision_function(X), near_zero, atol=1e-8)
    with_constant = np.c_[np.full(30, 0.1), X]
    own_intercept = LogitClassifier(degree=8, fit_intercept=False).fit(with_constant, y)
    assert_allclose(own_intercept.decision_function(with_constant), near_zero, atol=1e-6)
    model.coef_[:], model.intercept_[:] = 0, 0
    assert_array_equal(model.decision_function(X), 0)


@pytest.mark.parametrize("constant", [1, -2.5])
def test_a_constant_column_serves_as_the_intercept(constant):
    X, y = np.c_[np.full(100, constant), RARE_EVENT["age"]], RARE_EVENT["ill"]
    model = LogitClassifier(penalty="none", fit_intercept=False).fit(X, y)
    assert_allclose(model.coef_[0] * [constant, 1], [-8.27, 0.11], atol=5e-3)
    assert model.intercept_ == 0
    assert model.predict_proba(X)[:, 1].mean() == pytest.approx(0.08)
    assert_allclose(model.decision_function(X + 1), (X + 1) @ model.coef_[0])
    fold = np.r_[:100], np.r_[:100]
    assert cv_path(model, X, y, [0], [fold])[0, 0] == pytest.approx(-log_loss(y, model.predict_proba(X)))

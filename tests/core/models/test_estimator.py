import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import parametrize_with_checks

from logit_core import InputError, LogitClassifier
from logit_core.data.bundled import BUNDLED
from logit_core.data.generators import generate
from tests.reference import ByAlpha, pipeline

# These tests read `status_`. test_scikit_learn.py has those of the warning.
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

MOONS = generate("moons", 150, 0.35, balance=0.3)
BLOBS = generate("blobs", 150, 0.6, classes=4, balance=0.3)
STEP = np.arange(1.0, 9)[:, None], np.array([0, 0, 1, 0, 1, 0, 1, 1])


@parametrize_with_checks([LogitClassifier()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("data", [MOONS, BLOBS], ids=["binary", "softmax"])
@pytest.mark.parametrize(("penalty", "share"), [("none", 0), ("l2", 0), ("l1", 1), ("elasticnet", 0.5)])
@pytest.mark.parametrize(
    "options",
    [{}, {"standardize": False}, {"fit_intercept": False}, {"class_weight": "balanced"}, {"class_weight": {0: 3.0}}],
    ids=str,
)
def test_probabilities_equal_scikit_learns(data, penalty, share, options):
    ours = LogitClassifier(degree=2, penalty=penalty, alpha=0.02, **options).fit(data.X, data.y)
    rest = {name: value for name, value in options.items() if name != "standardize"}
    theirs = pipeline(2, ByAlpha(0.02 * (penalty != "none"), share, **rest), options.get("standardize", True))
    assert ours.status_ == "converged"
    assert_allclose(ours.predict_proba(data.X), theirs.fit(data.X, data.y).predict_proba(data.X), atol=2e-6)


def test_one_vs_rest_equals_scikit_learns():
    ours = LogitClassifier(degree=2, multiclass="ovr").fit(BLOBS.X, BLOBS.y)
    theirs = pipeline(2, OneVsRestClassifier(ByAlpha())).fit(BLOBS.X, BLOBS.y)
    assert_allclose(ours.predict_proba(BLOBS.X), theirs.predict_proba(BLOBS.X), atol=1e-6)


def test_one_vs_one_equals_scikit_learns_away_from_ties():
    ours = LogitClassifier(degree=2, multiclass="ovo").fit(BLOBS.X, BLOBS.y)
    theirs = pipeline(2, OneVsOneClassifier(ByAlpha())).fit(BLOBS.X, BLOBS.y)
    votes = np.sort(np.floor(ours.decision_function(BLOBS.X)), axis=1)
    clear = votes[:, -1] > votes[:, -2]
    assert clear.mean() > 0.9
    assert_array_equal(ours.predict(BLOBS.X)[clear], theirs.predict(BLOBS.X)[clear])


@pytest.mark.parametrize(("penalty", "share"), [("l2", 0), ("l1", 1)])
def test_wide_models_meet_the_optimality_conditions(penalty, share):
    X, y = (part[:400] for part in load_digits(return_X_y=True))
    model = LogitClassifier(penalty=penalty, alpha=0.01).fit(X, y)
    spread = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    w = model.coef_ * spread
    slope = (model.predict_proba(X) - np.eye(10)[y]).T @ ((X - X.mean(axis=0)) / spread) / len(y)
    assert model.status_ == "converged"
    assert np.abs(slope + 0.01 * (np.sign(w) if share else w))[w != 0].max() < 2e-6
    assert np.abs(slope[w == 0]).max() <= 0.01 * share + 2e-6
    assert ((w == 0).mean() > 0.5) == bool(share)


@given(st.integers(1, 4), st.booleans(), st.booleans(), st.sampled_from([2, 3]))
def test_coefficients_are_in_the_users_units(degree, standardize, intercept, classes):
    data = generate("blobs", 80, 0.8, classes=classes)
    X = np.column_stack([data.X * [3, 0.2] + [5, -1], data.X.prod(axis=1)])
    model = LogitClassifier(degree=degree, standardize=standardize, fit_intercept=intercept).fit(X, data.y)
    z = PolynomialFeatures(degree, include_bias=False).fit_transform(X) @ model.coef_.T + model.intercept_
    assert_allclose(z.squeeze(), model.decision_function(X), atol=1e-6)


@given(st.floats(1e-6, 1e6), st.floats(-1e3, 1e3), st.integers(0, 99))
def test_units_row_order_and_class_names_change_nothing(scale, shift, seed):
    order = np.random.default_rng(seed).permutation(len(BLOBS.y))
    names = np.array(["d", "c", "b", "a"])
    moved = (BLOBS.X + shift) * [scale, 1]
    before = LogitClassifier(degree=3).fit(BLOBS.X, BLOBS.y).predict_proba(BLOBS.X)
    after = LogitClassifier(degree=3).fit(moved[order], names[BLOBS.y][order]).predict_proba(moved)
    assert_allclose(after[:, ::-1], before, atol=1e-6)


def test_elastic_nets_ends_are_l2_and_l1():
    for share, penalty in [(0, "l2"), (1, "l1")]:
        mixed = LogitClassifier(degree=4, penalty="elasticnet", l1_ratio=share).fit(MOONS.X, MOONS.y)
        assert_array_equal(mixed.coef_, LogitClassifier(degree=4, penalty=penalty).fit(MOONS.X, MOONS.y).coef_)


def test_all_weights_are_zero_from_alpha_max_up():
    terms = pipeline(3, "passthrough").fit_transform(MOONS.X)
    alpha_max = np.abs(terms.T @ (MOONS.y - MOONS.y.mean())).max() / len(terms)
    for factor, any_weight in [(0.999, True), (1.0001, False), (50, False)]:
        model = LogitClassifier(degree=3, penalty="l1", alpha=factor * alpha_max).fit(MOONS.X, MOONS.y)
        assert model.coef_.any() == any_weight


def test_unpenalized_softmax_is_centered_over_classes():
    model = LogitClassifier(penalty="none", optimizer="adam", max_steps=30).fit(BLOBS.X, BLOBS.y)
    assert_allclose(np.c_[model.intercept_, model.coef_].sum(axis=0), 0, atol=1e-12)


def test_linear_data_check_values():
    data = generate("linear", 200, 1.0, seed=42)
    model = LogitClassifier(penalty="none").fit(data.X, data.y)
    assert_allclose(data.X[0], [-0.752759, 2.704286], atol=1e-6)
    assert data.y.sum() == 94
    assert_allclose(np.r_[model.intercept_, model.coef_[0]], [-0.02928, -2.29789, 2.22940], atol=1e-5)


def test_spam_check_values():
    table = BUNDLED["spam"].load()
    X, X_test, y, y_test = train_test_split(table.drop(columns="type"), table["type"], test_size=0.2, random_state=42)
    model = LogitClassifier(alpha=1 / len(y)).fit(X, y)
    assert pd.crosstab(y_test, model.predict(X_test)).to_numpy().tolist() == [[506, 25], [49, 341]]
    assert roc_auc_score(y_test, model.decision_function(X_test)) == pytest.approx(0.9714, abs=5e-5)


@pytest.mark.parametrize("optimizer", ["newton", "gd", "adam"])
@pytest.mark.parametrize(("x", "y"), [(range(1, 7), [0, 0, 0, 1, 1, 1]), ([0, 0, 0, 0, 1, 1], [0, 1, 0, 1, 1, 1])])
def test_separation_is_named_and_finite(x, y, optimizer):
    model = LogitClassifier(penalty="none", optimizer=optimizer).fit(np.c_[list(x)], y)
    assert model.status_ == "separated"
    assert np.isfinite(model.coef_).all()


def test_a_penalty_cures_separation():
    model = LogitClassifier(alpha=1 / 6, standardize=False).fit(np.c_[1:7], [0, 0, 0, 1, 1, 1])
    assert model.status_ == "converged"
    assert_allclose([model.coef_[0, 0], model.intercept_[0]], [1.12061, -3.92213], atol=1e-5)


@pytest.mark.parametrize(
    "options", [{}, {"standardize": False}, {"standardize": False, "penalty": "l2", "alpha": 1e-12}]
)
def test_large_raw_values(options):
    X, y = np.c_[1990:2020], list(map(int, "000000010011111111101001000000"))
    model = LogitClassifier(**{"degree": 2, "penalty": "none", **options}).fit(X, y)
    assert model.status_ == "converged"
    assert log_loss(y, model.predict_proba(X)) == pytest.approx(0.3110803, abs=1e-6)


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "momentum", "adam"])
@pytest.mark.parametrize("rate", [1000, 1e90])
def test_too_large_a_learning_rate(optimizer, rate):
    model = LogitClassifier(degree=10, standardize=False, optimizer=optimizer, learning_rate=rate).fit(MOONS.X, MOONS.y)
    assert model.status_ == "diverged"
    assert all(np.isfinite(part).all() for part in (model.path_, model.loss_curve_, model.predict_proba(MOONS.X)))


def test_a_constant_column_gets_no_weight_and_a_tiny_one_is_scaled():
    steps, y = np.arange(1.0, 31), np.arange(30) % 7 < np.arange(30) / 5
    model = LogitClassifier().fit(np.c_[np.full(30, 0.1), 1e-12 * steps], y)
    assert model.coef_[0, 0] == 0
    assert model.coef_[0, 1] * 1e-12 == pytest.approx(LogitClassifier().fit(steps[:, None], y).coef_[0, 0])


def test_collinear_columns_give_the_probabilities_of_one():
    model = LogitClassifier(penalty="none").fit(STEP[0] * [1, 2], STEP[1])
    assert model.status_ == "converged"
    assert_allclose([model.intercept_[0], model.coef_[0] @ [1, 2]], [-2.67338, 0.59408], atol=1e-5)


@pytest.mark.parametrize(
    ("labels", "dtype"),
    [
        ((False, True), bool),
        ((False, True), "boolean"),
        ((0, 1), "Int64"),
        ((0.0, 1.0), float),
        ((-1, 1), int),
        (("no", "yes"), "str"),
    ],
)
def test_label_types(labels, dtype):
    model = LogitClassifier().fit(STEP[0], pd.Series([labels[k] for k in STEP[1]], dtype=dtype))
    assert_array_equal(model.coef_, LogitClassifier().fit(*STEP).coef_)
    assert repr(model.predict([[0], [9]]).tolist()) == repr(list(labels))


def test_a_continuous_target_is_refused():
    with pytest.raises(InputError, match="continuous"):
        LogitClassifier().fit(STEP[0], np.linspace(0.13, 0.77, 8))


@pytest.mark.parametrize(
    "bad",
    [
        {"degree": 13},
        {"degree": 1.5},
        {"alpha": -1},
        {"alpha": np.nan},
        {"penalty": "l3"},
        {"optimizer": None},
        {"batch_size": 0},
        {"class_weight": {"x": 2}},
    ],
    ids=str,
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        LogitClassifier(**bad).fit(*STEP)


def test_too_many_terms_are_refused_before_they_are_built():
    with pytest.raises(InputError, match="Lower the degree"):
        LogitClassifier(degree=12).fit(np.eye(57), np.arange(57) % 2)

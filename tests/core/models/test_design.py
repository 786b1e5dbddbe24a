import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from logit_core.data.generators import generate
from logit_core.models.design import Design
from logit_core.models.fit import fit_design
from logit_core.settings.model import EXACT, Form, Penalty

FORMS = st.builds(
    Form,
    degree=st.integers(1, 3),
    standardize=st.booleans(),
    fit_intercept=st.booleans(),
    class_weight=st.sampled_from(["none", "balanced"]),
    multiclass=st.sampled_from(["softmax", "ovr", "ovo"]),
)


@given(FORMS, st.integers(2, 4), st.integers(0, 999))
def test_integer_weights_equal_repeated_rows(form, classes, seed):
    random = np.random.default_rng(seed)
    X, y, times = random.normal(size=(30, 3)), random.integers(classes, size=30), random.integers(4, size=30)
    X[random.random(30) < 0.2, 0] = np.nan
    X[times > 0, 2] = 0.1  # constant on the rows that count
    weighted = Design.of(X, y, classes, form, weights=times.astype(float))
    repeated = Design.of(X.repeat(times, axis=0), y.repeat(times), classes, form)
    assert_allclose(weighted.expansion.transform(X), repeated.expansion.transform(X), atol=1e-9)
    ours, theirs = weighted.objective(Penalty()), repeated.objective(Penalty())
    theta = random.normal(size=(1, *ours.shape))
    assert_allclose(ours.value(theta), theirs.value(theta))
    assert_allclose(ours.gradient(theta), theirs.gradient(theta), atol=1e-9)
    assert_allclose(ours.units, theirs.units)


def test_a_weighted_fit_equals_scikit_learns_with_sample_weight():
    data, weights = generate("blobs", 200, balance=0.2, classes=3), np.random.default_rng(0).exponential(0.01, 200)
    design = Design.of(data.X, data.y, 3, Form(1, class_weight="balanced"), weights=weights)
    fit = fit_design(design, Penalty(alpha=0.05), EXACT)
    scaled = StandardScaler().fit(data.X, sample_weight=weights).transform(data.X)
    theirs = LogisticRegression(C=1 / (0.05 * weights.sum()), class_weight="balanced", tol=1e-10)
    theirs.fit(scaled, data.y, sample_weight=weights)
    assert_allclose(fit.coding.log_probabilities(fit.scores(data.X)).T, theirs.predict_log_proba(scaled), atol=1e-5)

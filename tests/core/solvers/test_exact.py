from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.model_selection import StratifiedKFold

from logit_core import LogitClassifier
from logit_core.data.generators import GENERATORS, generate
from logit_core.models.design import Design
from logit_core.objective import stack
from logit_core.settings.model import Form
from logit_core.solvers import path
from logit_core.solvers.exact import optimum
from logit_core.solvers.path import alpha_path

problems = st.tuples(st.sampled_from(list(GENERATORS)), st.integers(1, 7), st.integers(2, 3), st.integers(0, 99))
grids = st.one_of(
    st.integers(1, 90).map(lambda count: np.logspace(-6, 1, count)),
    st.lists(st.floats(-6, 1), min_size=1, max_size=25).map(lambda logs: 10.0 ** np.array(logs)),
    st.just(np.linspace(1e-4, 0.1, 40)),
)


def objective_of(name, degree, classes, seed, **form):
    data = generate(name, 70, 0.3, classes=classes, seed=seed)
    return Design.of(data.X, data.y, data.classes, Form(degree, **form)).unpenalized


@given(problems, grids, st.sampled_from([0, 0.5, 1]), st.sampled_from(["softmax", "ovr", "ovo"]))
def test_a_warm_path_is_optimal_and_equals_cold_fits(problem, alphas, share, strategy):
    unpenalized = objective_of(*problem, multiclass=strategy)
    objective = unpenalized.penalized(alphas, share)
    warm = alpha_path(unpenalized, alphas, share)[:, 0]
    cold, converged = optimum(objective)
    assert converged.all()
    assert objective.residual(warm, objective.gradient(warm)).max() < 3e-8
    assert_allclose(objective.value(warm), objective.value(cold), atol=1e-7)


@given(problems, st.sampled_from([0, 1]), st.sampled_from([3, 100]))
def test_newton_converges_from_far_away(problem, share, distance):
    objective = objective_of(*problem).penalized(1e-3, share)
    start = np.random.default_rng(problem[-1]).normal(0, distance, (1, *objective.shape))
    theta, converged = optimum(objective, start, max_steps=500)
    assert converged.all()
    assert_allclose(objective.value(theta), objective.value(optimum(objective)[0]), atol=1e-8)


@settings(max_examples=150)
@given(st.integers(6, 25), st.integers(1, 3), st.integers(2, 3), st.integers(0, 10**6))
def test_separation_agrees_with_a_linear_program(rows, inputs, classes, seed):
    random = np.random.default_rng(seed)
    X, y = random.integers(0, 3, (rows, inputs)).astype(float), random.permutation(np.arange(rows) % classes)
    # Is there a direction that lowers no row's lead over any other class, and raises some?
    terms, picks = np.c_[np.ones(rows), X], np.eye(classes)
    leads = np.array(
        [np.kron(picks[own] - picks[k], row) for row, own in zip(terms, y, strict=True) for k in range(classes)]
    )
    best = linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1))
    expected = "separated" if best.fun < -1e-7 else "converged"
    assert LogitClassifier(penalty="none").fit(X, y).status_ == expected


@pytest.mark.parametrize("degree", [8, 12])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
@pytest.mark.parametrize("standardize", [True, False])
def test_high_degrees_with_a_tiny_alpha_converge(degree, penalty, standardize):
    data = generate("spirals", 200)
    model = LogitClassifier(degree=degree, penalty=penalty, alpha=1e-6, standardize=standardize).fit(data.X, data.y)
    assert model.status_ == "converged"
    assert np.diff(model.loss_curve_).max() <= 1e-12


@given(problems, grids, st.sampled_from([0.5, 1]), st.sampled_from(["softmax", "ovo"]), st.sampled_from([0.9, 5]))
def test_leaving_terms_out_changes_no_optimum(problem, alphas, share, strategy, likely):
    """At 5, no new term is ever thought likely, so the check must catch each one."""
    name, degree, classes, seed = problem
    folds = stack([objective_of(name, degree, classes, seed + fold, multiclass=strategy) for fold in range(3)])
    with patch.multiple(path, MANY_CELLS=0, LIKELY=likely):
        optima = alpha_path(folds, alphas, share)
    for alpha, theta in zip(alphas, optima, strict=True):
        objective = folds.penalized(alpha, share)
        assert objective.residual(theta, objective.gradient(theta)).max() < 3e-8


@pytest.mark.parametrize(("name", "classes", "degree"), [("moons", 2, 10), ("blobs", 6, 4)])
def test_an_l1_path_to_nearly_no_penalty_is_optimal_in_every_fold(name, classes, degree):
    """Here forecasts leap far astray, and single precision gives Hessians that point uphill."""
    data, alphas = generate(name, 300, 0.3, classes=classes, seed=0), np.geomspace(10, 1e-6, 30)
    splits = StratifiedKFold(10, shuffle=True, random_state=0).split(data.X, data.y)
    folds = stack([Design.of(data.X[fit], data.y[fit], classes, Form(degree)).unpenalized for fit, _ in splits])
    for alpha, theta in zip(alphas, alpha_path(folds, alphas, 1, np.full(30, 1e-6)), strict=True):
        objective = folds.penalized(alpha, 1)
        assert objective.residual(theta, objective.gradient(theta)).max() < 2e-6


@pytest.mark.parametrize("share", [0, 1])
@pytest.mark.parametrize("strategy", ["softmax", "ovr", "ovo"])
def test_a_class_without_rows_keeps_a_modest_intercept_along_a_path(strategy, share):
    """A huge one would swallow the other classes' intercepts when they are centered."""
    data = generate("blobs", 12, 0.3, classes=3, seed=1)
    objective = Design.of(data.X, data.y, 4, Form(2, multiclass=strategy)).unpenalized
    assert np.abs(alpha_path(objective, np.geomspace(10, 1e-6, 120), share)).max() < 500

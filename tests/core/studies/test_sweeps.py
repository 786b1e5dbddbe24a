from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logit_core import LogitClassifier
from logit_core.data.dataset import Dataset
from logit_core.data.generators import generate
from logit_core.data.source import bundled_source, dataset_of
from logit_core.data.split import split_rows
from logit_core.settings.data import Columns, SplitSettings
from logit_core.settings.model import Form, Penalty, Training
from logit_core.studies.curves import Judging, alpha_curve
from logit_core.studies.fitting import exact_optimum, run_training
from logit_core.studies.problem import prepare, redundant_features
from logit_core.studies.surface import loss_surface, start_at
from logit_core.studies.sweeps import step_marks
from logit_core.studies.window import grid_places, polynomials, scores_at, window_on


def problem_on(data, **form):
    return prepare(split_rows(data, SplitSettings(), 0), Form(**form))


@given(st.integers(1, 4), st.booleans(), st.sampled_from([("", ""), ("body_mass_g", ""), ("", "bill_length_mm")]))
def test_the_polynomial_for_the_browser_is_the_models_score(degree, standardize, names):
    problem = problem_on(dataset_of(bundled_source("penguins"), Columns()), degree=degree, standardize=standardize)
    window, expansion = window_on(problem.split, *names), problem.design.expansion
    assert all(asked in ("", given) for asked, given in zip(names, window.names, strict=True))
    theta = np.random.default_rng(degree).normal(size=(2, *problem.design.unpenalized.shape))
    field, places = polynomials(window, expansion, theta), grid_places(window.spans, 5)
    u, v = (places - field.center[:, None]) * field.gain[:, None]
    drawn = [[np.polynomial.polynomial.polyval2d(u, v, matrix) for matrix in frame] for frame in field.coefficients]
    assert_allclose(drawn, scores_at(window, expansion, theta, places), rtol=1e-9, atol=1e-9)


def test_the_scores_over_the_window_are_the_estimators():
    problem = problem_on(generate("moons"))
    window, train = window_on(problem.split), problem.split.train
    places = grid_places(window.spans, 7)
    z = scores_at(window, problem.design.expansion, exact_optimum(problem, Penalty()).theta, places)
    model = LogitClassifier(degree=3).fit(problem.dataset.X[train], problem.dataset.y[train])
    assert_allclose(z[0], model.decision_function(places.T), atol=1e-8)


@pytest.mark.parametrize("weights", [None, (1, 4)])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_surface_is_the_objective_on_a_plane_through_the_optimum(weights, classes):
    problem, penalty = problem_on(generate("blobs", noise=0.7, classes=classes), degree=2), Penalty("elasticnet", 0.02)
    optimum, objective = exact_optimum(problem, penalty), problem.design.objective(penalty)
    surface = loss_surface(problem, penalty, optimum, weights)
    places = grid_places(surface.spans, len(surface.values))
    assert_allclose(surface.values.ravel(), objective.values_at(surface.plane.point(places)))
    lowest = objective.values_at(surface.plane.point(surface.optimum)[None])[0]
    assert lowest == pytest.approx(objective.values_at(optimum.path[-1:])[0])
    assert surface.values.min() >= lowest

    start = start_at(surface.plane, *places[:, 3])
    assert_allclose(
        surface.plane.project(run_training(problem, penalty, Training(start=start)).path[0]), places[:, 3], atol=5e-3
    )


def test_changing_test_rows_changes_nothing():
    split = split_rows(generate("moons", 100), SplitSettings(), 0)
    X, y = split.dataset.X.copy(), split.dataset.y.copy()
    X[split.test], y[split.test] = 1e6, 1
    results = []
    for own in (split, replace(split, dataset=replace(split.dataset, X=X, y=y))):
        curve = alpha_curve(own, Form(), 0, Judging(3, "neg_log_loss"))
        run = run_training(prepare(own, Form()), Penalty(), Training())
        results.append([curve.scores, run.path, window_on(own).spans])
    for before, after in zip(*results, strict=True):
        assert_array_equal(before, after)


@given(st.integers(0, 5000), st.integers(10, 300))
def test_step_marks_rise_from_the_first_step_to_the_last(last, most):
    marks = step_marks(last, most)
    assert (marks[0], marks[-1]) == (0, last)
    assert len(marks) <= most + 1
    assert (np.diff(marks) > 0).all()


def test_constant_and_collinear_columns_are_named():
    x = np.arange(30.0)
    X = np.c_[x, np.full(30, 0.1), 2 * x, x % 4]
    data = Dataset("k", X, (x % 3 == 0).astype(int), ("a", "flat", "twice a", "free"), ("0", "1"), (False,) * 4)
    constant, collinear = redundant_features(problem_on(data, degree=1))
    assert constant.endswith("“flat”.")
    assert collinear.startswith("“a” and “twice a” are collinear")

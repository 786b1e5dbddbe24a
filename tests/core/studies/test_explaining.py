"""The studies behind the Model and Optimizers pages."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import brier_score_loss, log_loss, zero_one_loss
from sklearn.preprocessing import PolynomialFeatures, scale

from logit_core.data.generators import generate
from logit_core.data.split import split_rows
from logit_core.losses import SQUARED_LOSS
from logit_core.settings.data import SplitSettings
from logit_core.settings.model import EXACT, Form, Penalty, Training
from logit_core.settings.structured import Racer
from logit_core.settings.table import SETTINGS, parse_settings
from logit_core.studies.explaining.contrasts import valley
from logit_core.studies.explaining.focus import affordable
from logit_core.studies.explaining.hand import by_hand
from logit_core.studies.explaining.inference import coefficients, first_rows
from logit_core.studies.explaining.likelihood import row_losses
from logit_core.studies.explaining.microscope import examine
from logit_core.studies.explaining.probe import EXAMPLE_THETA, probe, three_points, worked_rows
from logit_core.studies.explaining.race import race
from logit_core.studies.fitting import Model, exact_optimum, fit_model, run_training
from logit_core.studies.problem import prepare
from logit_core.studies.window import window_on

NONE = Penalty("none")


def split_of(data):
    return split_rows(data, SplitSettings(), 0)


def training_rows(split):
    return split.dataset.X[split.train], split.dataset.y[split.train]


LINEAR = generate("linear", noise=2)
SPLIT = split_of(replace(LINEAR, X=LINEAR.X * [30, 0.1] + [200, 1]))
X, Y = training_rows(SPLIT)
HAND = by_hand(SPLIT, window_on(SPLIT), 1)


def weights_of(split, form, penalty=NONE, training=EXACT):
    problem = prepare(split, form)
    return coefficients(problem, penalty, fit_model(problem, Model(penalty, training, "last", 0.5)))


@pytest.mark.parametrize("form", [Form(1), Form(2), Form(1, standardize=False)])
def test_the_coefficient_table_equals_statsmodels(form):
    terms = PolynomialFeatures(form.degree).fit_transform(X)
    theirs, table = sm.Logit(Y, terms).fit(disp=0), weights_of(SPLIT, form).table(0)
    ours = table[["in your units", "std. error", "95% from", "95% to", "p-value", "odds ratio"]]
    expected = np.column_stack([theirs.params, theirs.bse, theirs.conf_int(), theirs.pvalues, np.exp(theirs.params)])
    expected[0, -1] = np.nan  # the intercept has no odds ratio
    assert_allclose(ours, expected, rtol=1e-4)
    assert_allclose(first_rows(prepare(SPLIT, form)), terms[np.argsort(SPLIT.train)[:5], 1:])


@pytest.mark.parametrize("standardize", [True, False])
def test_standardized_weights_are_those_of_scaled_features(standardize):
    theirs, ours = sm.Logit(Y, sm.add_constant(scale(X))).fit(disp=0), weights_of(SPLIT, Form(1, standardize))
    assert_allclose([ours.standardized[0], ours.standardized_errors[0]], [theirs.params, theirs.bse], rtol=1e-5)


def test_standard_errors_with_three_classes_equal_statsmodels():
    split = split_of(generate("blobs", noise=0.8, classes=3))
    X, y = training_rows(split)
    covariance = sm.MNLogit(y, sm.add_constant(X)).fit(disp=0).cov_params()
    centering = np.kron((np.eye(3) - 1 / 3)[:, 1:], np.eye(3))  # theirs are differences from class 0
    expected = np.sqrt(np.diag(centering @ covariance @ centering.T))
    assert_allclose(weights_of(split, Form(1)).errors.ravel(), expected, rtol=1e-5)
    pair = sm.Logit(y[y < 2], sm.add_constant(X[y < 2])).fit(disp=0)
    assert_allclose(weights_of(split, Form(1, multiclass="ovo")).errors[0], pair.bse, rtol=1e-5)


@pytest.mark.parametrize(
    ("split", "form", "penalty", "training", "reason"),
    [
        (SPLIT, Form(1), Penalty(), EXACT, "penalty"),
        (SPLIT, Form(1), NONE, Training("gd", max_steps=2), "not converged"),
        (SPLIT, Form(1), NONE, Training("gd", tol=0.1), "not converged"),
        (SPLIT, Form(1, class_weight="balanced"), NONE, EXACT, "class weights"),
        (split_of(generate("separable")), Form(1), NONE, EXACT, "separable"),
        (split_of(replace(LINEAR, X=LINEAR.X[:, :1] * [1, 2])), Form(1), NONE, EXACT, "collinear"),
    ],
)
def test_invalid_standard_errors_are_withheld(split, form, penalty, training, reason):
    weights = weights_of(split, form, penalty, training)
    assert reason in weights.obstacle
    assert "std. error" not in weights.table(0)


def test_the_best_line_is_the_maximum_likelihood():
    theirs = sm.Logit(Y, sm.add_constant(X)).fit(disp=0)
    assert_allclose([*HAND.best, HAND.best_loss], [*theirs.params, -theirs.llf / len(Y)], rtol=1e-6)


@given(st.floats(0, 6.28), st.floats(-0.7, 0.7))
def test_a_dragged_line_passes_through_its_handles_and_keeps_its_sides(angle, offset):
    spans, start = np.array(HAND.window.spans), HAND.line(())
    turn = 0.3 * np.array([np.cos(angle), np.sin(angle)])
    handles = spans.mean(axis=1) + np.ptp(spans, axis=1) / 2 * (offset + np.array([-turn, turn]))
    line = HAND.through(handles, start)
    assert_allclose(line[0] + handles @ line[1:], 0, atol=0.02)
    assert HAND.steepness(line) == pytest.approx(HAND.steepness(start), 0.01)
    assert_allclose((HAND.through(HAND.handles(line), line) - line)[1:] * np.ptp(spans, axis=1), 0, atol=0.02)


def test_the_three_point_example():
    problem, window = three_points()
    worked, gradients = worked_rows(problem, EXAMPLE_THETA)
    assert_allclose(worked[:, :2].T, [(-5.047282, -0.599424, 1.097065), (0.0063857, 0.3544755, 0.7497098)], atol=1e-6)
    assert_allclose([worked[:, 2].sum(), *gradients.sum(axis=0)], (2.428656, 0.110571, 3.751299, 2.519531), atol=1e-6)
    found = probe(problem, window, EXAMPLE_THETA, problem.dataset.X[1], "", 0.5)
    assert (found.distance, found.loss) == pytest.approx((-0.599424 / 5**0.5, -np.log(0.3544755)), abs=1e-6)


def test_the_nearest_place_on_a_curved_boundary():
    split = split_of(generate("circles"))
    circle = np.array([[-1.0, 0, 0, 1, 0, 1]])
    found = probe(prepare(split, Form(2, standardize=False)), window_on(split), circle, np.array([0.3, 0.4]), "1", 0.5)
    assert_allclose([*found.foot, found.distance], [0.6, 0.8, -0.5], atol=1e-3)


def test_row_losses_equal_sklearns():
    problem = prepare(SPLIT, Form(1))
    run, theirs = exact_optimum(problem, NONE), sm.Logit(Y, sm.add_constant(X)).fit(disp=0)
    ours, p = row_losses(problem, (run,), 0.5), theirs.predict()
    expected = log_loss(Y, p), brier_score_loss(Y, p), zero_one_loss(Y, p >= 0.5)
    assert_allclose([mean[0] for mean in ours.means.values()], expected, rtol=1e-6)
    assert ours.log10_likelihood[0] == pytest.approx(theirs.llf / np.log(10))


@given(st.floats(-20, 20), st.sampled_from([0.0, 1.0]))
def test_the_slope_of_squared_error(z, y):
    rise = SQUARED_LOSS.value(z + 1e-5, y) - SQUARED_LOSS.value(z - 1e-5, y)
    assert SQUARED_LOSS.slope(z, y) == pytest.approx(rise / 2e-5, abs=1e-8)


def test_each_lane_of_a_race_is_the_run_it_would_be_alone():
    problem, shared = prepare(SPLIT, Form(2)), Training(max_steps=60, start=((1.0, -1.0),))
    racers = Racer("sgd", 0.5, 16, "sqrt"), Racer("newton", 1.0), Racer("adam", 0.1, 16), Racer("gd", 1.0)
    lanes = race(problem, Penalty(), shared, racers, exact_optimum(problem, Penalty()))
    for racer, lane in zip(racers, lanes, strict=True):
        assert_allclose(lane.run.path, run_training(problem, Penalty(), replace(shared, **racer._asdict())).path)
    assert [lane.steps_per_pass for lane in lanes] == [12, 1, 12, 1]
    assert lanes[0].reached(np.array([0.5, 2, 99]), "passes").tolist() == [6, 24, 60]


def test_the_microscope_finds_the_rows_that_made_each_step():
    problem, training = prepare(SPLIT, Form(1, standardize=False)), Training("sgd", 1e-5, 16, max_steps=40)
    steps = examine(problem, NONE, training, run_training(problem, NONE, training), (1, 2, 12, 37))
    assert steps.batch_sizes.tolist() == [16, 16, 4, 16]
    for at, batch in enumerate(steps.batches):
        model = sm.Logit(SPLIT.dataset.y[batch], np.c_[np.ones(len(batch)), SPLIT.dataset.X[batch]], check_rank=False)
        own, full = -model.score(steps.before[at, 0]) / len(batch), steps.full_gradients[at, 0]
        assert_allclose([steps.batch_gradients[at, 0], (steps.before - steps.after)[at, 0] / 1e-5], [own, own], 1e-6)
        assert np.cos(np.radians(steps.angles[at])) == pytest.approx(
            own @ full / np.linalg.norm(own) / np.linalg.norm(full)
        )


@pytest.mark.parametrize("standardize", [True, False])
def test_the_condition_number_is_that_of_statsmodels_hessian(standardize):
    model = sm.Logit(Y, sm.add_constant(scale(X) if standardize else X))
    expected = np.linalg.cond(model.hessian(model.fit(disp=0).params))
    assert valley(prepare(SPLIT, Form(1, standardize)), NONE, 1e-4).condition == pytest.approx(expected, 1e-4)


def test_a_sample_of_rows_is_still_a_mean():
    few = affordable(prepare(split_of(generate("moons", 10_000)), Form(1)))
    assert len(few.split.train) == few.design.unpenalized.rows == 5_000
    assert few.design.unpenalized.value(np.zeros((1, 1, 3))) == pytest.approx(np.log(2))


@pytest.mark.parametrize("name", ["hand_line", "point", "warmup_start", "race_runs", "pinned"])
def test_structured_settings_survive_being_text(name):
    kind = SETTINGS[name].kind
    assert [kind.parse(kind.text(value)) for value in kind.samples] == list(kind.samples)


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("hand_line", ["1", "1,2,3,4", "1,nan", "1,2_3,4"]),
        ("warmup_start", ["9,0"]),
        ("race_runs", ["", "gd:1", "gd:0:all:constant", "x:1:all:constant", ",".join(["gd:1:all:constant"] * 7)]),
        ("pinned", ["degree", "degree:99", "dataset:spam", "degree:1:2"]),
    ],
)
def test_malformed_structured_settings_are_refused(name, texts):
    assert not [text for text in texts if parse_settings({name: text})[0]]

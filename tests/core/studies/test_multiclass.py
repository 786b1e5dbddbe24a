from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import confusion_matrix, f1_score, log_loss

from logit_core.coding import STRATEGIES, OneVsOne, OneVsRest
from logit_core.data.generators import generate
from logit_core.data.split import split_rows
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.data import SplitSettings
from logit_core.settings.model import Form, Penalty, Training
from logit_core.studies.fitting import exact_optimum, run_training
from logit_core.studies.many import multiclass
from logit_core.studies.many.areas import coverage
from logit_core.studies.problem import prepare
from logit_core.studies.window import grid_places, scores_at, window_on
from tests.reference import ByAlpha, pipeline

SPLIT = split_rows(generate("blobs", 150, noise=0.6, classes=4), SplitSettings(), 0)
X, Y, WINDOW = SPLIT.dataset.X, SPLIT.dataset.y, window_on(SPLIT)


@cache
def fitted(strategy, degree=2):
    problem = prepare(SPLIT, Form(degree, multiclass=strategy))
    run = exact_optimum(problem, Penalty())
    return problem, run


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("penalty", ["none", "l2", "l1", "elasticnet"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_nears_its_optimum_under_every_penalty_and_optimizer(strategy, penalty, optimizer):
    split = split_rows(generate("blobs", 150, noise=1.2, classes=3), SplitSettings(), 0)
    problem, price = prepare(split, Form(1, multiclass=strategy)), Penalty(penalty, 0.03)
    run = run_training(problem, price, Training(optimizer, 0.3, schedule="sqrt", max_steps=400))
    best = exact_optimum(problem, price)
    start, end, least = problem.design.objective(price).values_at(np.array([run.path[0], run.theta, best.theta]))
    assert -1e-9 < end - least < 0.05 * (start - least)


def test_softmax_scores_and_a_worked_point_equal_scikit_learns():
    problem, run = fitted("softmax")
    theirs = pipeline(2, ByAlpha()).fit(X[SPLIT.train], Y[SPLIT.train])
    held, y, ours = X[SPLIT.validation], Y[SPLIT.validation], multiclass.outcome_of(problem, run)
    assert (ours.confusion == confusion_matrix(y, theirs.predict(held))).all()
    assert ours.macro_f1 == pytest.approx(f1_score(y, theirs.predict(held), average="macro"))
    assert ours.loss == pytest.approx(log_loss(y, theirs.predict_proba(held)), rel=1e-5)
    worked = multiclass.work_through(problem, WINDOW, run.theta, held[0], "2")
    assert worked.probabilities == pytest.approx(theirs.predict_proba(held[:1])[0], abs=1e-6)
    assert worked.loss == pytest.approx(-np.log(worked.probabilities[2]))


def test_the_drawn_one_vs_one_regions_are_the_predictions_even_in_ties():
    problem, run = fitted("ovo", 3)
    layers = multiclass.confidence_field(problem, WINDOW, run).values[0]
    z = scores_at(WINDOW, problem.design.expansion, run.theta, grid_places(WINDOW.spans, layers.shape[-1]))
    assert (multiclass.disputes(problem.coding, z)["tied vote"] > 0).any()
    assert (layers.argmax(axis=0).ravel() == problem.coding.predict(z)).all()


def test_each_pairs_model_sees_only_its_two_classes():
    problem, run = fitted("ovo")
    found, counts = multiclass.inside(problem, WINDOW, run), np.bincount(Y[SPLIT.train])
    assert found.model_rows.tolist() == [counts[a] + counts[b] for a in range(4) for b in range(a + 1, 4)]
    assert found.rows.sum() == len(SPLIT.validation)
    assert set(found.votes.sum(axis=1)) == {6}


@given(arrays(float, (4, 5), elements=st.floats(-900, 900).filter(bool)))
def test_disputes_count_the_models_that_claim_a_place(z):
    margins, claims = multiclass.disputes(OneVsRest(4), z), (z > 0).sum(axis=0)
    assert ((margins["no model claims"] > 0) == (claims == 0)).all()
    assert ((margins["several claim"] > 0) == (claims > 1)).all()


def test_a_circle_of_votes_is_a_tie_that_summed_probability_breaks():
    z = np.array([[-0.2, -0.2], [0.3, -0.3], [-3.0, -3.0]])
    assert (multiclass.disputes(OneVsOne(3), z)["tied vote"] > 0).tolist() == [True, False]
    assert OneVsOne(3).predict(z).tolist() == [1, 0]


def test_coverage_measures_an_area():
    x, y = grid_places(((-2, 2), (-2, 2)), 81)
    assert coverage(1 - x**2 - y**2, 81).sum() * 0.05**2 == pytest.approx(np.pi, rel=0.01)

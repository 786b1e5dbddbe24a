"""Curves, schemes and searches, against scikit-learn on the same folds."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn import model_selection

from logit_core import InputError, LogitClassifier
from logit_core.data.generators import generate
from logit_core.data.split import split_rows
from logit_core.metrics import METRICS
from logit_core.progress import watched
from logit_core.settings.choosing import Space as SpaceKind
from logit_core.settings.data import SplitSettings
from logit_core.settings.model import Form, Penalty, Training
from logit_core.studies.candidates import Candidate, Fault
from logit_core.studies.choosing.learning import learning_curves
from logit_core.studies.choosing.penalties import fit_candidates, fit_with_noise, two_weights
from logit_core.studies.choosing.quality import spoil
from logit_core.studies.choosing.refits import refit
from logit_core.studies.choosing.schemes import fit_folds, reshuffled_choices
from logit_core.studies.choosing.searching import space as space_module
from logit_core.studies.choosing.searching.race import run_searches
from logit_core.studies.choosing.searching.space import Scorer, Space, space_of, whole_landscape
from logit_core.studies.choosing.searching.strategies import SEARCHES, Ledger, expected_improvement
from logit_core.studies.curves import Curve, folded_rows, validation_curve
from logit_core.studies.validation import Judging
from logit_core.studies.window import window_on
from tests.reference import ByAlpha, pipeline

SPLIT = split_rows(generate("moons", 123, 0.35), SplitSettings(), 3)
ROWS = folded_rows(SPLIT, 4)[0]
MODEL, JUDGING = Candidate(3, Penalty()), Judging(4, "neg_log_loss")
SMALL = Space(MODEL, ("degree", "alpha"), ((1, 2, 3, 4), (1e-3, 0.01, 0.1)))


def sklearns(model, name, values, scoring="neg_log_loss"):
    found = model_selection.validation_curve(
        model, ROWS.X, ROWS.y, param_name=name, param_range=values, cv=ROWS.folds, scoring=scoring
    )
    return METRICS[scoring].sign * np.array(found)


@pytest.mark.parametrize("scoring", METRICS)
def test_a_degree_curve_equals_scikit_learns(scoring):
    curve = validation_curve(SPLIT, Form(), MODEL, "degree", (1, 2, 6), Judging(4, scoring))
    theirs = sklearns(pipeline(1, ByAlpha()), "polynomialfeatures__degree", curve.values, scoring)
    assert_allclose([curve.training, curve.scores], theirs, atol=1e-3)
    assert_allclose(curve.error, curve.scores.std(axis=1, ddof=1) / 2)


def test_an_l1_curve_equals_scikit_learns():
    curve = validation_curve(SPLIT, Form(), MODEL.but(penalty="l1"), "alpha", (0.01, 0.03, 0.2), JUDGING)
    theirs = sklearns(pipeline(3, ByAlpha(l1_ratio=1)), "byalpha__alpha", curve.values)
    assert_allclose([curve.training, curve.scores], theirs, atol=1e-4)


@pytest.mark.parametrize(
    ("setting", "values"), [("learning_rate", (0.01, 1.0)), ("batch_size", (4, 32, 500)), ("max_steps", (1, 7, 40))]
)
def test_an_optimizers_curve_equals_refitting_the_estimator(setting, values):
    options = {"optimizer": "sgd", "learning_rate": 0.3, "batch_size": 8, "max_steps": 30, "tol": 1e-4}
    curve = validation_curve(SPLIT, Form(), replace(MODEL, training=Training(**options)), setting, values, JUDGING)
    assert_allclose([curve.training, curve.scores], sklearns(LogitClassifier(degree=3, **options), setting, values))


def test_the_one_standard_error_choice_is_the_simplest_that_is_close():
    scores = np.array([[0.6, 0.6], [0.86, 0.86], [0.85, 0.95], [0.87, 0.87], [0.84, 0.84]])  # the best is 0.9 ± 0.05
    assert Curve("degree", (1, 2, 3, 4, 5), scores, "accuracy", ()).within_one_error == 1
    assert Curve("alpha", (1, 2, 3, 4, 5), 1 - scores, "neg_log_loss", ()).within_one_error == 3


def test_a_fold_that_separates_cannot_win():
    split = split_rows(generate("circles", 100, 0.05), SplitSettings(), 0)
    curve = validation_curve(split, Form(), Candidate(1, Penalty("none")), "degree", (1, 2), Judging(4, "accuracy"))
    assert curve.fault.tolist() == [Fault.NONE, Fault.SEPARATED]
    assert curve.mean[1] > curve.mean[0]
    assert curve.best == 0


def test_a_trial_that_diverges_cannot_win():
    base = Candidate(3, Penalty(alpha=0.1), Training("gd", max_steps=30))
    # At this threshold the run that hardly moves predicts no positives, so the diverged one scores higher.
    space = Space(base, ("learning_rate",), ((1e-9, 100.0),))
    race = run_searches(SPLIT, Form(), space, Judging(4, "f1", 0.99), 20, 0)
    assert race.landscape.faults.tolist() == [Fault.NONE, Fault.DIVERGED]
    assert race.landscape.mean[1] > race.landscape.mean[0]
    assert {race.leader(20, name).point for name in SEARCHES} == {(0,)}
    assert "diverged" in set(race.table()["fault"])


@pytest.mark.parametrize("scoring", ["neg_log_loss", "accuracy"])
def test_the_heatmap_and_grid_search_agree_with_grid_search_cv(scoring):
    # Listed simplest first, since GridSearchCV gives a tie to the first.
    grid = [{"polynomialfeatures__degree": [d], "byalpha__alpha": SMALL.values[1][::-1]} for d in SMALL.values[0]]
    theirs = model_selection.GridSearchCV(pipeline(1, ByAlpha()), grid, cv=ROWS.folds, scoring=scoring).fit(
        ROWS.X, ROWS.y
    )
    landscape = whole_landscape(SPLIT, Form(), SMALL, Judging(4, scoring))
    assert_allclose(landscape.merit.reshape(4, 3)[:, ::-1].ravel(), theirs.cv_results_["mean_test_score"], atol=1e-3)
    best = {name.split("__")[1]: value for name, value in theirs.best_params_.items()}
    race = run_searches(SPLIT, Form(), SMALL, Judging(4, scoring), 48, 0)
    assert SMALL.settings(race.leader(48, "grid").point) == SMALL.settings(landscape.points[landscape.best]) == best


def test_a_tie_between_points_goes_to_the_lower_degree_then_the_larger_alpha():
    assert SMALL.best_of([(2, 2), (1, 0), (1, 1), (0, 0)], np.array([0.9, 0.9, 0.9, 0.8])) == 2


@settings(max_examples=10)
@given(st.integers(4, 90), st.integers(0, 99))
def test_a_search_makes_just_the_fits_that_it_pays_for_within_its_budget(budget, seed):
    space = space_of(SPLIT.dataset, Form(), MODEL, ("degree", "alpha", "penalty"), 3)
    real, fits = space_module.fold_scores, []

    def counting(rows, form, candidates, *more, **options):
        fits.append(len(rows.folds) * len(candidates))
        return real(rows, form, candidates, *more, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(space_module, "fold_scores", counting)
        for search in SEARCHES.values():
            fits.clear()
            search.run(ledger := Ledger(Scorer(ROWS, Form(), space, JUDGING), budget, seed, [(0, 0, 0)]))
            assert budget / 2 < sum(fits) == ledger.trials[-1].spent <= budget
            assert ledger.trials[-1].folds == 4


def test_searches_keep_to_their_seed():
    space = space_of(SPLIT.dataset, Form(), MODEL, ("degree", "alpha"), 4)
    first, again, other = (run_searches(SPLIT, Form(), space, JUDGING, 40, seed).trials for seed in (1, 1, 2))
    assert first == again
    assert [name for name in SEARCHES if first[name] == other[name]] == ["grid"]


def test_the_adaptive_searches_use_what_they_learn():
    space = space_of(SPLIT.dataset, Form(), MODEL, ("degree", "alpha"), 6)
    race = run_searches(SPLIT, Form(), space, JUDGING, 100, 0)
    late = {name: np.median([trial.score for trial in trials[-8:]]) for name, trials in race.trials.items()}
    assert max(late["hill"], late["halving"], late["bayes"]) < late["random"]
    assert [belief.next for belief in race.beliefs[:-1]] == [trial.point for trial in race.trials["bayes"][4:]]


def test_expected_improvement_is_the_integral():
    expected = norm(0.3, 0.5).expect(lambda value: value - 0.6, lb=0.6)
    assert expected_improvement(np.array(0.3), np.array(0.5), 0.6) == pytest.approx(expected)


def test_searches_that_cannot_run_are_refused_in_words():
    with pytest.raises(InputError, match="cannot pay for one trial"):
        run_searches(SPLIT, Form(), SMALL, JUDGING, 3, 0)
    split = split_rows(generate("moons", 1000), SplitSettings(), 0)
    space = space_of(
        split.dataset, Form(), replace(MODEL, training=Training(max_steps=5000)), SpaceKind.samples[-1], 10
    )
    with pytest.raises(InputError, match="too large"):
        run_searches(split, Form(), space, JUDGING, 1000, 0)


def test_a_search_stops_when_its_watcher_raises():
    def stop_halfway(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with watched(stop_halfway), pytest.raises(KeyboardInterrupt):
        run_searches(SPLIT, Form(), SMALL, JUDGING, 20, 0)


@pytest.mark.parametrize("text", ["", "degree,", "noise", "degree alpha"])
def test_a_search_space_is_read_strictly(text):
    with pytest.raises(ValueError, match=f"^{text}$"):
        SpaceKind().parse(text)


def test_the_hold_out_split_is_the_apps_and_the_folds_are_scikit_learns():
    folds = fit_folds(SPLIT, window_on(SPLIT), Form(), MODEL, JUDGING)
    assert_array_equal(SPLIT.development[folds.held_out[0]], SPLIT.validation)
    assert (folds.held_out[1:].sum(axis=0) == 1).all()
    theirs = model_selection.cross_val_score(
        pipeline(3, ByAlpha()), ROWS.X, ROWS.y, cv=folds.rows.folds, scoring="neg_log_loss"
    )
    assert_allclose(folds.scores, -theirs, atol=1e-3)


STUDIES = {
    "curve": lambda s: validation_curve(s, Form(), MODEL, "degree", (1, 3), JUDGING).scores,
    "heatmap": lambda s: whole_landscape(s, Form(), SMALL, JUDGING).scores,
    "searches": lambda s: run_searches(s, Form(), SMALL, JUDGING, 24, 0).table()["Log loss"],
    "folds": lambda s: fit_folds(s, window_on(s), Form(), MODEL, JUDGING).scores,
    "reshuffles": lambda s: reshuffled_choices(s, Form(), MODEL, "degree", (1, 2, 3), JUDGING).counts,
    "path": lambda s: fit_candidates(s, window_on(s), Form(), [MODEL]).frames.validation_loss,
    "noise": lambda s: fit_with_noise(s, Form(), [MODEL], 3)[0].weights,
    "geometry": lambda s: two_weights(s, 1, (1, 2), (0.1,)).surface,
    "refits": lambda s: refit(s, None, window_on(s), Form(), [MODEL]).brier,
    "learning": lambda s: learning_curves(s, None, Form(), MODEL, (1,), JUDGING).held_out,
    "quality": lambda s: [o.belief for o in spoil(s, None, window_on(s), Form(), MODEL).thinned],
}


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_no_study_reads_a_test_row(study):
    def spoiled(rows):
        X, y = SPLIT.dataset.X.copy(), SPLIT.dataset.y.copy()
        X[rows], y[rows] = 5 - 3 * X[rows], 1 - y[rows]
        return replace(SPLIT, dataset=replace(SPLIT.dataset, X=X, y=y))

    before = study(SPLIT)
    assert_array_equal(study(spoiled(SPLIT.test)), before)
    assert not np.array_equal(study(spoiled(SPLIT.train[:25])), before)

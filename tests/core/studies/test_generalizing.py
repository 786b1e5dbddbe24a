import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import brier_score_loss, recall_score
from sklearn.model_selection import learning_curve

from logit_core.data.generators import generate
from logit_core.data.sampling import stratified_order
from logit_core.data.split import split_rows
from logit_core.settings.data import DataSettings, SplitSettings
from logit_core.settings.model import Form, Penalty
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.learning import learning_curves
from logit_core.studies.choosing.quality import KEPT_SHARES, REPEATS, WRONG_LABELS, spoil
from logit_core.studies.choosing.refits import GRID, REFITS, refit, true_field
from logit_core.studies.choosing.resampling import resample
from logit_core.studies.curves import folded_rows
from logit_core.studies.validation import Judging
from logit_core.studies.window import grid_places, window_on
from tests.reference import ByAlpha, pipeline

MODEL = Candidate(2, Penalty(alpha=0.01))


def prepared(**values):
    recipe = DataSettings(**values)
    data = generate(recipe.dataset, recipe.rows, recipe.noise, classes=recipe.classes)
    split = split_rows(data, SplitSettings(), recipe.seed)
    return recipe, split, window_on(split)


def their_refits(rows, **options):
    return [pipeline(2, ByAlpha(0.01, **options)).fit(rows.X[fit], rows.y[fit]) for fit, _ in rows.folds]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("fresh", [True, False], ids=["fresh draws", "bootstrap"])
def test_the_parts_add_up_to_the_brier_score_of_scikit_learns_refits(classes, fresh):
    recipe, split, window = prepared(dataset="blobs", rows=100, noise=0.6, classes=classes)
    recipe = recipe if fresh else None
    ours, rows = refit(split, recipe, window, Form(), [MODEL]), resample(split, recipe, REFITS, 1000).rows
    models, held = their_refits(rows), rows.folds[0][1]
    p = np.array([model.predict_proba(rows.X[held]) for model in models])
    if fresh:  # every label of every row, weighted by its true chance
        chances, labels = split.dataset.truth(rows.X[held]).ravel(), np.arange(classes).repeat(len(held))
        scores = [brier_score_loss(labels, np.tile(own, (classes, 1)), sample_weight=chances) for own in p]
    else:
        scores = [brier_score_loss(rows.y[held], own) for own in p]
    assert (ours.noise is not None) == fresh
    assert ours.brier[0] == pytest.approx(np.mean(scores), abs=1e-4)
    assert ours.variance[0] == pytest.approx(p.var(axis=0)[:, int(classes == 2) :].sum(axis=1).mean(), abs=1e-4)
    votes = np.array([model.predict(grid_places(window.spans, GRID).T) for model in models])
    dissent = 1 - np.max([(votes == k).mean(axis=0) for k in range(classes)], axis=0)
    assert np.abs(ours.disagreement[0].ravel() - dissent).mean() < 1e-4 < dissent.mean()


def test_fresh_draws_share_no_row_with_the_data_or_each_other():
    recipe, split, _ = prepared(dataset="linear")
    rows = resample(split, recipe, 5, 1000).rows
    assert [len(fit) for fit, _ in rows.folds] == [len(split.train)] * 5
    used = np.concatenate([split.dataset.X, rows.X[rows.folds[0][1]], *(rows.X[fit] for fit, _ in rows.folds)])
    assert len(np.unique(used, axis=0)) == len(used)


def test_the_bayes_boundary_is_the_generators():
    _, split, window = prepared(dataset="linear", noise=1.0)
    x1, x2 = grid_places(window.spans, 20)
    assert ((true_field(split.dataset, window, 20).values.ravel() > 0) == (0.1 - x1 + x2 > 0)).all()


def test_learning_curves_equal_scikit_learns():
    _, split, _ = prepared(rows=150, noise=0.4)
    ours, rows = (
        learning_curves(split, None, Form(), MODEL, (1, 3), Judging(4, "neg_log_loss")),
        folded_rows(split, 4)[0],
    )
    assert ours.sizes == (10, 20, 50, 90)
    folds = [(fit[stratified_order(rows.y[fit], split.seed + at)], held) for at, (fit, held) in enumerate(rows.folds)]
    for index, degree in enumerate(ours.degrees):
        model = pipeline(degree, ByAlpha(0.01))
        _, *theirs = learning_curve(model, rows.X, rows.y, train_sizes=ours.sizes, cv=folds, scoring="neg_log_loss")
        assert_allclose([ours.training[index], ours.held_out[index]], -np.array(theirs), atol=2e-3)


def test_each_kind_of_damage_does_what_it_says():
    recipe, split, window = prepared(dataset="blobs", rows=500, noise=0.5)
    quality, rows = spoil(split, recipe, window, Form(), MODEL), resample(split, recipe, REPEATS, 1000).rows
    held = rows.folds[0][1]
    recall = np.mean([recall_score(rows.y[held], model.predict(rows.X[held])) for model in their_refits(rows)])
    assert quality.thinned[0].recall == pytest.approx(recall, abs=1e-3)
    assert_allclose([outcome.changed.mean() for outcome in quality.wrong_labels], WRONG_LABELS, atol=0.05)
    assert_allclose([outcome.labels.sum() / 150 for outcome in quality.thinned], KEPT_SHARES, atol=0.01)
    assert (np.diff([outcome.belief for outcome in quality.wrong_labels]) < 0).all()
    clean, *_, cluttered = quality.extra_features
    assert cluttered.training_accuracy > clean.training_accuracy
    assert cluttered.accuracy < clean.accuracy
    assert quality.reweighted[4].recall > quality.thinned[4].recall + 0.2

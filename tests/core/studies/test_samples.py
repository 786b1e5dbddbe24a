"""Studies that use a sample of the rows, held against the truth or against all the rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, ndtr

from logit_core.data.dataset import Dataset
from logit_core.data.generators import generate
from logit_core.data.labels import labeled
from logit_core.data.painting import Painting, painted_dataset
from logit_core.data.source import dataset_of, uploaded_source
from logit_core.data.split import split_rows
from logit_core.metrics import log_loss
from logit_core.settings.data import Columns, DataSettings, SplitSettings
from logit_core.settings.model import EXACT, Form, Penalty
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.learning import learning_curves
from logit_core.studies.choosing.penalties import fit_candidates, fit_with_noise, two_weights
from logit_core.studies.choosing.quality import spoil
from logit_core.studies.choosing.refits import refit
from logit_core.studies.choosing.resampling import resample
from logit_core.studies.choosing.schemes import fit_folds
from logit_core.studies.curves import folded_rows
from logit_core.studies.fitting import exact_optimum
from logit_core.studies.many.multilabel import affordable, fit_method
from logit_core.studies.problem import prepare
from logit_core.studies.surface import loss_surface
from logit_core.studies.validation import Judging, fold_scores
from logit_core.studies.window import window_on

LINE = Candidate(1, Penalty(alpha=1e-5))
ROWS, POSITIVES, GAP = 200_000, 340, 2.286


@pytest.fixture(scope="module")
def rare():
    """Two round Gaussian clouds, so that the best AUC and the true probabilities are known."""
    y = (np.arange(ROWS) < POSITIVES).astype(int)
    X = np.random.default_rng(0).normal(size=(ROWS, 2)) + np.outer(y, [GAP, 0])
    return split_rows(Dataset("rare", X, y, ("a", "b"), ("no", "yes"), (False, False)), SplitSettings(), 0)


def true_probabilities(split, rows):
    return expit(GAP * split.dataset.X[rows, 0] - GAP**2 / 2 + np.log(POSITIVES / (ROWS - POSITIVES)))


def true_loss(split, rows):
    p = true_probabilities(split, rows)
    return -np.log(np.where(split.dataset.y[rows], p, 1 - p)).mean()


def cross_validated(split, scoring):
    return fold_scores(folded_rows(split, 5)[0], Form(), [LINE], Judging(5, scoring)).held_out.mean()


def test_cross_validation_of_a_rare_class_finds_the_true_scores(rare):
    reseeded = [replace(rare, seed=seed) for seed in range(8)]
    assert_allclose([cross_validated(split, "roc_auc") for split in reseeded], ndtr(GAP / 2**0.5), atol=0.015)
    loss = np.mean([cross_validated(split, "neg_log_loss") for split in reseeded])
    assert loss == pytest.approx(true_loss(rare, rare.development), rel=0.04)


def test_generalizations_scored_rows_hold_the_rare_class_under_every_seed(rare):
    recipe = DataSettings(dataset="blobs", rows=2000, balance=0.02, classes=10)
    simulated = split_rows(generate("blobs", 2000, balance=0.02, classes=10), SplitSettings(), 0)
    for seed in range(40):
        cases = [(replace(rare, seed=seed), None, POSITIVES / ROWS), (simulated, replace(recipe, seed=seed), 0.00226)]
        for split, source, share in cases:
            rows = resample(split, source, 1, 400).rows
            held = rows.folds[0][1]
            assert (rows.y[held] == 1).sum() >= 40
            assert np.average(rows.y[held] == 1, weights=rows.weights[held]) == pytest.approx(share, rel=0.1)


def test_refits_of_a_rare_class_have_the_true_brier_score_and_accuracy(rare):
    window, rows = window_on(rare), rare.validation
    p, y = true_probabilities(rare, rows), rare.dataset.y[rows]
    assert refit(rare, None, window, Form(), [LINE]).brier[0] == pytest.approx(np.mean((p - y) ** 2), rel=0.15)
    clean = spoil(rare, None, window, Form(), LINE).wrong_labels[0]
    assert clean.accuracy == pytest.approx(np.mean((p > 0.5) == y), abs=0.002)
    assert clean.belief == pytest.approx(np.where(y, p, 1 - p).mean(), abs=0.002)


@pytest.mark.parametrize("class_weight", ["none", "balanced"])
def test_alpha_means_on_a_sample_what_it_means_on_all_rows(rare, class_weight):
    form, penalty = Form(1, class_weight=class_weight), Penalty(alpha=0.01)
    whole = prepare(rare, form)
    best = exact_optimum(whole, penalty).theta
    for few in (prepare(rare.sampled(3000), form), whole.sampled(3000), whole.sampled(9000).sampled(3000)):
        assert few.design.unpenalized.rows == 3000
        assert_allclose(exact_optimum(few, penalty).theta, best, atol=0.08)
        assert log_loss(few.on_training(best)) == pytest.approx(log_loss(whole.on_training(best)), rel=0.08)


def test_weight_paths_and_the_loss_surface_estimate_those_of_all_rows(rare):
    fits = fit_candidates(rare, window_on(rare), Form(), [LINE])
    noisy, _ = fit_with_noise(rare, Form(), [LINE], 2)
    for frames in (fits.frames, noisy.frames):
        assert frames.validation_loss[0] == pytest.approx(true_loss(rare, rare.validation), rel=0.05)
    assert "all 204 rare-class rows" in fits.note == noisy.note
    problem = prepare(rare, Form(1))
    optimum = exact_optimum(problem, LINE.penalty)
    surface = loss_surface(problem, LINE.penalty, optimum)
    assert surface.sampled_rows
    assert surface.values.min() == pytest.approx(true_loss(rare, rare.train), rel=0.15)


def test_a_rare_class_stays_visible(rare):
    window = window_on(rare)
    assert window.sample_note.startswith("Drawing 1,200 of 160,000 rows, with 241 of the 272 rare")
    assert rare.dataset.y[window.rows].sum() == 241
    assert_array_equal(window.held_out, np.isin(window.rows, rare.validation))
    folds = fit_folds(rare, window, Form(), LINE, Judging(5, "roc_auc"))
    assert folds.rows.y[folds.held_out[0]].sum() >= 40


def test_test_rows_are_never_sampled(rare):
    X = rare.dataset.X.copy()
    X[rare.test] = np.nan
    marked = replace(rare, dataset=replace(rare.dataset, X=X))
    few = marked.sampled(500, validation_too=True)
    assert_array_equal(few.test, rare.test)
    assert few.weights_of(few.test) is None
    used = (
        X[few.development],
        folded_rows(marked, 5)[0].X,
        resample(marked, None, 5, 500).rows.X,
        window_on(marked).points,
    )
    assert not any(np.isnan(rows).any() for rows in used)


def test_a_rare_label_is_sampled_and_weighted():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"x": random.normal(size=60_000), "a": random.integers(2, size=60_000), "b": np.arange(60_000) < 50}
    )
    source = uploaded_source(frame)
    split = split_rows(dataset_of(source, Columns(labels=("a", "b"))), SplitSettings(), 0)
    whole = labeled(source, split, ("a", "b"))
    few = affordable(whole)
    assert len(few.split.train) < len(split.train)
    assert few.Y[1, few.split.train].sum() == whole.Y[1, split.train].sum()
    intercept = fit_method("relevance", few, Form(1), Penalty(), EXACT).model.runs[1].theta[0, 0]
    assert expit(intercept) == pytest.approx(whole.Y[1, split.train].mean(), rel=0.02)


def test_a_paintings_learning_curve_does_not_follow_the_order_of_painting():
    painting = Painting.blank()
    for k, height in enumerate([-1.5, 1.5]):
        for _ in range(4):
            painting = painting.painted(np.array([[-2.5, height], [2.5, height]]), k, 0.05, 0.2, 0.2)
    split = split_rows(painted_dataset(painting.text), SplitSettings(), 0)
    curves = learning_curves(split, None, Form(), Candidate(1, Penalty()), (1,), Judging(5, "accuracy"))
    assert curves.sizes[0] == 10
    assert (curves.held_out.mean(axis=-1) > 0.97).all()


def sampled_studies(split):
    """A number or a few from each study that samples."""
    window, model, judging = window_on(split), Candidate(3, Penalty()), Judging(3, "neg_log_loss")
    problem = prepare(split, Form(3))
    return {
        "window": [split.dataset.y[window.rows].mean(), *window.points.mean(axis=1)],
        "folds": fit_folds(split, window, Form(), model, judging).scores,
        "learning": learning_curves(split, None, Form(), model, (1,), judging).held_out[0, 3:].mean(axis=-1),
        "paths": fit_candidates(split, window, Form(), [model]).frames.validation_loss,
        "geometry": two_weights(split, 1, (1, 2), (0.1,)).losses["l2"],
        "refits": refit(split, None, window, Form(), [model]).brier,
        "surface": loss_surface(problem, model.penalty, exact_optimum(problem, model.penalty)).values.min(),
        "race": exact_optimum(problem.sampled(2000), model.penalty).theta[0, 0] / 10,
    }


def test_shuffling_the_rows_changes_no_study_beyond_sampling_noise():
    data = generate("moons", 32_000)
    # Parts of its own, as a painting has, so that the split does not shuffle the rows.
    parts = np.random.default_rng(0).choice(3, len(data.y), p=[0.6, 0.2, 0.2])
    shuffled, by_class_and_place = (
        sampled_studies(
            split_rows(replace(data, X=data.X[order], y=data.y[order], parts=parts[order]), SplitSettings(), 0)
        )
        for order in (np.arange(len(data.y)), np.lexsort([data.X[:, 0], data.y]))
    )
    for name, expected in shuffled.items():
        assert_allclose(by_class_and_place[name], expected, atol=0.05, err_msg=name)

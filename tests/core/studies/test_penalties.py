import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import log_loss

from logit_core.data.generators import generate
from logit_core.data.split import split_rows
from logit_core.settings.data import SplitSettings
from logit_core.settings.model import Form, Penalty
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.penalties import fit_candidates, fit_with_noise, penalty_balls, two_weights
from logit_core.studies.window import window_on
from tests.reference import ByAlpha, pipeline

SPLIT = split_rows(generate("moons", 150, 0.35), SplitSettings(), 1)
X, Y = SPLIT.dataset.X[SPLIT.train], SPLIT.dataset.y[SPLIT.train]


@pytest.mark.parametrize(("penalty", "share"), [("l2", 0), ("l1", 1), ("elasticnet", 0.5)])
def test_a_path_and_its_objective_equal_scikit_learns(penalty, share):
    alphas = (0.01, 0.05, 0.2)
    fits = fit_candidates(SPLIT, window_on(SPLIT), Form(), Candidate(2, Penalty(penalty)).over("alpha", alphas))
    assert fits.names == ("x₁′", "x₂′", "x₁′²", "x₁′·x₂′", "x₂′²")
    for frame, alpha in enumerate(alphas):
        theirs = pipeline(2, ByAlpha(alpha, share)).fit(X, Y)
        w = theirs[-1].coef_[0]
        assert_allclose(fits.weights[frame], w, atol=1e-4)
        assert fits.frames.nonzero[frame] == np.count_nonzero(w)
        assert fits.loss[frame] == pytest.approx(log_loss(Y, theirs.predict_proba(X)), abs=1e-5)
        assert fits.price[frame] == pytest.approx(alpha * ((1 - share) / 2 * w @ w + share * abs(w).sum()), abs=1e-5)


@given(st.lists(st.integers(1, 6), min_size=2, max_size=4), st.sampled_from(["l2", "l1"]), st.booleans())
def test_candidates_fitted_together_equal_each_alone(degrees, penalty, standardize):
    form, window = Form(standardize=standardize), window_on(SPLIT)
    candidates = Candidate(1, Penalty(penalty, 0.02)).over("degree", degrees)
    for candidate, weights in zip(candidates, fit_candidates(SPLIT, window, form, candidates).weights, strict=True):
        (alone,) = fit_candidates(SPLIT, window, form, [candidate]).weights
        assert_allclose(weights, np.pad(alone, (0, len(weights) - len(alone))), atol=1e-4)


def test_noise_weights_are_told_from_real_ones_in_every_class():
    split = split_rows(generate("blobs", 150, classes=3), SplitSettings(), 1)
    fits, is_noise = fit_with_noise(split, Form(), [Candidate(2, Penalty())], 4)
    assert is_noise.tolist() == [name.startswith("noise") for name in fits.names]
    assert (is_noise.sum(), len(is_noise)) == (3 * 4, 3 * 9)


@pytest.mark.parametrize(("penalty", "power"), [("l2", 2), ("l1", 1)])
def test_the_contour_touches_the_ball_at_the_optimum(penalty, power):
    alphas, terms = (0.02, 0.24), (X - X.mean(axis=0)) / X.std(axis=0)
    geometry = two_weights(SPLIT, 1, (1, 2), alphas)
    balls = penalty_balls(geometry.optima[penalty], power).swapaxes(0, 1)
    for alpha, optimum, loss, ball in zip(
        alphas, geometry.optima[penalty], geometry.losses[penalty], balls, strict=True
    ):
        assert_allclose(optimum, ByAlpha(alpha, 2 - power, fit_intercept=False).fit(terms, Y).coef_[0], atol=1e-5)
        on_ball = np.logaddexp(0, (1 - 2 * Y)[:, None] * (terms @ ball)).mean(axis=0)
        assert -1e-9 <= on_ball.min() - loss < 2e-3

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime

from logit_core.coding import Binary, Coding, OneVsOne, OneVsRest
from logit_core.data.generators import generate
from logit_core.losses import SIGMOID_LOSS, softmax
from logit_core.models.design import Design
from logit_core.objective import Objective
from logit_core.settings.model import Form


def test_three_point_example():
    X = np.array([[2.489186, -0.779048], [-2.572868, -1.086146], [2.767143, 2.432104]])
    summed = Objective.unpenalized(SIGMOID_LOSS, np.vstack([np.ones(3), X.T]), np.array([[0.0, 1, 0]]), np.ones((1, 3)))
    theta = np.array([[[-1.0, -1, 2]]])
    z = summed.scores(theta)
    assert_allclose(z.ravel(), [-5.047282, -0.599424, 1.097065], atol=1e-6)
    assert_allclose(np.exp(Binary(2).log_probabilities(z))[0, 1], [0.0063857, 0.3544755, 0.7497098], atol=1e-7)
    assert_allclose(summed.value(theta), 2.428656, atol=1e-6)
    assert_allclose(summed.gradient(theta).ravel(), [0.110571, 3.751299, 2.519531], atol=1e-6)


@given(st.sampled_from([(2, "softmax"), (3, "softmax"), (3, "ovr"), (4, "ovo")]), st.integers(0, 999))
def test_derivatives_match_finite_differences(kind, seed):
    classes, strategy = kind
    data = generate("blobs", 40, 1.0, classes=classes, seed=seed)
    form = Form(degree=2, class_weight="balanced", multiclass=strategy)
    objective = Design.of(data.X, data.y, classes, form).unpenalized.penalized(0.3, 0)
    theta = np.random.default_rng(seed).normal(size=(1, *objective.shape))

    def at(flat):
        return flat.reshape(theta.shape)

    slopes = approx_fprime(theta.ravel(), lambda flat: objective.value(at(flat))[0], 1e-7)
    assert_allclose(objective.gradient(theta).ravel(), slopes, atol=1e-5)
    curvature = approx_fprime(theta.ravel(), lambda flat: objective.gradient(at(flat)).ravel(), 1e-7)
    blocks = objective.hessian(objective.loss.slope(objective.scores(theta), objective.targets))
    size = blocks.shape[-1]
    for index, block in enumerate(blocks):
        own = slice(index * size, (index + 1) * size)
        assert_allclose(block, curvature[own, own], atol=1e-5)
    assert np.linalg.eigvalsh(blocks).max() <= objective.smoothness()[0]


@given(st.lists(st.floats(-700, 700), min_size=2, max_size=2))
def test_two_class_softmax_is_the_sigmoid(scores):
    z = np.array(scores)[:, None]
    assert_allclose(Coding(2).log_probabilities(z), Binary(2).log_probabilities(z[1:] - z[:1]), atol=1e-9)


def test_extreme_scores_stay_finite():
    rest = np.exp(OneVsRest(3).log_probabilities(np.array([[-800.0], [-810], [-900]])))
    assert_allclose(rest.ravel(), [0.9999546, 0.0000454, 0], atol=1e-7)
    assert_allclose(softmax(np.array([[1000.0], [999], [0]])).ravel(), [0.7310586, 0.2689414, 0], atol=1e-7)
    assert SIGMOID_LOSS.value(np.array([[-800.0]]), np.array([[1.0]])).item() == pytest.approx(800)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0), (2, 1, 0)])
def test_tied_votes_go_to_the_summed_probability_whatever_the_names(order):
    a, b, c = order
    over = np.zeros((3, 3))
    over[a, b], over[b, c], over[c, a] = 0.2, 3.0, 0.3
    coding = OneVsOne(3)
    z = (over - over.T)[coding.pairs[::-1]][:, None]
    assert coding.votes(z).ravel().tolist() == [1, 1, 1]
    assert_allclose(coding.summed_probabilities(z).ravel()[[a, b, c]], [0.975, 1.403, 0.622], atol=1e-3)
    assert coding.predict(z).item() == b

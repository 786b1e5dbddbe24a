import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

from logit_core.coding import Binary, coding_for
from logit_core.metrics import METRICS, Scored, auc
from logit_core.wording import decimals


@given(st.integers(2, 5), st.integers(0, 999), st.floats(0.05, 0.95))
def test_metrics_equal_scikit_learns(classes, seed, threshold):
    random, coding = np.random.default_rng(seed), coding_for(classes)
    y = random.permutation(np.arange(60) % classes)
    z = random.normal(size=(3, coding.scores, 60)).round(1 if classes == 2 else 9)
    scored = Scored(coding, z, y, threshold)
    for model in range(3):
        p = np.exp(scored.log_probabilities[model]).T
        predicted = scored.predicted[model]
        assert_array_equal(predicted, (p[:, 1] >= threshold - 1e-15) if classes == 2 else p.argmax(axis=1))
        expected = {
            "neg_log_loss": metrics.log_loss(y, p),
            "accuracy": metrics.accuracy_score(y, predicted),
            "balanced_accuracy": metrics.balanced_accuracy_score(y, predicted),
            "roc_auc": metrics.roc_auc_score(y, p[:, 1] if classes == 2 else p, multi_class="ovr"),
            "f1": metrics.f1_score(y, predicted, average="binary" if classes == 2 else "macro"),
        }
        for name, metric in METRICS.items():
            assert_allclose(metric.measure(scored)[model], expected[name], err_msg=name)
        assert_array_equal(scored.confusion[model], metrics.confusion_matrix(y, predicted))


@given(st.permutations(range(6)))
def test_tied_scores_give_one_auc_in_any_order(order):
    y, s = np.array([1, 0, 1, 0, 1, 0])[order], np.array([0.8, 0.3, 0.6, 0.6, 0.3, 0.3])[order]
    assert auc(Scored(Binary(2), s[None], y)) == pytest.approx(13 / 18)


def test_saturated_scores_are_ranked_by_logit():
    assert auc(Scored(Binary(2), np.array([[40.0, 41, 42, 43]]), np.array([0, 0, 1, 1]))) == 1
    three = np.array([[40.0, 41, 42, 43], [0, 0, 0, 0], [0, 0, 0, 0]])
    assert (np.diff(Scored(coding_for(3), three, np.array([1, 2, 0, 0])).log_odds[0]) > 0.99).all()


def test_auc_of_one_class_is_undefined():
    assert decimals(float(auc(Scored(Binary(2), np.array([[1.0, 2, 3]]), np.ones(3, int))))) == "undefined"

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

from logit_core.coding import Binary, coding_for
from logit_core.metrics import METRICS, Scored, auc, average_precision, brier, precision, recall, specificity
from logit_core.wording import decimals


@given(st.integers(2, 5), st.integers(0, 999), st.floats(0.05, 0.95), st.booleans())
def test_metrics_equal_scikit_learns(classes, seed, threshold, weighted):
    random, coding = np.random.default_rng(seed), coding_for(classes)
    y = random.permutation(np.arange(60) % classes)
    z = random.normal(size=(2, coding.scores, 60)).round(1 if classes == 2 else 9)
    weights = random.exponential(size=60) if weighted else None
    scored, by = Scored(coding, z, y, threshold, weights), {"sample_weight": weights}
    average = "binary" if classes == 2 else "macro"
    for model in range(2):
        p = np.exp(scored.log_probabilities[model]).T
        predicted = scored.predicted[model]
        assert_array_equal(predicted, (p[:, 1] >= threshold - 1e-15) if classes == 2 else p.argmax(axis=1))
        expected = {
            "neg_log_loss": metrics.log_loss(y, p, **by),
            "accuracy": metrics.accuracy_score(y, predicted, **by),
            "balanced_accuracy": metrics.balanced_accuracy_score(y, predicted, **by),
            "roc_auc": metrics.roc_auc_score(y, p[:, 1] if classes == 2 else p, multi_class="ovr", **by),
            "f1": metrics.f1_score(y, predicted, average=average, **by),
        }
        for name, metric in METRICS.items():
            assert_allclose(metric.measure(scored)[model], expected[name], err_msg=name)
        assert_allclose(scored.confusion[model], metrics.confusion_matrix(y, predicted, **by))
        judged = p[:, 1] if classes == 2 else p
        others = {
            average_precision: metrics.average_precision_score(y, judged, **by),
            brier: metrics.brier_score_loss(y, judged, **by),
            precision: metrics.precision_score(y, predicted, average=average, zero_division=np.nan, **by),
            recall: metrics.recall_score(y, predicted, average=average, **by),
            specificity: np.mean([metrics.recall_score(y != k, predicted != k, **by) for k in scored.judged_classes]),
        }
        for measure, theirs in others.items():
            assert_allclose(measure(scored)[model], theirs, atol=1e-12, err_msg=measure.__name__)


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

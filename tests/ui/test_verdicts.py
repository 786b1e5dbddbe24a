"""The verdict on a model, held against fresh rows. The benchmark does the same on many more settings."""

import numpy as np
import pytest

from benchmarks.verdicts import cases, deserved_praise, false_praise, helpful_advice
from logit_core.settings.table import Settings
from logit_ui import state
from logit_ui.lab import Lab
from logit_ui.verdicts import reading_of


def test_verdicts_and_advice_hold_on_fresh_rows():
    found = list(cases(30, seed=1, rows=(150, 300, 500)))
    assert sum(false_praise(found)) <= 2
    assert np.mean(deserved_praise(found)) >= 0.8
    assert np.mean(helpful_advice(found)) >= 0.9
    green = [case for case in found if case.is_green]
    assert len(green) >= 20
    assert all(case.beats_baseline_on_validation and case.loss < case.baseline_loss for case in green)


def read(**values):
    return reading_of(Lab(state.changed(Settings(), values)))


def test_a_fit_that_is_worse_than_a_coin_is_not_good():
    reading = read(noise=1.5, degree=12)
    assert (reading.verdict, reading.tone) == ("Overfitting", "warning")


def test_advice_on_spirals_follows_the_cross_validation_curve():
    reading = read(dataset="spirals", degree=7)
    assert (reading.verdict, reading.advice.values["alpha"] < 1e-3) == ("Underfitting", True)


def test_a_slow_run_is_not_told_to_decay_its_rate_nor_a_loose_one_to_change_its_degree():
    for values in ({"optimizer": "sgd", "learning_rate": 0.3}, {"tol": 0.1}):
        advice = read(**values).advice
        assert Lab(Settings().change(**{**values, **advice.values})).model.is_optimum
        assert advice.values.keys().isdisjoint({"schedule", "degree"})


def test_a_good_fit_whose_threshold_spoils_it_is_not_green():
    values = {"balance": 0.1, "noise": 0.5, "rows": 2000}
    assert [read(**values, threshold=threshold).tone for threshold in (0.5, 0.02)] == ["good", "neutral"]


def test_class_weights_are_judged_by_the_balanced_loss():
    reading = read(balance=0.05, noise=0.7, rows=2000, class_weight="balanced")
    assert (reading.verdict, reading.tone, "balanced loss" in reading.text) == ("Good fit", "neutral", True)


@pytest.mark.parametrize(("degree", "verdict"), [(1, "Underfitting"), (5, "Good fit")])
def test_many_rows_are_judged_on_the_validation_rows(degree, verdict):
    reading = read(rows=30_000, degree=degree, alpha=1e-5)
    assert (reading.verdict, reading.text.startswith("Its validation loss")) == (verdict, True)


def test_a_few_rows_are_never_called_a_good_fit():
    assert read(dataset="blobs", rows=30, degree=1).verdict == "Too close to tell"

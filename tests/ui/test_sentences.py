"""The sentences of the Model, Optimizers, Evaluation, Multiclass and Multi-label pages, held against the truth."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from logit_core.data.source import dataset_of, uploaded_source
from logit_core.data.split import split_rows
from logit_core.settings.structured import Racer
from logit_core.settings.table import SETTINGS, Settings
from logit_core.studies.explaining import warmup
from logit_core.studies.explaining.costs import Costs
from logit_core.studies.explaining.report import criteria, suggestions
from logit_core.studies.surface import parameter_names
from logit_ui import state
from logit_ui.export.results import coefficient_table
from logit_ui.lab import Lab
from logit_ui.views.evaluation.common import report_of
from logit_ui.views.evaluation.threshold import read_cost
from logit_ui.views.model.hand import hand_of
from logit_ui.views.optimizers.warmup import read_walk
from tests.app import boards, holding, open_app

FAULTS = Path(__file__).parents[1] / "faults"


def lab_of(**values):
    return Lab(state.changed(Settings(), values))


def shown(page, **values):
    return list(boards(open_app(page, **values)).values())[-1]


def before_and_after_advice(page, **values):
    before = shown(page, **values)
    return before, shown(page, **{**values, **before["reading"]["advice"]["values"]})


def results(board):
    return board["panels"]["results"]["marks"][0]["rows"]


def test_each_column_of_weights_gives_the_score_from_the_terms_that_it_names():
    lab = lab_of()
    table, X = coefficient_table(lab), lab.dataset.X[lab.split.train]
    primed = (X - X.mean(axis=0)) / X.std(axis=0)
    factors = {"x₁": X[:, 0], "x₂": X[:, 1], "x₁′": primed[:, 0], "x₂′": primed[:, 1]}

    def terms(names):
        def factor(name):
            return factors[name.rstrip("²³")] ** {"²": 2, "³": 3}.get(name[-1], 1)

        return np.array([np.prod([factor(part) for part in name.split("·")], axis=0) for name in names[1:]])

    z, plain, scaled = lab.problem.on_training(lab.theta).z[0], terms(table["term"]), terms(table["standardized term"])
    scaled = (scaled - scaled.mean(axis=1, keepdims=True)) / scaled.std(axis=1, keepdims=True)
    for column, values in (("in your units", plain), ("standardized", scaled)):
        weights = table[column].to_numpy()
        assert_allclose(weights[0] + weights[1:] @ values, z, atol=1e-8)


def test_weights_are_primed_wherever_they_are_of_centered_powers():
    assert parameter_names(lab_of().problem)[3] == "weight of x₁′²"
    assert parameter_names(lab_of(standardize=False).problem)[3] == "weight of x₁²"
    assert parameter_names(lab_of(degree=1).problem)[1] == "weight of x₁"
    for page, values in (("model", {"model_view": "coefficients"}), ("multiclass", {"multiclass_view": "point"})):
        board = shown(page, **values)
        panel = board["panels"]["weights"]
        assert "x₁′²" in panel["marks"][0]["tips"]["term"]
        assert "x′ is" in panel["note"]
        assert "standard deviation more" not in board["reading"]["text"]


def coefficients_page(frame, **values):
    source = uploaded_source(frame)
    session = holding(source)
    return open_app("model", session, dataset="upload", table_id=source.key, model_view="coefficients", **values)


def test_a_category_moves_from_0_to_1_and_not_by_a_standard_deviation():
    random = np.random.default_rng(0)
    smokes = random.random(200) < 0.3
    ill = random.random(200) < np.where(smokes, 0.9, 0.2)
    frame = pd.DataFrame({"age": random.normal(size=200), "smokes": np.where(smokes, "yes", "no"), "ill": ill * 1})
    app = coefficients_page(frame, target="ill")
    weight = app.dataframe[0].value["in your units"].iloc[-1]
    assert f"From 0 to 1, it moves z by {weight:.3g}." in boards(app)["coefficients"]["reading"]["text"]


def test_coefficients_are_the_optimums_where_descent_is_slow():
    frame = pd.read_csv(FAULTS / "slow_to_converge.csv")
    app = coefficients_page(frame, target="better", penalty="none")
    settings = app.session_state["settings"]
    split = split_rows(dataset_of(uploaded_source(frame), settings.columns), settings.split, settings.data.seed)
    rows = frame.iloc[split.train]
    theirs = sm.Logit(rows["better"], sm.add_constant(rows.drop(columns="better"))).fit(disp=0).params
    assert_allclose(app.dataframe[0].value["in your units"], theirs, rtol=1e-5)


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ((0.0, -0.3, 0.3), "Change the steepness"),
        ((0.0, 2.0, -2.0), "Worse than guessing"),
        ((0, 0, 1), "Move the line"),
    ],
)
def test_advice_on_a_line_lowers_its_loss(line, verdict):
    before, after = before_and_after_advice("model", dataset="linear", noise=1.0, hand_line=line)
    assert before["reading"]["verdict"] == verdict
    assert float(after["stats"]["Gap"]) < float(before["stats"]["Gap"]) / 2


def test_the_best_line_through_circles_is_not_praised():
    reading = shown("model", dataset="circles", hand_line=tuple(hand_of(lab_of(dataset="circles")).best))["reading"]
    assert reading["verdict"].startswith("Optimal")
    assert reading["tone"] == "neutral"


def walk_and_reading(**values):
    settings = Settings().change(**values).explaining
    (walk,) = warmup.walks(settings.warmup_start, settings.warmup_optimizer, [settings.warmup_rate])
    return walk, read_walk(walk, settings)


def test_a_warmup_that_bounces_for_ever_says_so():
    assert walk_and_reading(warmup_start=(1.0, 1.0), warmup_rate=2.0)[1].verdict == "Bouncing"


def test_warmup_verdicts_and_advice_hold_from_any_start():
    random, seen = np.random.default_rng(0), set()
    for rule, rate in product(SETTINGS["warmup_optimizer"].kind.labels, SETTINGS["warmup_rate"].kind.stops):
        values = {"warmup_start": tuple(random.uniform(-3, 3, 2).round(1)), "warmup_optimizer": rule}
        walk, reading = walk_and_reading(**values, warmup_rate=rate)
        seen.add(reading.verdict)
        if reading.tone == "good":
            assert np.diff(walk.heights).max() <= 1e-12
            assert walk.heights[-1] <= walk.heights[0] / 10
        assert reading.advice or reading.verdict not in ("Diverged", "Bouncing"), (values, rate)
        if reading.advice:
            other, then = walk_and_reading(**values, **reading.advice.values)
            assert other.heights[-1] < walk.heights[-1]
            assert then.verdict not in ("Diverged", "Bouncing")
    assert seen >= {"Diverged", "Bouncing", "Crawling", "Overshooting", "Downhill all the way"}


@pytest.mark.parametrize(("batch", "passes", "is_cut"), [(16, "40", False), (1, "27", True)])
def test_a_race_by_passes_gives_every_run_as_many(batch, passes, is_cut):
    runs = Racer("gd", 0.1), Racer("sgd", 0.1, batch)
    board = shown("optimizers", race_runs=runs, race_clock="passes", max_steps=40)
    assert [row[4] for row in results(board)] == [passes, passes]
    assert ("too long" in board["panels"]["results"]["note"]) == is_cut


def test_a_tied_race_has_no_winner():
    runs = Racer("gd", 1.0), Racer("sgd", 1.0, "all")
    assert shown("optimizers", race_runs=runs, alpha=0.1)["reading"]["verdict"] == "A tie"
    assert "equally close" in shown("optimizers", race_runs=runs, max_steps=5)["reading"]["text"]


@pytest.mark.parametrize(
    ("values", "verdict", "then"),
    [
        ({"race_runs": (Racer("gd", 1e3),), "alpha": 0.1}, "Every run diverged", "Gradient descent arrives"),
        (
            {"race_runs": (Racer("newton", 1.0),), "dataset": "separable", "penalty": "none", "max_steps": 30},
            "No finish line",
            "Newton arrives",
        ),
        ({"optimizers_view": "rate", "alpha": 0.03, "learning_rate": 100.0}, "Diverged", "Converged"),
        ({"optimizers_view": "rate", "alpha": 0.03, "learning_rate": 0.001}, "Not there yet", "Converged"),
        ({"optimizers_view": "rate", "alpha": 0.03, "tol": 0.1}, "Stopped short", "Converged"),
        (
            {"optimizers_view": "convexity", "dataset": "blobs", "degree": 1, "wrong_start": 1.0},
            "No stall from here",
            "Squared error stalls",
        ),
        (
            {"optimizers_view": "rate", "dataset": "separable", "degree": 1, "penalty": "none", "alpha": 0.03},
            "Separable",
            "Converged",
        ),
    ],
)
def test_advice_on_training_has_the_promised_effect(values, verdict, then):
    found = before_and_after_advice("optimizers", **values)
    assert [board["reading"]["verdict"] for board in found] == [verdict, then]


def test_a_race_says_when_a_curve_leaves_its_chart():
    titles = [shown("optimizers", race_runs=(Racer("gd", rate),))["panels"]["gap"]["title"] for rate in (1.0, 1e4)]
    assert titles == ["Loss gap", "Loss gap · off the top"]


def test_a_thresholds_verdict_follows_the_cost_of_its_errors():
    random, thresholds, tones = np.random.default_rng(0), tuple(np.arange(1, 100) / 100), set()
    for seed in range(25):
        lab = lab_of(seed=seed, rows=600, noise=random.uniform(0.1, 1.5), balance=random.choice([0.05, 0.5, 0.8]))
        report, prices = report_of(lab, thresholds), random.choice([1, 1, 5, 30], 2).tolist()
        scored = lab.problem.on_validation(lab.theta)
        alarms, y = scored.probabilities >= np.array([*thresholds, 0, 2])[:, None], scored.y == 1
        *true, always, never = prices[0] * (alarms & ~y).sum(axis=1) + prices[1] * (~alarms & y).sum(axis=1)
        costs, baseline = Costs(report.confusion, *prices), min(always, never)
        cheapest = suggestions(criteria(report, costs))["cost"]
        for frame, cost in enumerate(true):
            reading = read_cost(report, costs, frame, cheapest)
            tones.add(reading.tone)
            assert f"That costs {cost:,};" in reading.text
            assert reading.verdict.startswith("No cheaper") == (cost >= baseline)
            if reading.tone == "good":
                assert cost - min(true) <= 0.05 * baseline
            if reading.advice:
                assert true[thresholds.index(reading.advice.values["threshold"])] == min(true) < min(cost, baseline)
    assert tones == {"good", "neutral", "warning"}


def test_the_total_cost_is_printed_and_the_advice_lowers_it():
    before, after = before_and_after_advice("evaluation", rows=1000, noise=0.5, false_negative_cost=20.0)
    assert before["reading"]["tone"] == "warning"
    assert float(after["stats"]["Total cost"]) < float(before["stats"]["Total cost"]) / 2


def test_compare_sees_a_lower_loss_behind_the_same_mistakes():
    reading = shown("evaluation", evaluation_view="compare", degree=1, pinned=(("degree", 1), ("alpha", 3.0)))[
        "reading"
    ]
    assert reading["verdict"] == "The current model has the lower loss"


def test_compare_names_thresholds_that_differ():
    reading = shown("evaluation", evaluation_view="compare", rows=1000, pinned=(("threshold", 0.99),))["reading"]
    assert reading["verdict"] == "The current model is more accurate"
    assert "τ = 0.5 and 0.99" in reading["text"]


@pytest.mark.parametrize(
    "values",
    [
        {"evaluation_view": "calibration", "dataset": "circles", "degree": 1, "rows": 3000, "alpha": 10.0},
        {"evaluation_view": "calibration", "rows": 50},
        {"evaluation_view": "calibration", "rows": 3000, "noise": 0.6, "balance": 0.2, "class_weight": "balanced"},
        {"dataset": "blobs", "classes": 3, "rows": 30, "noise": 3.0},
    ],
)
def test_no_praise_for_guessing_for_thin_evidence_or_beside_a_bent_curve(values):
    assert shown("evaluation", **values)["reading"]["tone"] != "good"


def test_a_lead_that_comes_from_the_threshold_names_it_and_goes_with_it():
    before, after = before_and_after_advice("multilabel", dataset="regions", threshold=0.02)
    assert before["reading"]["verdict"] == "Label powerset leads at τ = 0.02"
    assert after["reading"]["verdict"] == "Too close to tell"


def test_a_few_rows_do_not_put_a_strategy_behind():
    board = shown("multiclass", dataset="stripes", classes=5, rows=50, degree=1, noise=0.4)
    assert len({board["panels"][f"{name}_counts"]["title"].split()[0] for name in ("softmax", "ovr", "ovo")}) > 1
    assert board["reading"]["verdict"] == "Too close to tell"


def test_starting_over_brings_the_boundary_back():
    found = before_and_after_advice("model", hand_line=(50.0, 1.0, 1.0))
    assert [board["reading"]["verdict"] == "No boundary in view" for board in found] == [True, False]


def test_one_click_lifts_a_pause_from_the_multilabel_models():
    found = before_and_after_advice("multilabel", dataset="regions", step=3)
    assert ["unfinished" in board["reading"]["text"] for board in found] == [True, False]


def test_a_bent_calibration_curve_is_named_where_its_averages_agree():
    values = {"evaluation_view": "calibration", "dataset": "spirals", "rows": 5000}
    assert shown("evaluation", **values)["reading"]["verdict"] == "Off the diagonal"

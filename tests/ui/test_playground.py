import numpy as np
import pytest
from numpy.testing import assert_allclose

from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.data import EXAMPLES
from logit_core.studies.sweeps import SWEEPS
from logit_ui.views.playground import EXPERIMENTS
from tests.app import KINDS_OF_DATA, assert_sound, boards, open_app, run, texts


def board(frame=None, **values):
    return boards(open_app(**values), frame)["playground"]


def verdicts(values):
    app = open_app(**values)
    labels = boards(app)["playground"]["scrub"]["labels"]
    return {label: boards(app, frame)["playground"]["reading"]["verdict"] for frame, label in enumerate(labels)}


@pytest.mark.parametrize("dataset", EXAMPLES)
def test_every_data_set_opens_with_five_charts(dataset):
    app = open_app(dataset=dataset, folds=2)
    assert_sound(app)
    assert not texts(app)
    assert [panel["message"] for panel in boards(app)["playground"]["panels"].values()] == [""] * 5


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_shows_its_formula(optimizer):
    app = open_app(session={"fold:maths": True}, optimizer=optimizer, learning_rate=0.1, penalty="elasticnet")
    assert_sound(app)
    assert app.latex[-1].value.strip("$\n") == OPTIMIZERS[optimizer].formula


@pytest.mark.parametrize("sweep", SWEEPS)
@pytest.mark.parametrize(
    "others",
    [
        {"optimizer": "sgd", "penalty": "l1", "step": 37},
        {"dataset": "stripes", "multiclass": "ovo", "max_steps": 50},
        KINDS_OF_DATA["one feature"],
    ],
    ids=["paused sgd", "one-vs-one", "one feature"],
)
def test_the_frame_under_the_thumb_is_what_release_gives(sweep, others):
    app = open_app(sweep=sweep, folds=2, **others)
    scrub = boards(app)["playground"]["scrub"]
    frame = len(scrub["values"]) * 5 // 6
    dragged = boards(app, frame)["playground"]
    # Under another sweep, the same settings are computed by another route.
    other_sweep = "step" if scrub["setting"] != "step" else "alpha"
    released = board(**{**others, "folds": 2, "sweep": other_sweep, scrub["setting"]: scrub["values"][frame]})
    assert (dragged["stats"], dragged["reading"]) == (released["stats"], released["reading"])
    first, second = (each["panels"]["boundary"]["marks"][0] for each in (dragged, released))
    assert first["level"] == second["level"]
    if second["grid"] is None:
        size = second["coefficients"].shape[-1]
        assert_allclose(first["coefficients"][:, :size, :size], second["coefficients"], rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ({}, "Good fit"),
        ({"degree": 1}, "Underfitting"),
        ({"alpha": 1.0, "optimizer": "newton"}, "Underfitting"),
        ({"step": 3}, "Unfinished"),
        ({"optimizer": "gd", "learning_rate": 0.01}, "Not yet converged"),
        ({"optimizer": "rmsprop", "learning_rate": 1.0}, "Not settling"),
        ({"dataset": "separable", "penalty": "none"}, "Separable"),
        ({"label_noise": 0.5, "rows": 2000}, "No signal"),
        ({"optimizer": "gd", "learning_rate": 1000.0, "degree": 10, "standardize": False}, "Diverged"),
    ],
    ids=str,
)
def test_the_sentence_reads_the_result(values, verdict):
    app = open_app(folds=2, **values)
    assert_sound(app)
    assert boards(app)["playground"]["reading"]["verdict"] == verdict


def test_try_this_claims_hold():
    overfit, spiral, rate = (verdicts(experiment.values) for experiment in EXPERIMENTS)
    assert overfit["α = 1e−6"] == "Overfitting"
    assert "Good fit" in overfit.values()
    assert board(**EXPERIMENTS[0].values)["stats"]["Training accuracy"] == "100.0%"
    assert spiral["degree 1"] == "Underfitting"
    assert float(board(**{**EXPERIMENTS[1].values, "degree": 7})["stats"]["Validation accuracy"][:-1]) > 95
    assert [rate[f"η = {value}"] for value in (100, 5, 0.001)] == ["Diverged", "Good fit", "Not yet converged"]


def test_try_this_starts_from_the_defaults():
    app = open_app(dataset="iris", penalty="l1")
    run(next(button for button in app.button if button.label == EXPERIMENTS[0].label).click())
    assert app.session_state["settings"] == EXPERIMENTS[0].settings


def test_panels_without_frames_say_that_they_lag():
    def lagging(sweep):
        return {name for name, panel in board(sweep=sweep, cv_over="alpha")["panels"].items() if panel["lags"]}

    assert [lagging(sweep) for sweep in ("step", "alpha", "degree")] == [set(), {"surface"}, {"surface", "cv"}]


def test_the_surface_stays_still_while_the_optimizer_changes():
    first, second = (
        board(**values)["panels"]["surface"] for values in ({}, {"optimizer": "adam", "learning_rate": 0.01})
    )
    assert first["x"] == second["x"]
    assert np.array_equal(first["marks"][0]["grid"], second["marks"][0]["grid"])

"""The Regularization, Tuning and Generalization pages."""

import numpy as np
import pytest

from logit_core.settings.table import SETTINGS
from logit_ui.views import generalization, regularization, tuning
from tests.app import KINDS_OF_DATA, assert_sound, boards, open_app, run, texts

PAGES = {"regularization": regularization, "tuning": tuning, "generalization": generalization}
PAGE_OF = {view: page for page, module in PAGES.items() for view in module.VIEWS}
QUICK = {"folds": 3, "search_budget": 20, "max_degree": 4}


def open_view(view, session=None, **values):
    return open_app(PAGE_OF[view], session, **{f"{PAGE_OF[view]}_view": view}, **values)


def board(app, at=None):
    """The page's board, with the scrubber on the stop of this label."""
    first = next(iter(boards(app).values()))
    return first if at is None else next(iter(boards(app, first["scrub"]["labels"].index(at)).values()))


def mark(panel, label):
    return next(mark for mark in panel["marks"] if mark["label"].startswith(label))


def click(app, label):
    return run(next(button for button in app.button if button.label == label).click())


def experiment(page, index):
    return open_app(page, **PAGES[page].EXPERIMENTS[index].values)


def test_every_view_in_the_settings_exists():
    for page, module in PAGES.items():
        assert list(module.VIEWS) == list(SETTINGS[f"{page}_view"].kind.labels)


@pytest.mark.parametrize("kind", KINDS_OF_DATA)
@pytest.mark.parametrize("view", PAGE_OF)
def test_every_view_handles_every_kind_of_data(view, kind):
    few_rows = {"validation_share": 0.4, "test_share": 0.4}
    app = open_view(view, {"fold:maths": True}, **QUICK, **few_rows, **KINDS_OF_DATA[kind])
    assert_sound(app)
    assert app.latex
    assert board(app)["reading"]["text"]
    assert not any(panel["message"] for panel in board(app)["panels"].values())
    assert bool(texts(app)) == ((view, kind) == ("degrees", "57 features"))


@pytest.mark.parametrize("view", PAGE_OF)
def test_every_view_survives_few_separable_rows_in_pairs(view):
    values = {"dataset": "stripes", "multiclass": "ovo", "penalty": "none", "rows": 30, "scoring": "roc_auc"}
    app = open_view(view, {"fold:maths": True}, **QUICK | {"max_degree": 2}, **values)
    assert_sound(app)
    assert board(app)["panels"]


def test_the_curve_the_heatmap_and_the_folds_give_one_model_one_score():
    curve, heatmap, folds = (board(open_view(view, **QUICK))["stats"] for view in ("curves", "heatmap", "folds"))
    assert curve["Held-out log loss"] == heatmap["Held-out log loss"] == folds["Mean of 3 folds"].split()[0]


def test_adopting_a_searchs_best_then_revealing_counts_each_look():
    app = click(open_view("search", penalty="none", **QUICK), "Adopt the best")
    settings = app.session_state["settings"]
    assert settings["penalty"] == "l2"
    assert f"degree {settings['degree']}, α = {settings['alpha']:g}".replace("-0", "−") in board(app)["reading"]["text"]
    assert "final" not in boards(app)
    assert "final" in boards(click(app, "Reveal the test score"))
    assert any("consulted for 1 model" in text for text in texts(app, "aside"))


def test_a_replay_shows_only_what_was_paid_for():
    app = open_view("search", folds=4, search_budget=40, max_degree=3)
    for label, trials in [("0 fits", 0), ("11 fits", 2), ("40 fits", 10)]:
        assert board(app, label)["panels"]["random"]["marks"][2]["only"].sum() == trials
    released = open_view("search", folds=4, search_budget=40, max_degree=3, search_spent=11)
    assert board(released)["reading"] == board(app, "11 fits")["reading"] != board(app)["reading"]


@pytest.mark.parametrize(
    ("view", "values", "words"),
    [
        ("curves", {"rows": 100, "balance": 0.05}, "rows here, fewer than the 10 folds"),
        ("curves", {"dataset": "circles", "noise": 0.05, "penalty": "none", **QUICK}, "rows are separable"),
        ("curves", {"curve_over": "learning_rate", "alpha": 0.1, **QUICK}, "training diverged"),
        ("heatmap", {"rows": 20, "folds": 20}, "cannot make 20 folds"),
        (
            "search",
            {"search_over": "degree,batch_size", "max_steps": 5000, "rows": 1000, "folds": 20},
            "search is too large",
        ),
        ("bias", {"dataset": "iris"}, "bias² and noise are shown as one part"),
        ("bias", {"dataset": "separable", "penalty": "none", "max_degree": 2, "degree": 1}, "had separable rows"),
        ("path", {"rows": 100_000, "degree": 1}, "on a sample of"),
        ("path", {"penalty": "none"}, "this view uses L2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_trouble_is_named_in_plain_words(view, values, words):
    app = open_view(view, **values)
    assert_sound(app)
    notes = [panel["note"] for found in boards(app).values() for panel in found["panels"].values()]
    assert words in " ".join([*texts(app), *texts(app, "aside"), *notes])


def test_a_view_that_cannot_apply_offers_data_that_fits():
    app = click(open_view("degrees", dataset="spam"), "Use the moons")
    assert len(board(app)["panels"]) == 6
    assert not texts(app)


def test_regularization_claims_hold():
    degrees, geometry, noise = (experiment("regularization", index) for index in range(3))
    assert board(degrees)["panels"]["degree10"]["title"].endswith("overfitting")
    assert board(degrees, "α = 0.01")["panels"]["degree10"]["title"].endswith("good fit")
    zeros = {name: pair.split(", ").count("0") for name, pair in board(geometry)["stats"].items()}
    assert zeros == {"L2: w₁, w₂": 0, "L1: w₁, w₂": 1}
    assert board(noise)["stats"] == {"Noise kept by L1": "0 of 20", "Noise kept by L2": "20 of 20"}
    assert board(noise)["reading"]["verdict"] == "Noise dropped"


def test_tuning_claims_hold():
    folds, curves, search = (board(experiment("tuning", index)) for index in range(3))
    hold_out, k_fold = (max(mark["to_y"]) for mark in folds["panels"]["choices"]["marks"])
    assert k_fold > hold_out
    assert mark(curves["panels"]["curve"], "best")["x"] == [2]
    assert (np.diff(mark(curves["panels"]["curve"], "training")["y"]) < 0).all()
    *_, crossed, star = search["panels"]["random"]["marks"]
    failed = crossed["only"] > 0
    assert failed.any()
    assert crossed["x"][failed].min() > star["x"][0]


def test_generalization_claims_hold():
    bias, learning, quality = (experiment("generalization", index) for index in range(3))
    simple, complex_ = (board(bias, f"degree {degree}")["stats"] for degree in (1, 10))
    assert float(simple["Bias²"]) > max(float(simple["Variance"]), float(simple["Noise"]))
    assert float(complex_["Variance"]) > float(complex_["Bias²"])
    held, training = (mark(board(learning)["panels"]["curve"], label) for label in ("held out", "training"))
    gaps = dict(zip(held["x"], held["y"] - training["y"], strict=True))
    assert gaps[50] > 0.3
    assert gaps[1000] < 0.03
    plain, weighted = (mark(board(quality)["panels"]["balance_scores"], label)["y"][5] for label in ("no", "class"))
    assert plain < 0.5 < 0.75 < weighted


def test_the_heatmap_dots_the_cells_that_its_headline_counts():
    found = board(open_view("heatmap", **QUICK))
    assert found["stats"]["Cells within 1 SE"] == f"{len(mark(found['panels']['heatmap'], 'within 1 SE')['x'])} of 120"


def test_the_degrees_say_above_their_charts_that_they_are_slices():
    app = open_view("degrees", dataset="iris")
    shown = [str(getattr(element, "proto", "")) for element in app.main]
    note, chart = (next(at for at, text in enumerate(shown) if part in text) for part in ("A slice", "board-degrees"))
    assert note < chart

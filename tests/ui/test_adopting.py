"""Whatever the Regularization, Tuning and Generalization pages adopt is the model that they scored and showed."""

import pytest

from logit_core.settings.table import parse_settings
from logit_ui import state
from logit_ui.board import Board
from tests.app import assert_sound, boards, run, words
from tests.ui.test_choosing import PAGE_OF, QUICK, board, click, mark, open_view

UNFINISHED = {"paused": {"step": 0}, "own rate": {"learning_rate": 0.01}}


@pytest.fixture
def panels(monkeypatch):
    """The panels that were sent last, by name, with their click handlers."""
    sent, send = {}, Board.send

    def recording(self, panels, **more):
        sent.update(panels)
        send(self, panels, **more)

    monkeypatch.setattr(Board, "send", recording)
    return sent


def adopt(app, values):
    app.session_state["settings"] = state.changed(app.session_state["settings"], values)
    return run(app)


def adopt_texts(app, texts):
    values, refused = parse_settings(texts)
    assert not refused
    return adopt(app, values)


def release(app, label):
    scrub = board(app)["scrub"]
    return adopt_texts(app, scrub["also"] | {scrub["setting"]: scrub["values"][scrub["labels"].index(label)]})


def playground(app):
    return board(run(app.switch_page("pages/playground.py")))


def boundary(found, name="boundary"):
    """The decision boundary's polynomial, without the zeros that pad it to a higher degree."""
    coefficients = found["panels"][name]["marks"][0]["coefficients"]
    return coefficients[coefficients != 0]


@pytest.mark.parametrize("start", [{}, *UNFINISHED.values()], ids=["auto", *UNFINISHED])
def test_the_heatmaps_winner_is_what_the_test_rows_score(start):
    app = click(open_view("heatmap", noise=0.15, **start), "Adopt the best")
    found = board(app)
    assert found["stats"]["Held-out log loss"] == found["stats"]["Best log loss"].split()[0]
    final = boards(click(app, "Reveal the test score"))["final"]["stats"]
    assert (final["Accuracy"], final["Log loss"]) == ("0.967", "0.090")
    assert boundary(playground(app)) == pytest.approx(boundary(found), rel=0.01, abs=0.01)


@pytest.mark.parametrize("optimizer", ["momentum", "newton"])
@pytest.mark.parametrize("setting", ["learning_rate", "batch_size", "max_steps"])
def test_the_best_run_of_a_curve_is_the_playgrounds(setting, optimizer):
    app = open_view("curves", curve_over=setting, optimizer=optimizer, step=1, rows=100, **QUICK)
    assert_sound(app)
    curve = board(app)["panels"]["curve"]
    best = mark(curve, "best")["x"][0]
    scored = next(iter(boards(app, list(mark(curve, "held out")["x"]).index(best)).values()))
    assert click(app, "Adopt the best").session_state["settings"][setting] == best
    assert board(app)["stats"] == scored["stats"]
    assert boundary(playground(app)) == pytest.approx(boundary(scored), rel=1e-4)


def test_the_best_run_of_a_search_is_the_one_on_the_curve():
    app = open_view("search", search_over="alpha,learning_rate", optimizer="newton", penalty="none", rows=100, **QUICK)
    text = board(app)["reading"]["text"]
    adopt(click(app, "Adopt the best"), {"tuning_view": "curves", "curve_over": "learning_rate"})
    assert f"log loss is {board(app)['stats']['Held-out log loss of this run']}," in text


def test_the_best_alpha_is_the_best_of_every_curve_shown():
    app = open_view("curves", curve_over="alpha", dataset="linear", degree=5, alpha=1.0, **QUICK)
    found = board(app)
    l2, l1 = (mark(found["panels"][name], "best") for name in ("l2", "l1"))
    assert l1["y"][0] < l2["y"][0]
    assert f"L1, α = {l1['x'][0]:g} gets {l1['y'][0]:.3f}" in found["reading"]["text"]
    settings = click(app, "Adopt the best").session_state["settings"]
    assert (settings["penalty"], settings["alpha"]) == ("l1", l1["x"][0])
    assert found["reading"]["advice"]["values"]["penalty"] == "l1"


def test_with_no_penalty_the_heatmap_scores_the_model_with_none():
    heatmap, folds = (board(open_view(view, penalty="none", alpha=1.0, **QUICK)) for view in ("heatmap", "folds"))
    assert heatmap["stats"]["Held-out log loss"] == folds["stats"]["Mean of 3 folds"].split()[0]
    assert "current" not in words(heatmap["panels"])


@pytest.mark.parametrize("start", [{"penalty": "none", "step": 0}, {"learning_rate": 0.01, "threshold": 0.8}])
def test_releasing_the_weight_path_gives_the_frame_that_was_shown(start):
    app = open_view("path", **start)
    shown = board(app, "α = 0.01")
    found = playground(release(app, "α = 0.01"))
    accuracy = next(value for label, value in shown["stats"].items() if label.startswith("Validation accuracy"))
    assert found["stats"]["Validation accuracy"] == accuracy
    assert found["reading"]["text"] == shown["reading"]["text"]
    rings = [mark(own["panels"]["boundary"], "error")["only"].tolist() for own in (shown, found)]
    assert rings[0] == rings[1]


@pytest.mark.parametrize(
    ("view", "values", "stop"),
    [
        ("compare", {"penalty": "none"}, "α = 0.01"),
        ("geometry", {"penalty": "none"}, "α = 0.01"),
        ("noise", {"penalty": "none"}, "α = 0.01"),
        ("curves", {"penalty": "none", "curve_over": "alpha"}, "α = 0.01"),
        ("bias", {"penalty": "none", "bias_over": "alpha"}, "α = 0.01"),
        ("degrees", {}, "α = 0.01"),
        ("learning", {"alpha": 0.01, "degree": 1}, "degree 2"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalpha() else "",
)
def test_a_release_brings_its_penalty_and_ends_the_pause(view, values, stop):
    app = open_view(view, **{"step": 0, "learning_rate": 0.01, "degree": 2, "rows": 100} | QUICK | values)
    settings = release(app, stop).session_state["settings"]
    adopted = [settings[name] for name in ("degree", "penalty", "alpha", "step", "learning_rate")]
    assert adopted == [2, "l2", 0.01, "last", "auto"]


@pytest.mark.parametrize(
    ("view", "values", "panel", "place", "expected"),
    [
        ("path", {"penalty": "none"}, "objective", (0.1, 0), {"penalty": "l2", "alpha": 0.1, "degree": 3}),
        ("compare", {}, "l1_path", (0.1, 0), {"penalty": "l1", "alpha": 0.1}),
        ("noise", {"penalty": "none"}, "loss", (0.1, 0), {"penalty": "l2", "alpha": 0.1}),
        ("degrees", {"alpha": 0.1}, "degree5", (0, 0), {"degree": 5, "alpha": 0.1}),
        ("curves", {"curve_over": "alpha"}, "l1", (0.1, 0), {"penalty": "l1", "alpha": 0.1}),
        ("heatmap", {"penalty": "none"}, "heatmap", (20, 1), {"penalty": "l2", "alpha": 0.1, "degree": 2}),
        ("bias", {"alpha": 0.1}, "parts", (1, 0), {"degree": 2, "alpha": 0.1}),
        ("learning", {"penalty": "l1"}, "table", (0, 1), {"degree": 2, "penalty": "l1"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_click_adopts_the_whole_model(panels, view, values, panel, place, expected):
    open_view(view, step=0, learning_rate=0.01, rows=100, **QUICK, **values)
    assert panels[panel].on_click(*place).items() >= (expected | {"step": "last", "learning_rate": "auto"}).items()


@pytest.mark.parametrize("view", sorted(PAGE_OF.keys() - {"geometry", "search"}))
def test_the_optimum_is_named_beside_an_unfinished_model(view):
    found = board(open_view(view, step=0, rows=100, **QUICK))
    titles = [panel["title"] for panel in found["panels"].values()]
    assert all("optimum" in text for text in [*titles, *found["stats"], found["reading"]["verdict"]])
    assert "current" not in words(found["panels"])

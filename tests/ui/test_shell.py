import numpy as np
import pytest

from logit_ui import cache
from logit_ui.launch import streamlit_arguments
from logit_ui.scrubbing import Scrubbing
from tests.app import boards, open_app, run, texts


def test_a_bad_value_falls_back_with_a_notice_that_names_it():
    app = open_app(degree="99", optimizer="adam", alpha="<b>x</b>")
    assert [app.session_state["settings"][name] for name in ("degree", "optimizer")] == [3, "adam"]
    assert [notice.split(" was")[0] for notice in texts(app)] == ["The link's degree=99", "The link's alpha=<b>x</b>"]


def test_changes_reach_the_address_and_alpha_survives_having_no_penalty():
    app = open_app(alpha=0.037)
    run(app.slider(key="sidebar:degree").set_value(5))
    run(app.segmented_control(key="sidebar:penalty").set_value("none"))
    alpha = app.select_slider(key="sidebar:alpha")
    assert alpha.disabled
    assert alpha.help.startswith("There is no penalty")
    run(app.segmented_control(key="sidebar:penalty").set_value("l2"))
    assert open_app(**app.query_params).session_state["settings"] == app.session_state["settings"]
    assert app.query_params == {"dataset": "moons", "degree": "5", "alpha": "0.037"}


def test_every_folded_control_opens():
    folds = {
        f"fold:{fold.label}": True for fold in open_app().sidebar.get("expander") + open_app().sidebar.get("status")
    }
    app = open_app(session=folds)
    assert {"Rows", "Batch size", "Tolerance"} <= {widget.label for widget in app.select_slider}


def test_a_new_data_set_drops_what_belonged_to_the_old():
    app = open_app(start=((1.0, 2.0),), step=4, alpha=0.1)
    run(app.selectbox(key="sidebar:dataset").set_value("iris"))
    assert app.query_params == {"dataset": "iris", "degree": "1", "alpha": "0.1"}


def test_a_model_over_the_limit_is_refused_with_a_way_out():
    app = open_app(dataset="spam", degree=3, folds=2)
    assert "34,219 terms" in texts(app)[0]
    run(next(button for button in app.button if button.label == "Use degree 1").click())
    assert boards(app)["playground"]["stats"]["Weights in use"] == "57 of 57"


def test_a_link_to_someone_elses_data_shows_no_other_data():
    app = open_app(dataset="upload")
    assert "not here" in texts(app)[0]
    assert not boards(app)


class Rows:
    def __init__(self, private):
        self.key, self.private = ("rows", private), private


@pytest.mark.parametrize(("private", "calls"), [(False, 1), (True, 2)])
def test_only_public_results_are_shared_between_sessions(monkeypatch, private, calls):
    seen = []

    def compute(rows):
        seen.append(rows)
        return np.zeros(3)

    for session in (cache._Store(10**6), cache._Store(10**6)):
        monkeypatch.setattr(cache, "_own", lambda session=session: session)
        results = [cache.cached(compute, Rows(private)) for _ in range(2)]
    assert len(seen) == calls
    assert not results[0].flags.writeable


def test_the_cache_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(cache, "_shared", cache._Store(100_000))
    monkeypatch.setattr(cache, "_own", lambda: cache._Store(1))
    for size in range(1000, 1100):
        cache.cached(np.zeros, size)
    assert 80_000 < sum(entry[0].nbytes for entry in cache._shared.entries.values()) <= 100_000


def test_only_an_explicit_host_opens_the_server_to_others():
    assert "--server.address=127.0.0.1" in streamlit_arguments([])
    assert "--server.allowedHosts=*" not in streamlit_arguments(["--host", "localhost"])
    assert "--server.allowedHosts=*" in streamlit_arguments(["--host", "0.0.0.0"])


@pytest.mark.parametrize(
    ("dataset", "strategy", "said"), [("iris", "ovo", 1), ("iris", "ovr", 1), ("iris", "softmax", 0), ("xor", "ovo", 0)]
)
def test_a_page_says_what_a_strategy_lacks(dataset, strategy, said):
    app = open_app("evaluation", dataset=dataset, multiclass=strategy)
    assert sum("no joint likelihood" in text for text in texts(app, "aside")) == said


def test_an_error_after_the_first_panel_is_announced_above_the_board(monkeypatch):
    def broken(_):
        raise ZeroDivisionError

    app = open_app()
    monkeypatch.setattr(Scrubbing, "sweep", property(broken))
    app.run()
    assert app.exception
    assert texts(app)[0].startswith("Part of this page could not be computed")

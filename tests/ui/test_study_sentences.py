"""The sentences of the Tuning and Generalization pages say only what their numbers support."""

import numpy as np
import pandas as pd
import pytest

from logit_core.data.source import uploaded_source
from tests.app import holding
from tests.ui.test_adopting import adopt_texts, playground
from tests.ui.test_choosing import QUICK, board, click, open_view


def open_weak_table(view, **values):
    """Few rows, five features and a weak straight signal, so that any higher degree only overfits."""
    random = np.random.default_rng(1)
    table = pd.DataFrame(random.normal(size=(250, 5)), columns=list("abcde"))
    table["y"] = np.where(table["a"] + random.logistic(size=250) > 0, "yes", "no")
    source = uploaded_source(table)
    return open_view(view, holding(source), dataset="upload", table_id=source.key, **QUICK | values)


def test_a_learning_curve_is_read_at_the_users_own_size():
    app = open_view("learning", rows=100, degree=10)
    reading = board(app)["reading"]
    assert reading["verdict"] == "More rows would help"
    assert reading["text"].startswith("With your 60 rows")
    followed = board(adopt_texts(app, reading["advice"]["values"]))["reading"]
    assert followed["text"].startswith("With your 1,000 rows")
    assert followed["verdict"] != reading["verdict"]


def test_a_table_that_is_overfitted_is_not_told_that_it_has_too_much_bias():
    reading = board(open_weak_table("bias", degree=3, max_degree=3))["reading"]
    assert reading["verdict"] in ("Too much variance", "Too flexible")
    assert reading["advice"]["label"] == "Use degree 1"


def test_a_learning_curve_that_leaves_its_chart_says_so():
    app = open_weak_table("learning", degree=3, max_degree=3, alpha=1e-5)
    assert "off the chart" in board(app)["panels"]["curve"]["note"]


@pytest.mark.parametrize("view", ["curves", "heatmap", "search", "bias", "refits", "learning"])
def test_labels_of_pure_chance_are_never_praised(view):
    reading = board(open_view(view, label_noise=0.5, degree=1, alpha=10.0, **QUICK))["reading"]
    assert reading["verdict"] == "No better than guessing"


def test_the_best_of_a_poor_curve_gives_way_to_the_playgrounds_verdict():
    app = click(open_view("curves", curve_over="alpha", degree=1, **QUICK), "Adopt the best")
    reading, found = board(app)["reading"], playground(app)["reading"]
    assert (reading["verdict"], reading["tone"], found["verdict"]) == ("The best here", "warning", "Underfitting")
    assert reading["advice"] == found["advice"]


def test_searches_that_find_the_same_score_have_no_winner():
    found = board(open_view("search", search_over="degree", **QUICK))
    assert found["reading"]["verdict"] == "Too close to tell"

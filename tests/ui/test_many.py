"""The Multiclass and Multi-label pages: every view on every kind of data, and every claim they make."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from logit_core.data.source import uploaded_source
from logit_core.settings.table import SETTINGS, Settings
from logit_ui.charts.boundary import point_places
from logit_ui.lab import Lab
from logit_ui.views import multiclass, multilabel
from tests.app import KINDS_OF_DATA, MARKUP, MARKUP_TABLE, assert_sound, boards, holding, open_app, run, texts
from tests.ui.test_export import assert_code_reproduces, lab_of

PAGES = {"multiclass": multiclass.VIEWS, "multilabel": multilabel.VIEWS}
EXPERIMENTS = {
    each.label: (page, each) for page, views in PAGES.items() for view in views.values() for each in view.EXPERIMENTS
}
LEFT_OVER = {"point": (500.0, -3.0), "point_class": "gone", "shown_model": 99, "chain_order": ("gone",), "target": ""}
DIVERGED = {"degree": 8, "standardize": False, "learning_rate": 1000.0, "penalty": "none", "rows": 50}
NO_WEIGHTS = {"rows": 20, "penalty": "l1", "alpha": 10.0, "fit_intercept": False, **LEFT_OVER}
SUITED = {
    "multiclass": [
        {"dataset": "iris", "features": ("petal width (cm)",), "multiclass": "ovo"},
        {"dataset": "digits", "multiclass": "ovr", "step": 3, **LEFT_OVER},
        {"dataset": "stripes", "multiclass": "ovo", **DIVERGED},
        {"dataset": "stripes", "multiclass": "ovo", **NO_WEIGHTS},
    ],
    "multilabel": [
        {"dataset": "digit_labels", "features": ("pixel_2_5",)},
        {"dataset": "penguins", "labels": ("species", "sex"), "many_levels": True},
        {"dataset": "regions", "region_count": 8, **DIVERGED},
        {"dataset": "regions", **NO_WEIGHTS, "target": "H"},
    ],
}


def each_view(app, page):
    for view in PAGES[page]:
        app.session_state["settings"] = app.session_state["settings"].change(**{f"{page}_view": view})
        app.session_state["fold:maths"] = True
        assert_sound(run(app))
        yield view


def board(app):
    (found,) = boards(app).values()
    return found


def with_table(page, frame, **values):
    source = uploaded_source(frame)
    session = holding(source)
    return open_app(page, session, dataset="upload", table_id=source.key, max_steps=20, **values)


@pytest.mark.parametrize("case", KINDS_OF_DATA)
@pytest.mark.parametrize("page", PAGES)
def test_every_view_shows_a_result_or_offers_data_that_suits_it(page, case):
    app = open_app(page, max_steps=20, **KINDS_OF_DATA[case])
    for _ in each_view(app, page):
        assert bool(boards(app)) == (case == "binary" or case == page)
    if case != page:
        run(next(button for button in app.button if button.label.startswith("Use the")).click())
        assert app.session_state["settings"].data.dataset in ("stripes", "regions")
        assert boards(app)


@pytest.mark.parametrize(("page", "values"), [(page, values) for page in PAGES for values in SUITED[page]])
def test_every_view_draws_hard_cases(page, values):
    app = open_app(page, max_steps=20, **values)
    for view in each_view(app, page):
        assert boards(app), (view, texts(app))
        assert app.latex


def test_the_views_are_those_that_links_name():
    for page, views in PAGES.items():
        assert list(views) == list(SETTINGS[f"{page}_view"].kind.labels)


def test_one_vs_one_alone_is_refused_when_there_are_too_many_pairs():
    rows = np.arange(24_000)
    panels = board(with_table("multiclass", pd.DataFrame({"x": rows % 30 + np.sin(rows), "class": rows % 30})))[
        "panels"
    ]
    assert "435 two-class models is over the limit" in panels["ovo"]["message"]
    assert panels["ovr"]["marks"]


def test_an_uploads_labels_are_guessed_and_stay_out_of_markdown():
    frame = MARKUP_TABLE.assign(**{name: np.where(MARKUP_TABLE[name] > 0, "yes", "no") for name in MARKUP[:3]})
    app = with_table("multilabel", frame)
    assert app.multiselect(key="page:labels").value == MARKUP[:3]
    for _ in each_view(app, "multilabel"):
        rendered = [each.value for each in (*app.markdown, *app.latex, *app.caption)] + [b.label for b in app.button]
        assert not [text for text in rendered for name in MARKUP if name in text]
    run(next(button for button in app.button if button.label == "Use on every page").click())
    assert app.session_state["settings"].columns.labels == tuple(MARKUP[:3])


def test_other_pages_show_the_chosen_label():
    app = open_app(dataset="digit_labels", max_steps=5, folds=2, features=("pixel_2_5", "pixel_5_2"))
    run(app.selectbox(key="sidebar:target").select("prime"))
    assert "prime = 1" in [mark["label"] for mark in board(app)["panels"]["boundary"]["marks"]]


@pytest.mark.parametrize(
    ("page", "values"),
    [("data", {"data_view": view}) for view in ("load", "paint", "edit", "predict")]
    + [("generalization", {"generalization_view": view}) for view in ("bias", "learning", "quality")],
)
def test_the_regions_work_on_pages_that_use_the_table(page, values):
    app = open_app(page, dataset="regions", target="B", rows=100, degree=2, **values)
    assert_sound(app)
    alerts = [element.proto.body for element in app.get("html") if 'role="alert">' in element.proto.body]
    # Every uploader carries this one, hidden until the browser refuses a file.
    assert not [alert for alert in alerts if "lab-too-large" not in alert]


@pytest.mark.parametrize("values", [{"dataset": "regions", "target": "C"}, {"dataset": "digit_labels", "degree": 1}])
def test_exported_code_reproduces_one_labels_model(values, tmp_path, monkeypatch):
    assert_code_reproduces(lab_of(**values), tmp_path, monkeypatch)


def figure(text):
    return float(text.split()[0].rstrip("%").replace("−", "-"))


def accuracies(found):
    return [figure(found["panels"][f"{name}_counts"]["title"]) for name in ("softmax", "ovr", "ovo")]


def column(found, panel, name):
    (table,) = found["panels"][panel]["marks"]
    return [figure(row[table["header"].index(name)]) for row in table["rows"]]


def tips(found, panel, name):
    return found["panels"][panel]["marks"][0]["tips"][name]


def boundaries(found, panel):
    return [mark["grid"] for mark in found["panels"][panel]["marks"][-3:]]


def sets_counted(found):
    return [mark["y"][-1] for mark in found["panels"]["growth"]["marks"][::2]]


CLAIMS = {
    "Put five classes in a row": lambda b: accuracies(b)[1] + 10 < min(accuracies(b)[::2]),
    "Let the lines bend": lambda b: abs(accuracies(b)[1] - accuracies(b)[0]) < 5,
    "Count the models for ten digits": lambda b: min(accuracies(b)) > 94 and "45 models" in b["panels"]["ovo"]["title"],
    "Find the class that no model claims": lambda b: column(b, "disputes", "Rows") == [40, 20, 0],
    "See claims overlap": lambda b: min(column(b, "disputes", "Area")) > 0,
    "Tie the vote": lambda b: column(b, "disputes", "Area")[1] > 5,
    "Stand where three classes meet": lambda b: max(column(b, "steps", "Probability p")) < 0.6,
    "Be sure and wrong": lambda b: column(b, "steps", "−y log p")[1] > 5 and tips(b, "detail", "p")[0] > 0.98,
    "Start from nothing": lambda b: b["stats"]["Validation loss"] == "1.386",
    "Let L1 pick the measurements": lambda b: figure(b["stats"]["Weights in use"]) < 39 / 2,
    "Predict the impossible": lambda b: (
        column(b, "scores", "Never-seen sets")[0] > 0 == column(b, "scores", "Never-seen sets")[2]
    ),
    "Let the powerset win": lambda b: np.diff(column(b, "scores", "Subset accuracy")[::2]) > 10,
    "Starve the powerset": lambda b: np.argmax(column(b, "scores", "Hamming loss")) == 2,
    "Reverse the chain": lambda b: (
        np.allclose(*boundaries(b, "label2")[:2]) and not np.allclose(*boundaries(b, "label0")[:2])
    ),
    "Bend with straight lines": lambda b: all(np.diff(column(b, "scores", name)[::2]) > 0 for name in "ABC"),
    "Use eight labels": lambda b: 2 * sets_counted(b)[2] < sets_counted(b)[1] < 256 / 3,
    "Make the labels exclusive": lambda b: (
        sets_counted(b)[1] == 4 and np.count_nonzero(tips(b, "together", "rows")) == 3
    ),
    "Make them correlated": lambda b: tips(b, "together", "correlation").min() > 0.4,
}


@pytest.mark.parametrize("label", EXPERIMENTS)
def test_an_experiment_shows_what_it_claims(label):
    page, experiment = EXPERIMENTS[label]
    assert CLAIMS[label](board(open_app(page, **experiment.values)))


def test_a_pause_holds_the_multilabel_models_too():
    finished, paused = (board(open_app("multilabel", dataset="regions", step=step)) for step in ("last", 1))
    assert "unfinished" in paused["reading"]["text"]
    assert "unfinished" not in finished["reading"]["text"]
    assert paused["panels"]["scores"]["marks"][0]["rows"] != finished["panels"]["scores"]["marks"][0]["rows"]


def test_whole_numbers_are_jittered_in_a_slice_and_nowhere_else():
    lab = Lab(Settings().change(dataset="digits", degree=1))
    window, places = lab.window, np.array(point_places(lab.dataset, lab.window))
    assert np.unique(places, axis=1).shape == places.shape
    assert np.array_equal(places.round(), window.points)
    some = replace(window, rows=window.rows[5:9], points=window.points[:, 5:9])
    assert np.array_equal(point_places(lab.dataset, some), places[:, 5:9])
    assert np.array_equal(point_places(lab.dataset, replace(window, held=window.held[:2])), window.points)

"""What the pages say about guessed columns, and how links and files keep them."""

import json
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path
from urllib.parse import parse_qsl, urlparse

import numpy as np
import pandas as pd
import pytest

from logit_core import read_table
from logit_core.data import guesses
from logit_core.data.packing import pack_table
from logit_core.data.source import uploaded_source
from logit_core.settings.table import Settings
from logit_ui import lab as lab_module
from logit_ui import state
from logit_ui.export import results
from logit_ui.export.code import code_archive
from logit_ui.own_data import Offer, Upload
from logit_ui.sharing.experiment import experiment_file, open_experiment
from logit_ui.sharing.link import open_link, share_link, with_guesses_stated
from tests.app import boards, holding, open_app, run, texts

RANDOM = np.random.default_rng(0)
# Version 1 predicts "habit", with "Unsafe" as positive and "PatientNo" as a feature. Today all three differ.
CSV = pd.DataFrame(
    {
        "PatientNo": RANDOM.choice(90_000, 80, replace=False),
        "churn": RANDOM.choice(["gone", "notgone"], 80),
        "age": RANDOM.integers(20, 70, 80),
        "joint": RANDOM.choice(["gout", "notgout"], 80),
        "habit": RANDOM.choice(["Safe", "Unsafe"], 80),
    }
).to_csv(index=False)
FRAME = read_table(CSV.encode(), "t.csv").frame
SOURCE = uploaded_source(FRAME)
VERSION_1 = {"v": "1", "dataset": "upload", "table_id": SOURCE.key, "degree": "1", "end": "1"}
OLD = "habit", ("Safe", "Unsafe"), ("PatientNo", "churn = notgone", "age", "joint = notgout")
NEW = "churn", ("notgone", "gone"), ("age", "joint = notgout", "habit = Unsafe")


def upload_of(source, **values):
    return Settings().change(dataset="upload", table_id=source.key, degree=1, **values)


def parameters(link):
    return dict(parse_qsl(urlparse(link).query, keep_blank_values=True))


def reopened(opened):
    return state.changed(Settings(), opened.values)


def open_table(page, source, **values):
    return open_app(page, holding(source), dataset="upload", table_id=source.key, degree=1, **values)


@pytest.fixture
def lab_on(monkeypatch):
    def make(source, settings):
        monkeypatch.setattr(lab_module, "uploaded", lambda table_id: Upload("t.csv", source))
        monkeypatch.setattr(lab_module, "cached", lambda function, *arguments: function(*arguments))
        return lab_module.Lab(settings)

    return make


def parts(lab):
    return lab.dataset.target_name, lab.dataset.class_names, lab.dataset.feature_names


def test_the_data_page_says_what_was_guessed_until_it_is_chosen():
    app = open_table("data", SOURCE)
    assert texts(app) == ["Guessed: the target is “churn”, and the positive class is “gone”."]
    assert "Left out: “PatientNo”: it looks like an id." in texts(app, "aside")
    assert texts(run(app.selectbox("page:target").select("joint"))) == ["Guessed: the positive class is “gout”."]


@pytest.mark.parametrize("page", ["data", "playground"])
def test_a_leak_is_named_and_can_be_left_out(page):
    source = uploaded_source(read_table((Path(__file__).parents[1] / "faults" / "leak.csv").read_bytes(), "l").frame)
    reading = boards(open_table(page, source))[page]["reading"]
    assert reading["tone"] == "warning"
    assert "“old_model_score” alone gives “churn” away" in reading["text"]
    assert reading["advice"]["values"]["features"] == '["age","weight"]'
    after = boards(open_table(page, source, **reading["advice"]["values"]))[page]["reading"]
    assert "away" not in after["text"]


def test_rare_levels_are_grouped_on_request_and_in_the_exported_script(lab_on, tmp_path):
    towns = RANDOM.zipf(1.3, 900) % 400
    y = RANDOM.random(900) < np.where(towns == 1, 0.9, 0.3)
    source = uploaded_source(pd.DataFrame({"town": [f"t{n}" for n in towns], "a": RANDOM.random(900), "y": y * 1}))
    app = open_table("data", source)
    run(next(button for button in app.button if button.label == "Group the rare levels").click())
    lab = lab_on(source, app.session_state["settings"])
    assert "town = t1" in lab.dataset.feature_names
    assert len(lab.dataset.feature_names) <= 31 < source.profiles["town"].distinct
    zipfile.ZipFile(BytesIO(code_archive(results.recipe_of(lab), results.labeled_rows(lab)))).extractall(tmp_path)
    printed = subprocess.run([sys.executable, "model.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert f"log loss: {lab.frames.validation_loss[0]:.3f}" in printed.stdout


@pytest.mark.parametrize(
    "store",
    [
        lambda settings: open_link(parameters(share_link("/", settings, SOURCE))),
        lambda settings: open_link(parameters(share_link("/", with_guesses_stated(settings, SOURCE), short=True))),
        lambda settings: open_experiment(experiment_file("data", settings, SOURCE))[1],
    ],
    ids=["link with data", "QR code without", "file"],
)
def test_version_2_outlasts_other_guesses(store, lab_on, monkeypatch):
    opened = store(upload_of(SOURCE))
    other = guesses.Guesses("joint", frozenset({"age"}), (), max)
    monkeypatch.setattr("logit_core.data.source.guesses_for", lambda *_: other)
    monkeypatch.setattr("logit_core.data.source.guess_positive", max)
    later = uploaded_source(FRAME)
    assert parts(lab_on(later, upload_of(later))) != NEW
    assert parts(lab_on(later, reopened(opened))) == NEW
    assert (opened.values["guessed_labels"], opened.values["reversed_labels"]) == ((4, 5), (4, 5))


def test_a_hand_in_states_the_guesses():
    app = open_table("data", SOURCE, task="Fit it.")
    run(next(button for button in app.button if button.label == "Hand in").click())
    link = parameters(app.code[0].value)
    assert (link["target"], link["positive"], "table" in link) == ("churn", "gone", False)


def test_a_link_leaves_the_multilabel_page_as_it_was():
    link = parameters(share_link("/", upload_of(SOURCE), SOURCE))
    before, after = boards(open_table("multilabel", SOURCE)), boards(open_app("multilabel", **link))
    assert [board["reading"] for board in before.values()] == [board["reading"] for board in after.values()]
    assert "churn" in link["features"]


def test_a_wide_tables_link_fits(lab_on):
    frame = pd.DataFrame(RANDOM.random((20, 900))).add_prefix("expression of gene ").assign(y=np.arange(20) % 2)
    source = uploaded_source(frame.assign(**{"expression of gene 5": 1.0}))
    link = parameters(share_link("/", with_guesses_stated(upload_of(source), source)))
    assert link["feature_numbers"] == "1-5,7-900"
    assert parts(lab_on(source, reopened(open_link(link)))) == parts(lab_on(source, upload_of(source)))


def test_version_1_keeps_its_guesses_in_a_link_a_file_and_a_new_link(lab_on):
    table, settings = pack_table(FRAME), {"dataset": "upload", "table_id": SOURCE.key}
    file = {"format": "logit-lab experiment", "version": 1, "page": "data", "settings": settings, "table": table}
    old = reopened(open_link(VERSION_1 | {"table": table}))
    shared_again = [reopened(open_link(parameters(share_link("/", old, own)))) for own in (SOURCE, None)]
    for own in (old, reopened(open_experiment(json.dumps(file).encode())[1]), *shared_again):
        lab = lab_on(SOURCE, own)
        assert parts(lab) == OLD
        assert lab.columns.reversed_labels == ()


def test_version_1_keeps_its_guesses_through_a_reload_and_a_later_upload_but_not_for_another_table():
    first = run(open_app("data", **VERSION_1).number_input("page:seed").set_value(1))
    address = {name: text if isinstance(text, str) else text[0] for name, text in first.query_params.items()}
    assert "v" not in address
    app = open_app("data", **address)
    for csv, target in [(CSV, "habit"), (CSV + "5,gone,30,gout,Safe\n", "churn")]:
        app.session_state["offer"] = Offer("t.csv", csv.encode())
        assert run(app).selectbox("page:target").value == target

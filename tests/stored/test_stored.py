"""What users have stored opens whole. The files beside this one are never edited: a failure needs a migration."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlparse

import pytest

from logit_core.settings.table import Settings
from logit_ui import lab as lab_module
from logit_ui import state
from logit_ui.classroom.lessons import FOLDER_VARIABLE, all_lessons
from logit_ui.own_data import Upload
from logit_ui.sharing.experiment import open_experiment
from logit_ui.sharing.link import open_link
from logit_ui.sharing.versions import VERSION
from tests.app import assert_sound, open_app, texts

FOLDER = Path(__file__).parent
STORED = {
    version: json.loads((FOLDER / f"v{version}" / "expected.json").read_text(encoding="utf-8"))
    for version in range(1, VERSION + 1)
}
LINKS = [link for stored in STORED.values() for link in stored["links"]]
FILES = {f"v{version}/{file['file']}": file for version, stored in STORED.items() for file in stored["files"]}


def assert_whole(opened, stored_texts, expected, monkeypatch):
    settings = state.changed(Settings(), opened.values)
    texts = settings.as_text()
    # A migration may spell out a pinned model's settings that were left to their defaults.
    assert set(stored_texts.get("pinned", "").split(";")) - {""} <= set(texts["pinned"].split(";"))
    assert {**stored_texts, "pinned": ""}.items() <= {**texts, "pinned": ""}.items()
    monkeypatch.setattr(lab_module, "uploaded", lambda table_id: Upload("stored", opened.source))
    frames = lab_module.Lab(settings).frames
    for name in ("validation_loss", "validation_accuracy"):
        assert getattr(frames, name)[0] == pytest.approx(expected[name], abs=1e-5)


@pytest.mark.parametrize("version", STORED)
def test_a_link_that_leaves_a_setting_out_gets_its_own_versions_default(version):
    opened = open_link({"v": str(version), "end": "1"})
    assert STORED[version]["defaults"].items() <= state.changed(Settings(), opened.values).as_text().items()


def test_a_pinned_model_of_version_1_keeps_its_training():
    pinned = dict(open_link({"v": "1", "pinned": "degree:1;tol:0.01", "end": "1"}).values["pinned"])
    assert pinned == {"degree": 1, "tol": 0.01, "learning_rate": 1, "max_steps": 300}


@pytest.mark.parametrize(("version", "loss"), [(1, 0.219), (2, 0.516)])
def test_lesson_files(version, loss, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(FOLDER / "lessons"))
    (step,) = all_lessons()[0][f"version{version}"].steps
    assert lab_module.Lab(step.settings).frames.validation_loss[0] == pytest.approx(loss, abs=5e-4)


@pytest.mark.parametrize("stored", LINKS, ids=range(len(LINKS)))
def test_links(stored, monkeypatch):
    link = urlparse(stored["link"])
    parameters = dict(parse_qsl(link.query, keep_blank_values=True))
    if "v" not in parameters:  # a bare address follows today's defaults; this is the changelog's upgrade step
        parameters |= {"v": "1", "end": "1"}
    app = open_app(link.path.strip("/") or "playground", **parameters)
    assert_sound(app)
    assert not texts(app)
    settings = {name: text for name, text in parameters.items() if name not in ("v", "table", "end")}
    assert_whole(open_link(parameters), settings, stored, monkeypatch)


@pytest.mark.parametrize("path", FILES)
def test_experiment_files(path, monkeypatch):
    data, stored = (FOLDER / path).read_bytes(), FILES[path]
    page, opened = open_experiment(data)
    assert page == json.loads(data)["page"]
    assert_whole(opened, json.loads(data)["settings"], stored, monkeypatch)

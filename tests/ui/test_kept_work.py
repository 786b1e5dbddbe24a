"""Nothing that a user has made is lost or replaced in silence. tests/browser/test_reload.py has reloads and Back."""

import gc
import time
import weakref
from urllib.parse import parse_qsl, urlparse

import pytest

from logit_core.data.source import uploaded_source
from logit_core.settings.table import SETTINGS, Settings
from logit_ui import workspace
from logit_ui.own_data import Upload
from logit_ui.sharing.link import share_link
from logit_ui.workspace import Workspace
from tests.app import boards, holding, in_use, open_app, run, texts
from tests.ui.test_data import sentence, table, upload

MINE = table(60, w=[-99, 1, 2, 3] * 15, ward=["a", "b"] * 30)
TASK = {"task": "Tune it.", "locked": ("dataset",), "goal": "degree:max:2"}


def settings(app):
    return app.session_state["settings"]


def press(app, label):
    return run(next(button for button in app.button if label in button.label).click())


def with_choices():
    app = upload(open_app("data"), MINE)
    run(app.selectbox(key="page:target").set_value("ward"))
    run(app.multiselect(key="page:features").set_value(["x", "w"]))
    return run(app.slider(key="sidebar:degree").set_value(2))


def choices(app):
    return [settings(app)[name] for name in ("dataset", "target", "features", "degree")]


def test_choices_survive_a_new_missing_marker():
    app = with_choices()
    markers = app.multiselect(key="read:missing")
    run(markers.set_value([*markers.value, "-99"]))
    assert in_use(app).source.frame["w"].isna().sum() == 15
    assert choices(app) == ["upload", "ward", ("x", "w"), 2]


def test_choices_survive_a_look_at_other_data():
    app = with_choices()
    assert choices(run(app.selectbox(key="sidebar:dataset").set_value("iris"))) == ["iris", "", None, 1]
    assert choices(run(app.selectbox(key="sidebar:dataset").set_value("upload"))) == ["upload", "ward", ("x", "w"), 2]


def test_a_new_table_starts_at_the_usual_threshold_and_the_one_before_comes_back_as_it_was():
    app = upload(open_app("data", {"fold:More about the model": True}), MINE)
    first = settings(app).own.table_id
    app.session_state["fold:More about the model"] = True
    run(run(app).slider(key="sidebar:threshold").set_value(0.3))
    assert settings(app)["threshold"] == 0.3
    assert settings(upload(app, table(50)))["threshold"] == 0.5
    assert settings(run(app.selectbox(key="data:table").set_value(first)))["threshold"] == 0.3


def test_a_colleague_with_the_link_and_the_file_gets_the_same_table():
    app = with_choices()
    run(app.multiselect(key="read:missing").set_value(["-99"]))
    link = dict(parse_qsl(urlparse(share_link("/", settings(app))).query, keep_blank_values=True))
    colleague = upload(open_app("data", **link), MINE)
    assert sentence(colleague) == sentence(app)
    assert not any("not the table" in text for text in texts(colleague))


def test_a_version_1_link_knows_its_file_although_the_usual_missing_markers_have_grown():
    dotted = table(60, ward=["a", "b", "."] * 20)  # version 1 read the dot as a level
    app = upload(open_app("data", v="1", end="1", dataset="upload", table_id=uploaded_source(dotted).key), dotted)
    assert in_use(app).source.frame["ward"].nunique() == 3
    assert not any("not the table" in text for text in texts(app))


def test_an_upload_during_a_locked_task_changes_nothing():
    source = uploaded_source(MINE)
    app = open_app("data", holding(source), dataset="upload", table_id=source.key, **TASK)
    before = settings(app), sentence(app)
    upload(app, table(50))
    assert any("was not loaded. The task locks the data." in text for text in texts(app))
    assert (settings(app), sentence(app)) == before
    assert list(app.session_state["workspace"].uploads) == [source.key]


def test_editing_an_example_leaves_the_upload_at_hand():
    app = upload(open_app("data"), MINE)
    run(app.selectbox(key="sidebar:dataset").set_value("iris"))
    press(run(app.segmented_control(key="page:data_view").set_value("edit")), "Use the edited table")
    assert app.selectbox(key="data:table").options == ["1. t.csv, 60 rows", "2. iris, edited, 150 rows"]


def test_undo_on_paint_is_only_for_the_painting_on_the_screen():
    app = press(open_app("data", data_view="paint"), "Clear")

    def can_undo():
        return not next(button for button in app.button if button.label == "Undo").disabled

    assert can_undo()
    upload(run(app.segmented_control(key="page:data_view").set_value("load")), MINE)
    run(app.segmented_control(key="page:data_view").set_value("paint"))
    assert not can_undo()


def test_a_lesson_only_interrupts_a_task():
    app = open_app("lessons", degree=5, **TASK)
    before = settings(app)
    assert not settings(press(app, "Polynomial features")).assignment.is_set
    assert settings(press(app, "Close")) == before


def test_a_lesson_does_not_bring_back_a_task_that_was_left():
    app = press(press(open_app("lessons", **TASK), "Leave"), "Polynomial features")
    assert not settings(press(app, "Close")).assignment.is_set


def test_only_the_users_own_settings_count_as_work_to_restore():
    app = press(press(open_app(), "Overfit, then cure it"), "Break the learning rate")
    assert app.session_state["workspace"].replaced is None
    tuned = settings(run(app.slider(key="sidebar:degree").set_value(6)))
    press(press(app, "Overfit, then cure it"), "Break the learning rate")
    assert app.session_state["workspace"].replaced.settings == tuned


def test_forgetting_lets_go_of_the_table():
    app = upload(open_app("data"), MINE)
    frame = weakref.ref(in_use(app).source.frame)
    press(app, "Forget it all now")
    gc.collect()
    assert frame() is None
    assert settings(app) == Settings()
    assert boards(app)["data"]["reading"]["verdict"] == "Moons"


@pytest.mark.parametrize("text", ['{"decimal":3}', '{"missing":[1]}', '{"other":1}', "[]", '{"missing":"a"}'])
def test_reading_options_in_a_link_are_checked(text):
    with pytest.raises(ValueError, match=r"[{\[]"):
        SETTINGS["table_options"].kind.parse(text)


@pytest.fixture
def abandon(monkeypatch):
    """Leaves a workspace whose tab was last connected so many seconds ago, and gives a weak reference to its table."""
    monkeypatch.setattr(workspace, "_by_secret", {})

    def leave(seconds):
        left, source = Workspace(last_seen=time.monotonic() - seconds), uploaded_source(table())
        left.keep(Upload("t.csv", source))
        workspace._by_secret[left.secret] = left
        return weakref.ref(source)

    return leave


def test_a_table_outlasts_an_hours_sleep_but_not_its_lifetime(abandon):
    slept, expired = abandon(3600), abandon(workspace.LIFETIME + 1)
    workspace.sweep(time.monotonic())
    assert (slept() is None, expired() is None) == (False, True)


def test_past_the_bound_on_memory_the_longest_gone_are_dropped_first(abandon, monkeypatch):
    monkeypatch.setattr(workspace, "MOST_ABANDONED_BYTES", 2.5 * workspace.BYTES_BESIDES_TABLES)
    tables = [abandon(seconds) for seconds in (30, 10, 40, 20)]
    workspace.sweep(time.monotonic())
    assert [own() is not None for own in tables] == [False, True, False, True]


def test_a_tab_keeps_a_bounded_number_of_tables_and_never_drops_the_one_in_use():
    uploads = [Upload("t.csv", uploaded_source(table(rows))) for rows in range(20, 40)]
    kept = Workspace(Settings().change(table_id=uploads[0].table_id))
    for each in uploads:
        kept.keep(each)
    assert list(kept.uploads.values()) == [uploads[0], *uploads[-workspace.MOST_TABLES :]]

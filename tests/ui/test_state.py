"""What `adopt` accepts, and which settings follow a change."""

import numpy as np
import pytest
import streamlit as st

from logit_core.settings.table import Settings
from logit_ui import state
from logit_ui.classroom.lessons import all_lessons
from logit_ui.paths import PAGES
from tests.app import assert_sound, boards, open_app, run


@pytest.fixture
def session(monkeypatch):
    monkeypatch.setattr(st, "session_state", {"settings": Settings()})
    return st.session_state


def press(app, label):
    return run(next(button for button in app.button if button.label == label).click())


def test_adopted_values_take_the_types_of_their_settings(session):
    state.adopt(max_steps=20.0, degree=np.int64(4), alpha=np.float64(0.1), point=[np.float32(1), 2])
    adopted = [state.settings()[name] for name in ("max_steps", "degree", "alpha", "point")]
    assert repr(adopted) == "[20, 4, 0.1, (1.0, 2.0)]"


@pytest.mark.parametrize(
    "bad", [{"max_steps": 20.5}, {"alpha": np.nan}, {"alpha": None}, {"penalty": "l3"}, {"point": (None, 1.0)}]
)
def test_an_invalid_value_changes_nothing_and_says_so(session, bad):
    state.adopt(degree=5, **bad)
    assert state.settings() == Settings()
    (notice,) = session["notices"]
    assert " must be " in notice


def test_invalid_text_from_a_board_changes_nothing_and_says_so(session):
    state.adopt_texts({"alpha": "0.5", "degree": "99"})
    assert state.settings() == Settings()
    assert session["notices"][0].startswith("Polynomial degree must be")


def test_the_best_step_limit_can_be_adopted_and_every_page_shows_it():
    app = open_app("tuning", curve_over="max_steps", optimizer="newton", max_steps=1, folds=3)
    run(next(button for button in app.button if button.label.startswith("Adopt")).click())
    limit = app.session_state["settings"]["max_steps"]
    assert type(limit) is int
    assert limit > 1
    for page in PAGES:
        assert_sound(run(app.switch_page(f"pages/{page}.py")))


@pytest.mark.parametrize(
    ("change", "reset"),
    [
        ({"x_axis": "b"}, {"point", "point_class", "hand_line"}),
        ({"y_axis": "b"}, {"point", "point_class", "hand_line"}),
        ({"features": ("b", "c")}, {"point", "point_class", "hand_line"}),
        ({"target": "c"}, {"point", "point_class", "hand_line", "focus_class"}),
        ({"focus_class": "2"}, {"hand_line"}),
        ({"optimizers_view": "scaling"}, {"demo_step"}),
        ({"race_clock": "passes"}, {"race_time"}),
        ({"dataset": "xor"}, {"point", "point_class", "hand_line", "focus_class", "demo_step", "race_time"}),
        ({"x_axis": "a", "alpha": 0.1}, set()),
        ({"x_axis": "b", "point": (5.0, 5.0)}, {"point_class", "hand_line"}),
    ],
)
def test_a_change_resets_what_would_mean_something_else(change, reset):
    held = {
        "point": (1.0, 2.0),
        "point_class": "1",
        "hand_line": (0.0, 1.0, 1.0),
        "focus_class": "1",
        "demo_step": 3,
        "race_time": 7.0,
    }
    after = state.changed(Settings().change(x_axis="a", **held), change)
    assert {name for name in held if after[name] == Settings()[name]} == reset


def test_a_paused_demonstration_does_not_pause_the_next_view():
    app = open_app("optimizers", optimizers_view="warmup", demo_step=0)
    run(app.segmented_control(key="page:optimizers_view").set_value("convexity"))
    ((_, board),) = boards(app).items()
    assert board["scrub"]["index"] == len(board["scrub"]["labels"]) - 1


PAUSED_STEPS = [
    (lesson, number)
    for lesson in all_lessons()[0].values()
    for number, step in enumerate(lesson.steps, 1)
    if 0 in map(step.values.get, state.PAUSES)
]


@pytest.mark.parametrize(("lesson", "number"), PAUSED_STEPS, ids=lambda value: getattr(value, "name", value))
def test_leaving_a_lesson_ends_its_pause(lesson, number):
    step = lesson.steps[number - 1]
    answered = {"lesson:guess": step.answer, "lesson:explained": True}
    app = open_app(step.page, answered, **step.values, lesson=lesson.name, lesson_step=number)
    press(app, "Finish" if number == len(lesson.steps) else "Close")
    assert [app.session_state["settings"][name] for name in state.PAUSES] == ["last", "last", "last", "all"]

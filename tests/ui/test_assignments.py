from urllib.parse import parse_qsl, urlparse

import pytest
from sklearn.model_selection import cross_val_score

from logit_core.data.split import make_folds
from logit_core.settings.classroom import QUANTITIES, Condition
from logit_core.settings.table import Settings
from logit_core.studies.goals import check_goal
from logit_ui.lab import Lab
from tests.app import open_app, run, texts
from tests.reference import ByAlpha, pipeline

TASK = {
    "task": "Be **small** <img src=x>",
    "goal": "cv_accuracy:min:0.9,nonzero_weights:max:6",
    "locked": ("dataset", "noise"),
}


def button(app, label):
    return next(button for button in app.button if button.label == label)


def test_every_quantity_is_measured():
    lab = Lab(Settings())
    checks = check_goal(tuple(Condition(name, "min", 0) for name in QUANTITIES), lab.problem, lab.model, lab.fit, 5)
    values = {check.condition.quantity: check.value for check in checks}
    X, y = lab.dataset.X[lab.split.development], lab.dataset.y[lab.split.development]
    for name, scoring in [("cv_accuracy", "accuracy"), ("cv_auc", "roc_auc"), ("cv_log_loss", "neg_log_loss")]:
        expected = cross_val_score(pipeline(3, ByAlpha()), X, y, cv=make_folds(y, 5, 42), scoring=scoring).mean()
        assert values[name] == pytest.approx(abs(expected), abs=1e-4)
    assert (values["validation_accuracy"], values["steps_to_converge"]) == (
        lab.frames.validation_accuracy[0],
        lab.run.last_step,
    )
    assert all(check.met for check in checks)


def test_the_goal_is_checked_as_the_student_works():
    assert "✗ Non-zero weights at most 6 (now 9)" in texts(open_app(**TASK), "lesson")[0]
    (bar,) = texts(open_app(**TASK, penalty="l1", alpha=0.003), "lesson")
    assert bar.startswith("Task. Be **small** <img src=x>Goal met.")


def test_locks_hold_against_controls_and_buttons_until_the_student_leaves():
    app = open_app(**TASK)
    assert [app.slider(key=f"sidebar:{name}").disabled for name in ("noise", "degree")] == [True, False]
    run(button(app, "Find the degree for a spiral").click())
    assert texts(app) == ["The task locks Data, so nothing was changed."]
    assert app.session_state["settings"]["dataset"] == "moons"
    assert not run(button(app, "Leave").click()).slider(key="sidebar:noise").disabled


def test_a_teacher_gets_a_link_to_the_task():
    app = open_app("lessons", {"lessons:tab": "Set an assignment"}, degree=5)
    app.text_area(key="form:task").set_value("Try hard.")
    app.multiselect(key="form:locked").set_value(["degree"])
    app.selectbox(key="form:goal:0").set_value("validation_accuracy")
    app.session_state["lessons:tab"] = "Set an assignment"
    link = run(app).code[0].value
    student = open_app(**dict(parse_qsl(urlparse(link).query, keep_blank_values=True)))
    degree = student.slider(key="sidebar:degree")
    assert (degree.value, degree.disabled, student.selectbox(key="sidebar:dataset").disabled) == (5, True, True)
    assert "Validation accuracy at least 0.9" in texts(student, "lesson")[0]

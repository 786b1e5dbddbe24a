import re
from functools import cache

import pytest

from logit_ui.classroom.lessons import FOLDER_VARIABLE, all_lessons, settings_from
from logit_ui.paths import SITE
from tests.app import assert_sound, boards, open_app, run, texts, words

LESSONS, PROBLEMS = all_lessons()
STEPS = {f"{name} {number}": step for name, lesson in LESSONS.items() for number, step in enumerate(lesson.steps, 1)}


def assert_claims(step):
    @cache
    def shown(changes):
        app = open_app(step.page, **{**step.values, **dict(changes)})
        assert_sound(app)
        assert not texts(app)
        return list(boards(app).values())

    assert shown(())
    titles = [panel["title"] for board in shown(()) for panel in board["panels"].values()]
    titles += [label for board in shown(()) for label in board["stats"]]
    for start in step.cover:
        assert any(title.startswith(start) for title in titles), (start, titles)
    assert step.checks
    for check in step.checks:
        assert check.keys() - {"set"} in ({"says"}, {"stat", "above"}, {"stat", "below"}, {"stat", "equals"})
        found = shown(tuple(settings_from(check.get("set", {})).items()))
        if "says" in check:
            assert any(check["says"] in text for text in words(found)), (check, found[0]["reading"])
            continue
        text = {label: value for board in found for label, value in board["stats"].items()}[check["stat"]]
        if "equals" in check:
            assert text == check["equals"], check
        else:
            assert check.get("above", -1) < float(re.sub("[,%]", "", text)) < check.get("below", float("inf")), (
                check,
                text,
            )


@pytest.mark.parametrize("name", STEPS)
def test_each_step_opens_and_its_claim_holds(name):
    assert_claims(STEPS[name])


def test_there_are_two_lectures_and_no_broken_file():
    assert not PROBLEMS
    assert len({lesson.lecture for lesson in LESSONS.values()}) == 2


def press(app, label):
    return run(next(button for button in app.button if button.label == label).click())


def test_a_step_asks_then_says_what_to_do_then_explains():
    app = open_app("playground", lesson="polynomials", dataset="circles")
    first, second = LESSONS["polynomials"].steps
    assert texts(app, "lesson")[0].endswith(first.predict)
    assert texts(press(app, "3"), "lesson")[0].endswith(first.do)
    assert texts(press(app, "Explain"), "lesson")[0].endswith(f"The answer: 2. {first.explain}")
    assert texts(press(app, "Next"), "lesson")[0].endswith(second.predict)
    assert app.session_state["settings"] == second.settings.change(lesson="polynomials", lesson_step=2)


def test_a_teacher_adds_the_guides_lesson_and_a_broken_one_is_named(tmp_path, monkeypatch):
    (example,) = re.findall("```toml\n(.*?)```", (SITE / "docs/teaching.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "mine.toml").write_text(example, encoding="utf-8")
    (tmp_path / "one.toml").write_text(example.replace("do =", 'cover = "ROC"\ndo ='), encoding="utf-8")
    (tmp_path / "typo.toml").write_text(example.replace("degree = 1", "degree = 0"), encoding="utf-8")
    (tmp_path / "unfinished.toml").write_text(example.replace("explain =", "#"), encoding="utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    assert_claims(all_lessons()[0]["mine"].steps[0])
    app = open_app("lessons")
    assert [text.split("left out: ")[1] for text in texts(app)] == [
        "cover must be a list of titles.",
        "degree must be a whole number from 1 to 12.",
        "it lacks “explain”.",
    ]
    assert any(button.label.endswith("Noise") for button in app.button)


def test_the_search_lessons_test_score_is_worse_than_its_winners():
    step = LESSONS["searches"].steps[1]
    app = open_app(step.page, **{**step.values, "search_spent": "all"})
    hoped = re.search(r"log loss is ([\d.]+\d)", boards(app)["search"]["reading"]["text"])[1]
    revealed = boards(press(press(app, "Adopt the best"), "Reveal the test score"))["final"]
    assert float(revealed["stats"]["Log loss"]) > float(hoped)

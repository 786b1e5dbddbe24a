"""A lesson under way: a strip above whichever page its step opens."""

from html import escape

import streamlit as st

from logit_ui import state, undo, workspace
from logit_ui.classroom.lessons import Lesson, Step, all_lessons
from logit_ui.messages import notice
from logit_ui.paths import PACKAGE

_STYLE, _PRESENTED_STYLE, _PREDICTING_STYLE, _BARE_SEARCH_STYLE = (
    (PACKAGE / "classroom" / f"{name}.css").read_text(encoding="utf-8")
    for name in ("lesson_bar", "presented_lesson", "predicting", "bare_search")
)
_HIDDEN_CONTROLS = '[data-testid="stMain"] :is(.st-key-controls-row, .st-key-reveal) { display: none; }'


def open_step(lesson: Lesson, number: int) -> None:
    step = lesson.steps[number - 1]
    if not state.settings().lecture.lesson:
        workspace.current().task_is_waiting = state.settings().assignment.is_set
    with undo.undoable():
        undo.leave_assignment()
        undo.start_from(step.settings.change(lesson=lesson.name, lesson_step=number))
    st.session_state.pop("lesson:guess", None)
    st.session_state["lesson:explained"] = False
    state.go_to(step.page)


def _close(next_page: str = "") -> None:
    """A step may start paused, so that its result can be predicted. The pause ends with the lesson."""
    if workspace.current().task_is_waiting:
        workspace.current().task_is_waiting = False
        undo.restore_work()
        return
    state.adopt(**state.defaults(("lesson", "lesson_step", *state.PAUSES)))
    if next_page:
        state.go_to(next_page)


def _style(step: Step, predicting: bool) -> str:
    settings = state.settings()
    style = _STYLE + _PRESENTED_STYLE * settings.lecture.presenter
    if step.charts_only:
        searching = state.page() == "tuning" and settings["tuning_view"] == "search"
        style += _BARE_SEARCH_STYLE if searching else _HIDDEN_CONTROLS
    if predicting:
        # Every character is escaped, so that a title can hold any.
        titles = ("".join(f"\\{ord(letter):06x}" for letter in title) for title in step.cover)
        style += _PREDICTING_STYLE.replace("[covered]", ", ".join(f'[data-title^="{title}"]' for title in titles))
    return style


def draw() -> None:
    lecture = state.settings().lecture
    lesson = all_lessons()[0].get(lecture.lesson)
    if lesson is None or lecture.lesson_step > len(lesson.steps):
        notice("This link is from a lesson that this server does not have. Its settings still apply.", "warning")
        return
    number, count = lecture.lesson_step, len(lesson.steps)
    step, guess = lesson.steps[number - 1], st.session_state.get("lesson:guess")
    explained = st.session_state.get("lesson:explained", False)

    def say(heading: str, text: str) -> None:
        where = f"{lesson.title}, {number} of {count}"
        st.html(
            f'<p class="lab-lesson" role="status"><small>{escape(where)}</small>'
            f"<strong>{escape(heading)}</strong> {escape(text)}</p>"
        )

    st.html(f"<style>{_style(step, predicting=guess is None)}</style>")
    with st.container(key="lesson-bar", horizontal=True, vertical_alignment="center"):
        if guess is None:
            say("Predict.", step.predict)
            for choice in step.choices:
                st.button(choice, on_click=st.session_state.__setitem__, args=("lesson:guess", choice))
        elif not explained:
            say("Now try it.", step.do)
            st.button("Explain", type="primary", on_click=st.session_state.__setitem__, args=("lesson:explained", True))
        else:
            say("Right." if guess == step.answer else f"The answer: {step.answer}.", step.explain)
            if number < count:
                st.button("Next", type="primary", on_click=open_step, args=(lesson, number + 1))
            else:
                st.button("Finish", type="primary", on_click=_close, args=("lessons",))
        earlier = max(1, number - (guess is None))
        st.button(
            "Back", type="tertiary", on_click=open_step, args=(lesson, earlier), disabled=guess is None and number == 1
        )
        st.button("Close", type="tertiary", on_click=_close)

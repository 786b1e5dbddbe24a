"""Guided lessons, and the form for setting an assignment."""

from html import escape
from itertools import groupby

import streamlit as st

from logit_ui import shell
from logit_ui.classroom import assignment
from logit_ui.classroom.lesson_bar import open_step
from logit_ui.classroom.lessons import all_lessons
from logit_ui.messages import notice

lab = shell.page("Where should I start?")
lessons_tab, assignment_tab = st.tabs(["Lessons", "Set an assignment"], key="lessons:tab", on_change="rerun")

with lessons_tab:
    lessons, problems = all_lessons()
    for problem in problems:
        notice(problem, "warning")
    for lecture, own in groupby(enumerate(lessons.values(), 1), lambda pair: pair[1].lecture):
        st.html(f'<h2 class="lab-heading">{escape(lecture)}</h2>')
        with st.container(horizontal=True, key=f"gallery-{(own_lessons := list(own))[0][0]}"):
            for number, lesson in own_lessons:
                with st.container(border=True, key=f"card-lesson-{number}", gap="xsmall"):
                    st.button(rf"{number}\. {lesson.title}", on_click=open_step, args=(lesson, 1), width="stretch")
                    st.html(f'<p class="lab-aside">{escape(lesson.summary)}</p>')

with assignment_tab:
    if assignment_tab.open:
        assignment.draw_form(lab)

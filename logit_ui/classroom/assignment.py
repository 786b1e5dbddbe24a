"""Assignments: the strip that a student sees, and the form in which a teacher writes one."""

import math
from html import escape

import streamlit as st

from logit_core.errors import InputError
from logit_core.settings.classroom import MOST_CONDITIONS, QUANTITIES, Condition, TaskText
from logit_core.settings.table import SETTINGS
from logit_core.studies.goals import Check, check_goal
from logit_core.wording import number
from logit_ui import state, undo
from logit_ui.cache import cached
from logit_ui.descriptions import model_name
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.paths import PAGES
from logit_ui.sharing.dialog import save_button, share_dialog, show_link
from logit_ui.unfinished import advice_for
from logit_ui.views.many import stand_in_for

SIDES = {"min": "at least", "max": "at most"}
ROWS_AND_FOLDS = [name for name, entry in SETTINGS.items() if entry.group in ("data", "columns", "split")] + ["folds"]
MODEL = [name for name, entry in SETTINGS.items() if entry.group in ("form", "penalty", "training")] + ["threshold"]


def _wording(check: Check) -> str:
    quantity, side, bound = check.condition
    now = "not reached" if math.isnan(check.value) else f"now {number(check.value, 4)}"
    return f"{'✓' if check.met else '✗'} {QUANTITIES[quantity]} {SIDES[side]} {number(bound, 6)} ({now})"


def _subject(lab: Lab) -> str:
    """Which model is checked. Two pages show other data in place of a shape that does not suit them."""
    text = f"Checked: {model_name(lab)}."
    if stand_in := stand_in_for(lab, state.page()):
        return f"{text} The {stand_in} on this page are not checked."
    return text


def draw_task(lab: Lab) -> None:
    assignment = lab.settings.assignment
    try:
        checks = cached(check_goal, assignment.goal, lab.problem, lab.model, lab.fit, lab.settings.view.folds)
        lines = [*map(_wording, checks), _subject(lab)] if checks else []
        advice = advice_for(lab.settings, lab.fit) if checks else None
    except InputError as error:
        checks, lines, advice = [], [f"The goal cannot be checked. {error}"], None
    met = bool(checks) and all(check.met for check in checks)
    status = "".join(f"<span>{escape(line)}</span>" for line in ["Goal met."] * met + lines)
    with st.container(key="task-bar", horizontal=True, vertical_alignment="center"):
        st.html(
            f'<p class="lab-lesson" data-met="{met}"><strong>Task.</strong> {escape(assignment.task)}'
            f'<small role="status">{status}</small></p>'
        )
        if advice and state.locked().isdisjoint(advice.values):
            st.button(advice.label, on_click=state.adopt, kwargs=dict(advice.values), key="task:advice")
        if st.button("Hand in", type="primary" if met else "secondary", help="A link that reproduces your result."):
            share_dialog()
        st.button("Leave", type="tertiary", on_click=undo.leave_assignment, help="Drop the task and its locks.")


def draw_form(lab: Lab) -> None:
    aside("Students start from the data and settings that you have now.")
    form, link = st.columns(2, gap="large")
    with form:
        task = st.text_area(
            "Task",
            max_chars=TaskText.longest,
            key="form:task",
            height=80,
            help=SETTINGS["task"].help,
            placeholder="Find a model that is both accurate and small.",
            persist_state="session",
        )
        pages = {name: title for name, title in PAGES.items() if name != "lessons"}
        page = st.selectbox(
            "Opens on",
            list(pages),
            format_func=pages.__getitem__,
            key="form:page",
            help="The student's first page.",
            persist_state="session",
        )
        fixed = st.toggle(
            "Lock the data, the split and the folds",
            True,
            key="form:fixed",
            help="So that all students' scores compare.",
            persist_state="session",
        )
        locked = st.multiselect(
            "Also lock",
            MODEL,
            format_func=lambda name: SETTINGS[name].label,
            key="form:locked",
            help=SETTINGS["locked"].help,
            persist_state="session",
        )
        goal = _goal()
    with link:
        if not task.strip():
            notice("Write a task, and its link appears here.")
            return
        values = {
            "task": task,
            "locked": (*ROWS_AND_FOLDS * fixed, *locked),
            "goal": goal,
            "lesson": "",
            "lesson_step": 1,
            "presenter": False,
        }
        assignment = lab.settings.change(**values)
        try:
            show_link(page, assignment, "form")
        except InputError as error:
            notice(str(error), "warning")
        save_button(page, assignment, "Save the assignment as an experiment file")
        aside("The file holds the task, the goal, the locks and the data. Students open it under Share.")
        aside("Locks guide, and do not secure: a student can edit the link. Check the settings that come back.")


def _goal() -> tuple[Condition, ...]:
    """A row for each condition, and an empty one for the next."""
    conditions: list[Condition] = []
    for row in range(MOST_CONDITIONS):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label, key = "And" if row else "Goal", f"form:goal:{row}"
            quantity = st.selectbox(
                label,
                list(QUANTITIES),
                None,
                QUANTITIES.__getitem__,
                key=key,
                placeholder="Add a condition",
                help=SETTINGS["goal"].help,
                persist_state="session",
            )
            if quantity is None:
                break
            is_share = quantity.endswith(("accuracy", "auc", "f1"))
            side = st.selectbox(
                "Must be",
                list(SIDES),
                int(not is_share),
                SIDES.__getitem__,
                key=f"{key}:{quantity}:side",
                width=120,
                persist_state="session",
            )
            usual = 0.9 if is_share else 0.3 if quantity.endswith("loss") else 6.0
            bound = st.number_input(
                "Value",
                0.0,
                1e9,
                st.session_state.get(f"{key}:{quantity}:bound", usual),  # what an emptied box returns to
                0.01 if usual < 1 else 1.0,
                "%g",
                key=f"{key}:{quantity}:bound",
                width=130,
                persist_state="session",
            )
            conditions.append(Condition(quantity, side, round(bound, 9)))
    return tuple(conditions)

"""What surrounds every page: navigation, settings, the sidebar, lessons, progress and errors."""

import gc
import sys
from contextlib import suppress
from contextvars import ContextVar
from html import escape

import streamlit as st
from threadpoolctl import threadpool_limits

import logit_core  # noqa: F401 - waits for the launcher's early import; a submodule's import would race it
from logit_core.coding import coding_for
from logit_core.errors import InputError
from logit_core.limits import MAX_CELLS, MAX_TERMS
from logit_core.settings.table import Settings
from logit_core.studies.problem import highest_degree
from logit_ui import chrome, navigation, sidebar, state, undo
from logit_ui.classroom import assignment, lesson_bar
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.paths import PACKAGE, PAGES, page_file
from logit_ui.sharing.link import address_of
from logit_ui.turns import turn
from logit_ui.waiting import progress_bar

# The matrices are small and the users many: BLAS threads would only fight each other.
threadpool_limits(1)
# The libraries' objects live for ever, and looking through them would stall a run now and then.
gc.freeze()
# While a page computes, the thread that sends its messages should not wait Python's usual 5 ms for each.
sys.setswitchinterval(0.001)

_STYLE, _PRESENTER_STYLE = ((PACKAGE / name).read_text(encoding="utf-8") for name in ("style.css", "presenter.css"))
_lab: ContextVar[Lab | None] = ContextVar("lab", default=None)


@turn()
def run() -> None:
    pages = {
        name: st.Page(page_file(name), title=title, url_path=name, default=name == "playground")
        for name, title in PAGES.items()
    }
    current = st.navigation(list(pages.values()), position="hidden")
    name = st.session_state["page"] = current.url_path or "playground"
    notices = state.read_address()
    if (wanted := st.session_state.pop("next_page", name)) != name and wanted in pages:
        st.switch_page(pages[wanted], query_params=address_of(state.settings()))
    lab = Lab(state.settings())
    look = name, lab.settings.lecture.presenter
    arriving = st.session_state.get("look") != look
    top = st.container(key="top")

    def draw_chrome() -> None:
        if arriving:
            st.set_page_config(
                f"{current.title} · Logit Lab",
                str(PACKAGE / "icon.svg"),
                layout="wide",
                initial_sidebar_state="collapsed" if look[1] else 280,
            )
        st.html(f"<style>{_STYLE}{_PRESENTER_STYLE * look[1]}</style>")
        st.logo(str(PACKAGE / "logo.svg"), icon_image=str(PACKAGE / "icon.svg"))
        state.write_address()
        sidebar.draw(lab)
        with top:
            navigation.draw()
            _guidance(lab, notices)
        st.session_state["look"] = look

    token = _lab.set(lab)
    try:
        with progress_bar(top), chrome.held_back(draw_chrome):
            if arriving or lab.settings.lecture.lesson:
                chrome.release()
            current.run()
    except InputError as error:
        _explain(error, lab)
    except Exception:
        # Streamlit's own message comes after the board, which fills the screen.
        with top:
            notice("Part of this page could not be computed. Change a setting, or go back to undo the last.", "bad")
        raise
    finally:
        _lab.reset(token)


def page(question: str) -> Lab:
    """The first call of every page: it states the page's question and gives the current model.

    A link straight to a page on a fresh server skips app.py, so the page then starts the shell itself.
    """
    lab = _lab.get()
    if lab is None:
        run()
        st.stop()
    st.html(f'<h1 class="lab-question">{escape(question)}</h1>')
    return lab


def _guidance(lab: Lab, notices: list[str]) -> None:
    if lab.settings.lecture.lesson:
        lesson_bar.draw()
    if lab.settings.assignment.is_set:
        assignment.draw_task(lab)
    for text in notices:
        notice(text, "warning")
    if lab.settings.form.multiclass != "softmax" and state.page() not in ("data", "multilabel", "lessons"):
        with suppress(InputError):
            if lacks := coding_for(lab.dataset.classes, lab.settings.form.multiclass).lacks:
                aside(lacks)


def _explain(error: InputError, lab: Lab) -> None:
    notice(str(error), "bad")
    try:
        degree = highest_degree(lab.split.dataset, MAX_TERMS, MAX_CELLS)
    except InputError:
        with st.container(horizontal=True, vertical_alignment="center", key="ways-out"):
            st.page_link(page_file("data"), label="Open the Data page", icon=":material/table:")
            st.button("Use simulated data", on_click=undo.start_from, args=(Settings(),))
        return
    if degree < lab.settings.form.degree:
        st.button("Use degree 1", on_click=state.adopt, kwargs={"degree": 1}, type="primary")

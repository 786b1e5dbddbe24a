"""What surrounds every page: navigation, settings, the sidebar, progress and errors."""

from contextvars import ContextVar
from html import escape

import streamlit as st
from threadpoolctl import threadpool_limits

from logit_core.errors import InputError
from logit_core.limits import MAX_CELLS, MAX_TERMS
from logit_core.studies.problem import highest_degree
from logit_ui import chrome, sidebar, state
from logit_ui.lab import Lab
from logit_ui.messages import notice
from logit_ui.paths import PACKAGE, SITE
from logit_ui.waiting import progress_bar

PAGES = {
    "playground": "Playground",
    "data": "Data",
    "model": "Model",
    "optimizers": "Optimizers",
    "evaluation": "Evaluation",
    "regularization": "Regularization",
    "tuning": "Tuning",
    "generalization": "Generalization",
    "multiclass": "Multiclass",
    "multilabel": "Multi-label",
    "lessons": "Lessons",
}

# The matrices are small and the users many: BLAS threads would only fight each other.
threadpool_limits(1)

_STYLE = f"<style>{(PACKAGE / 'style.css').read_text(encoding='utf-8')}</style>"
_lab: ContextVar[Lab | None] = ContextVar("lab", default=None)


def run() -> None:
    current = st.navigation(
        [
            st.Page(SITE / "pages" / f"{name}.py", title=title, url_path=name, default=name == "playground")
            for name, title in PAGES.items()
            if (SITE / "pages" / f"{name}.py").exists()
        ],
        position="top",
    )
    notices = state.read_address()
    lab = Lab(state.settings())
    arriving = st.session_state.get("page") != current.url_path

    def draw_chrome() -> None:
        if arriving:
            title = f"{current.title} · Logit Lab"
            st.set_page_config(title, str(PACKAGE / "icon.svg"), layout="wide", initial_sidebar_state=280)
        st.html(_STYLE)
        st.logo(str(PACKAGE / "logo.svg"), icon_image=str(PACKAGE / "icon.svg"))
        state.write_address()
        sidebar.draw(lab)
        st.session_state["page"] = current.url_path

    token = _lab.set(lab)
    try:
        with chrome.held_back(draw_chrome), progress_bar():
            if arriving:
                chrome.release()
            with st.container(key="notices"):
                for text in notices:
                    notice(text, "warning")
            current.run()
    except InputError as error:
        _explain(error, lab)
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


def _explain(error: InputError, lab: Lab) -> None:
    notice(str(error), "bad")
    try:
        degree = highest_degree(lab.dataset, MAX_TERMS, MAX_CELLS)
    except InputError:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.page_link(SITE / "pages" / "data.py", label="Open the Data page", icon=":material/table:")
            st.button("Use simulated data", on_click=state.adopt, kwargs={"dataset": "moons"})
        return
    if degree < lab.settings.form.degree:
        st.button("Use degree 1", on_click=state.adopt, kwargs={"degree": 1}, type="primary")

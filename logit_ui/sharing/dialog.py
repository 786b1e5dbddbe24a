"""The Share dialog: a link with its QR code, and the experiment file."""

from urllib.parse import urljoin, urlparse

import streamlit as st

from logit_core.data.source import Source
from logit_core.errors import InputError
from logit_core.settings.table import Settings
from logit_ui import state, undo
from logit_ui.hosts import is_loopback
from logit_ui.lab import Lab, MissingData
from logit_ui.messages import aside, notice
from logit_ui.sharing.experiment import MOST_BYTES, experiment_file, open_experiment
from logit_ui.sharing.link import share_link, with_guesses_stated
from logit_ui.tables import download, file_uploader

MOST_QR_CHARACTERS = 2_900


def page_url(page: str) -> str:
    """The address of a page on this server, as the user reaches it."""
    here = st.context.url or "http://localhost:8501"
    return urljoin(
        here if state.page() != "playground" else here.rstrip("/") + "/", "./" if page == "playground" else page
    )


def _source_at_hand(settings: Settings) -> Source | None:
    try:
        return Lab(settings).source
    except MissingData:
        return None


def show_link(page: str, settings: Settings, key: str) -> None:
    """A link that reproduces a page, with the user's own data only if that is ticked."""
    settings, own = with_guesses_stated(settings, _source_at_hand(settings)), None
    if settings.data.dataset == "upload" or (settings.data.dataset == "painted" and settings.own.private_painting):
        if st.checkbox("Put my data in the link", key=f"{key}:data", help="It must fit in 8,000 characters."):
            own = Lab(settings).table
        aside(
            "Anyone who sees this link can read your data."
            if own
            else "The link holds only settings, and names of columns and classes. It asks for the file."
        )
    link, short = (share_link(page_url(page), settings, own, short) for short in (False, True))
    text, picture = st.columns([1.25, 1])
    text.markdown("Copy the link with the button in its corner. It opens this page with these very numbers.")
    text.code(link, language=None, wrap_lines=True, height=230)
    if len(short) <= MOST_QR_CHARACTERS:
        import segno  # needed only here

        code = segno.make(short, error="l", micro=False).svg_data_uri(scale=4, light="#fff", omitsize=True)
        picture.html(f'<img class="lab-qr" alt="QR code of the link" src="{code}">')
    else:
        with picture:
            aside("This is too much for a QR code. Send the link, or an experiment file.")
    if is_loopback(urlparse(link).hostname or ""):
        aside("This address is of your own computer. Others need Logit Lab running on theirs, or a hosted copy.")


def save_button(page: str, settings: Settings, label: str = "Save settings and data") -> None:
    own = _source_at_hand(settings)
    download(label, lambda: experiment_file(page, settings, own), "experiment.logit.json")


@st.dialog("Share", width="medium")
def share_dialog() -> None:
    settings, page = state.settings(), state.page()
    try:
        show_link(page, settings, "share")
    except InputError as error:
        notice(str(error), "warning")

    st.html('<h2 class="lab-heading">Experiment file</h2>')
    save_button(page, settings)
    if file := file_uploader("Open an experiment file", "share:file", MOST_BYTES):
        try:
            saved_page, opened = open_experiment(file.getvalue())
        except InputError as error:
            notice(str(error), "bad")
            return
        with undo.undoable():
            state.restore(opened, file.name)
        state.go_to(saved_page)
        st.rerun()

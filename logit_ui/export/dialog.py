"""The Export dialog. Each file is made only when its button is pressed."""

import streamlit as st

from logit_core.errors import InputError
from logit_ui import state
from logit_ui.descriptions import model_name
from logit_ui.export import results
from logit_ui.export.code import code_archive, script
from logit_ui.export.report import html_report, report_board
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.scrubbing import Scrubbing
from logit_ui.tables import download, download_csv
from logit_ui.unfinished import unfinished_notice
from logit_ui.views.playground import cv_curve


@st.dialog("Export", width="large")
def export_dialog() -> None:
    lab = Lab(state.settings())
    try:
        # The lab keeps what it computes here, so the buttons need no session to find the user's data.
        recipe, board = results.recipe_of(lab), report_board(lab)
    except InputError as error:
        notice(f"There is no model to export. {error}", "bad")
        return
    aside(f"These files are of one model: {model_name(lab)}.")
    unfinished_notice(lab, "export")
    with st.container(horizontal=True):
        download("Script, notebook and data", lambda: code_archive(recipe, results.labeled_rows(lab)), "model.zip")
        download("Report", lambda: html_report(lab, board), "report.html")
        download_csv("Coefficients", lambda: results.coefficient_table(lab), "coefficients.csv")
        download_csv("Predictions", lambda: results.prediction_table(lab), "predictions.csv")
        try:
            curve = cv_curve(lab, Scrubbing.chosen(lab).setting)
            download_csv("Cross-validation", lambda: results.curve_table(curve), "cross-validation.csv")
        except InputError as error:
            aside(str(error))
    aside(
        "The script reads data.json, which comes with it: unzip them, and run python model.py in that folder. "
        "To save a chart as an image, use the button in its top right corner."
    )
    st.code(script(recipe), "python", wrap_lines=True)

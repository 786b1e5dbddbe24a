"""The current data at a glance, beside the choices that turn a table into a model."""

import streamlit as st

from logit_core.data.bundled import BUNDLED
from logit_core.errors import InputError
from logit_core.metrics import accuracy
from logit_core.settings.data import EXAMPLES
from logit_core.studies.baseline import majority_baseline
from logit_core.studies.reading import Reading
from logit_core.wording import counted, percent, quoted
from logit_ui import state
from logit_ui.board import Board
from logit_ui.charts.data import balance_panel, split_panel
from logit_ui.controls import control
from logit_ui.lab import Lab, MissingData
from logit_ui.leaks import leak_reading
from logit_ui.messages import aside, notice
from logit_ui.sidebar import split_obstacle
from logit_ui.tables import download_csv
from logit_ui.unfinished import flagged, model_boundary
from logit_ui.views.data import bringing, columns, kept
from logit_ui.views.playground import data_notes


def draw(lab: Lab) -> None:
    bringing.file_inputs()
    bringing.offer_status()
    charts, choices = st.columns([2.6, 1], gap="medium")
    with charts:
        try:
            _charts(lab)
        except InputError as error:  # the way to put it right is on this page, so it stays
            notice(str(error), "warning" if isinstance(error, MissingData) else "bad")
    with choices:
        _choices(lab)
    bringing.preview()
    kept.draw()


def _charts(lab: Lab) -> None:
    data = lab.dataset
    scatter = model_boundary(lab, "The rows")
    rows = ["boundary balance"] * (3 if data.classes > 4 else 1) + ["boundary split"]
    Board("data", rows, "1.5fr 1fr").send(
        {"boundary": scatter, "balance": balance_panel(lab.split), "split": split_panel(lab.split)},
        reading=flagged(lab, _reading(lab)),
    )
    data_notes(lab)
    if entry := BUNDLED.get(lab.settings.data.dataset):
        aside(f"Data: {entry.credit}")


def _reading(lab: Lab) -> Reading:
    data, name = lab.dataset, lab.settings.data.dataset
    upload, entry = bringing.in_use(), EXAMPLES.get(name)
    title = entry.label if entry else upload.name if upload else "Your painting"
    classes = (
        f"{quoted(data.class_names[1])} against {quoted(data.class_names[0])}"
        if data.classes == 2
        else f"{data.classes} classes"
    )
    baseline = float(accuracy(majority_baseline(lab.split)))
    text = (
        f"{counted(len(data.y), 'row')} and {counted(len(data.feature_names), 'feature')} to predict "
        f"{quoted(data.target_name)}: {classes}. The model gets {percent(float(lab.frames.validation_accuracy[0]))} "
        f"of validation rows right; always guessing the commonest class gets {percent(baseline)}."
    )
    if leak := leak_reading(lab):
        return Reading(title[:60], f"{text} {leak.text}", leak.tone, leak.advice)
    return Reading(title[:60], text, "neutral")


def _choices(lab: Lab) -> None:
    data = None
    try:
        if lab.source:
            columns.draw(lab, lab.source)
        data = lab.dataset
    except InputError:
        pass  # the charts' place shows it
    if data and lab.settings.data.dataset == "upload":
        st.button(
            "Next: tune the model",
            on_click=state.go_to,
            args=("tuning",),
            type="primary",
            width="stretch",
            help="Adopt the best settings on Tuning. Then choose a threshold and reveal the test score on Evaluation.",
        )
    for name in ("validation_share", "test_share", "stratify"):
        control(name, obstacle=split_obstacle(data))
    control("seed")
    if data:
        download_csv("Download this data", lab.table.as_typed, "data.csv")

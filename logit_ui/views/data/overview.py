"""The current data at a glance, beside the choices that turn a table into a model."""

import streamlit as st

from logit_core.data.bundled import BUNDLED
from logit_core.data.source import Source, resolve
from logit_core.errors import InputError
from logit_core.limits import MAX_CLASSES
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
from logit_ui.messages import aside, notice
from logit_ui.sidebar import split_obstacle
from logit_ui.tables import download_csv
from logit_ui.unfinished import flagged, model_boundary
from logit_ui.views.data import bringing, kept
from logit_ui.views.playground import data_notes

MOST_REASONS = 8
LOPSIDED = 3  # positive rows for each negative one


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
    return Reading(title[:60], text, "neutral")


def _choices(lab: Lab) -> None:
    data = None
    try:
        if lab.source:
            _columns(lab, lab.source)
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
        frame = lab.table.frame
        download_csv("Download this data", lambda: frame, "data.csv")


def _columns(lab: Lab, source: Source) -> None:
    try:
        columns = resolve(source, lab.columns)
    except InputError:
        reset = {"target": "", "features": None, "categorical": None, "labels": None}
        st.button("Choose the columns anew", on_click=state.adopt, kwargs=reset)
        raise
    profiles, features = source.profiles, columns.features or ()
    others = [name for name in profiles if name not in (columns.target, *(columns.labels or ()))]
    control("target", options=list(profiles), shown=columns.target)
    with st.popover(f"Features: {len(features):,} of {len(others):,} columns", width="stretch"):
        control("features", options=others, shown=features)
        codes = [name for name in features if profiles[name].numeric and 2 < profiles[name].distinct <= MAX_CLASSES]
        none = "No chosen column of numbers has few enough values." * (not codes)
        control(
            "categorical", options=codes, shown=tuple(n for n in columns.categorical or () if n in codes), obstacle=none
        )
    reasons = [
        f"{quoted(name)}: {profiles[name].left_out}"
        for name in others
        if profiles[name].left_out and name not in features
    ]
    if reasons:
        more = f"; and {len(reasons) - MOST_REASONS:,} more" * (len(reasons) > MOST_REASONS)
        aside(f"Left out: {'; '.join(reasons[:MOST_REASONS])}{more}.")
    names = lab.dataset.class_names
    if len(names) == 2:
        control("positive", options=sorted(names), shown=names[1])
        negatives, positives = lab.split.counts.sum(axis=0)
        if not columns.positive and positives > LOPSIDED * negatives:
            notice(f"{quoted(names[0])} is the rare class. If it is the one to find, make it positive.", "warning")

"""The one sidebar: data → features → penalty → optimizer. The few controls that matter show; the rest fold away."""

from contextlib import suppress

import streamlit as st
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from logit_core.data.dataset import Dataset
from logit_core.data.generators import GENERATORS
from logit_core.data.regions import REGIONS
from logit_core.data.source import resolve
from logit_core.data.split import brings_own_split
from logit_core.errors import InputError
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.data import EXAMPLES, OWN_DATA
from logit_core.studies.sweeps import sweep_obstacle
from logit_core.wording import counted, number
from logit_ui import state
from logit_ui.controls import control
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.unfinished import to_optimum
from logit_ui.workspace import uploaded


def draw(lab: Lab) -> None:
    data = None
    with suppress(InputError):  # the page explains it, and the sidebar must stay to put it right
        data = lab.split.dataset
    with st.sidebar:
        _data(lab, data)
        _features(lab, data)
        _penalty(lab, data)
        _optimizer(lab)


def _control(name: str, obstacle: str = "") -> None:
    control(name, obstacle=obstacle, place="sidebar")


def _fold(label: str) -> ExpanderContainer:
    # Its widgets exist only while it is open: each one adds to the time of every change.
    return st.expander(label, key=f"fold:{label}", on_change="rerun", type="compact")


def _data(lab: Lab, data: Dataset | None) -> None:
    name = lab.settings.data.dataset
    at_hand = {"upload": uploaded(lab.settings.own.table_id), "painted": lab.settings.own.painting}
    own = [kind for kind in OWN_DATA if kind == name or at_hand[kind]]
    control("dataset", options=[*EXAMPLES, *own], place="sidebar")
    with suppress(InputError):
        _label(lab)
    only_simulated = "" if name in GENERATORS or name in REGIONS else "Only for simulated data."
    _control("noise", only_simulated)
    with (fold := _fold("More about the data")):
        if not fold.open:
            return
        _control("rows", only_simulated)
        if name in REGIONS:
            _control("dependence")
            _control("region_count")
        else:
            fixed = "" if only_simulated or GENERATORS[name].many_classes else "This shape has two classes."
            control("classes", obstacle=only_simulated or fixed, shown=data and min(data.classes, 10), place="sidebar")
        _control("label_noise", only_simulated)
        _control("balance", only_simulated or "The regions' areas decide it." * (name in REGIONS))
        _control("seed")
        for setting in ("validation_share", "test_share", "stratify"):
            _control(setting, split_obstacle(data))


def _label(lab: Lab) -> None:
    """Of multi-label data, every page but its own shows one label."""
    if lab.source and state.page() != "multilabel" and (columns := resolve(lab.source, lab.columns)).labels:
        options = list(dict.fromkeys([*columns.labels, columns.target]))
        control("target", options=options, shown=columns.target, place="sidebar")


def split_obstacle(data: Dataset | None) -> str:
    return "Painted points keep the part they were given." if data and brings_own_split(data) else ""


def _features(lab: Lab, data: Dataset | None) -> None:
    _control("degree")
    with (fold := _fold("More about the model")):
        if not fold.open:
            return
        for setting in ("standardize", "fit_intercept", "class_weight"):
            _control(setting)
        classes = data.classes if data else 2
        _control("multiclass", "This data has two classes." * (classes == 2))
        _control("threshold", sweep_obstacle("threshold", lab.settings, classes))


def _penalty(lab: Lab, data: Dataset | None) -> None:
    penalty = lab.settings.penalty
    control("penalty", buttons=True, place="sidebar")
    _control("alpha", sweep_obstacle("alpha", lab.settings, 2))
    rows = len(lab.split.train) if data else 0
    aside(f"C = {number(penalty.sklearn_c(rows))} for {counted(rows, 'training row')}" if rows else "")
    with (fold := _fold("More about the penalty")):
        if fold.open:
            _control("l1_ratio", "Only for the elastic net." * (penalty.penalty != "elasticnet"))
            control("alpha", obstacle=sweep_obstacle("alpha", lab.settings, 2), typed=True, place="typed")


def _learning_rate(lab: Lab, obstacle: str) -> None:
    """Auto stands among the numbers, where its own number belongs."""
    auto = None
    with suppress(InputError):
        auto = None if obstacle else lab.but(learning_rate="auto").rate
    control("learning_rate", obstacle=obstacle, auto=auto, place="sidebar")


def _optimizer(lab: Lab) -> None:
    settings = lab.settings
    optimizer = OPTIMIZERS[settings.training.optimizer]
    no_rate = sweep_obstacle("learning_rate", settings, 2)
    no_batches = "" if optimizer.takes_batches else f"{optimizer.label} uses every row at every step."
    _control("optimizer")
    _learning_rate(lab, no_rate)
    with (fold := _fold("More about training")):
        if fold.open:
            _control("batch_size", no_batches)
            _control("schedule", no_rate)
            _control("max_steps")
            _control("tol")
            _control("random_state", no_batches)
    if isinstance(settings.view.step, int) or not settings.training.is_automatic:
        icon = ":material/last_page:"
        st.button("Train to the optimum", on_click=state.adopt, kwargs=to_optimum(settings), icon=icon, type="tertiary")
    if settings.training.start:
        st.button(
            "Start from zero again",
            on_click=state.adopt,
            kwargs={"start": ()},
            icon=":material/replay:",
            type="tertiary",
        )

"""The controls that give a table's columns their parts, and what was guessed for them."""

import streamlit as st

from logit_core.data.source import Source, resolve
from logit_core.data.stated import feature_settings
from logit_core.errors import InputError
from logit_core.limits import MAX_CLASSES
from logit_core.settings.data import Columns
from logit_core.wording import listed, quoted
from logit_ui import state
from logit_ui.controls import control
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice

MOST_REASONS = 4
LOPSIDED = 3  # positive rows for each negative one


def draw(lab: Lab, source: Source) -> None:
    try:
        columns = resolve(source, lab.columns)
    except InputError:
        st.button("Choose the columns anew", on_click=state.adopt, kwargs=vars(Columns()))
        raise
    guess_line = st.empty()
    control("target", options=list(source.profiles), shown=columns.target)
    positive_place = st.container()
    _features(source, columns)
    # Last, since these need a model's data, and the controls above are the way to get some.
    names = lab.dataset.class_names
    with guess_line:
        _say_guesses(lab, columns.target, names)
    if len(names) == 2:
        with positive_place:
            _positive(lab, names)


def _say_guesses(lab: Lab, target: str, class_names: tuple[str, ...]) -> None:
    chosen, guesses = lab.settings.columns, []
    if not chosen.target and not chosen.labels:
        guesses.append(f"the target is {quoted(target)}")
    if len(class_names) == 2 and chosen.positive not in class_names:
        guesses.append(f"the positive class is {quoted(class_names[1])}")
    if guesses and lab.settings.data.dataset == "upload":
        notice(f"Guessed: {', and '.join(guesses)}.")


def _positive(lab: Lab, names: tuple[str, ...]) -> None:
    control("positive", options=sorted(names), shown=names[1])
    negatives, positives = lab.split.counts.sum(axis=0)
    if not lab.settings.columns.positive and positives > LOPSIDED * negatives:
        notice(f"{quoted(names[0])} is the rare class. If it is the one to find, make it positive.", "warning")


def _features(source: Source, columns: Columns) -> None:
    profiles, features = source.profiles, columns.features or ()
    others = [name for name in profiles if name not in (columns.target, *(columns.labels or ()))]
    with st.popover(f"Features: {len(features):,} of {len(others):,} columns", width="stretch"):
        control("features", options=others, shown=features)
        codes = [name for name in features if profiles[name].numeric and 2 < profiles[name].distinct <= MAX_CLASSES]
        _some_of("categorical", columns.categorical, codes, "No chosen column of numbers has few enough values.")
        many = [name for name in features if profiles[name].whole and profiles[name].distinct > MAX_CLASSES]
        _some_of("grouped", columns.grouped, many, f"No chosen column has over {MAX_CLASSES} levels.")

    left_out = [name for name in others if profiles[name].left_out and name not in features]
    if left_out:
        reasons = [f"{quoted(name)}: {profiles[name].left_out}" for name in left_out[:MOST_REASONS]]
        if len(left_out) > MOST_REASONS:
            reasons.append(f"and {len(left_out) - MOST_REASONS:,} more")
        aside(f"Left out: {'; '.join(reasons)}.")
    if groupable := [name for name in left_out if profiles[name].has_rare_levels]:
        aside(f"{listed(groupable, 3)} can be used if the rare levels count as one.")
        values = feature_settings(source, [*features, *groupable]) | {"grouped": (*(columns.grouped or ()), *groupable)}
        st.button("Group the rare levels", on_click=state.adopt, kwargs=values, width="stretch")


def _some_of(setting: str, chosen: tuple[str, ...] | None, options: list[str], if_none: str) -> None:
    shown = tuple(name for name in chosen or () if name in options)
    control(setting, options=options, shown=shown, obstacle="" if options else if_none)

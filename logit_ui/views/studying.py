"""What the views of the Regularization, Tuning and Generalization pages share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logit_core.data.generators import GENERATORS
from logit_core.metrics import METRICS
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.data import DataSettings
from logit_core.settings.model import ALPHAS, Form, Penalty, Training
from logit_core.settings.table import SETTINGS
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.penalties import Fits, fit_candidates
from logit_core.studies.choosing.verdicts import setting_at
from logit_core.studies.effort import stops_of
from logit_core.studies.validation import Judging
from logit_ui import state
from logit_ui.cache import cached
from logit_ui.charts.boundary import boundary_panel
from logit_ui.charts.fields import slice_note
from logit_ui.charts.panel import Panel, Scrub, family_of, picker
from logit_ui.controls import control
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice

Maths = Callable[[], None]  # a view draws itself, and returns what draws its formulas

STEPPING = ("learning_rate", "batch_size", "max_steps")  # settings that only a real optimizer has


def form_of(lab: Lab) -> Form:
    """Candidates carry their own degree, so a change of it must not miss the cache."""
    return replace(lab.settings.form, degree=1)


def judging_of(lab: Lab) -> Judging:
    view = lab.settings.view
    return Judging(view.folds, view.scoring, view.threshold if METRICS[view.scoring].uses_threshold else 0.5)


def recipe_of(lab: Lab) -> DataSettings | None:
    return lab.settings.data if lab.settings.data.dataset in GENERATORS else None


def stand_ins(lab: Lab, varied: Sequence[str]) -> dict[str, str]:
    """Settings that replace the sidebar's, where under those a varied setting would have no effect."""
    values = {}
    optimizer = OPTIMIZERS[lab.settings.training.optimizer]
    if "alpha" in varied and lab.settings.penalty.penalty == "none":
        values["penalty"] = "l2"
    if "batch_size" in varied and not optimizer.takes_batches:
        values["optimizer"] = "sgd"
    elif "learning_rate" in varied and optimizer.rule is None:
        values["optimizer"] = "gd"
    return values


def candidate_of(lab: Lab, *varied: str) -> Candidate:
    """The current model, with what a study varies at its default, so that moving that refits nothing."""
    settings = lab.settings.change(**stand_ins(lab, varied) | {name: SETTINGS[name].default for name in varied})
    training: Training | None = settings.training if set(varied) & set(STEPPING) else None
    penalty = settings.penalty if settings.penalty.strength else Penalty("none")
    return Candidate(settings.form.degree, penalty, training)


def values_of(lab: Lab, setting: str, alphas: tuple[float, ...] = ALPHAS) -> tuple[Any, ...]:
    """The stops of a setting, with its current value among them."""
    degree = lab.settings.choosing.max_degree if setting == "degree" else lab.settings.form.degree
    return tuple(sorted({*stops_of(setting, lab.dataset, form_of(lab), degree, alphas), current_of(lab, setting)}))


def current_of(lab: Lab, setting: str) -> Any:
    if setting != "batch_size":
        return lab.settings[setting]
    return lab.but(**stand_ins(lab, [setting])).settings.training.batch_rows(len(lab.split.development))


def fits_of(lab: Lab, candidates: tuple[Candidate, ...]) -> Fits:
    return cached(fit_candidates, lab.split, lab.window, form_of(lab), candidates)


def boundary_of(lab: Lab, fits: Fits, title: Any = "Decision boundary", scale: float = 0.85) -> Panel:
    panel = boundary_panel(lab.dataset, lab.window, fits.frames, title, scale)
    # Its usual note would say that the model uses every row.
    return replace(panel, note=f"{slice_note(lab.window)} {fits.note}") if fits.note else panel


def scrub_over(lab: Lab, setting: str, values: Sequence[Any], labels: Sequence[str] = (), current: Any = None) -> Scrub:
    entry = SETTINGS[setting]
    family = family_of(lab.dataset.key, lab.settings.change(**{setting: entry.default}), setting, tuple(values))
    index = list(values).index(current_of(lab, setting) if current is None else current)
    labels = labels or [setting_at(setting, value) for value in values]
    return Scrub(family, entry.label, labels, index, setting, [entry.kind.text(value) for value in values])


def controls_row(*names: str, spare: int = 0) -> Sequence[DeltaGenerator]:
    """Widgets side by side. Returns the spare columns after them."""
    columns = st.container(key="controls-row").columns(len(names) + spare, vertical_alignment="bottom")
    for column, name in zip(columns, names, strict=False):
        with column:
            control(name)
    return columns[len(names) :]


def label_of(setting: str, value: str) -> str:
    return dict(picker(setting, value).options)[value]


def footnotes(lab: Lab, *notes: str, varied: Sequence[str] = ()) -> None:
    replaced = [
        f"The sidebar's {name} leaves nothing to vary, so this view uses {label_of(name, value)}."
        for name, value in stand_ins(lab, varied).items()
    ]
    aside(" ".join(filter(None, [*notes, *replaced, *lab.dataset.notes, *lab.split.notes])))


def degree_note(lab: Lab, degrees: Sequence[int]) -> str:
    stops_short = max(degrees) < lab.settings.choosing.max_degree
    return f"Degrees above {max(degrees)} would add no terms, or too many to fit while you wait." * stops_short


def offer_other_data(reason: str) -> None:
    notice(reason, "warning")
    st.button("Use the moons", on_click=state.adopt, kwargs={"dataset": "moons"}, type="primary")


def tex(text: str) -> str:
    """One of our own numbers, inside a formula."""
    return rf"\text{{{text}}}"

"""What the views of the Regularization, Tuning and Generalization pages share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logit_core.data.generators import GENERATORS
from logit_core.metrics import METRICS
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.data import DataSettings
from logit_core.settings.model import ALPHAS, Form, Penalty, Training
from logit_core.settings.table import SETTINGS, Settings, settings_as_text
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.penalties import Fits, fit_candidates
from logit_core.studies.choosing.verdicts import setting_at
from logit_core.studies.effort import stops_of
from logit_core.studies.reading import PENDING, Advice, Reading
from logit_core.studies.validation import Judging
from logit_ui import state
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import boundary_panel
from logit_ui.charts.fields import slice_note
from logit_ui.charts.marks import PerFrame
from logit_ui.charts.panel import Panel, Scrub, Stat, family_of, picker
from logit_ui.controls import control
from logit_ui.lab import Lab
from logit_ui.messages import aside, notice
from logit_ui.unfinished import adoption
from logit_ui.verdicts import read_fits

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
    """As a number, even where the sidebar says "auto"."""
    if setting not in STEPPING:
        return lab.settings[setting]
    stepping = lab.but(**stand_ins(lab, [setting]))
    if setting == "learning_rate":
        return stepping.rate
    training = stepping.settings.training
    return training.step_limit if setting == "max_steps" else training.batch_rows(len(lab.split.development))


def paired_candidate(lab: Lab) -> Candidate:
    """What a view of both L2 and L1 adopts its α for: the sidebar's penalty if it is one of them, or else L2."""
    own = candidate_of(lab, "alpha")
    return own if own.penalty.penalty == "l1" else own.but(penalty="l2")


def paired_note(lab: Lab) -> str:
    if lab.settings.penalty.penalty in ("l2", "l1"):
        return ""
    return "The sidebar's penalty is not shown here, so the scrubber adopts L2 with its α."


def fits_of(lab: Lab, candidates: tuple[Candidate, ...]) -> Fits:
    return cached(fit_candidates, lab.split, lab.window, form_of(lab), candidates, lab.settings.view.threshold)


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


def adopting_scrub(lab: Lab, base: Candidate, setting: str, values: Sequence[Any]) -> Scrub:
    """A scrubber whose release makes the model `base` at that stop."""
    others = adoption(lab.settings, base.but(**{setting: values[0]}))
    others.pop(setting, None)
    return replace(scrub_over(lab, setting, values), also=settings_as_text(others))


def adopting(lab: Lab, base: Candidate, panel: Panel) -> Panel:
    """A panel whose click makes the model `base` with the values that the click picks."""
    settings, pick = lab.settings, panel.on_click
    if pick is None:
        return panel
    return replace(panel, on_click=lambda x, y: adoption(settings, base.but(**pick(x, y) or {})))


def penalty_advice(settings: Settings, degree: int | None = None) -> Advice:
    """For rows that separate: the default penalty gives them an optimum."""
    return Advice("Add a penalty", adoption(settings, Candidate(degree or settings.form.degree, Penalty())))


def checked(lab: Lab, candidates: Sequence[Candidate], readings: Sequence[Reading]) -> list[Reading]:
    """Praise for an optimum stands only if the Playground, which tries other degrees and α, finds no fault with it."""
    praised = tuple(own for own, reading in zip(candidates, readings, strict=True) if reading.tone == "good")
    verdicts = dict(zip(praised, read_fits(lab, praised, fits_of(lab, praised)), strict=True)) if praised else {}

    def check(candidate: Candidate, reading: Reading) -> Reading:
        verdict = verdicts.get(candidate)
        if verdict is None or verdict.tone == "good":
            return reading
        if verdict.tone == "neutral":
            return replace(reading, tone="neutral")
        text = f"Yet by log loss on your rows, against other degrees and α, the Playground says “{verdict.verdict}”."
        return Reading(reading.verdict, text, "warning", verdict.advice)

    return list(map(check, candidates, readings))


class OptimumBoard(Board):
    """A board of exact optima. Where those are not the sidebar's model, its titles, numbers and sentence say so."""

    def __init__(self, lab: Lab, name: str, rows: Sequence[str], columns: str = "", varied: Sequence[str] = ()) -> None:
        super().__init__(name, rows, columns)
        self._subject = "" if lab.model.is_optimum else "optimum"
        if "penalty" in stand_ins(lab, varied):
            self._subject = "L2 optimum"

    def send(
        self,
        panels: Mapping[str, Panel],
        *,
        scrub: Scrub | None = None,
        stats: Sequence[Stat] | None = None,
        reading: Reading | PerFrame | None = None,
    ) -> None:
        if self._subject:
            panels = {name: self._named_panel(panel) for name, panel in panels.items()}
            stats = stats and [replace(stat, label=self._named(stat.label)) for stat in stats]
            reading = reading and self._named(reading)
        super().send(panels, scrub=scrub, stats=stats, reading=reading)

    def _named_panel(self, panel: Panel) -> Panel:
        label = f"your settings ({self._subject})"
        marks = [replace(mark, label=label) if mark.label == "current" else mark for mark in panel.marks]
        return replace(panel, title=self._named(panel.title), marks=marks)

    def _named(self, shown: Any) -> Any:
        if isinstance(shown, PerFrame):
            return PerFrame([self._named(frame) for frame in shown.frames])
        if isinstance(shown, Reading):
            return shown if shown is PENDING else replace(shown, verdict=self._named(shown.verdict))
        return f"{shown} ({self._subject})"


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

"""The three methods fitted to the current labels, and their formulas."""

from dataclasses import dataclass, replace

from logit_core.data.labels import Labeled
from logit_core.errors import InputError
from logit_core.models.design import best_conditioned
from logit_core.models.multilabel import METHODS, chain_order
from logit_core.solvers.run import Run
from logit_core.studies.fitting import Model
from logit_core.studies.many.multilabel import Census, Judged, Method, census, fit_method, judge
from logit_core.studies.reading import Advice, Reading
from logit_core.studies.window import Window, window_on
from logit_core.wording import number
from logit_ui.cache import cached
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.views.many import about_methods

FORMULAS = (
    (
        "**Binary relevance** fits one model for each label, and none knows of the others.",
        r"\hat y_l = [\sigma(b_l + w_l \cdot \varphi(x)) \ge \tau]",
    ),
    (
        "A **classifier chain** also gives each model the labels before it: the true ones in training, "
        "and its own predictions afterward.",
        r"\hat y_l = [\sigma(b_l + w_l \cdot \varphi(x) + \textstyle\sum_{j < l} v_{lj}\, \hat y_j) \ge \tau]",
    ),
    (
        "The **label powerset** fits one softmax, with a class for each label set S in the training rows.",
        r"\hat S = \arg\max_S\ b_S + w_S \cdot \varphi(x)",
    ),
)


@dataclass(frozen=True)
class Study:
    window: Window
    known: Census
    order: tuple[int, ...]
    methods: dict[str, Method]
    judged: dict[str, Judged]
    refusals: dict[str, str]  # why a method is missing

    @property
    def runs(self) -> dict[str, list[Run]]:
        return {METHODS[name]: method.model.runs for name, method in self.methods.items()}


def study_of(lab: Lab, data: Labeled) -> Study:
    settings, known = lab.settings, cached(census, data)
    form = best_conditioned(settings.form, settings.penalty, settings.training)
    training = Model(settings.penalty, settings.training, settings.view.step, 0.5).as_training
    order = chain_order(data.names, settings.many.chain_order)
    methods: dict[str, Method] = {}
    refusals = {}
    for name in METHODS:
        try:
            own_order = order if name == "chain" else ()
            methods[name] = cached(fit_method, name, data, form, settings.penalty, training, own_order)
        except InputError as error:
            if not methods:
                raise
            refusals[name] = str(error)
    judged = {name: cached(judge, method, data, known, settings.view.threshold) for name, method in methods.items()}
    window = cached(window_on, data.split, settings.view.x_axis, settings.view.y_axis)
    return Study(window, known, order, methods, judged, refusals)


def about_study(lab: Lab, study: Study, reading: Reading, remark: str = "") -> Reading:
    """A comparison of the methods. A threshold moves only some of them, so it is named, in the remark's place."""
    threshold = lab.settings.view.threshold
    if threshold == 0.5 or "powerset" not in study.judged:
        return about_methods(lab, study.runs, replace(reading, text=f"{reading.text} {remark}".strip()))
    verdict, text = f"{reading.verdict} at τ = {number(threshold)}", f"{reading.text} The powerset ignores τ."
    advice = Advice("Use τ = 0.5", {"threshold": 0.5})
    return about_methods(lab, study.runs, Reading(verdict, text, reading.tone, advice))


def fitted_on(data: Labeled) -> str:
    """For the end of a title."""
    return ", on a sample" if data.split.sample_note else ""


def write_notes(data: Labeled, *more: str) -> None:
    notes = [*more, *data.split.dataset.notes]
    aside(" ".join(filter(None, notes)))

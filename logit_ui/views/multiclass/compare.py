"""The three strategies on the same rows."""

from dataclasses import replace

import numpy as np

from logit_core.coding import STRATEGIES
from logit_core.errors import InputError
from logit_core.metrics import ratio
from logit_core.models.design import best_conditioned
from logit_core.solvers.run import Run
from logit_core.studies.explaining.significance import standings
from logit_core.studies.fitting import exact_optimum, fit_model
from logit_core.studies.many.multiclass import Outcome, compared_rows, confidence_field, outcome_of
from logit_core.studies.problem import prepare
from logit_core.studies.reading import Reading
from logit_core.wording import counted, decimals, percent, quoted
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers
from logit_ui.charts.confusion import confusion_panel
from logit_ui.charts.fields import slice_note
from logit_ui.charts.multiclass import regions_panel
from logit_ui.charts.panel import Panel
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.unfinished import optimum_marks_of
from logit_ui.views.explaining import Maths, formulas
from logit_ui.views.many import about_methods
from logit_ui.views.multiclass.common import FORMULAS, opens_point
from logit_ui.views.studying import footnotes

_ROW = {"dataset": "stripes", "classes": 5, "rows": 500, "noise": 0.4, "degree": 1}
EXPERIMENTS = (
    Experiment(
        "Put five classes in a row",
        "No line cuts an inner class from the rest, so one-vs-rest falls over 10 points behind the other two.",
        _ROW,
    ),
    Experiment(
        "Let the lines bend",
        "At degree 2 a model can enclose a stripe, and one-vs-rest comes within 5 points of softmax.",
        {**_ROW, "degree": 2},
    ),
    Experiment(
        "Count the models for ten digits",
        "It takes 1, 10 and 45 models, and each strategy gets over 94% right.",
        {"dataset": "digits"},
    ),
)


def draw(lab: Lab) -> Maths:
    data, window, settings = lab.dataset, lab.window, lab.settings
    split, form = compared_rows(lab.split), best_conditioned(settings.form, settings.penalty, settings.training)
    panels: dict[str, Panel] = {}
    outcomes: dict[str, Outcome] = {}
    runs: dict[str, list[Run]] = {}
    for name, strategy in STRATEGIES.items():
        models = 1 if strategy.loss.coupled else strategy(data.classes).scores
        title = f"{strategy.label}: {counted(models, 'model')}"
        if split.sample_note:
            title += ", on a sample"
        try:
            problem = cached(prepare, split, replace(form, multiclass=name))
            fit = cached(fit_model, problem, lab.model)
        except InputError as error:
            if not outcomes:
                raise
            panels |= {name: Panel(title, message=str(error)), f"{name}_counts": Panel("", message="Not fitted.")}
            continue
        runs[strategy.label] = [fit]
        found = outcomes[strategy.label] = cached(outcome_of, problem, fit)
        optimum = fit if fit.arrived else cached(exact_optimum, problem, settings.penalty)
        field = cached(confidence_field, problem, window, fit)
        pickers = axis_pickers(data, window)[len(outcomes) - 1 : len(outcomes)]
        panels[name] = regions_panel(
            title,
            data,
            window,
            field,
            over=optimum_marks_of(problem, window, fit, optimum, [0.5]),
            scale=0.75,
            legend=data.classes <= 5,
            note=slice_note(window),
            pickers=pickers,
            **opens_point(lab, name),
        )
        scores = f"{percent(found.accuracy)} right · macro F1 {decimals(found.macro_f1, 2)}"
        if (rare := lab.split.rare_class) is not None:
            share = f"{found.confusion[rare, rare]:,} of {found.confusion[rare].sum():,}"
            scores = f"Rare class: {share} · {percent(found.accuracy)} right"
        panels[f"{name}_counts"] = confusion_panel(
            found.confusion[None], data.class_names, f"{scores} · loss {decimals(found.loss, 2)}"
        )
    tall = (1, 1) if data.classes > 5 else (3, 2)
    rows = [" ".join(STRATEGIES)] * tall[0] + [" ".join(f"{name}_counts" for name in STRATEGIES)] * tall[1]
    Board("strategies", rows).send(panels, reading=about_methods(lab, runs, _read(lab, outcomes)))
    scored = f"Scores are of {counted(len(split.validation), 'validation row')}."
    footnotes(lab, split.sample_note, scored)
    return formulas(*FORMULAS.values())


def _read(lab: Lab, outcomes: dict[str, Outcome]) -> Reading:
    order = standings({name: outcome.right for name, outcome in outcomes.items()})
    if not order.behind:
        predicted = np.array([outcome.predicted for outcome in outcomes.values()])
        split = int((predicted != predicted[0]).any(axis=0).sum())
        most, fewest = (percent(outcomes[order.ranked[at]].accuracy) for at in (0, -1))
        right = f"each gets {most} right" if most == fewest else f"get from {fewest} to {most} right"
        text = f"The strategies disagree on {split:,} of {counted(predicted.shape[1], 'validation row')}, and {right}."
        return Reading("Too close to tell" if split else "The same predictions", text, "neutral")
    first, last = order.ranked[0], order.behind[-1]
    best, worst = outcomes[first], outcomes[last]
    lost = int(np.argmax(np.diag(best.confusion) - np.diag(worst.confusion)))
    found = float(ratio(worst.confusion[lost, lost], worst.confusion[lost].sum()))
    text = (
        f"{last} gets {percent(worst.accuracy)} of validation rows right where {first.lower()} gets "
        f"{percent(best.accuracy)}, and finds {percent(found, 0)} of class {quoted(lab.dataset.class_names[lost], 20)}."
    )
    verdict = f"{last} falls behind" if len(order.behind) == 1 else f"{first} leads"
    return Reading(verdict, text, "warning")

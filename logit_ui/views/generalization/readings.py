"""Sentences about refits and learning curves. Both are averages over many training sets."""

from collections.abc import Sequence

import numpy as np

from logit_core.limits import MAX_ROWS
from logit_core.metrics import mean_of_defined
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.learning import Learning, Outlook, outlook_of
from logit_core.studies.choosing.refits import Refits
from logit_core.studies.choosing.verdicts import baseline_score, metric_name, setting_at
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import counted, decimals
from logit_ui.cache import cached
from logit_ui.lab import Lab
from logit_ui.unfinished import adoption
from logit_ui.views.studying import penalty_advice, recipe_of

SIMPLE, YOURS, COMPLEX = range(3)


def _separable(lab: Lab, count: int, candidate: Candidate) -> Reading:
    text = f"In {counted(count, 'refit')} the rows can be split without error, so with no penalty there is no optimum."
    return Reading("Separable", text, "warning", penalty_advice(lab.settings, candidate.degree))


def _no_gain(refits: Refits, index: int) -> Reading:
    text = (
        f"The refits' mean Brier score is {decimals(refits.brier[index])}, and ignoring the features gets "
        f"{decimals(refits.baseline)}."
    )
    if refits.brier[index] < refits.baseline:
        return Reading("Hardly better than guessing", text, "neutral")
    return Reading("No better than guessing", text, "warning")


def read_refits(lab: Lab, refits: Refits, models: Sequence[Candidate]) -> Reading:
    """Of a simple model, the sidebar's and a complex one."""
    if refits.separated[YOURS]:
        return _separable(lab, int(refits.separated[YOURS]), models[YOURS])
    other = min(SIMPLE, COMPLEX, key=lambda index: refits.brier[index])
    name = "simple" if other == SIMPLE else "complex"
    text = (
        f"Over the refits, the mean Brier score is {decimals(refits.brier[YOURS])} for your model and "
        f"{decimals(refits.brier[other])} for the {name} one"
    )
    if refits.clearly_beats(other, YOURS):
        advice = Advice(f"Use the {name} model", adoption(lab.settings, models[other]))
        return Reading(f"The {name} model errs less", f"{text}.", "neutral", advice)
    if not refits.beats_baseline(YOURS):
        return _no_gain(refits, YOURS)
    if refits.clearly_beats(YOURS, SIMPLE) and refits.clearly_beats(YOURS, COMPLEX):
        return Reading("Your model errs least", f"{text}, which comes next.", "good")
    return Reading("Too close to tell", f"{text}. No model here clearly beats both others.", "neutral")


def read_parts(lab: Lab, refits: Refits, models: Sequence[Candidate], setting: str, index: int) -> Reading:
    """Of one bar. The models are in rising order of the setting."""
    if refits.separated[index]:
        return _separable(lab, int(refits.separated[index]), models[index])
    best = refits.best
    name = setting_at(setting, models[best].degree if setting == "degree" else models[best].penalty.alpha)
    scores = f"Brier score is {decimals(refits.brier[index])}; {name} gets {decimals(refits.brier[best])}"
    if not refits.clearly_beats(best, index):
        if not refits.beats_baseline(index):
            return _no_gain(refits, index)
        if index == best:
            text = f"The refits' mean Brier score is {decimals(refits.brier[best])}, the lowest of these bars."
            return Reading("Well balanced", text, "good")
        return Reading("Too close to tell", f"The refits' mean {scores}, which is not clearly better.", "neutral")
    advice = Advice(f"Use {name}", adoption(lab.settings, models[best]))
    is_simpler = index < best if setting == "degree" else index > best
    is_bias = refits.bias[index] - refits.bias[best] > refits.variance[index] - refits.variance[best]
    if is_simpler and is_bias:
        return Reading("Too much bias", f"The refits err in the same way. Their mean {scores}.", "warning", advice)
    if not is_simpler and not is_bias:
        return Reading("Too much variance", f"Each refit follows its own rows. Their mean {scores}.", "warning", advice)
    if is_bias and refits.noise is None:
        # Bootstrap samples share their rows, so what all of them overfit is counted as bias.
        text = f"All refits overfit the same rows, which counts as bias. The {scores}."
        return Reading("Too flexible", text, "warning", advice)
    return Reading("Can do better", f"The refits' mean {scores}.", "warning", advice)


def read_learning(lab: Lab, learning: Learning, index: int) -> Reading:
    """Of one degree, at the size that is nearest to the user's own."""
    outlook, rival = outlook_of(learning, index)
    own, rows, metric = learning.score(index, learning.own), len(lab.split.train), metric_name(learning.scoring)
    size, most = learning.sizes[learning.own], learning.sizes[-1]
    training = decimals(float(mean_of_defined(learning.training[index, learning.own])))
    with_rows = f"With your {size:,} rows" if size == rows else f"With {size:,} rows"
    has = f"{with_rows}, held-out {metric} is {decimals(own.mean)}"
    both = f"{with_rows}, {metric} is {training} on training rows and {decimals(own.mean)} held out"
    switch, rival_has = None, ""
    if rival:
        switch = Advice(f"Use degree {rival.candidate.degree}", adoption(lab.settings, rival.candidate))
        rival_has = f"degree {rival.candidate.degree} gets {decimals(rival.mean)}"

    if outlook == Outlook.SEPARABLE:
        text = f"{with_rows}, a training set can be split without error, so with no penalty there is no optimum."
        return Reading("Separable", text, "warning", penalty_advice(lab.settings, own.candidate.degree))
    if np.isnan(own.mean):
        return Reading("No score", f"{with_rows}, the held-out {metric} is undefined.", "warning")
    if outlook == Outlook.MORE_ROWS_HELP:
        text = f"{has} on average. With {most:,} it is {decimals(learning.score(index, -1).mean)}."
        return Reading("More rows would help", text, "warning", _more_rows(lab, most, own.candidate) or switch)
    if outlook == Outlook.TOO_SIMPLE:
        return Reading("Too simple", f"{has}, and more add little; {rival_has}.", "warning", switch)
    if outlook == Outlook.ENDS_TOO_SOON:
        return Reading("Too soon to tell", f"{both}. The curve ends there, short of your {rows:,}.", "neutral")
    if outlook == Outlook.GAP_OPEN:
        if rival:
            return Reading("The gap is still open", f"{both}; {rival_has}.", "warning", switch)
        return Reading("The gap is still open", f"{both}. More rows would narrow the gap.", "neutral")
    if rival:
        return Reading("Can do better", f"{has}; {rival_has}.", "warning", switch)
    baseline = cached(baseline_score, lab.split, learning.scoring)
    if not own.clearly_beats_baseline(baseline):
        verdict = "Hardly better than guessing" if own.beats_baseline(baseline) else "No better than guessing"
        tone = "neutral" if own.beats_baseline(baseline) else "warning"
        return Reading(verdict, f"{has}, and ignoring the features gets {decimals(baseline)}.", tone)
    return Reading("The curves are close", f"{both}. At this degree, more rows would add little.", "good")


def _more_rows(lab: Lab, training_rows: int, candidate: Candidate) -> Advice | None:
    """Only simulated data has more rows to give."""
    if not recipe_of(lab):
        return None
    rows = round(training_rows * len(lab.dataset.y) / len(lab.split.train))
    values = adoption(lab.settings, candidate) | {"rows": min(rows, MAX_ROWS)}
    return Advice(f"Train on {training_rows:,} rows", values)

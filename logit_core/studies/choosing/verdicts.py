"""Sentences that read the studies of penalties, settings and resamples aloud."""

from collections.abc import Mapping, Sequence

import numpy as np

from logit_core.metrics import METRICS, mean_of_defined
from logit_core.studies.candidates import Fault
from logit_core.studies.choosing.learning import Learning
from logit_core.studies.choosing.penalties import Fits
from logit_core.studies.choosing.refits import Refits
from logit_core.studies.choosing.schemes import Choices
from logit_core.studies.curves import Curve
from logit_core.studies.reading import Reading
from logit_core.wording import decimals, number, percent

SMALL_GAP = {-1: 0.05, 1: 0.03}  # between training and held-out scores: of a loss, and of a share
_NAMES = {"degree": "degree ", "alpha": "α = ", "learning_rate": "η = ", "batch_size": "batch ", "max_steps": "steps "}


def setting_at(setting: str, value: float) -> str:
    return _NAMES[setting] + number(value, 4)


def metric_name(scoring: str) -> str:
    """As it reads inside a sentence."""
    label = METRICS[scoring].label
    return label if label.isupper() else label.lower()


def read_degrees(fits: Mapping[int, Fits], readings: Mapping[int, Sequence[Reading]], frame: int) -> Reading:
    losses = {degree: float(own.frames.validation_loss[frame]) for degree, own in fits.items()}
    best = min(losses, key=lambda degree: round(losses[degree], 3))  # as shown; a tie goes to the lower
    text = f"It has the lowest validation loss, {decimals(losses[best])}."
    for verdict in ("Underfitting", "Overfitting", "Separable"):
        if degrees := [str(degree) for degree in fits if readings[degree][frame].verdict == verdict]:
            text += f" {verdict}: degree{'s' * (len(degrees) > 1)} {', '.join(degrees)}."
    return Reading(f"Degree {best} is best", text, readings[best][frame].tone)


def read_curve(curve: Curve, index: int) -> Reading:
    best, simplest, metric = curve.best, curve.within_one_error, metric_name(curve.scoring)
    if best is None or simplest is None:
        cause = "a fold that separates or diverges" if curve.fault.any() else f"an undefined {metric}"
        return Reading("No winner", f"Every value has {cause}.", "bad")
    here, top, simple = (setting_at(curve.setting, curve.values[at]) for at in (index, best, simplest))
    text = f"The best held-out {metric} is {decimals(curve.mean[best])}, at {top}"
    text += f"; {simple} is the simplest within one standard error." if simplest != best else "."
    if curve.fault[index]:
        verdict = "Diverged" if curve.fault[index] == Fault.DIVERGED else "Separable"
        return Reading(verdict, f"At {here} a fold has no sound fit, so it cannot win. {text}", "bad")
    if curve.merit[index] >= curve.merit[best] - curve.error[best]:
        return Reading(
            "The best" if index == best else "Within one standard error", text, "good" if index == best else "neutral"
        )
    assert curve.training is not None
    training = METRICS[curve.scoring].sign * mean_of_defined(curve.training)
    simpler = index > best if curve.setting == "alpha" else index < best
    overfits = training[index] >= training[best] if not curve.exact else not simpler
    return Reading("Overfitting" if overfits else "Underfitting" if curve.exact else "Poorly trained", text, "warning")


def read_folds(curve: Curve, hold_out: float) -> Reading:
    scores, metric = curve.scores[~np.isnan(curve.scores)], metric_name(curve.scoring)
    if not len(scores):
        return Reading("No score", f"The {metric} is undefined on every fold: use fewer folds.", "bad")
    text = (
        f"The folds' {metric} runs from {decimals(scores.min())} to {decimals(scores.max())}, "
        f"and the hold-out split's is {decimals(hold_out)}."
    )
    return Reading("Splits differ", text, "neutral")


def read_choices(choices: Choices, setting: str, folds: int) -> Reading:
    spans = [choices.span(scheme) for scheme in (0, 1)]
    if not (spans[0] and spans[1]):
        return Reading("No winner", "Under one scheme or both, no value ever has a sound score.", "bad")
    single, many = (
        setting_at(setting, low) + f" to {number(high)}" * (high != low) for low, high in filter(None, spans)
    )
    hold_out, k_fold = choices.agreement.tolist()
    text = (
        f"Hold-out splits pick {single}, and {percent(hold_out, 0)} of them agree. "
        f"With {folds} folds it is {many}, and {percent(k_fold, 0)} agree."
    )
    verdict = "Folds are steadier" if k_fold > hold_out else "Folds are no steadier here"
    return Reading(verdict, text, "good" if k_fold > hold_out else "neutral")


def read_refits(refits: Refits) -> Reading:
    """Of a simple, the current and a complex model."""
    bias = "bias² + noise" if refits.noise is None else "bias²"
    text = (
        f"From the simple model to the complex one, {bias} goes from {decimals(refits.bias[0])} to "
        f"{decimals(refits.bias[-1])}, and variance from {decimals(refits.variance[0])} to "
        f"{decimals(refits.variance[-1])}."
    )
    best = min((1, 0, 2), key=lambda index: round(float(refits.brier[index]), 3))
    return Reading(
        f"The {('simple', 'current', 'complex')[best]} model errs least", text, "good" if best == 1 else "neutral"
    )


def read_parts(refits: Refits, index: int, setting: str, values: Sequence[float]) -> Reading:
    brier, best = refits.brier, int(refits.brier.argmin())
    text = f"The Brier score is lowest, {decimals(brier[best])}, at {setting_at(setting, values[best])}."
    if brier[index] <= 1.05 * brier[best] + 1e-4:
        return Reading("Well balanced", text, "good")
    more_bias, more_variance = (part[index] - part[best] for part in (refits.bias, refits.variance))
    if more_bias > more_variance:
        return Reading("Too much bias", f"The refits are wrong in the same way. {text}", "warning")
    return Reading("Too much variance", f"Each refit follows its own rows. {text}", "warning")


def read_learning(learning: Learning, index: int) -> Reading:
    sign, curves = METRICS[learning.scoring].sign, learning.curves
    held, training = curves[index].mean[-1], mean_of_defined(learning.training[index])[-1]
    finals = np.nan_to_num(sign * np.array([curve.mean[-1] for curve in curves]), nan=-np.inf)
    best = int(finals.argmax())
    text = (
        f"With {learning.sizes[-1]:,} rows, {metric_name(learning.scoring)} is {decimals(training)} on training rows "
        f"and {decimals(held)} on held-out rows"
    )
    if sign * (training - held) > SMALL_GAP[sign]:
        return Reading("More rows would help", f"{text}: the gap is still open.", "warning")
    if best > index and finals[best] - finals[index] > SMALL_GAP[sign]:
        better = f"degree {learning.degrees[best]} gets {decimals(sign * finals[best])}"
        return Reading("More rows will not help", f"{text}, where {better}: the model is too simple.", "warning")
    return Reading("The curves have met", f"{text}: more rows would add little.", "good")

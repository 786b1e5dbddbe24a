"""The sentence about a model: first whether training finished, then how well the optimum fits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from logit_core.data.split import Split
from logit_core.metrics import accuracy, log_loss
from logit_core.solvers.run import Run, Status
from logit_core.studies.baseline import majority_baseline
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.penalties import Fits
from logit_core.studies.diagnosis import (
    FEWEST_ROWS,
    Diagnosis,
    Trial,
    Verdict,
    baseline_trial,
    diagnose,
    fold_losses,
    folds_for,
    grid_trials,
    path_of,
    trials_of,
)
from logit_core.studies.frames import Frames
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import counted, decimals, number
from logit_ui.cache import cached
from logit_ui.lab import Lab
from logit_ui.leaks import leak_reading
from logit_ui.unfinished import adoption, advice_for

CLEAR_LEAD = 0.005  # in accuracy, over always guessing the commonest class


@dataclass(frozen=True, eq=False)
class Shown:
    """One frame of a board: a model, and the numbers that are on screen for it."""

    candidate: Candidate
    status: Status
    frames: Frames
    frame: int

    @property
    def is_finished(self) -> bool:
        """Whether training has gone as far as it can, so that the fit itself can be judged."""
        return self.status in (Status.CONVERGED, Status.SEPARATED)

    def value(self, values: np.ndarray) -> float:
        return float(values[self.frame % len(values)])


def candidate_in(lab: Lab) -> Candidate:
    return Candidate(lab.settings.form.degree, lab.settings.penalty)


def reading_of(lab: Lab) -> Reading:
    shown = Shown(candidate_in(lab), lab.fit.status, lab.frames, 0)
    if shown.is_finished:
        return read_optima(lab, [shown])[0]
    return read_unfinished(lab, shown, lab.fit, lab.run, float(lab.frames_at(lab.optimum.theta).validation_loss[0]))


def read_unfinished(lab: Lab, shown: Shown, fit: Run, run: Run, optimum_loss: float) -> Reading:
    """`run` is the whole run that the model is taken from, and `optimum_loss` the optimum's validation loss."""
    advice = advice_for(lab.settings, fit)
    steps, loss = counted(fit.last_step, "step"), decimals(shown.value(shown.frames.validation_loss))
    losses = f"validation loss is {loss}"
    if run.status != Status.SEPARATED:
        losses += f", and the optimum's is {decimals(optimum_loss)}"
    if fit.status == Status.DIVERGED:
        return Reading("Diverged", f"The steps are too large. After {steps}, {losses}.", "bad", advice)
    if fit.status == Status.PAUSED:
        text = f"At step {fit.last_step:,} of {run.last_step:,}, {losses}."
        if run.status == Status.DIVERGED:
            return Reading("Diverging", f"The steps are too large. {text}", "bad", advice)
        return Reading("Unfinished", text, "neutral", advice)
    if fit.status == Status.STOPPED_SHORT:
        return Reading("Unfinished", f"The tolerance stopped it after {steps}: {losses}.", "warning", advice)
    if lab.settings.training.is_automatic:
        text = f"Even Newton's method has not reached the optimum in {steps}. Validation loss is {loss}."
        return Reading("Unfinished", text, "warning", advice)
    if fit.bouncing:
        return Reading(
            "Not settling", f"Unfinished, and still jumping about after {steps}: {losses}.", "warning", advice
        )
    return Reading("Not yet converged", f"Unfinished after {steps}: {losses}.", "warning", advice)


def read_optima(lab: Lab, shown: Sequence[Shown]) -> list[Reading]:
    """A sentence for each exact optimum on the lab's rows. Models of one degree and penalty should lie together."""
    if leak := leak_reading(lab):
        return [leak] * len(shown)
    return [_read(lab, own, found) for own, found in zip(shown, diagnoses(lab, shown), strict=True)]


def read_fits(lab: Lab, candidates: Sequence[Candidate], fits: Fits) -> list[Reading]:
    """The same for the optima of a study."""
    statuses = [Status.SEPARATED if fault else Status.CONVERGED for fault in fits.faults]
    return read_optima(
        lab, [Shown(*own, fits.frames, at) for at, own in enumerate(zip(candidates, statuses, strict=True))]
    )


def diagnoses(lab: Lab, shown: Sequence[Shown]) -> list[Diagnosis]:
    # Candidates carry their own degree, so a change of it must not miss the cache.
    split, form, found = lab.split, replace(lab.settings.form, degree=1), []
    for _, alike in groupby(shown, lambda own: (own.candidate.degree, own.candidate.penalty.l1_share)):
        members = list(alike)
        folds = folds_for(split, form, members[0].candidate, lab.settings.view.folds)
        rivals, own_path = cached(grid_trials, split, form, folds), path_of(lab.dataset, form, members[0].candidate)
        if own_path[0] not in (trial.candidate for trial in rivals):
            rivals = rivals + cached(trials_of, split, form, own_path, folds)
        baseline, candidates = baseline_trial(split, form, folds), tuple(dict.fromkeys(m.candidate for m in members))
        by_fold = dict(zip(candidates, cached(fold_losses, split, form, candidates, folds), strict=True))
        for own in members:
            training, validation = map(own.value, own.frames.judged_losses.T)
            found.append(
                diagnose(Trial(own.candidate, training, validation, by_fold[own.candidate]), rivals, baseline, split)
            )
    return found


def _read(lab: Lab, shown: Shown, found: Diagnosis) -> Reading:
    own, rival = found.own, found.rival
    weighted = lab.settings.form.class_weight != "none"
    measure = ("validation" if own.folds is None else "cross-validated") + (" balanced loss" if weighted else " loss")
    has = f"Its {measure} is {decimals(own.held_out)}"
    rival_has = f"{_change(own, rival)} gets {decimals(rival.held_out)}"
    advice = Advice(_button(own, rival), adoption(lab.settings, rival.candidate))

    if shown.status == Status.SEPARATED:
        text = "Some or all training rows can be split without error, so with no penalty the weights grow for ever."
        if found.verdict not in (Verdict.OVERFITTING, Verdict.UNDERFITTING):
            advice = Advice("Add a penalty", advice.values)
        return Reading("Separable", text, "warning", advice)
    if found.verdict == Verdict.OVERFITTING:
        text = f"{has}, against {decimals(own.training)} on training rows; {rival_has}."
        return Reading("Overfitting", text, "warning", advice)
    if found.verdict == Verdict.UNDERFITTING:
        return Reading("Underfitting", f"{has}; {rival_has}.", "warning", advice)
    if found.verdict == Verdict.NO_SIGNAL:
        text = f"{has}, and ignoring the features gets {decimals(found.baseline)}. No model tried does much better."
        return Reading("No signal", text, "warning")
    if found.verdict == Verdict.UNCLEAR:
        rows = len(lab.split.development)
        doubt = f"{rows} rows are too few to judge by" if rows < FEWEST_ROWS else "the difference may be luck"
        if rival.held_out >= own.held_out and rows >= FEWEST_ROWS:
            text = f"{has}, as good as any model tried, but it varies too much with the rows to be sure of."
        else:
            text = f"{has} and {rival_has}, but {doubt}."
        return Reading("Too close to tell", text, "neutral")
    behind = round(own.held_out, 3) - round(rival.held_out, 3)
    standing = f"within {decimals(behind)} of the best" if behind > 0 else "as good as any"
    return _good_fit(lab, shown, found, f"{has}, {standing} degree and α tried.")


def _good_fit(lab: Lab, shown: Shown, found: Diagnosis, text: str) -> Reading:
    """It is green only if no number on the screen says otherwise."""
    baseline, frames = cached(_baseline_scores, lab.split), shown.frames
    if shown.value(frames.validation_loss) >= baseline[0]:
        return Reading("Good fit", f"{text} The class weights make its plain loss worse than guessing.", "neutral")
    if not found.is_far_ahead:
        return Reading(
            "Good fit", f"{text} That is a slim lead over the {decimals(found.baseline)} of guessing.", "neutral"
        )
    if shown.value(frames.validation_accuracy) < baseline[1] + CLEAR_LEAD:
        return Reading("Good fit", f"{text} Yet always guessing the commonest class is as accurate.", "neutral")
    return Reading("Good fit", text, "good")


def _baseline_scores(split: Split) -> tuple[float, float]:
    scored = majority_baseline(split)
    return float(log_loss(scored)), float(accuracy(scored))


def _change(own: Trial, rival: Trial) -> str:
    """What the rival is, in as far as it differs."""
    mine, theirs = own.candidate, rival.candidate
    kind = "" if theirs.penalty.penalty == mine.penalty.penalty else "L2, "
    degree = "" if theirs.degree == mine.degree else f"degree {theirs.degree}, "
    return f"{degree}{kind}α\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{number(theirs.penalty.alpha)}"


def _button(own: Trial, rival: Trial) -> str:
    mine, theirs = own.candidate, rival.candidate
    if theirs.degree != mine.degree or theirs.penalty.penalty != mine.penalty.penalty:
        return f"Use {_change(own, rival)}"
    return "Strengthen the penalty" if theirs.penalty.alpha > mine.penalty.alpha else "Weaken the penalty"

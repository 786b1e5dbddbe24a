"""Sentences that hold one cross-validated model against the best that a view shows."""

from dataclasses import dataclass, replace

from logit_core.settings.table import Settings
from logit_core.studies.candidates import Candidate, Fault
from logit_core.studies.choosing.verdicts import Score, metric_name, setting_at
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import decimals
from logit_ui.charts.landscape import PENALTY_NAMES
from logit_ui.unfinished import adoption
from logit_ui.views.studying import penalty_advice


@dataclass(frozen=True)
class Contest:
    """What a view compares: the settings that it varies, its best score, and that of ignoring the features."""

    settings: Settings
    varied: tuple[str, ...]
    best: Score | None
    baseline: float

    def name(self, candidate: Candidate) -> str:
        values = adoption(self.settings, candidate)
        return ", ".join(
            PENALTY_NAMES[values[name]] if name == "penalty" else setting_at(name, values[name]) for name in self.varied
        )

    def advice(self, score: Score) -> Advice:
        return Advice(f"Use {self.name(score.candidate)}", adoption(self.settings, score.candidate))

    def read(self, own: Score, simplest: Score | None = None, is_tied: bool = False) -> Reading:
        """`simplest` is within one standard error of the best, and `is_tied` says that others score as the best."""
        best, metric = self.best, metric_name(own.scoring)
        if best is None:
            return self._no_winner(own)
        the_best = f"{self.name(best.candidate)} gets {decimals(best.mean)}"
        if own.fault == Fault.DIVERGED:
            return Reading("Diverged", f"The steps are too large on a fold; {the_best}.", "bad", self.advice(best))
        if own.fault:
            text = f"A fold's rows can be split without error, so it has no optimum; {the_best}."
            return Reading("Separable", text, "warning", self.advice(best))
        has = f"Its held-out {metric} is {decimals(own.mean)}"
        if not own.is_within_one_error_of(best):
            if not own.is_far_behind(best):
                return Reading("Slightly behind", f"{has}; {the_best}.", "neutral", self.advice(best))
            return Reading(self._flaw(own, best), f"{has}; {the_best}.", "warning", self.advice(best))
        if not own.clearly_beats_baseline(self.baseline):
            return read_no_gain(own, self.baseline, has)
        if own.merit > best.merit and not own.ties(best):
            reading = Reading("Better than the grid", f"{has}. The best cell has {decimals(best.mean)}.", "good")
        elif own.ties(best) and (is_tied or own.candidate != best.candidate):
            return Reading("A tie", f"{has}, and other settings here get exactly the same.", "neutral")
        elif own.candidate != best.candidate:
            text = f"{has}; {the_best}, which is better by less than one standard error."
            return Reading("Too close to tell", text, "neutral")
        elif simplest and simplest.candidate != best.candidate:
            text = f"{has}; {self.name(simplest.candidate)} is within one standard error, and simpler."
            reading = Reading("The best here", text, "good", self.advice(simplest))
        else:
            reading = Reading("The best here", f"{has}, the best of all the settings shown.", "good")
        # A run may be unfinished, and an unfinished model is never praised.
        return replace(reading, tone="neutral") if own.candidate.training else reading

    def _no_winner(self, own: Score) -> Reading:
        if own.fault == Fault.SEPARATED:
            text = "Every setting has a fold whose rows can be split without error, and so no optimum."
            return Reading("No winner", text, "warning", penalty_advice(self.settings))
        if own.fault:
            advice = Advice("Use the auto rate", {"learning_rate": "auto"})
            return Reading("No winner", "Every setting diverges on a fold: the steps are too large.", "bad", advice)
        return read_undefined(own.scoring)

    def _flaw(self, own: Score, best: Score) -> str:
        mine, theirs = own.candidate, best.candidate
        if self.varied == ("degree",):
            return "Degree too high" if mine.degree > theirs.degree else "Degree too low"
        if self.varied == ("penalty", "alpha") and mine.penalty.penalty == theirs.penalty.penalty:
            return "Penalty too strong" if mine.penalty.alpha > theirs.penalty.alpha else "Penalty too weak"
        return "Can do better"


def read_no_gain(score: Score, baseline: float, has: str) -> Reading:
    text = f"{has} ± {decimals(score.error)}, and ignoring the features gets {decimals(baseline)}."
    if score.beats_baseline(baseline):
        return Reading("Too close to tell", text, "neutral")
    return Reading("No better than guessing", text, "warning")


def read_undefined(scoring: str) -> Reading:
    text = f"The {metric_name(scoring)} is undefined on every fold, since each lacks a class."
    return Reading("No winner", text, "warning", Advice("Score by log loss", {"scoring": "neg_log_loss"}))
